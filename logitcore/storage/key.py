"""The types of stored key. A stored value may come from any link, so an unusable one reads as the default."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Protocol, Self

type Scalar = str | bool | int | float | None
type Settings = dict[str, Scalar | list[Scalar]]

MODEL_PREFIX = "m."  # of a control that makes sense only for one model, and is cleared with it


class Holder(Protocol):
    @property
    def view(self) -> Settings:
        """The controls. They travel in links."""

    @property
    def answers(self) -> Settings:
        """What the student typed and chose. They stay in the browser and in saved work."""


@dataclass(frozen=True)
class Key[T]:
    name: str  # with {} where an index goes
    default: T
    part: Literal["view", "answers"] = field(default="view", kw_only=True)

    def at(self, *indices: int | str) -> Self:
        return replace(self, name=self.name.format(*indices))

    def otherwise(self, default: T) -> Self:
        """With a default that depends on the data."""
        return replace(self, default=default)

    def accepts(self, value: Any) -> bool:
        return isinstance(value, type(self.default))

    def get(self, holder: Holder) -> T:
        value = getattr(holder, self.part).get(self.name)
        return value if self.accepts(value) else self.default

    def stored(self, holder: Holder) -> dict[str, T]:
        """Every usable value of a key that has indices, by what follows the fixed start of its name."""
        start = self.name.partition("{")[0]
        own = ((name, value) for name, value in getattr(holder, self.part).items() if name.startswith(start))
        return {name.removeprefix(start): value for name, value in own if self.accepts(value)}

    def is_set(self, holder: Holder) -> bool:
        return self.accepts(getattr(holder, self.part).get(self.name))

    def set(self, holder: Holder, value: T) -> None:
        getattr(holder, self.part)[self.name] = value

    def clear(self, holder: Holder) -> None:
        getattr(holder, self.part).pop(self.name, None)


@dataclass(frozen=True)
class Choice[T](Key[T]):
    values: tuple[T, ...]

    def accepts(self, value: Any) -> bool:
        return not isinstance(value, bool) and value in self.values

    def get(self, holder: Holder) -> T:
        return self.values[self.values.index(super().get(holder))]  # so that a stored 1 reads as the value 1.0


@dataclass(frozen=True)
class Number[N: (int, float)](Key[N]):
    low: N
    high: N

    def within(self, low: N, high: N) -> Self:
        """With bounds that depend on the data."""
        return replace(self, low=low, high=high, default=min(max(self.default, low), high))

    def accepts(self, value: Any) -> bool:
        return type(value) in (int, float) and self.low <= value <= self.high

    def get(self, holder: Holder) -> N:
        return type(self.default)(super().get(holder))


@dataclass(frozen=True)
class Items[T](Key[tuple[T, ...]]):
    types: tuple[type, ...]  # items of any other type are passed over

    def accepts(self, value: Any) -> bool:
        return isinstance(value, list)

    def get(self, holder: Holder) -> tuple[T, ...]:
        return tuple(item for item in super().get(holder) if type(item) in self.types)

    def set(self, holder: Holder, value: Sequence[T]) -> None:
        getattr(holder, self.part)[self.name] = list(value)


def choice[T](name: str, *values: T, part: Literal["view", "answers"] = "view") -> Choice[T]:
    """The first value is the default."""
    return Choice(name, values[0], values, part=part)


def of_the_model(view: Settings) -> Settings:
    return {name: value for name, value in view.items() if name.startswith(MODEL_PREFIX)}


def model_free(view: Settings) -> Settings:
    return {name: value for name, value in view.items() if not name.startswith(MODEL_PREFIX)}
