"""Numbers as text and as LaTeX. A fraction is always exact; a long one falls back to a decimal."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from logitcore.model.exact import LogSum

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
LONGEST = 10**6


def is_exact(values: Any) -> bool:
    """Whether all of these will be shown without rounding."""
    return all(map(_is_short, np.ravel(np.array(values, dtype=object))))


def equals(*values: Any) -> str:
    """The LaTeX relation that is true of these values as they are shown."""
    return "=" if all(map(is_exact, values)) else r"\approx"


def text(value: Any, digits: int = 4) -> str:
    return _written(value, digits, latex=False).replace("-", "−")


def probability(value: float) -> str:
    """A fitted probability is never 0 or 1, so it is never shown as either."""
    return "over 0.9999" if value > 0.9999 else "under 10⁻³⁰⁰" if value < 1e-300 else text(value)


def tex(value: Any, digits: int = 4) -> str:
    return _written(value, digits, latex=True)


def term(value: Any, digits: int = 4) -> str:
    """As `tex`, in brackets if it could not otherwise follow an operator."""
    written = tex(value, digits)
    compound = written.startswith("-") or " + " in written or " - " in written or r"\times" in written
    return rf"\left({written}\right)" if compound else written


def row(values: Any, digits: int = 4) -> str:
    return r"\left(" + r",\; ".join(tex(value, digits) for value in _alike(values)) + r"\right)"


def matrix(values: Any, digits: int = 4) -> str:
    """A matrix, or a vector as a column."""
    array = _alike(values)
    lines = [" & ".join(tex(value, digits) for value in line) for line in array.reshape(len(array), -1)]
    gap = r" \\[9pt] " if any(r"\frac" in line for line in lines) else r" \\ "
    return r"\begin{pmatrix} " + gap.join(lines).replace(r"\frac", r"\dfrac") + r" \end{pmatrix}"


def typeset(values: Any, digits: int = 4) -> str:
    """A number, a vector as a row, or a matrix."""
    array = np.array(values, dtype=object)
    return (tex, row, matrix)[array.ndim](array[()], digits)


def chain(values: Any, operator: str = "+", most: int = 6) -> str:
    """The terms of a sum or product, with the middle ones left out if there are many."""
    if len(values) <= most:
        return f" {operator} ".join(map(term, values))
    return f" {operator} ".join([*map(term, values[: most - 3]), r"\cdots", term(values[-1])])


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPT)


def power_of_e(exponent: float) -> str:
    """LaTeX for e^exponent, even where that is beyond floating point."""
    if abs(exponent) < 700:
        return tex(math.exp(exponent))
    tens = math.floor(exponent / math.log(10))
    return rf"{10 ** (exponent / math.log(10) - tens):.3f} \times 10^{{{tens}}}" if abs(tens) < 1e9 else "0"


def _alike(values: Any) -> Any:
    array = np.array(values, dtype=object)
    return array if is_exact(array) else array.astype(float)


def _is_short(value: Any) -> bool:
    if isinstance(value, LogSum):
        return len(value.logs) < 6 and all(map(_is_short, [value.rational, *dict(value.logs).values()]))
    if isinstance(value, Fraction):
        return value.denominator < LONGEST and abs(value.numerator) < 100 * LONGEST
    return isinstance(value, int | np.integer | str)


def _written(value: Any, digits: int, latex: bool) -> str:
    if not _is_short(value):
        return _decimal(float(value), digits, latex)
    if isinstance(value, str):  # already written
        return value
    if isinstance(value, LogSum):
        return _logs(value, latex)
    top, bottom = abs(int(value.numerator)), value.denominator
    size = str(top) if bottom == 1 else rf"\frac{{{top}}}{{{bottom}}}" if latex else f"{top}/{bottom}"
    return "-" * bool(value < 0) + size


def _logs(value: LogSum, latex: bool) -> str:
    def log(of: Fraction) -> str:
        inner = _written(of, 0, latex)
        return rf"\log {inner}" if latex else f"log {inner}" if of.denominator == 1 else f"log({inner})"

    parts = [_written(value.rational, 0, latex)] * bool(value.rational or not value.logs)
    whole = LogSum(logs=value.logs).exp()
    if value.logs and whole is not None and _is_short(whole):
        parts.append("-" + log(1 / whole) if whole.numerator == 1 else log(whole))
    else:
        for prime, power in value.logs:
            factor = "-" * (power < 0) if abs(power) == 1 else _written(power, 0, latex) + " "
            parts.append(factor + log(Fraction(prime)))
    return " + ".join(parts).replace("+ -", "- ")


def _decimal(value: float, digits: int, latex: bool) -> str:
    if math.isnan(value):
        return r"\text{none}" if latex else "—"
    if math.isinf(value):
        return ("+" if value > 0 else "-") + (r"\infty" if latex else "∞")
    if 10 ** (digits - 1) <= abs(value) < (1e7 if value.is_integer() else 1e5):
        return f"{value:.0f}"
    written = f"{value + 0.0:.{digits}g}"
    if not math.isclose(float(written), value, rel_tol=1e-15):  # trailing zeros show that it was rounded
        written = f"{value:#.{digits}g}"
    figures, _, exponent = written.partition("e")
    figures = figures.removesuffix(".")
    if not exponent:
        return figures
    if latex:
        return rf"{figures} \times 10^{{{int(exponent)}}}"
    return f"{figures}×10{str(int(exponent)).translate(_SUPERSCRIPT)}"
