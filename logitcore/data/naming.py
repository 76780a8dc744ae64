"""What a column's name says about its purpose."""

import re

from logitcore.data.spelling import UNITS, folded

_OUTCOME = re.compile(r"y|y i|outcome|response|target|events?|result|success(es)?|(dependent|response) variable")
_CLASS = re.compile(r"class|label")  # the outcome in machine learning, but elsewhere a group
_MEASUREMENT = re.compile(rf"x\d*|age|dose|dosage|conc\w*|temp\w*|time|distance|year|score|level|{UNITS.lower()}")
_SHARE = re.compile(r"%|p|pct|percent\w*|prop\w*|share|rate|fraction")
_COUNT_MARKS = {"n", "no", "nr", "num", "number", "#", "count", "total", "of", "in", "at", "group"}
_TRIALS = re.compile(
    r"m|rows|trials|attempts|tries|size|sample|pop(ulation)?|risk|tested|exposed|treated|cases|subjects|patients"
)
_HAPPENING = re.compile(r"\w{2,}[^e]ed|dead|deaths?|diseases?|sick|ill|cases|events|successes")
_FREQUENCY = re.compile(r"n|counts?|freq|frequency|number|total")
_EXPOSURE = re.compile(r"(un|non)?(expos|treat)\w*|placebo")


def words(name: str) -> list[str]:
    """Splits `numberKilled`, `n_killed` and `nkilled` alike."""
    spaced = folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    return re.findall(
        r"(?:num|n)(?=case|control|dead|alive|total|trial|succ|fail|event|kill)|[^\W_]+|[#%]|[-+](?!\w)", spaced
    )


def _bare(name: str) -> str:
    """Without a remark in brackets, such as (1 = yes)."""
    return " ".join(words(re.sub(r"[(\[].*", "", name)))


def is_outcome(name: str) -> bool:
    return bool(_OUTCOME.fullmatch(_bare(name)))


def is_class(name: str) -> bool:
    return bool(_CLASS.fullmatch(_bare(name)))


def is_plain_predictor(name: str) -> bool:
    return bool(re.fullmatch(r"x ?\d*", _bare(name)))


def is_measurement(name: str) -> bool:
    """Such a column is no count, even if it holds whole numbers."""
    own = [word for word in words(name) if len(word) > 1 or word == "x"]
    return any(map(_MEASUREMENT.fullmatch, own)) and not is_marked_count(name)


def is_share(name: str) -> bool:
    return any(map(_SHARE.fullmatch, words(name)))


def is_marked_count(name: str) -> bool:
    """Whether it says "number of", or names something that happened, as "killed" does."""
    return bool({"n", "no", "num", "number", "#", "count"} & set(words(name))) or is_happening(name)


def is_happening(name: str) -> bool:
    return any(map(_HAPPENING.fullmatch, words(name)))


def is_whole_of(name: str, part: str) -> bool:
    """As "total insects" and "number of beetles" are, of "number killed"."""
    if "total" in words(name):
        return "total" not in words(part)
    return "of" in words(name) and is_marked_count(name) and not is_happening(name) and is_happening(part)


def is_trials(name: str) -> bool:
    own = _bare(name).split()
    return bool(own) and own != ["group"] and all(word in _COUNT_MARKS or _TRIALS.fullmatch(word) for word in own)


def is_frequency(name: str) -> bool:
    return bool(_FREQUENCY.fullmatch(_bare(name)))


def is_exposure(name: str) -> bool:
    """Whether it names what was done to a group, which is a predictor and not an outcome."""
    return any(map(_EXPOSURE.fullmatch, words(name)))
