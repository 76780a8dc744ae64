"""Working in fractions, as on paper. It is possible wherever every e^eta is rational."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from logitcore.model.arrays import Array
from logitcore.model.likelihood import Evaluation, hessian, score

MOST_ROWS, MOST_COLUMNS = 60, 6
LONGEST = 10_000  # the largest denominator of an x or a pi that is still pleasant by hand


@dataclass(frozen=True)
class LogSum:
    """An exact number such as 1/3 + 2 log 2: a fraction plus rational multiples of the logs of primes."""

    rational: Fraction = Fraction(0)
    logs: tuple[tuple[int, Fraction], ...] = ()

    @classmethod
    def log(cls, value: Fraction) -> "LogSum":
        powers = _prime_powers(value.numerator)
        powers.subtract(_prime_powers(value.denominator))
        return cls(Fraction(0), tuple(sorted((prime, Fraction(power)) for prime, power in powers.items())))

    def __add__(self, other: "LogSum") -> "LogSum":
        logs = dict(self.logs)
        for prime, power in other.logs:
            logs[prime] = logs.get(prime, 0) + power
        return LogSum(self.rational + other.rational, tuple(sorted(item for item in logs.items() if item[1])))

    def __mul__(self, factor: Fraction) -> "LogSum":
        return LogSum(self.rational * factor, tuple((prime, power * factor) for prime, power in self.logs if factor))

    def __float__(self) -> float:
        return float(self.rational) + sum(float(power) * math.log(prime) for prime, power in self.logs)

    def exp(self) -> Fraction | None:
        """e to this power, if that is a fraction of modest size."""
        if self.rational or any(power.denominator > 1 or abs(power) > 100 for _, power in self.logs):
            return None
        return math.prod((Fraction(prime) ** int(power) for prime, power in self.logs), start=Fraction(1))


def is_small(X: Array) -> bool:
    return X.shape[0] <= MOST_ROWS and X.shape[1] <= MOST_COLUMNS


def as_fractions(X: Array) -> Array | None:
    """The short fractions that these floats stand for, such as 1/10 for 0.1, or None if one has none."""
    short = {value: Fraction(value).limit_denominator(LONGEST) for value in set(X.ravel().tolist())}
    if any(float(fraction) != value or abs(value) > 1e7 for value, fraction in short.items()):
        return None
    return np.array([short[value] for value in X.ravel().tolist()], dtype=object).reshape(X.shape)


def evaluate_exactly(X: Array, y: Array, beta: Sequence[LogSum]) -> Evaluation | None:
    """`evaluate`, with Fractions and LogSums for floats. None where the table is large or the fractions are long."""
    rows = as_fractions(X) if is_small(X) else None
    if rows is None:
        return None
    eta = [sum((b * x for b, x in zip(beta, row, strict=True)), LogSum()) for row in rows]
    odds = [value.exp() for value in eta]
    if any(value is None or value.numerator + value.denominator > LONGEST for value in odds):
        return None
    pi = np.array(odds) / (1 + np.array(odds))
    residual, weight = y.astype(int).astype(object) - pi, pi * (1 - pi)
    row_loglik = np.array([LogSum.log(1 - abs(miss)) for miss in residual])
    loglik: Any = row_loglik.sum()
    return Evaluation(
        np.array(eta), pi, residual, weight, row_loglik, loglik, score(rows, residual), hessian(rows, weight)
    )


def recognise_root(X: Array, y: Array, beta: Array) -> list[LogSum] | None:
    """Guess logs of fractions for a numerical MLE. The guess stands only if its score is exactly zero."""
    if not is_small(X) or np.abs(beta).max() > 9:
        return None
    odds = [Fraction(math.exp(value)).limit_denominator(LONGEST) for value in beta]
    if any(abs(float(fraction) / math.exp(value) - 1) > 1e-11 for fraction, value in zip(odds, beta, strict=True)):
        return None
    guess = [LogSum.log(value) for value in odds]
    exact = evaluate_exactly(X, y, guess)
    return guess if exact is not None and not any(exact.score) else None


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


def exact_step(exact: Evaluation) -> Array | None:
    inverse = invert(-exact.hessian)[0]
    return None if inverse is None else inverse @ exact.score


def _prime_powers(number: int) -> Counter[int]:
    powers: Counter[int] = Counter()
    for prime in range(2, math.isqrt(number) + 1):
        while number % prime == 0:
            powers[prime] += 1
            number //= prime
    powers.update([number] * (number > 1))
    return powers
