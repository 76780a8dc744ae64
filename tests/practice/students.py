"""Simulated students, who work a problem on paper in plain Python. They share no code with the marker."""

import math
import random
from collections import Counter
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import numpy as np

from logitcore import fit
from logitcore.lessons.point import Point
from logitcore.model.fit import fit_own
from logitcore.practice.dice import Dice
from logitcore.practice.working import cells, mark_working
from tests.cases import likelihood


def to_figures(count):
    def rounded(value):
        number = Decimal(repr(float(value)))
        return to_places(count - 1 - number.adjusted())(value) if value else 0.0

    return rounded


def to_places(count):
    return lambda value: float(Decimal(repr(float(value))).quantize(Decimal(1).scaleb(-count), ROUND_HALF_UP))


def unrounded(value):
    return value


@dataclass(frozen=True)
class Habit:
    writes: object  # what goes in a cell
    term: object = unrounded  # what is done to each product, power and logarithm on the way
    carries_written: bool = False
    beta: object = unrounded
    with_zeros: str = ".12g"  # the format for one who keeps trailing zeros


THREE = to_figures(3)
HABITS = {
    "exact": Habit(unrounded),
    "calculator": Habit(THREE, with_zeros="#.3g"),
    "written values": Habit(THREE, carries_written=True, with_zeros="#.3g"),
    "rounds to 3 figures": Habit(THREE, THREE, True, THREE, "#.3g"),
    "rounds to 3 places": Habit(to_places(3), to_places(3), True, to_places(3), ".3f"),
    "rounds to 4 places": Habit(to_places(4), to_places(4), True, to_figures(4), ".4f"),
    "β on screen": Habit(to_figures(4), beta=to_figures(4), with_zeros="#.4g"),
}


def problem(seed):
    """By turns a generated problem and three from data, of up to 12 rows and 4 columns, with or without counts."""
    if seed % 4 == 0:
        return Dice("working", seed + 1).point()
    rng = random.Random(seed)
    while True:
        width = rng.choice([1, 2, 2, 2, 3, 4])
        rows, most = rng.randint(max(3, width + 1), 12), rng.choice([1, 1, 8, 60])
        draws = [
            lambda: rng.randint(-3, 5),
            lambda: rng.randint(0, 1),
            lambda: round(rng.gauss(0, 1), 2),
            lambda: round(rng.uniform(0, 6), 1),
            lambda: rng.randint(20, 80),
        ]
        columns = [lambda: 1, *(rng.choice(draws) for _ in range(width - 1))]
        X = [[draw() for draw in columns] for _ in range(rows)]
        n = [rng.randint(1, most) for _ in X]
        scale = [max(abs(row[j]) for row in X) or 1 for j in range(width)]
        beta = [THREE(round(rng.uniform(-2, 2), 1) / size) for size in scale]
        chances = [1 / (1 + math.exp(-np.dot(row, beta))) for row in X]
        y = [sum(rng.random() < chance for _ in range(count)) for chance, count in zip(chances, n, strict=True)]
        data = likelihood(X, y, n)
        if np.linalg.matrix_rank(data.X) < width or sum(y) in (0, sum(n)):
            continue
        if seed % 4 == 1:
            return Point(data, np.array(beta))
        if seed % 4 == 2:
            path = fit(X, y, n).path
            return Point(data, path[min(rng.randint(1, 3), len(path) - 1)].beta, found_as="step")
        if (result := fit_own(data)).has_maximum:
            return Point.at_maximum(data, result)


