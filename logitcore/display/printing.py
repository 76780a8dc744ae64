"""Worksheets, their keys and the formula sheet, as HTML that needs no network and as LaTeX."""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from markupsafe import Markup
lazy from latex2mathml.converter import convert

from logitcore.display.derivations import FORMULA_SHEET, NOTATIONS
from logitcore.display.exports import listing_csv
from logitcore.display.glossary import unlinked
from logitcore.display.line_breaks import a_formula_for_each_line
from logitcore.interruption import checkpoint, with_checkpoints
from logitcore.listing import Listing
from logitcore.model.arrays import Array
from logitcore.practice.kinds import question
from logitcore.practice.marking import RULE, Numeric
from logitcore.practice.question import LETTERS, Question
from logitcore.practice.worksheets import MOST_VARIANTS, Worksheet
from logitcore.templating import render

_MATH = re.compile(r"(\$\$.*?\$\$|\$.*?\$)")


def sheets_html(sheets: list[Worksheet], *, keys: bool) -> str:
    return _sheets("worksheets.html", _html, sheets, keys)


def sheets_latex(sheets: list[Worksheet], *, keys: bool) -> str:
    return _sheets("worksheets.tex", _latex, sheets, keys)


class _Printed(NamedTuple):
    """What the files need of a question."""

    kind: str
    prompt: str
    options: tuple[str, ...]
    key: str
    answer: str | float  # in the CSV


@lru_cache(maxsize=MOST_VARIANTS)
def _printed(sheet: Worksheet) -> list[_Printed]:
    """A set's five files share these. The largest set has more questions than `question` remembers."""
    found = []
    for kind, seed in sheet.questions:
        asked = question(kind, seed)
        answer = _plain(asked.target.key) if isinstance(asked.target, Numeric) else LETTERS[asked.right_option]
        prompt, key = map(a_formula_for_each_line, (asked.prompt, _key(asked)))
        found.append(_Printed(kind, prompt, tuple(option.text for option in asked.options), key, answer))
    return found


def _sheets(template: str, typeset: Callable[[str], str], sheets: list[Worksheet], keys: bool) -> str:
    return render(
        template,
        sheets=[(sheet.number, _printed(sheet)) for sheet in with_checkpoints(sheets)],
        set_number=sheets[0].set_number,
        keys=keys,
        typeset=typeset,
        rule=f"{RULE} Logarithms are natural.",
        key_rule="Decimals are right if they agree to three significant figures.",
    )


def answers_csv(sheets: list[Worksheet]) -> bytes:
    rows = [
        [f"sheet {sheet.number}", at, asked.kind, asked.answer]  # a bare 1-15-2001 would be taken for a date
        for sheet in with_checkpoints(sheets)
        for at, asked in enumerate(_printed(sheet), 1)
    ]
    return listing_csv(Listing("Answers", ["sheet", "question", "kind", "answer"], rows))


def formula_sheet_html() -> str:
    notations = Listing("Notations", ["Quantity", "Here", "Elsewhere"], NOTATIONS)
    return render("formula_sheet.html", sections=FORMULA_SHEET, listing=notations, math=_math, unlinked=unlinked)


def _key(asked: Question) -> str:
    answer = f"${asked.key}$" if asked.target else LETTERS[asked.right_option]
    leeway = asked.target.leeway if isinstance(asked.target, Numeric) else 0
    allowed = f" Rounding on the way can move it by up to {math.ceil(1000 * leeway) / 10}%." if leeway else ""
    return "\n\n".join([f"Answer: {answer}.{allowed}", *asked.solution])


def _plain(key: Array) -> str | float:
    if not key.ndim:
        return float(f"{key:.6g}")
    return "(" + "; ".join(", ".join(f"{value:.6g}" for value in row) for row in np.atleast_2d(key)) + ")"


def _latex(text: str) -> str:
    pieces = _MATH.split(text)
    pieces[::2] = [re.sub(r"[%&#_]", r"\\\g<0>", words) for words in pieces[::2]]
    return re.sub(r"\s*\$\$(.*?)\$\$\s*", lambda match: f"\n\\[{match[1]}\\]\n", "".join(pieces)).strip()


def _html(text: str) -> Markup:
    checkpoint()
    pieces = _MATH.split(text)
    pieces[1::2] = [_math(piece.strip("$"), piece.startswith("$$")) for piece in pieces[1::2]]
    return Markup().join(pieces)


@lru_cache(maxsize=4096)
def _math(latex: str, block: bool = False) -> Markup:
    """MathML, which browsers set by themselves. Brackets stretch only with a maths font, so borders stand in."""
    table = "data" if r"\begin{array}" in latex else "matrix"
    plain = re.sub(r"\\left|\\right|\[\dpt\]", "", latex).replace("pmatrix", "matrix")
    plain = re.sub(r"\\log(?: |(?=\\frac))", r"\\log\\,", plain)
    mathml: str = convert(plain, display="block" if block else "inline")
    return Markup(re.sub(r' xmlns="[^"]*"', "", mathml).replace("<mtable", f'<mtable class="{table}"'))
