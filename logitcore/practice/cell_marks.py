"""Judging each cell of working, with credit for right steps from a wrong or rounded value."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Literal

import numpy as np

from logitcore.lessons.point import Point
from logitcore.model.arrays import Array
from logitcore.model.goodness import log_orderings
from logitcore.practice.allowance import Habit, Written, allowed, as_written, reproduced, stands_for
from logitcore.practice.ambiguity import TWO_READINGS
from logitcore.practice.conventions import Counterpart, counterparts
from logitcore.practice.entries import FIGURES, NOISE, Digits, Entry
from logitcore.practice.ranges import NO_ROUNDING, Always, Range, unit_of_figure
from logitcore.practice.reading import Reading
from logitcore.practice.routes import ROUTES
from logitcore.practice.steps import STEPS, Slip, Values, answers, work

MOST_FIGURES = 8
ROUNDED_TWICE = 0.45  # of a unit in a weight: its product may be rounded twice, or π shortened in only one factor
STEADY = 0.7  # the share of cells that show a precision. The rest may have lost trailing zeros
NEAR = 0.05  # where rounding could explain a wide range of values, only this share of a value is put down to it

type Cell = tuple[str, tuple[int, ...]]  # a step, and a position in its value
# "rough" is honest but has too few figures. "unsure" may be rounding or a slip, and the page cannot show which.
type State = Literal["right", "follows", "rough", "unsure", "wrong", "unreadable"]


@dataclass(frozen=True)
class CellMark:
    state: State
    read_as: str = ""  # LaTeX, unless it is one number written out
    mistakes: tuple[str, ...] = ()  # each slip that would give this value
    message: str = ""
    position: int | None = None
    conversion: str = ""  # if it is right for the loss that machine learning minimises


def _without_place_holders(whole: Entry) -> Digits:
    """The zero in 14170 does not show a fifth figure, and nor does the second in 2100 show a fourth."""
    written = f"{abs(whole.value):.0f}"
    return Digits(max(len(written.rstrip("0")), min(len(written), FIGURES)), 0)


@dataclass(frozen=True)
class Marker:
    """Marks the cells of one problem that could be read."""

    point: Point
    readings: Mapping[Cell, Reading]
    _allowed: dict[Habit, dict[str, list[Range]]] = field(default_factory=dict)
    _worked: dict[tuple[str, Slip | None], Array] = field(default_factory=dict)

    def mark(self, cell: Cell) -> CellMark:
        reading, state = self.readings[cell], self.state(cell)
        is_plain = len(reading.chains[0]) == 1 and self.entry(cell).digits and not self.entry(cell).thousands
        read_as = "" if is_plain else reading.latex
        if not reading.holds:
            return CellMark("wrong", read_as, ("unequal-sides",))
        if state in ("right", "follows"):
            return CellMark(state, read_as)
        if any(self.follows(cell, other, self.figures) for other in self.entry(cell).other_readings()):
            return CellMark("unreadable", read_as, message=TWO_READINGS)
        if state == "wrong" and (loss := self.for_the_loss(cell)):  # near 0, rounding alone can change a sign
            words = loss.conversion.replace("of rows", "of individuals") if self.point.has_counts else loss.conversion
            return CellMark("wrong", read_as, self.mistakes(cell) or (loss.mistake,), conversion=words)
        if cell[0] == "update" and self.without_the_loss and self.without_the_loss.state(cell) == "follows":
            return CellMark("follows", read_as)  # the factor in U cancels the one in H
        return CellMark(state, read_as, ("rounded-too-far",) if state == "rough" else self.mistakes(cell))

    def entry(self, cell: Cell) -> Entry:
        """The end of the cell's chain, which is what a student carries on with."""
        return self.readings[cell].chains[0][-1]

    @cached_property
    def key(self) -> Values:
        return answers(self.point)

    @cached_property
    def written(self) -> Written:
        steps = {step for step, _ in self.readings}
        return {step: {at: self.entry((own, at)) for own, at in self.readings if own == step} for step in steps}

    def state(self, cell: Cell) -> State:
        (step, at), entry = cell, self.entry(cell)
        if any(self.readings[cell].matches(key) for key in self.versions(step, self.key[step][at])):
            return "right"
        if entry.is_rounded and stands_for(entry, FIGURES).meets(Range.at(self.key[step][at])):
            return "follows"  # the answer, with its other digits cut off
        mirror = step, at[::-1]
        is_repeated = mirror < cell and mirror in self.readings
        if is_repeated and stands_for(entry, FIGURES).meets(Range.at(self.entry(mirror).value)):
            return "follows"  # copied across the diagonal
        if self.follows(cell, entry, self.figures):
            return "unsure" if self.is_in_doubt(cell) else "follows"
        if entry.is_rounded and entry.digits and entry.digits.figures < FIGURES:
            reach = [Range.at(self.key[step]), *self.reach(step, self.figures)]
            if any(as_written(entry).meets(own[at]) for own in reach):
                return "rough"
        may_be_rough = self.is_rough_throughout and (self.has_a_short_cell or self.is_near(cell))
        return "rough" if may_be_rough and self.follows(cell, entry, FIGURES - 1) else "wrong"

    def versions(self, step: str, result: Array) -> list[Array]:
        """Textbooks differ over the binomial constant in ℓ, and both are right."""
        if step == "loglik" and self.point.has_counts:
            return [result, result + log_orderings(self.point.data.y, self.point.data.trials).sum()]
        return [result]

    # How the student rounds.

    @cached_property
    def rounded_cells(self) -> dict[Cell, Digits]:
        """Those written out as a number, except zero and any that is short only because it is exactly the answer."""
        found = {}
        for step, at in self.readings:
            entry = self.entry((step, at))
            is_exact = math.isclose(entry.value, self.key[step][at], abs_tol=1e-12)
            if entry.digits and entry.value and (entry.digits.figures >= MOST_FIGURES or not is_exact):
                found[step, at] = entry.digits if entry.is_rounded else _without_place_holders(entry)
        return found

    @cached_property
    def is_steady(self) -> bool:
        """Whether the student keeps one precision: most cells have the same figures, or places, and none has more."""
        for counts in zip(*self.rounded_cells.values(), strict=True):
            if min(counts) >= MOST_FIGURES or counts.count(max(counts)) > STEADY * len(counts):
                return True
        return False

    @cached_property
    def figures(self) -> int:
        """The fewest that the student keeps. Only a π can show it, since a sum of short terms may itself be long."""
        if not self.is_steady or not any(step == "pi" for step, _ in self.rounded_cells):
            return FIGURES
        figures, places = zip(*self.rounded_cells.values(), strict=True)
        # 0.0093 beside 0.5506 is kept to four places, and 22.20 beside 0.5506 to four figures.
        return int(np.clip(min(max(figures), max(places)), FIGURES, MOST_FIGURES))

    @cached_property
    def is_rough_throughout(self) -> bool:
        """Whether the student works to two figures or two places."""
        digits = self.rounded_cells.values()
        is_shown = sum(own.figures < FIGURES and own.places > 0 for own in digits) > 1
        return is_shown and all(min(own) < FIGURES for own in digits)

    @cached_property
    def has_a_short_cell(self) -> bool:
        """One that has lost more than its trailing zeros. 2.2 for 2.197 has not."""
        short = (cell for cell, digits in self.rounded_cells.items() if digits.figures < FIGURES)
        return not all(self.entry((step, at)).matches(float(self.key[step][at])) for step, at in short)

    @cached_property
    def cuts_off(self) -> bool:
        """Whether the student drops digits without rounding: that gives more of their cells than rounding does."""
        cut = self.fitting(cuts_off=True)
        is_one_length = all(min(own) <= self.figures for own in self.rounded_cells.values())
        return (is_one_length or 2 * cut >= len(self.readings)) and cut > self.fitting(cuts_off=False)

    def fitting(self, *, cuts_off: bool) -> int:
        """The most cells that one way of shortening gives, at every term or only when a cell is written."""
        counts: list[int] = []
        for figures, places in ((self.figures, NO_ROUNDING.places), (NO_ROUNDING.figures, self.figures)):
            rounding = Always(figures, places, cuts_off)
            keys = {step: rounding(Range.at(self.key[step])).widened(NOISE) for step in self.written}
            hits = [keys[step][at].meets(Range.at(self.entry((step, at)).value)) for step, at in self.readings]
            counts.append(int(np.sum(hits)))
            counts.append(reproduced(self.point, self.written, rounding))
        return max(counts)

    # What follows from the student's own cells.

    def reach(self, step: str, figures: int, cuts_off: bool = False) -> list[Range]:
        habit = Habit(figures, cuts_off, self.is_steady)
        if habit not in self._allowed:
            self._allowed[habit] = allowed(self.point, self.written, habit)
        return self._allowed[habit][step]

    def follows(self, cell: Cell, entry: Entry, figures: int, factor: float = 1) -> bool:
        """Whether it is `factor` times a value in reach. A fraction claims to be exact, so it gets no allowance."""
        step, at = cell

        def is_reached(kept: int, cuts_off: bool) -> bool:
            own = stands_for(entry, min(figures, FIGURES), cuts_off) * Range.at(1 / factor)
            is_long = entry.value > 1 and entry.digits and entry.digits.figures > FIGURES  # so it has room to spare
            if step == "weight" and entry.is_rounded and not self.is_steady and not is_long:
                own = own.widened(ROUNDED_TWICE * unit_of_figure(entry.value, FIGURES))
            return any(own.meets(route[at]) for route in self.reach(step, kept, cuts_off))

        if entry.digits is None and not entry.is_rounded:
            return is_reached(NO_ROUNDING.figures, False)
        return is_reached(figures, False) or (is_reached(figures, True) and self.cuts_off)

    def is_in_doubt(self, cell: Cell) -> bool:
        """Rounding can grow across blank lines, in the logarithms of ℓ, or in inverting H. A slip could hide in it."""
        step = cell[0]
        is_shown = all(len(self.written.get(name, ())) == self.key[name].size for name in ROUTES[step].inputs)
        return (not is_shown or step in ("loglik", "update")) and not self.is_near(cell)

    def is_near(self, cell: Cell) -> bool:
        """A change is small if it is small beside the value, or for a coefficient if it barely moves η."""
        step, at = cell
        least = 1 / np.abs(self.point.data.X[:, at[0]]).max() if step == "update" else 1
        expected = [*self.versions(step, self.key[step][at]), *self.versions(step, self.worked(step)[at])]
        return any(abs(self.entry(cell).value - own) <= NEAR * max(abs(own), least) for own in expected)

    def worked(self, step: str, slip: Slip | None = None) -> Array:
        """The step from the student's earlier cells just as they are written."""
        if (step, slip) not in self._worked:
            self._worked[step, slip] = work(self.point, slip, partial(self._with_own_cells, step))[step]
        return self._worked[step, slip]

    def _with_own_cells(self, last: str, step: str, result: Array) -> Array:
        if step != last:
            for at, entry in self.written.get(step, {}).items():
                result[at] = entry.value
        return result

    # Working with the loss, −ℓ/n or −ℓ.

    def for_the_loss(self, cell: Cell) -> Counterpart | None:
        """The convention, if any, that gives this cell and most of the others in its step."""
        step = cell[0]
        own = [(step, at) for at in self.written[step]]
        for loss in counterparts([step], 1 if STEPS[step].per_row else int(self.point.data.trials.sum())):
            factor = float(loss.factor)
            if self.is_scaled(cell, factor) and 2 * sum(self.is_scaled(other, factor) for other in own) > len(own):
                return loss
        return None

    def is_scaled(self, cell: Cell, factor: float) -> bool:
        (step, at), entry = cell, self.entry(cell)
        if any(entry.matches(factor * float(key)) for key in self.versions(step, self.key[step][at])):
            return True
        if step == "score" and "residual" in self.steps_for_the_loss("residual"):
            factor = -factor  # their residuals have changed the sign already
        return self.follows(cell, entry, self.figures, factor)

    def steps_for_the_loss(self, *steps: str) -> set[str]:
        cells = [cell for cell in self.readings if cell[0] in steps and self.state(cell) == "wrong"]
        return {cell[0] for cell in cells if self.for_the_loss(cell)}

    @cached_property
    def without_the_loss(self) -> Marker | None:
        """The page with U and H left blank, if they belong to the loss."""
        if not self.steps_for_the_loss("residual", "score", "hessian"):
            return None
        kept = {cell: own for cell, own in self.readings.items() if cell[0] not in ("residual", "score", "hessian")}
        return Marker(self.point, kept)

    # Naming the slip.

    def mistakes(self, cell: Cell) -> tuple[str, ...]:
        """Prefers the slip that explains most of the step's cells, and of those one made in this very step."""
        step = cell[0]
        order = list(STEPS)
        # A slip may be in this step, or in an earlier one that was done off the page.
        unseen = [name for name in order[: order.index(step)] if len(self.written.get(name, ())) < self.key[name].size]
        slips = [(name, slip) for name in [*unseen, step] for slip in STEPS[name].slips]
        own = [(step, at) for at in self.written[step]]
        ranks = {
            slip: (sum(self.explains(slip, other) for other in own), slip[0] == step)
            for slip in slips
            if self.explains(slip, cell)
        }
        return tuple(dict.fromkeys(slip[1] for slip, rank in ranks.items() if rank == max(ranks.values())))

    def explains(self, slip: Slip, cell: Cell) -> bool:
        (step, at), entry = cell, self.entry(cell)
        radii = [route.radius[at] for route in self.reach(step, self.figures)]
        radius = np.fmin.reduce(radii) if entry.is_rounded else 0
        results = self.versions(step, self.worked(step, slip)[at])
        own = stands_for(entry, FIGURES)
        return any(own.meets(Range.at(result).widened(np.fmin(radius, NEAR * abs(result) / 2))) for result in results)