class Student:
    """`slip` is a cell and what is added to it. Each step is worked by one of its usual routes, chosen by `rng`."""

    def __init__(self, point, habit, rng, slip=(None, 0)):
        self.habit, self.rng, self.slip = habit, rng, slip
        self.page, self.values = {}, {}
        self.format = rng.choice([".12g", habit.with_zeros])
        X, y, n = (array.tolist() for array in point.data)
        beta = [habit.beta(value) for value in point.beta.tolist()]
        try:
            self.work(X, y, n, beta)
        except (ZeroDivisionError, OverflowError):  # their H has no inverse, or a slip has run away, so they stop
            return

    def write(self, step, at, value):
        value += self.slip[1] if self.slip[0] == (step, at) else 0
        self.values[step, at] = shown = self.habit.writes(value)
        near = Fraction(shown).limit_denominator(10**4)
        is_fraction = self.habit.writes is unrounded and math.isclose(near, shown, rel_tol=1e-13, abs_tol=1e-14)
        self.page[step, at] = str(near) if is_fraction else format(shown, self.format)
        return shown if self.habit.carries_written else value

    def work(self, X, y, n, beta):
        t, rows, columns = self.habit.term, range(len(X)), range(len(beta))
        eta = [self.write("eta", (i,), sum(t(X[i][j] * beta[j]) for j in columns)) for i in rows]
        if self.rng.random() < 0.5:
            shares = [t(math.exp(own)) / t(1 + t(math.exp(own))) for own in eta]
        else:
            shares = [1 / t(1 + t(math.exp(-own))) for own in eta]
        pi = [self.write("pi", (i,), shares[i]) for i in rows]
        r = [self.write("residual", (i,), y[i] - t(n[i] * pi[i])) for i in rows]
        if self.rng.random() < 0.5:
            w = [self.write("weight", (i,), n[i] * t(pi[i] * t(1 - pi[i]))) for i in rows]
        else:
            w = [self.write("weight", (i,), t(n[i] * pi[i]) * t(1 - pi[i])) for i in rows]
        self.loglik(y, n, eta, pi)
        U = [self.write("score", (j,), sum(t(X[i][j] * r[i]) for i in rows)) for j in columns]
        squares_first, H = self.rng.random() < 0.5, {}
        for j in columns:
            for k in columns:
                terms = [w[i] * t(X[i][j] * X[i][k]) if squares_first else t(w[i] * X[i][j]) * X[i][k] for i in rows]
                H[j, k] = self.write("hessian", (j, k), H[k, j] if k < j else -sum(map(t, terms)))
        step = self.solve([[-H[j, k] for k in columns] for j in columns], U)
        for j in columns:
            self.write("update", (j,), beta[j] + t(step[j]))

    def loglik(self, y, n, eta, pi):
        t = self.habit.term
        if self.rng.random() < 0.7 and all(0 < own < 1 for own in pi):
            rows = zip(y, n, pi, strict=True)
            terms = [t(k * t(math.log(p))) + t((m - k) * t(math.log(t(1 - p)))) for k, m, p in rows]
        else:
            rows = zip(y, n, eta, strict=True)
            terms = [t(k * own) - t(m * t(math.log(t(1 + t(math.exp(own)))))) for k, m, own in rows]
        self.write("loglik", (), sum(terms))

    def solve(self, A, b):
        t, size, route = self.habit.term, len(b), self.rng.choice(["inverse", "determinant", "elimination"])
        if size == 2 and route != "elimination":
            determinant = t(t(A[0][0] * A[1][1]) - t(A[0][1] * A[1][0]))
            swapped = [[A[1][1], -A[0][1]], [-A[1][0], A[0][0]]]
            if route == "determinant":
                return [t(t(row[0] * b[0]) + t(row[1] * b[1])) / determinant for row in swapped]
            return [sum(t(t(a / determinant) * own) for a, own in zip(row, b, strict=True)) for row in swapped]
        if route != "elimination":  # a calculator inverts it
            if np.linalg.matrix_rank(A) < size:
                raise ZeroDivisionError
            return [sum(t(t(a) * own) for a, own in zip(row, b, strict=True)) for row in np.linalg.inv(A).tolist()]
        rows = [[*row, own] for row, own in zip(A, b, strict=True)]
        for j in range(size):
            for below in rows[j + 1 :]:
                factor = t(below[j] / rows[j][j])
                below[:] = [t(own - t(factor * above)) for own, above in zip(below, rows[j], strict=True)]
        x = [0] * size
        for j in reversed(range(size)):
            x[j] = t(t(rows[j][-1] - sum(t(rows[j][k] * x[k]) for k in range(j + 1, size))) / rows[j][j])
        return x


def rounding_noise(point, cell):
    """How far apart honest students' values of a cell lie, over all habits and routes."""
    students = [Student(point, habit, random.Random(route)) for habit in HABITS.values() for route in range(3)]
    values = [student.values[cell] for student in students if cell in student.values]
    return max(max(values) - min(values), 0.001, 0.01 * 10 ** math.floor(math.log10(abs(values[0]) or 1e-9)))


def trial(habit, seed):
    """Counts what the marker says of one honest page, and of the same page with one slip."""
    point, rng, counts = problem(seed), random.Random(f"slip {seed}"), Counter()
    asked = cells(point)
    honest = Student(point, habit, random.Random(seed))
    blank = rng.sample(sorted({step for step, _ in asked}), rng.randint(1, 5))
    for page in (honest.page, {cell: text for cell, text in honest.page.items() if cell[0] not in blank}):
        states = Counter(mark.state for mark in mark_working(point, page).values())
        name = "honest" if page is honest.page else "with blank lines"
        counts.update({(name, state): count for state, count in states.items()})

    step = rng.choice(sorted({cell[0] for cell in honest.page}))
    cell = rng.choice([cell for cell in honest.page if cell[0] == step])
    size = rng.choice([0.01, 0.03, 0.1, 0.3, 1]) * rng.choice([-1, 1])
    error = size * max(abs(honest.values[cell]), 0.1)
    marks = mark_working(point, Student(point, habit, random.Random(seed), (cell, error)).page)
    wrong = [own for own, mark in marks.items() if mark.state in ("wrong", "unreadable")]
    counts["slipped", "false marks"] += len(set(wrong) - {cell})
    outcome = "named" if wrong[:1] == [cell] else marks[cell].state
    counts[f"{abs(size):.0%}", outcome] += 1
    counts["beyond rounding" if abs(error) > 4 * rounding_noise(point, cell) else "within rounding", outcome] += 1
    return counts
