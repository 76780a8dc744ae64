"""Worksheets, their keys and the formula sheet, as HTML that needs no network and as LaTeX."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape

import numpy as np

from logitcore.display.derivations import NOTATIONS, SHEET
from logitcore.display.exports import grid_csv
from logitcore.display.tables import Grid
from logitcore.model.arrays import Array
from logitcore.practice.kinds import question
from logitcore.practice.marking import RULE, Numeric
from logitcore.practice.question import LETTERS, Question
from logitcore.practice.worksheets import Sheet

_STYLE = """
@page { margin: 16mm }
body { font: 11pt/1.4 Georgia, serif; color: #000; background: #fff; max-width: 180mm; margin: auto; padding: 0 4mm }
section + section { break-before: page }
h1 { font-size: 15pt; border-bottom: 1px solid; margin: 8mm 0 2mm }
h2 { font-size: 11.5pt; margin: 3mm 0 0 }
ol > li { break-inside: avoid; margin-bottom: 5mm }
ol ol > li { margin-bottom: 1.5mm }
p { margin: 1.5mm 0 }
.space { height: 24mm }
math[display=block] { margin: 2mm 0 }
mtd { padding: 0.25ex 0.5em }
mtable.matrix { border: solid; border-width: 0 1.2px; border-radius: 7px; margin: 0 2px }
mtable.data { border: solid; border-width: 1px 0 }
table { border-collapse: collapse; width: 100%; font-size: 10pt }
td math { math-style: normal }
td, th { text-align: left; padding: 0.5mm 2mm 0.5mm 0; border-bottom: 1px solid #ccc; font-weight: normal }
thead th { font-weight: bold }
"""
_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[margin=18mm]{geometry}
\usepackage{amsmath}
\setlength{\parindent}{0pt}
\renewcommand{\labelenumii}{\Alph{enumii}.}
\begin{document}
"""


def sheets_html(sheets: list[Sheet], *, keys: bool) -> str:
    sections = []
    for sheet in sheets:
        items = []
        for asked in _questions(sheet):
            options = "".join(f"<li>{_html(option.text)}</li>" for option in asked.options)
            body = _paragraphs(asked.prompt) + (f'<ol type="A">{options}</ol>' if options else "")
            ending = _paragraphs(_key(asked)) if keys else '<div class="space"></div>' * (not options)
            items.append(f"<li>{body}{ending}</li>")
        title, opening = _heading(sheet, keys)
        sections.append(f"<section><h1>{title}</h1>{_paragraphs(opening)}<ol>{''.join(items)}</ol></section>")
    return _page("Worked keys" if keys else "Worksheets", "\n".join(sections))


def sheets_latex(sheets: list[Sheet], *, keys: bool) -> str:
    pages = []
    for sheet in sheets:
        items = []
        for asked in _questions(sheet):
            options = "".join(f"\\item {option.text}\n" for option in asked.options)
            body = asked.prompt + (f"\n\\begin{{enumerate}}\n{options}\\end{{enumerate}}" if options else "")
            ending = f"\n\n{_key(asked)}" if keys else "\n\\vspace{22mm}" * (not options)
            body = re.sub(r"\s*\$\$(.*?)\$\$\s*", lambda match: f"\n\\[{match[1]}\\]\n", body + ending)
            items.append(
                f"\\item \\begin{{minipage}}[t]{{\\linewidth}}\\parskip=4pt\n{body}\n\\end{{minipage}}\\medskip\n"
            )
        title, opening = _heading(sheet, keys)
        opening = opening.replace("_", r"\_")
        pages.append(f"\\section*{{{title}}}\n{opening}\n\\begin{{enumerate}}\n{''.join(items)}\\end{{enumerate}}\n")
    return _PREAMBLE + "\\clearpage\n".join(pages) + "\\end{document}\n"


def answers_csv(sheets: list[Sheet]) -> bytes:
    rows = []
    for sheet in sheets:
        for at, (kind, seed) in enumerate(sheet.questions, 1):
            asked = question(kind, seed)
            answer = _plain(asked.target.key) if isinstance(asked.target, Numeric) else LETTERS[asked.right_option]
            rows.append([f"sheet {sheet.number}", at, kind, answer])  # a bare 1-15-2001 would be taken for a date
    return grid_csv(Grid("Answers", ["sheet", "question", "kind", "answer"], rows))


def formula_sheet_html() -> str:
    parts = ["<h1>Logistic regression: formula sheet</h1>"]
    for title, formulas in SHEET.items():
        rows = "".join(
            f'<tr><td width="40%">{escape(name)}</td><td>{_math(latex)}</td></tr>' for latex, name in formulas
        )
        parts.append(f"<h2>{title}</h2><table>{rows}</table>")
    return _page(
        "Formula sheet",
        "".join(parts)
        + "<h2>Other notations</h2>"
        + Grid("Notations", ["Quantity", "Here", "Elsewhere"], NOTATIONS).html(),
    )


def _questions(sheet: Sheet) -> Iterator[Question]:
    return (question(kind, seed) for kind, seed in sheet.questions)


def _heading(sheet: Sheet, keys: bool) -> tuple[str, str]:
    if keys:
        return f"Key to sheet {sheet.number}", "Decimals are right if they agree to three significant figures."
    return f"Logistic regression: sheet {sheet.number}", f"Name: {'_' * 30}\n\n{RULE} Logarithms are natural."


def _key(asked: Question) -> str:
    answer = f"${asked.key}$" if asked.target else LETTERS[asked.right_option]
    return "\n\n".join([f"Answer: {answer}.", *asked.solution])


def _plain(key: Array) -> str | float:
    if not key.ndim:
        return float(f"{key:.6g}")
    return "(" + "; ".join(", ".join(f"{value:.6g}" for value in row) for row in np.atleast_2d(key)) + ")"


def _page(title: str, body: str) -> str:
    head = f'<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>{title}</title>'
    return f'<!doctype html><html lang="en"><head>{head}<style>{_STYLE}</style></head><body>{body}</body></html>'


def _paragraphs(text: str) -> str:
    return "".join(f"<p>{_html(part)}</p>" for part in text.split("\n\n"))


def _html(text: str) -> str:
    pieces = re.split(r"(\$\$.*?\$\$|\$.*?\$)", text)
    return "".join(
        _math(piece.strip("$"), piece[:2] == "$$") if at % 2 else escape(piece) for at, piece in enumerate(pieces)
    )


@lru_cache(maxsize=4096)
def _math(latex: str, block: bool = False) -> str:
    """MathML, which browsers set by themselves. Brackets stretch only with a maths font, so borders stand in."""
    from latex2mathml.converter import convert

    table = "data" if r"\begin{array}" in latex else "matrix"
    plain = re.sub(r"\\left|\\right|\[\dpt\]", "", latex).replace("pmatrix", "matrix").replace("\\log ", "\\log\\,")
    mathml: str = convert(plain, display="block" if block else "inline")
    return re.sub(r' xmlns="[^"]*"', "", mathml).replace("<mtable", f'<mtable class="{table}"')
