"""Working in fractions, as on paper. It is possible wherever every e^η is rational."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from logitcore.lessons.logsum import LogSum
from logitcore.model.arrays import Array
from logitcore.model.likelihood import Evaluation, Likelihood
from logitcore.model.newton import newton_step
from logitcore.model.rows import logistic

MOST_ROWS, MOST_COLUMNS = 60, 6
LONGEST = 10_000  # the largest denominator of an x or a π that is still pleasant by hand
LONGEST_SHARE = 1_000_000  # but a π that is a share of the individuals may have their number, up to this
LARGEST_X = 1e7
SAME = 1e-11  # how near a fraction must be to a fitted π to be worth testing


def is_small(X: Array) -> bool:
    return X.shape[0] <= MOST_ROWS and X.shape[1] <= MOST_COLUMNS


def as_fractions(X: Array) -> Array | None:
    """The short fractions that these floats stand for, such as 1/10 for 0.1, or None if one has none."""
    short = {value: Fraction(value).limit_denominator(LONGEST) for value in set(X.ravel().tolist())}
    if any(float(fraction) != value or abs(value) > LARGEST_X for value, fraction in short.items()):
        return None
    return np.array([short[value] for value in X.ravel().tolist()], dtype=object).reshape(X.shape)


def in_fractions(data: Likelihood) -> Likelihood | None:
    """The same likelihood on exact numbers, or None where the table is large or its fractions are long."""
    X = as_fractions(data.X) if is_small(data.X) else None
    if X is None:
        return None
    return Likelihood(X, data.y.astype(int).astype(object), data.trials.astype(int).astype(object))


def evaluate_exactly(exact: Likelihood, beta: Sequence[LogSum]) -> Evaluation | None:
    """None if some π is not a short fraction."""
    eta = exact.X @ np.array(beta)
    longest = _longest(exact)
    if any(odds is None or odds.numerator + odds.denominator > longest for odds in np.exp(eta)):
        return None
    return exact.at_eta(eta)


def recognise_root(data: Likelihood, eta: Array, kept: Array) -> tuple[LogSum, ...] | None:
    """Guess fractions for the π of a numerical MLE, and solve for β. The guess stands if its score is exactly zero."""
    longest, guesses = _longest(data), []
    if not is_small(data.X) or not len(kept):
        return None
    for pi in logistic(eta).tolist():
        guess = Fraction(pi).limit_denominator(longest)
        if not 0 < guess < 1 or abs(guess - pi) > SAME * pi:
            return None
        guesses.append(guess)
    exact = in_fractions(data)
    if exact is None:
        return None
    X = exact.X[:, kept]
    beta = np.full(data.X.shape[1], LogSum())
    beta[kept] = solve_exactly(X.T @ X, X.T @ np.array([LogSum.log(pi / (1 - pi)) for pi in guesses]))
    at = evaluate_exactly(exact, beta.tolist())
    return tuple(beta) if at is not None and not any(at.score) else None


def _longest(data: Likelihood) -> int:
    return max(LONGEST, min(int(data.trials.sum()), LONGEST_SHARE))


def invert(matrix: Array) -> tuple[Array | None, Fraction]:
    """The inverse and determinant of a semidefinite matrix of Fractions, by Gauss-Jordan elimination."""
    p = len(matrix)
    work, determinant = np.hstack([matrix, np.eye(p, dtype=int).astype(object)]), Fraction(1)
    for j in range(p):
        if not work[j, j]:  # in a semidefinite matrix a zero pivot means a zero row
            return None, Fraction(0)
        determinant *= work[j, j]
        pivot_row = work[j] / work[j, j]
        work -= np.outer(work[:, j], pivot_row)
        work[j] = pivot_row
    return work[:, p:], determinant


def solve_exactly(matrix: Array, vector: Array) -> Array:
    """The matrix must have an inverse."""
    inverse = invert(matrix)[0]
    assert inverse is not None
    return inverse @ vector


def exact_step(at: Evaluation) -> Array | None:
    """None where H has no inverse."""
    return newton_step(at.score, at.hessian, solve_exactly) if invert(-at.hessian)[1] else None
