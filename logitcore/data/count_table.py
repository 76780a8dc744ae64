"""The evidence that a table's rows are groups, and of which columns count what."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from logitcore.data import arithmetic, naming
from logitcore.data.events import counted_event
from logitcore.data.roles import default_predictors, is_identifier
from logitcore.data.table import Table
from logitcore.model.arrays import Array

type Roles = dict[str, Any]  # arguments of `build_design`

_WIDEST = 30  # columns in a table of groups


class CountTable:
    def __init__(self, table: Table, names: list[str]) -> None:
        self.table, self.rows = table, len(table.frame)
        numeric = [name for name in names if table.is_numeric(name) and not is_identifier(table, name)]
        self.numbers = {name: arithmetic.top(table, name) for name in numeric if not naming.is_measurement(name)}
        self.counts = {
            name: values
            for name, values in self.numbers.items()
            if arithmetic.is_count(values) and not naming.is_share(name) and (self.rows < 3 or np.nanmax(values) > 1)
        }

    @cached_property
    def sums(self) -> list[tuple[str, tuple[str, ...]]]:
        return list(arithmetic.sums(self.counts))

    @cached_property
    def cells(self) -> list[str]:
        """The columns of counts, without any that totals or restates the others."""
        totals = {total for total, _ in self.sums}
        return [name for name in self.counts if name not in totals]

    def evident_outcomes(self) -> list[str]:
        """The columns that the evidence leaves as the count of events. More than one means that it cannot choose."""
        wide = len(self.counts) > arithmetic.MOST_COUNTS
        names = [name for name in self.numbers if not wide or naming.is_outcome(name) or naming.is_marked_count(name)]
        partners = {name: self.partner(name) for name in names[:50]}
        found = [name for name, partner in partners.items() if partner is not None]
        tests: list[Callable[[str], object]] = [
            naming.is_outcome,
            lambda name: any(counted_event(name, other) == name for other in self._opposites(name)),
            lambda name: name in self.table.out_of or self._by_share(name),
            lambda name: any(name in parts for _, parts in self.sums),
        ]
        for test in tests:
            found = list(filter(test, found)) or found
        if not any(set(found) <= set(parts) for _, parts in self.sums):  # one part is as good as another
            found = [name for name in found if not self._looks_chosen(name)] or found
            found = list(filter(naming.is_marked_count, found)) or found
        return found

    def partner(self, outcome: str) -> Roles | None:
        """The column of trials or failures that evidently goes with this outcome."""
        if outcome in self.table.out_of:
            return {}
        if outcome not in self.numbers:
            return None
        larger, values = self.possible_trials(outcome), self.numbers[outcome]
        named = [name for name in larger if naming.is_trials(name)]
        if outcome not in self.counts:
            return {"trials": named[0]} if len(named) == 1 and np.nanmax(values % 1) > 0 else None
        others = [name for name in self.counts if name != outcome]
        totals = [name for name in larger if naming.is_whole_of(name, outcome)]
        evidence: list[Callable[[], list[Roles]]] = [
            lambda: [{"failures": name} for name in self._opposites(outcome)],
            lambda: [{"trials": total} for total, parts in self.sums if outcome in parts],
            lambda: self._by_share(outcome),
            lambda: [{"trials": name} for name in named or totals],
            lambda: [{"failures": name} for name in others if self._is_constant(values + self.counts[name])],
            lambda: [{"trials": name} for name in larger if self._is_constant(self.counts[name])],
        ]
        found = next(filter(None, (look() for look in evidence)), [])
        return found[0] if len(found) == 1 else None

    def possible_trials(self, outcome: str) -> list[str]:
        values = self.numbers[outcome]
        if outcome in self.counts:
            return [name for name, own in self.counts.items() if name != outcome and not (values > own).any()]
        is_proportion = not ((values < 0) | (values > 1)).any() and not np.isnan(values).all()
        return [name for name, own in self.counts.items() if is_proportion and _gives_whole_counts(values, own)]

    def frequencies(self, outcome: str) -> list[str]:
        """The columns beside which the table lists each combination once, and most of them with both outcomes."""
        named = list(filter(naming.is_frequency, self.cells))
        unnamed = self.cells if 4 <= self.rows <= 200 and len(self.counts) <= 3 else []
        return [
            name
            for name in named or unnamed
            if name != outcome and self.is_crossed(outcome, [outcome, name], fully=not named)
        ]

    def is_crossed(self, factor: str, taken: list[str], fully: bool = False) -> bool:
        """Whether rows are told apart by the columns not taken, and come in pairs that differ only in this one."""
        if len(self.table.names) > _WIDEST:
            return False
        others = [name for name in default_predictors(self.table, taken, grouped=True)[0] if name != factor]
        head = self.table.frame.iloc[: arithmetic.ROWS]
        if head[[factor, *others]].duplicated().any():
            return False
        return not others or (2 if fully else 3) * int(head[others].duplicated().sum()) >= len(head)

    def _opposites(self, name: str) -> list[str]:
        if name not in self.counts:
            return []
        others = [other for other in self.cells if other != name and not naming.is_frequency(other)]
        found = [other for other in others[:50] if counted_event(name, other)]
        # "Healthy" is the opposite of anything, so it must be set against something that happened, if there is any.
        return found if len(found) < 2 else list(filter(naming.is_marked_count, found))

    def _by_share(self, outcome: str) -> list[Roles]:
        """The trials or failures that make some other column this one's share."""
        if outcome not in self.counts or len(self.numbers) > 2 * arithmetic.MOST_COUNTS:
            return []
        values = self.counts[outcome]
        shares = [own for name, own in self.numbers.items() if name not in self.counts]
        for role, extra in (("trials", 0), ("failures", values)):
            for name, own in self.counts.items():
                if name != outcome and any(arithmetic.is_share(share, values, own + extra) for share in shares):
                    return [{role: name}] if not (values > own + extra).any() else []
        return []

    def _looks_chosen(self, name: str) -> bool:
        return not naming.is_marked_count(name) and arithmetic.is_regular(self.numbers[name])

    def _is_constant(self, values: Array) -> bool:
        return self.rows > 2 and bool((values == values[0]).all())


def _gives_whole_counts(proportions: Array, trials: Array) -> bool:
    successes = proportions * trials
    return not (np.abs(successes - np.rint(successes)) > 0.0051 * trials).any()
