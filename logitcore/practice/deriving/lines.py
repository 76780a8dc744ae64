"""From one typed line to the chains of expressions that it claims, without its numbering, labels and remarks."""

import re
from typing import NamedTuple

from logitcore.practice.deriving.notation import parse_expression
from logitcore.practice.grammar import MOST_CHARACTERS, Node, Unreadable
from logitcore.practice.relations import Chain, Side, chains_in

_ACTION = r"(?:rule|(?:simplif|cancel|expand|factor|substitut|gather|collect|rearrang|differentiat|multipl)[a-z]*)"
_WORD = r"(?:(?!(?:eta|pi|log|ln|exp)\b)[a-z]{2,}|a)"
_REMARK = rf"(?:{_WORD},? +){{0,6}}{_ACTION}\b(?:,? +{_WORD}\b){{0,6}}"
_NOT_MATHEMATICS = re.compile(
    "|".join(
        [
            r"^\s*(?:(?:step|line) *\d+ *[.:)]?|\d+[.:)](?=\s)|•)",
            r"#.*|^[a-z]{3,} [^=]*: *$",
            rf"[(\[] *{_REMARK} *[)\]]|^ *{_REMARK} *(?:[:,]|\.? *$)|\b(?:by|using|after) +{_REMARK}\.? *$",
            r"\\(?:begin|end)\{(?:align|aligned|equation)\*?\}|&|\\\\\s*$",
            r"\blet\b|=\s*$|[✓∎□]|\bq\.?e\.?d\b\.?",
        ]
    ),
    re.IGNORECASE,
)
# One for one. To the grammar of answers, "2 dp" would be a number of decimal places.
_RESPELLINGS = [(re.compile(r"(?<![a-z])d(?=[pf]\b)"), "∂"), (re.compile(r"(?<=[^\d\s] )\.(?= )"), "*")]
_LABEL = re.compile(
    r"(?:(?:the|my|final|first|second|row'?s?) +)+(?:score|hessian|log[-_ ]?likelihood)"
    r"|(?:(?:the|my|final|first|second) +)*"
    r"(?:answer|ans|result|slope|deriv(?:ative)?|grad(?:ient)?|curvature|start|[lr]hs)",
    re.IGNORECASE,
)


class Claim(NamedTuple):
    """Expressions that are said to be equal."""

    sides: list[Node]
    carries_on: bool  # it opens with = or with a word for the answer, so it cannot be about something else
    is_reason: bool  # it follows a word such as "where" or "since"


def claims_in(line: str, number: int) -> list[Claim]:
    """There are none on a line that is blank or only a remark. It may open with its own number in brackets."""
    if len(line) > MOST_CHARACTERS:
        raise Unreadable(f"That is longer than the limit of {MOST_CHARACTERS} characters.")
    text = _NOT_MATHEMATICS.sub(_blanked, re.sub(rf"^ *\({number}\)(?= +[^-+*/^ ])", _blanked, line))
    for pattern, swap in _RESPELLINGS:
        text = pattern.sub(swap, text)
    if not text.strip():
        return []
    claims = [_claim(chain, text, is_reason) for chain, is_reason in chains_in(text)]
    if not claims:
        raise Unreadable("There is no formula on this line.")
    return claims


def _blanked(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _claim(chain: Chain, text: str, is_reason: bool) -> Claim:
    is_labelled = len(chain) > 1 and bool(_LABEL.fullmatch(chain[0].text))
    sides = [_expression(side) for side in (chain[1:] if is_labelled else chain)]
    if len(sides) > 1 and chain[0].text.startswith("L") and sides[0].text == "l":
        sides[0] = sides[0]._replace(text="L")  # the likelihood, unless what follows is its logarithm
    opens_with_equals = text[: chain[0].at].rstrip().endswith("=")
    return Claim(sides, is_labelled or opens_with_equals, is_reason)


def _expression(side: Side) -> Node:
    return parse_expression(" " * side.at + side.text)
