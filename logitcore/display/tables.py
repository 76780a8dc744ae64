"""Results as tables. Cells hold numbers or plain text, and are formatted only when the table is shown or saved."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import dropwhile
from typing import Any

import numpy as np

from logitcore.data.table import Table
from logitcore.display.verdict import limit, odds_factor
from logitcore.model.arrays import Array
from logitcore.model.inference import RatioTest, summarise, wald
from logitcore.model.newton import Iterate
from logitcore.notation import text
from logitcore.study import Point, Study


@dataclass(frozen=True)
class Grid:
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]
    footer: Sequence[Sequence[Any]] = field(default_factory=list)
    digits: int = 4

    def written(self, rows: Sequence[Sequence[Any]]) -> list[list[str]]:
        return [[self._cell(cell) for cell in row] for row in rows]

    def _cell(self, cell: Any) -> str:
        return cell if isinstance(cell, str) else cell.wording if isinstance(cell, Rounded) else text(cell, self.digits)

    def html(self) -> str:
        def lines(rows: Sequence[Sequence[Any]]) -> str:
            written = []
            for first, *rest in self.written(rows):
                cells = list(dropwhile("".__eq__, rest))  # a total's label spreads over the empty cells after it
                label = f'<th scope="row" colspan="{1 + len(rest) - len(cells)}">{escape(first)}</th>'
                written.append(f"<tr>{label}{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>")
            return "".join(written)

        head = "".join(f'<th scope="col">{escape(name)}</th>' for name in self.header)
        return (
            f'<div class="lab-table" tabindex="0" role="region" aria-label="{escape(self.caption)}"><table>'
            f"<thead><tr>{head}</tr></thead><tbody>{lines(self.rows)}</tbody><tfoot>{lines(self.footer)}</tfoot>"
            "</table></div>"
        )


class Rounded(float):
    """A number with its own wording for the screen. A CSV file still gets every digit."""

    wording: str

    def __new__(cls, value: float, wording: str) -> "Rounded":
        number = super().__new__(cls, value)
        number.wording = wording
        return number


def datum(value: Any) -> Any:
    """A value from the data, with all its digits."""
    return Rounded(value, f"{value + 0.0:.13g}".replace("-", "−")) if isinstance(value, float) else value


def p_value(p: float) -> Rounded:
    return Rounded(p, "< 10⁻³⁰⁰" if p < 1e-300 else text(p, 3))


def coefficients(study: Study) -> Grid:
    tests, result = wald(study.fit), study.fit
    rows: list[list[Any]] = []
    for j, name in enumerate(study.design.terms):
        if not np.isfinite(result.std_err[j]):
            rows.append([name, limit(study, j), *["—"] * 6])
            continue
        coef, error = study.coef[j], result.std_err[j]
        rounded = [Rounded(value, text(value)) for value in (coef / error, tests.low[j], tests.high[j])]
        ratio = Rounded(tests.odds_ratio[j], odds_factor(coef))
        rows.append([name, coef, error, rounded[0], p_value(tests.p[j]), *rounded[1:], ratio])
    header = ["Term", "Estimate", "Std. error", "z", "p", "95% low", "95% high", "Odds ratio"]
    return Grid("Coefficients", header, rows, digits=6)


def summary(study: Study) -> Grid:
    found = summarise(study.fit, study.design.y)
    null = "intercept only" if study.fit.basis.constant is not None else "π = 1/2"
    rows = [
        ["Log-likelihood" + " (never reached)" * (not study.fit.has_maximum), study.fit.loglik],
        ["Deviance", found.deviance],
        [f"Null deviance ({null})", found.null_deviance],
        ["AIC", found.aic],
        ["BIC", found.bic],
        ["McFadden's R²", found.mcfadden],
    ]
    return Grid("Measures of fit", ["Measure", "Value"], rows, digits=6)


def ratio_tests(study: Study, terms: dict[str, RatioTest]) -> Grid:
    tests = [("Whole model", summarise(study.fit, study.design.y).test), *terms.items()]
    rows = [[name, test.statistic, test.df, p_value(test.p)] for name, test in tests]
    return Grid("Likelihood-ratio tests", ["Dropping", "χ²", "df", "p"], rows, digits=5)


def by_row(
    study: Study, rows: range, caption: str, columns: dict[str, Any], footer: Sequence[Sequence[Any]] = ()
) -> Grid:
    """Each observation's x and y, then `columns`, which cover the same rows. A footer is a label and its last cells."""
    design = study.design
    first = int(design.has_intercept)
    header = ["Row", *design.terms[first:], "y", *columns]
    data = zip(rows, *columns.values(), strict=True)
    body = [[i + 1, *map(datum, design.X[i, first:].tolist()), int(design.y[i]), *rest] for i, *rest in data]
    totals = [[label, *[""] * (len(header) - len(cells) - 1), *cells] for label, *cells in footer]
    return Grid(caption, header, body, totals)


