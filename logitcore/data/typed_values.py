"""A value typed for a predictor, read as the predictor's column was read."""

import re
from dataclasses import dataclass
from math import isnan

from logitcore.data.spelling import CURRENCY, Number, Writing, folded, label_of, number
from logitcore.errors import InputError

_GROUPED = re.compile(r"\d+(?:[.,]\d+)+")


@dataclass(frozen=True)
class Scale:
    """What is known of a numeric column, to read further values of it."""

    name: str
    writing: Writing
    low: float
    high: float

    def written(self, value: float) -> str:
        """The value as the column would hold it, in a way that has only one reading."""
        is_percent = self.writing.unit == "%"
        text = f"{value * 100 if is_percent else value:.15g}"
        if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text):  # it could be taken for thousands
            text += "0"
        if self.writing.mark == ",":
            text = text.replace(".", ",")
        return text + "%" if is_percent else text

    def readings(self, text: str) -> list[str]:
        """The text with its numbers in plain digits: once, or once for each meaning if nothing decides between them."""
        typed = number(text.strip())
        if typed is None:
            return self._expressions(text)
        self._check_unit(typed.unit)
        values = self._by_mark(typed, text)
        if (typed.unit == "%") != (self.writing.unit == "%"):
            # 50% is 50 in a column of plain percentages, and 50 is 0.5 in one that was written with % signs.
            rescaled = [float(f"{value * 100:.15g}") if typed.unit == "%" else value / 100 for value in values]
            values = self._likeliest([*values, *rescaled])
        return list(dict.fromkeys(label_of(value) for value in values))

    def _by_mark(self, typed: Number, text: str) -> list[float]:
        by_mark = {".": typed.by_point, ",": typed.by_comma}
        values = sorted({value for value in by_mark.values() if not isnan(value)}, key=abs)
        if len(values) == 1:
            return values
        as_decimal, as_thousands = values
        likeliest = self._likeliest(values)
        if self.writing.mark is None:
            return [as_decimal] if "." in text and likeliest != [as_thousands] else likeliest
        own = by_mark[self.writing.mark]
        return values if own == as_thousands and likeliest == [as_decimal] else [own]

    def _likeliest(self, values: list[float]) -> list[float]:
        """Those within the data, or else those of the same order of size, or else all."""
        within = [value for value in values if self.low <= value <= self.high]
        largest = max(abs(self.low), abs(self.high))
        near = [value for value in values if largest / 30 <= abs(value) <= largest * 10]
        return within or near or values

    def _expressions(self, text: str) -> list[str]:
        """The size of a number inside `log 4,500` is no guide, so only the column's decimal mark can settle it."""
        usual = ".," if "," in text else "."
        marks = self.writing.mark or usual
        return list(dict.fromkeys(_with_plain_numbers(text, mark) for mark in marks))

    def _check_unit(self, unit: str) -> None:
        own = self.writing.unit
        if unit in ("", "%") or _same_unit(unit, own):
            return
        if own:
            raise InputError(f"This column is in {own}, not {unit}.")
        named = any(_same_unit(unit, word) for word in re.split(r"[\W_]+", self.name))
        if not (named or re.fullmatch(CURRENCY, unit)):
            raise InputError(f"The data do not say that this column is in {unit}. Type the number alone.")


def _same_unit(unit: str, other: str) -> bool:
    singular = [folded(own).removesuffix("s") if len(own) > 2 else folded(own) for own in (unit, other)]
    return singular[0] == singular[1]


def _with_plain_numbers(text: str, mark: str) -> str:
    def plain(match: re.Match[str]) -> str:
        typed = number(match[0])
        if typed is None:
            return match[0]
        preferred, other = (typed.by_point, typed.by_comma) if mark == "." else (typed.by_comma, typed.by_point)
        return label_of(other if isnan(preferred) else preferred)

    return _GROUPED.sub(plain, text)
