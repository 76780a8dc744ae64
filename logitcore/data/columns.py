"""One column of text cells as numbers, dates or labels."""

import re
import sys
import unicodedata
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logitcore.data.spelling import DATE, MISSING, OUT_OF, SHARE_IN_BRACKETS, Number, folded, number
from logitcore.data.table import listed, quoted
from logitcore.interruption import with_checkpoints
from logitcore.model.arrays import Array

_MANY = 10_000  # rows or distinct labels, beyond which looking at each in Python is slow
_UNREADABLE = Number(np.nan, np.nan, "")
_MISTYPED = re.compile(r"(?=.*\d)[-\d.,OolI]+")
_COUNT_OUT_OF = re.compile(rf"(\d{{1,15}}){OUT_OF}(\d{{1,15}})(?:{SHARE_IN_BRACKETS})?")
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")


@dataclass
class Numbers:
    """A numeric column under each decimal mark that reads it. Two readings remain where it cannot tell."""

    readings: dict[str, Array]
    shows: str | None = None  # the decimal mark that this column proves
    unit: str = ""
    bad_rows: list[int] = field(default_factory=list)
    example: str = ""  # a cell that the two readings disagree on, or that has a thousands separator
    fractions: bool = False
    witness: str = ""  # a cell with the decimal mark that is in use
    trials: Array | None = None  # if every cell is a count out of another, as 6/59 is


def missing_texts(further: tuple[str, ...]) -> set[str]:
    """The cells that are missing whatever their column holds."""
    plain = [re.sub(r"[.,]0{1,2}$", "", code) for code in further]
    return {*MISSING, *further, *(code + zeros for code in plain for zeros in ("", ".0", ".00", ",0", ",00"))}


def without_codes(values: Array, further: tuple[str, ...], mark: str, unit: str) -> Array:
    """A code matches by its value, however many zeros or separators it is written with."""
    for code in filter(None, map(number, further)):
        own, other = (code.by_point, code.by_comma) if mark == "." else (code.by_comma, code.by_point)
        if (code.unit == "%") == (unit == "%"):
            values = np.where(values == (other if np.isnan(own) else own), np.nan, values)
    return values


def without_missing(cells: pa.ChunkedArray, further: tuple[str, ...]) -> pa.ChunkedArray:
    absent = pc.is_in(cells, pa.array(list(missing_texts(further)), cells.type))
    return pc.if_else(absent, None, cells) if pc.any(absent).as_py() else cells


def plain_numbers(cells: pa.ChunkedArray, decimal: str | None, stored: bool) -> Numbers | None:
    """The common case at Arrow's speed: nothing but digits, signs, exponents and one kind of decimal mark."""
    for mark in ".," if decimal is None or stored else decimal:
        if (plain := _plain(cells, mark, sure=decimal is not None or (stored and mark == "."))) is not None:
            return plain
    return None


def written_numbers(cells: pa.ChunkedArray, decimal: str | None) -> Numbers | None:
    """None for a column of text. A column that is at least half numbers is numeric, and the rest are typos."""
    if len(cells) > _MANY and _is_plainly_text(cells):
        return None
    codes, distinct, counts = _distinct(cells)
    values, own_units = {mark: np.empty(len(distinct)) for mark in ".,"}, np.empty(len(distinct), dtype=object)
    for at, cell in enumerate(with_checkpoints(distinct, _MANY)):
        values["."][at], values[","][at], own_unit = number(cell) or _UNREADABLE
        own_units[at] = sys.intern(own_unit)
    readable = {mark: ~np.isnan(values[mark]) for mark in values}
    either = readable["."] | readable[","]
    mistyped = np.array([_is_mistyped(cell) for cell in with_checkpoints(distinct, _MANY)])
    if not either.any() or 2 * counts[either | mistyped].sum() < counts.sum():
        return None

    votes = {mark: counts[readable[mark] & ~readable[other]].sum() for mark, other in (".,", ",.")}
    doubtful = readable["."] & readable[","] & (values["."] != values[","])
    shows = max(votes, key=votes.__getitem__) if any(votes.values()) else None
    example = distinct[doubtful.argmax()] if doubtful.any() else ""
    # One stray "2,5" must not turn a column of values like 1.234 into thousands.
    if shows and shows not in example and votes[shows] == 1 and counts[doubtful].sum() > 4:
        stray = distinct[(readable[shows] & ~(readable["."] & readable[","])).argmax()]
        if sum(map(stray.count, ".,")) == 1:
            shows = "." if shows == "," else ","
    marks = decimal or shows or (".," if doubtful.any() else ".")

    zero = values["."] == 0
    units = {unit: counts[(own_units == unit) & either & ~zero].sum() for unit in list(dict.fromkeys(own_units))[:50]}
    unit = max(units, key=lambda unit: (units[unit] > 0 and unit not in ("", "%"), units[unit]))
    # A bare number may stand among prices, but 50 among percentages could be 50% or 5000%.
    fits = (own_units == unit) | zero | ((own_units == "") & (unit != "%"))
    bad = np.append(~(readable[marks[0]] & fits), False)[codes]
    readings = {mark: np.append(values[mark], np.nan)[codes] for mark in marks}
    witness = next((cell for cell, ok in zip(distinct, readable[marks[0]], strict=True) if ok and marks[0] in cell), "")
    fractions = any("/" in cell for cell in distinct)
    return Numbers(
        readings, shows, unit, np.flatnonzero(bad).tolist(), example, fractions, witness, _trials(codes, distinct)
    )