def part(values: Array, rows: range) -> Array:
    return values[rows.start : rows.stop]


def balance_table(study: Study, point: Point, rows: range) -> Grid:
    shown, sums = point.shown, point.balance
    residual = part(shown.residual, rows)
    columns = {"η": part(shown.eta, rows), "π": part(shown.pi, rows), "y − π": residual}
    for j, name in enumerate(study.design.terms):
        columns[f"{'1' if j < study.design.has_intercept else name} × (y − π)" + "′" * (name == "1")] = (
            part(point.shown_X, rows)[:, j] * residual
        )
    footer = [["Positive total", *sums.positive], ["Negative total", *sums.negative], ["Sum = score", *sums.total]]
    return by_row(study, rows, "Residual balance", columns, footer)


def factor_table(study: Study, point: Point, rows: range) -> Grid:
    shown = point.shown
    logs = part(point.at.row_loglik, rows)
    factor = 1 - abs(part(shown.residual, rows)) if point.is_exact else np.exp(logs)
    columns = {"η": part(shown.eta, rows), "π": part(shown.pi, rows), "Factor": factor, "log(factor)": logs}
    return by_row(study, rows, "Each row's factor", columns, [["Sum = ℓ", point.at.loglik]])


def weight_table(study: Study, point: Point, rows: range) -> Grid:
    columns = {"π": part(point.shown.pi, rows), "w = π(1 − π)": part(point.shown.weight, rows)}
    return by_row(study, rows, "Weights", columns, [["Sum", point.shown.weight.sum()]])


def matrix_table(study: Study, caption: str, matrix: Array) -> Grid:
    """The top left corner, if it is very large."""
    names = [study.label(j) for j in range(min(len(matrix), 30))]
    rows = [[name, *row[: len(names)]] for name, row in zip(names, matrix, strict=False)]
    return Grid(caption, ["", *map(study.symbol, range(len(names)))], rows)


def iterations(study: Study, path: tuple[Iterate, ...]) -> Grid:
    columns = range(len(study.design.terms))
    header = ["Iteration", *map(study.symbol, columns), "ℓ", "‖U‖", "Step"]
    rows = []
    for k, iterate in enumerate(path):
        size = float(np.hypot.reduce(iterate.score, initial=0.0))
        step = "start" if not k else f"halved {iterate.halvings}×" if iterate.halvings else "full"
        rows.append([k, *study.cleaned(iterate.beta), iterate.loglik, Rounded(size, text(size, 2)), step])
    return Grid("Iterations", header, rows, digits=7)


def by_term(study: Study, caption: str, columns: dict[str, Any], digits: int = 5) -> Grid:
    return Grid(
        caption, ["Term", *columns], list(zip(study.design.terms, *columns.values(), strict=True)), digits=digits
    )


def preview(table: Table, rows: int = 8) -> Grid:
    head = table.frame.iloc[:rows, :40]
    kinds = ["number" if table.is_numeric(name) else "date" if name in table.dates else "label" for name in head]
    kinds = ["unsettled" if name in table.problems else kind for name, kind in zip(head, kinds, strict=True)]
    cells = zip(*(head[name].tolist() for name in head), strict=True)
    body = [[at, *("(missing)" if cell != cell else datum(cell) for cell in row)] for at, row in enumerate(cells, 1)]
    return Grid("The first rows", ["Row", *head], body, [["Read as", *kinds]])


def design_matrix(study: Study, rows: range) -> Grid:
    X, y = study.design.X, study.design.y
    return Grid(
        "Design matrix",
        ["Row", *study.design.terms, "y"],
        [[i + 1, *map(datum, X[i].tolist()), int(y[i])] for i in rows],
    )
