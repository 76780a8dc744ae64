"""Downloads: tables as CSV and LaTeX, the coded data, and code that fits them again."""

import csv
import io
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from logitcore.display import escaping
from logitcore.display.tables import Grid
from logitcore.study import Point, Study

DATA_FILE = "logit_lab_data.csv"


def grid_csv(grid: Grid) -> bytes:
    """Numbers keep every digit. The mark at the start tells Excel that this is UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_csv_cell, row) for row in [grid.header, *grid.rows, *grid.footer])
    return out.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Any) -> Any:
    return escaping.csv_cell(cell) if isinstance(cell, str) else cell if isinstance(cell, int) else float(cell)


def grid_latex(grid: Grid) -> str:
    def lines(rows: Any) -> str:
        return "".join(
            " & ".join(map(escaping.latex, row)).replace("$$", "{}") + " \\\\\n" for row in grid.written(rows)
        )

    sections = [lines(rows) for rows in ([grid.header], grid.rows, grid.footer) if rows]
    body = "\\hline\n".join(["", *sections, ""])
    return f"% {grid.caption}\n\\begin{{tabular}}{{l{'r' * (len(grid.header) - 1)}}}\n{body}\\end{{tabular}}\n"


def data_csv(study: Study) -> bytes:
    """y, then the columns of X."""
    return _columns_csv(["y", *study.design.terms], [study.design.y, *study.design.X.T])


def residual_rows(study: Study) -> int:
    """How many rows the download has: all, unless the file would not fit in a small server's memory."""
    return min(len(study.design.y), 3_000_000 // (2 * len(study.design.terms) + 4))


def residuals_csv(study: Study, point: Point) -> bytes:
    names, at, n = study.design.terms, point.at, residual_rows(study)
    header = [*names, "y", "eta", "pi", "y - pi", *(f"{name} * (y - pi)" for name in names)]
    X, per_row = study.design.X[:n], [values[:n] for values in (study.design.y, at.eta, at.pi, at.residual)]
    return _columns_csv(header, [*X.T, *per_row, *(x * per_row[-1] for x in X.T)])


def _columns_csv(header: list[str], columns: list[Any]) -> bytes:
    out = io.BytesIO()
    table = pa.table(list(map(np.ascontiguousarray, columns)), names=list(map(escaping.csv_cell, header)))
    pyarrow.csv.write_csv(table, out)
    return out.getvalue()


# The code picks columns by position, so none of the user's text is ever part of it.


def python_code(study: Study) -> str:
    columns = f"{(study.fit.basis.kept + 1).tolist()}]  # without the redundant columns" if study.fit.aliased else "1:]"
    return f"""import numpy as np
import pandas as pd
import statsmodels.api as sm

data = pd.read_csv("{DATA_FILE}")
y = data.iloc[:, 0]
X = data.iloc[:, {columns}
{_warning(study)}
# Fit on orthonormal columns, which is safe for any units, and convert back.
Q, R = np.linalg.qr(X.to_numpy(float))
result = sm.Logit(y, Q).fit(method="minimize", min_method="trust-exact", gtol=1e-9, disp=False, warn_convergence=False)
back = np.linalg.inv(R)
coef = back @ result.params.to_numpy()
std_err = np.sqrt(np.diag(back @ result.cov_params().to_numpy() @ back.T))
print(pd.DataFrame({{"coef": coef, "std_err": std_err}}, index=X.columns))
"""


def r_code(study: Study) -> str:
    kept = ", ".join(map(str, study.fit.basis.kept + 2))
    start = ""
    if study.fit.has_maximum and any(iterate.halvings for iterate in study.fit.path):
        near = ", ".join(f"{value:.8g}" for value in study.fit.coef[study.fit.basis.kept])
        start = f",\n              start = c({near}))  # glm's own steps can run away on these data"
    return f"""data <- read.csv("{DATA_FILE}", check.names = FALSE, encoding = "UTF-8")
y <- data[[1]]
X <- as.matrix(data[{f"c({kept})" if study.fit.aliased else "-1"}])
{_warning(study)}
# X already has the intercept's column, if the model has one.
result <- glm(y ~ 0 + X, family = binomial, control = list(epsilon = 1e-12, maxit = 100){start or ")"}
print(coef(summary(result)))
"""


def _warning(study: Study) -> str:
    if study.fit.has_maximum:
        return ""
    return "\n# These data have no finite maximum. What this prints is only where the iteration gave up."
