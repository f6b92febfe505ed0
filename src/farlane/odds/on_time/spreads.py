"""The chance of each number of days' delay, packed side by side into one whole number.

Adding two spreads then adds their chances, and multiplying them adds their delays. Python does
either in one quick operation, where a list would need a loop.
"""

from itertools import accumulate

Spread = int

_POINT = 60  # a chance has this many binary places
_FIELD = 128  # bits, with room for the product of two chances
CERTAIN = 1 << _POINT


def spread(chance: float, days: int = 0) -> Spread:
    return later(round(chance * CERTAIN), days)


def later(delays: Spread, days: int) -> Spread:
    return delays << days * _FIELD


def days_in(delays: Spread) -> int:
    return delays.bit_length() // _FIELD + 1


class Horizon:
    """Delays of more than ``days`` are too late for the question, and are dropped."""

    def __init__(self, days: int) -> None:
        self.days = days
        field = ((1 << _FIELD - _POINT) - 1).to_bytes(_FIELD // 8, "little")
        self._mask = int.from_bytes(field * (days + 1), "little")

    def settled(self, products: int) -> Spread:
        """A sum of products of two spreads, as a spread again."""
        return products >> _POINT & self._mask


def by_each_day(delays: Spread) -> list[float]:
    """The chance of no delay, of one day at most, and so on."""
    width = _FIELD // 8
    packed = delays.to_bytes(days_in(delays) * width, "little")
    fields = (int.from_bytes(packed[n : n + width], "little") for n in range(0, len(packed), width))
    return [total / CERTAIN for total in accumulate(fields)]