def _is_mistyped(cell: str) -> bool:
    return bool(_MISTYPED.fullmatch(cell)) and not DATE.fullmatch(cell)


def _trials(codes: Array, distinct: list[str]) -> Array | None:
    trials = []
    for cell in distinct:
        match = _COUNT_OUT_OF.fullmatch(cell)
        if not match or int(match[1]) > int(match[2]):
            return None
        trials.append(float(match[2]))
    return np.array([*trials, np.nan])[codes]


def _is_plainly_text(cells: pa.ChunkedArray) -> bool:
    present = cells.drop_null()
    sample = present.take(np.arange(0, len(present), 1 + len(present) // 200)).to_pylist()
    return 5 * sum(bool(number(cell) or _MISTYPED.fullmatch(cell)) for cell in sample) < len(sample)


def _plain(cells: pa.ChunkedArray, mark: str, sure: bool) -> Numbers | None:
    if mark == "," and pc.any(pc.match_substring(cells, ".")).as_py():
        return None
    try:
        for part in (cells[:20], cells):  # a failing cast is slow, so try a few cells first
            values = pc.cast(part if mark == "." else pc.replace_substring(part, ",", "."), pa.float64())
    except pa.ArrowInvalid:
        return None
    if pc.all(pc.is_finite(values)).as_py() is False:
        return None
    numbers = Numbers({mark: values.to_numpy()})
    for part in (cells[:20], cells):
        marked = part.filter(pc.match_substring(part, mark))
        thousands = pc.all(pc.match_substring_regex(marked, rf"^[-+]?[1-9]\d{{0,2}}[{mark}]\d{{3}}$")).as_py()
        if len(marked) and (sure or not thousands):
            numbers.shows = mark
            return numbers
    if len(marked):
        other = pc.cast(pc.replace_substring(cells, mark, ""), pa.float64())
        numbers.readings["," if mark == "." else "."], numbers.example = other.to_numpy(), marked[0].as_py()
    return numbers


def merge_spellings(name: str, cells: pa.ChunkedArray) -> tuple[pa.Array, list[str]]:
    """Give labels that differ only in case, spacing or a final full stop their commonest spelling."""
    if len(cells) > _MANY and pc.count_distinct(cells).as_py() > _MANY:
        return cells, []
    codes, distinct, counts = _distinct(cells)
    keys = [folded(cell) for cell in distinct]
    if all(_GENOTYPE.fullmatch(key) for key in keys):  # AA, Aa and aa are three things
        return cells, []
    commonest: dict[str, str] = {}
    for at in np.argsort(-counts, kind="stable").tolist():
        commonest.setdefault(keys[at], unicodedata.normalize("NFC", distinct[at]))
    merged = [commonest[key] for key in keys]
    changed = [cell for cell, label in zip(distinct, merged, strict=True) if cell != label]
    notes = [f"In {quoted(name)}, read {listed(changed, 4)} as the commoner spelling."] if changed else []
    return pa.array([*merged, None], pa.string()).take(codes), notes


def _distinct(cells: pa.ChunkedArray) -> tuple[Array, list[str], Array]:
    """Each row's position among the distinct cells (one past the end if it is missing), those cells, their counts."""
    encoded = cells.combine_chunks().dictionary_encode()
    size = len(encoded.dictionary)
    codes = encoded.indices.fill_null(size).to_numpy()
    return codes, encoded.dictionary.to_pylist(), np.bincount(codes, minlength=size + 1)[:size]
