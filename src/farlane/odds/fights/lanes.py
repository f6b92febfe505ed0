"""A chance for each amount of Hull lost, all packed side by side in one integer.

Such a spread is a polynomial, so one multiplication of integers takes a hit off every amount of
Hull at once. That is what makes the solver quick.
"""

from collections.abc import Mapping

from farlane.dice.distribution import PastBudget

_POINT = 60  # binary places of a chance
_LANE = 150  # room for the product of two, of which one counts visits and can pass 1
_ONE = 1 << _POINT
_LANE_BITS = (1 << _LANE) - 1
_LEAST_WAY_OUT = _ONE >> 20


def packed(chances: Mapping[int, float]) -> int:
    return sum(round(chance * _ONE) << loss * _LANE for loss, chance in chances.items())


def unpacked(bits: int) -> list[float]:
    lanes = range(-(-bits.bit_length() // _LANE))
    return [(bits >> lane * _LANE & _LANE_BITS) / _ONE for lane in lanes]


def is_lossy(bits: int) -> bool:
    return bits > _LANE_BITS


class Lanes:
    """Arithmetic on spreads of up to ``hull`` − 1 lost. What loses more is cut off."""

    def __init__(self, hull: int) -> None:
        self._width = hull * _LANE
        self._kept = sum((1 << _LANE - _POINT) - 1 << lane * _LANE for lane in range(hull))
        self._loops: dict[int, int] = {}

    def times(self, a: int, b: int) -> int:
        return a * b >> _POINT & self._kept

    def split(self, a: int, b: int) -> tuple[int, int]:
        """Their product, and as a plain chance all that was cut off it."""
        product = a * b
        # As with casting out nines, the remainder is the sum of the lanes.
        return product >> _POINT & self._kept, (product >> self._width) % _LANE_BITS >> _POINT

    def repeated(self, loop: int) -> int:
        if loop not in self._loops:
            self._loops[loop] = self._repeated(loop)
        return self._loops[loop]

    def _repeated(self, loop: int) -> int:
        staying = loop & _LANE_BITS
        if _ONE - staying < _LEAST_WAY_OUT:
            raise PastBudget("Under these rules a fight lasts too long to work out exactly.")
        scale = (_ONE << _POINT) // (_ONE - staying)
        total, power = scale, self.times(loop - staying, scale)
        while power:
            total += self.times(total, power)
            power = self.times(power, power)
        return total
