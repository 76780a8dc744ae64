"""Exact numbers of the kind that hand working produces, with enough arithmetic for the row formulas to run on them."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

MOST_POWER = 100


@dataclass(frozen=True)
class LogSum:
    """A number such as 1/3 + 2 log 2: a fraction plus rational multiples of the logs of primes."""

    rational: Fraction = Fraction(0)
    logs: tuple[tuple[int, Fraction], ...] = ()

    @classmethod
    def log(cls, value: Fraction) -> LogSum:
        powers = _prime_powers(value.numerator)
        powers.subtract(_prime_powers(value.denominator))
        return cls(Fraction(0), tuple(sorted((prime, Fraction(power)) for prime, power in powers.items())))

    def __add__(self, other: LogSum | Fraction | int) -> LogSum:
        if not isinstance(other, LogSum):
            return LogSum(self.rational + other, self.logs)
        logs = dict(self.logs)
        for prime, power in other.logs:
            logs[prime] = logs.get(prime, 0) + power
        return LogSum(self.rational + other.rational, tuple(sorted(item for item in logs.items() if item[1])))

    def __mul__(self, factor: Fraction | int) -> LogSum:
        return LogSum(self.rational * factor, tuple((prime, power * factor) for prime, power in self.logs if factor))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> LogSum:
        return self * -1

    def __sub__(self, other: LogSum) -> LogSum:
        return self + -other

    def __rsub__(self, other: Fraction | int) -> LogSum:
        return -self + other

    def __abs__(self) -> LogSum:
        return -self if self <= 0 else self

    def __le__(self, other: float) -> bool:
        return float(self) <= other

    def __float__(self) -> float:
        return float(self.rational) + sum(float(power) * math.log(prime) for prime, power in self.logs)

    def exp(self) -> Fraction | None:
        """e to this power, if that is a fraction of modest size. `np.exp` calls this."""
        if self.rational or any(power.denominator > 1 or abs(power) > MOST_POWER for _, power in self.logs):
            return None
        return _Odds(math.prod((Fraction(prime) ** int(power) for prime, power in self.logs), start=Fraction(1)))


class _Odds(Fraction):
    def log1p(self) -> LogSum:
        """`np.log1p` calls this."""
        return LogSum.log(1 + self)


def _prime_powers(number: int) -> Counter[int]:
    powers: Counter[int] = Counter()
    prime = 2
    while prime * prime <= number:
        while number % prime == 0:
            powers[prime] += 1
            number //= prime
        prime += 1
    if number > 1:
        powers[number] += 1
    return powers
