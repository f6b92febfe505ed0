"""The computer's dice."""

from collections.abc import Callable, Sequence
from random import Random

from farlane.dice.notation import Dice, evaluate
from farlane.dice.pools import FUDGE, Pool
from farlane.dice.source import Ask, Source, T


class SeededSource(Source):
    """Repeats from its seed on any platform. It takes default tactics and keeps no record."""

    def __init__(self, *seed: object) -> None:
        # Python promises a stable sequence for a text seed and random(), and for nothing else.
        self._random = Random(":".join(map(str, seed))).random

    def face(self, sides: int) -> int:
        if sides == FUDGE:
            return self.face(3) - 2
        return int(self._random() * sides) + 1

    def faces_of(self, pool: Pool) -> list[int]:
        """One throw of one of its dice."""
        if pool.digits == 1:
            return [self.face(pool.sides)]
        return [self.face(pool.sides) for _ in range(pool.digits)]

    def roll(self, ask: Ask, dice: Dice) -> int:
        if dice.throws_again:
            return dice.throw(self.faces_of)[0]
        return int(evaluate(dice.term, self._total))

    def _total(self, pool: Pool) -> int:
        """The same faces as ``Dice.throw`` draws, with less work: a simulation rolls millions."""
        if pool.digits > 1 or pool.successes:
            return pool.total([pool.value(self.faces_of(pool)) for _ in range(pool.count)])
        return pool.total([self.face(pool.sides) for _ in range(pool.count)])

    def pick(self, ask: Ask, items: Sequence[T], describe: Callable[[T], str] = str) -> T:
        return items[int(self._random() * len(items))]
