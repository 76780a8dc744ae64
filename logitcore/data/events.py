"""Which of two labels is the event."""

import re
from collections.abc import Mapping, Sequence

from logitcore.data.naming import words
from logitcore.data.spelling import AFFIRMATIVE, NEGATIVE, OPPOSITES, folded, label_of, number

type Label = str | float

_NEGATION = {"no", "not", "non", "none", "never", "didn", "without", "free"}
# States in which nothing has happened, so that whatever is set against one of them is the event.
_UNEVENTFUL = {"healthy", "normal", "well", "benign", "alive", "intact", "censored", "legitimate", "legit", "ham"}


def evident_event(levels: Sequence[Label], name: str = "", codes: Mapping[str, str] | None = None) -> Label | None:
    """The one of two levels that the evidence points to. None if there is none, or if it points both ways."""
    if len(levels) != 2:
        return None
    labels = [label_of(level) for level in levels]
    values = [own and own.by_point for own in (number((codes or {}).get(label, label)) for label in labels)]
    if set(values) in ({0, 1}, {-1, 1}):
        return levels[values.index(1)]
    pointed = {
        level
        for level, own, other in zip(levels, labels, reversed(labels), strict=True)
        if _negates(other, own) or _affirms(own, other) or _is_uneventful(other, own) or _echoes(own, other, name)
    }
    return pointed.pop() if len(pointed) == 1 else None


def conventional_event(levels: Sequence[Label]) -> Label:
    """The affirmative label, or else the last level."""
    return max(reversed(levels), key=lambda level: _affirmation(level, levels))


def absent_event(levels: Sequence[Label]) -> list[Label]:
    """An outcome that is 0 or "no" throughout has an event that never happened."""
    if len(levels) != 1:
        return []
    if not isinstance(levels[0], str):
        return [1] if levels[0] in (0, -1) else []
    opposites: list[Label] = [yes for yes, no in (("1", "0"), *OPPOSITES) if no == folded(levels[0])]
    return opposites[:1]


def counted_event(first: str, second: str) -> str | None:
    """Of two headings over counts of opposite outcomes, the event. None if they are not opposites."""
    if min(len(first), len(second)) == 1 and not (first + second).isdecimal():  # y and n are successes and trials
        return None
    singular = {re.sub(r"(?<=ss)es$|(?<=\w\w[^s\W])s$", "", folded(name)): name for name in (first, second)}
    # A table that counts deaths and survivors is about mortality, although a column of either could be about survival.
    living = [own for own in singular if re.search("surviv|lived", own)]
    if len(singular) == 2 and len(living) == 1 and re.search("die|dea[dt]|kill", "".join(singular)):
        return second if singular[living[0]] == first else first
    event = evident_event(list(singular))
    return None if event is None else singular[str(event)]


def baseline(levels: Sequence[Label]) -> Label | None:
    """Of two groups, the one that the other is plainly to be compared with, such as "Not exposed"."""
    if len(levels) != 2:
        return None
    untreated = [level for level in levels if {"placebo", "control"} & set(words(str(level)))]
    if len(untreated) == 1:
        return untreated[0]
    event = evident_event(levels)
    return None if event is None else levels[1 - levels.index(event)]


def _apart(own: str, other: str) -> list[str]:
    """The words of one label that the other lacks."""
    return [word for word in words(own) if word not in words(other)]


def _negates(own: str, other: str) -> bool:
    """As "No disease" negates "Disease", "unemployed" "employed", and "<=50K" ">50K"."""
    apart, theirs = _apart(own, other), _apart(other, own)
    if apart[:1] == ["no"] and (own[2:3] == "." or (theirs and len(apart) > 1)):  # as in "No. tested"
        return "yes" in theirs
    prefixed = any(word == prefix + stem for word in apart for stem in theirs for prefix in ("un", "in", "non", "dis"))
    return prefixed or bool(_NEGATION & set(apart)) or (own.startswith("<") and other.startswith((">", "≥")))


def _affirms(own: str, other: str) -> bool:
    """As "tested_positive" does beside "tested_negative". One letter counts only beside its own opposite."""
    pairs = ((yes, no) for yes in _apart(own, other) for no in _apart(other, own))
    return "yes" in _apart(own, other) or any(
        (yes, no) in OPPOSITES or (yes in AFFIRMATIVE and no in NEGATIVE and min(len(yes), len(no)) > 1)
        for yes, no in pairs
    )


def _is_uneventful(own: str, other: str) -> bool:
    apart = _apart(own, other)
    return len(apart) == 1 and apart[0] in _UNEVENTFUL and not _negates(other, own)


def _echoes(own: str, other: str, name: str) -> bool:
    """Whether the label repeats its column's name, as "churned" does under "churn"."""
    pairs = ((word, named) for word in _apart(own, other) for named in words(re.sub(r"[(\[].*", "", name)))
    return any(_share_a_stem(*pair) for pair in pairs)


def _share_a_stem(first: str, second: str) -> bool:
    shorter, longer = sorted((len(first), len(second)))
    stem = max(4, shorter - 2, longer - 3)
    return shorter >= stem and first[:stem] == second[:stem]


def _affirmation(level: Label, levels: Sequence[Label]) -> int:
    if not isinstance(level, str):
        return 0
    word = folded(level)
    negates = any(re.fullmatch(rf"(un|in|non|dis|ab){re.escape(folded(str(other)))}", word) for other in levels)
    if negates or word in NEGATIVE or re.match(r"(no|not|non|never|did not|didn't|without)[-_ ]|<", word):
        return -1
    return int(word in AFFIRMATIVE)
