"""R and Python that fit the same model to the cleaned table, with a formula in the table's own names.

Both languages run their formulas. So a name enters one only through `escaping`, a label never does, and neither is
ever put in a comment.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from logitcore.data.coding import Column, Variable
from logitcore.data.spelling import label_of
from logitcore.dataset import Dataset
from logitcore.display import escaping
from logitcore.display.cleaned import FILE, Cleaned, cleaned
from logitcore.model.fit import Fit
from logitcore.templating import render

HARD = 1e8  # a condition number beyond which statsmodels loses the digits that we show
LINE = 70  # characters of a list or a formula

type Term = tuple[Variable, ...]


class Dialect(NamedTuple):
    name: Callable[[str], str]
    log: str
    square: str


DIALECTS = {"r": Dialect(escaping.r_name, "log", "^2"), "python": Dialect(escaping.formula_name, "np.log", " ** 2")}


def code(dataset: Dataset, language: str) -> str:
    table, result, dialect = cleaned(dataset), dataset.study.fit, DIALECTS[language]
    design, headings = table.design, table.names
    if language == "python":
        table = table.renamed(escaping.formula_text)
    terms = _terms(table, result)
    used = [j for columns in terms.values() for j in _in_r_order(table, columns)]
    redundant = [j for j in used if j in result.aliased]
    written = [_term(table, dialect, term) for term in terms if term]
    runs_away = result.has_maximum and any(iterate.halvings for iterate in result.path)
    start = [(_column(table, dialect, design.columns[j]), f"{np.nan_to_num(result.coef[j]):.8g}") for j in used]
    return render(
        f"refit.{language}.txt",
        file=FILE,
        table=table,
        is_renamed=table.names != headings,
        name=dialect.name,
        string=escaping.string,
        strings=lambda texts: [escaping.string(text) for text in texts],
        lines=_lines,
        terms=(written or ["1"]) if () in terms else ["0", *written],
        categories={table.predictors[own.name] for own in design.variables if own.levels},
        left_out=len(used) < len(design.columns),
        redundant=[_column(table, dialect, design.columns[j]) for j in redundant],
        start=start if runs_away else None,
        is_hard=_is_hard(result),
        has_maximum=result.has_maximum,
        has_terms=bool(written),
    )


def _terms(table: Cleaned, result: Fit) -> dict[Term, list[int]]:
    """The columns of each term. One that is wholly redundant is left out, unless that would recode another."""
    terms: dict[Term, list[int]] = {}
    for j, column in sorted(enumerate(table.design.columns), key=lambda own: bool(_variables(own[1]))):
        terms.setdefault(_variables(column), []).append(j)
    kept = [term for term, columns in terms.items() if not set(columns) <= set(result.aliased)]
    needed = {(variable,) for term in kept for variable in term}
    needed |= {(variable,) for column in table.design.columns for variable, level in column.factors if level == 0}
    return {term: columns for term, columns in terms.items() if term in kept or term in needed} or terms


def _variables(column: Column) -> Term:
    """A category with one level is a column of ones, for which a formula has only the intercept."""
    return tuple(variable for variable, _ in column.factors if len(variable.levels) != 1)


def _in_r_order(table: Cleaned, columns: list[int]) -> list[int]:
    """In R's product of two categories, the one that came first in the formula changes fastest."""
    design = table.design

    def levels(j: int) -> list[int]:
        factors = sorted(design.columns[j].factors, key=lambda factor: -design.variables.index(factor[0]))
        return [level or 0 for _, level in factors]

    return sorted(columns, key=levels)


def _number(table: Cleaned, dialect: Dialect, variable: Variable) -> str:
    written = dialect.name(table.predictors[variable.name])
    if variable.log:
        written = f"{dialect.log}({written})"
    if variable.centre is not None:
        written = f"({written} {'+' if variable.centre < 0 else '-'} {label_of(abs(variable.centre))})"
    return written


def _factors(table: Cleaned, dialect: Dialect, term: Term) -> list[str]:
    numbers = [_number(table, dialect, variable) for variable in term]
    if len(term) == 2 and term[0] == term[1]:
        return [f"I({numbers[0]}{dialect.square})"]
    return [f"I{number}" if number.startswith("(") else number for number in numbers]


def _term(table: Cleaned, dialect: Dialect, term: Term) -> str:
    return ":".join(_factors(table, dialect, term))


def _column(table: Cleaned, dialect: Dialect, column: Column) -> str:
    """What statsmodels calls it."""
    names = _factors(table, dialect, _variables(column))
    whole = {variable for own in table.design.columns for variable, level in own.factors if level == 0}
    for k, (variable, level) in enumerate(column.factors):
        if level is not None and k < len(names):
            contrast = "" if variable in whole and len(names) == 1 else "T."
            names[k] += f"[{contrast}{table.labels[table.predictors[variable.name]][level]}]"
    return ":".join(names) or "Intercept"


def _is_hard(result: Fit) -> bool:
    if not (result.has_maximum and result.estimate and result.rank):
        return False
    sizes = np.linalg.svd(result.estimate.spread, compute_uv=False)
    return bool(sizes[0] > HARD * sizes[-1])


def _lines(items: list[str], joiner: str) -> list[str]:
    """Joined, and broken only between items. Every line but the last ends with the joiner."""
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1] + item) > LINE:
            lines.append("")
        lines[-1] += item + joiner
    return [*lines[:-1], lines[-1].removesuffix(joiner)]
