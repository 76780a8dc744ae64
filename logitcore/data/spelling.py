"""What one cell's text means: missing, a number under either decimal mark, a date, yes or no."""

import math
import re
import unicodedata
from typing import NamedTuple

MISSING = frozenset(
    {"", "?", ".", "NA", "na", "N/A", "n/a", "N/a", "n.a.", "N.A.", "<NA>", "NaN", "nan", "NAN", "NULL", "null"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"}
    | {"#NV", "#WERT!", "#ZAHL!", "#BEZUG!", "#VALEUR!", "#N/D", "#¡VALOR!", "#¡DIV/0!", "Err:502", "Err:503"}
)

# Pairs of outcome labels, the event first.
OPPOSITES = (
    *[("yes", "no"), ("y", "n"), ("true", "false"), ("t", "f"), ("pass", "fail"), ("passed", "failed")],
    *[("success", "failure"), ("positive", "negative"), ("pos", "neg"), ("+", "-"), ("present", "absent")],
    *[("case", "control"), ("win", "loss"), ("win", "lose"), ("won", "lost"), ("hit", "miss"), ("on", "off")],
    *[("admitted", "rejected"), ("accepted", "rejected"), ("admit", "reject"), ("accept", "reject")],
    *[("approved", "denied"), ("approved", "rejected"), ("correct", "wrong"), ("right", "wrong")],
    *[("ja", "nein"), ("ja", "nee"), ("ja", "nej"), ("oui", "non"), ("sí", "no"), ("si", "no"), ("sim", "não")],
    *[("wahr", "falsch"), ("vrai", "faux"), ("да", "нет"), ("是", "否"), ("はい", "いいえ"), ("evet", "hayır")],
)
AFFIRMATIVE = frozenset(yes for yes, _ in OPPOSITES)
NEGATIVE = frozenset(no for _, no in OPPOSITES) | {"none"}

UNITS = "mg|kg|g|µg|lbs?|mm|cm|km|m|ft|ml|mL|l|L|s|ms|min|h|hrs?|hours?|days?|weeks?|months?|years?|yrs?|°[CF]?|mmHg"
CURRENCY = r"[A-Z]{0,2}\$|[€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|kr|zł"
OUT_OF = r"(?:\s?/\s?| of | out of )"
SHARE_IN_BRACKETS = r"\s?\(\d{1,3}(?:[.,]\d+)?\s?%\)"  # as printed after a count
_GAP = " '’\u00a0\u202f\u2009"
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?)\s?(?P<before>{CURRENCY})?\s?(?P<inner>-?)(?P<digits>[.,]?\d(?:[\d.,{_GAP}]{{0,60}}\d)?\.?)"
    rf"(?P<exponent>[eE][-+]?\d+)?(?:{OUT_OF}(?P<under>\d{{1,18}}))?\s?(?P<after>%|{CURRENCY}|{UNITS})?"
    rf"(?:{SHARE_IN_BRACKETS})?"
)
_PLAIN_SIGNS = str.maketrans("−–‐‑－⁄．，", "-----/.,")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?"
DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d|\d{{4}})|\d\d?[- ]{_MONTH}[- ,]+\d{{2,4}}"
    rf"|{_MONTH} \d\d?,? \d{{4}}|\d{{4}}-(?:0\d|1[012]))(?:[ T,]+\d\d?:\d\d.*)?|\d\d?:\d\d(?::\d\d.*)?(?: ?[ap]m)?",
    re.IGNORECASE,
)


def _written_with(decimal: str, group: str) -> re.Pattern[str]:
    thousands = rf"[1-9]\d{{0,2}}([{group}{_GAP}])\d{{3}}(?:\1\d{{3}})*|[1-9]\d?(?:,\d\d)+,\d{{3}}"
    return re.compile(rf"(?:\d*|{thousands})(?:[{decimal}]\d*)?")


_STYLES = [
    (_written_with(decimal, group), str.maketrans(decimal, ".", group + _GAP)) for decimal, group in (".,", ",.")
]


class Number(NamedTuple):
    """A cell's value if the decimal mark is a point, and if it is a comma. NaN where it cannot be read that way."""

    by_point: float
    by_comma: float
    unit: str


class Writing(NamedTuple):
    """How a numeric column was written."""

    mark: str | None = None  # the decimal mark, if the file shows it
    unit: str = ""


def number(cell: str) -> Number | None:
    match = _NUMBER.fullmatch(cell if cell.isascii() else cell.translate(_PLAIN_SIGNS))
    if not match or (match["sign"] and match["inner"]):
        return None
    digits, under, unit = match["digits"], int(match["under"] or 1), (match["before"] or "") + (match["after"] or "")
    values = []
    for pattern, plain in _STYLES:
        text = digits.translate(plain)
        value = math.nan
        if under and pattern.fullmatch(digits) and text.count(".") < 2:
            value = float(match["sign"] + match["inner"] + text + (match["exponent"] or "")) / under
        values.append(math.nan if math.isinf(value) else value / 100 if unit == "%" else value)
    return None if all(map(math.isnan, values)) else Number(values[0], values[1], unit)


def folded(label: str) -> str:
    """What is left of a label without its letter case, spacing and final full stop."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).removesuffix(".")


def label_of(value: object) -> str:
    """A cell's value as a label: 1.0 is "1"."""
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)
