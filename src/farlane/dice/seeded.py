"""The computer's dice."""

from collections.abc import Callable, Sequence
from random import Random

from farlane.dice.notation import Dice
from farlane.dice.source import Ask, Source, T


class SeededSource(Source):
    """Repeats from its seed on any platform. It takes default tactics and keeps no record."""

    def __init__(self, *seed: object) -> None:
        # Python promises a stable sequence for a text seed and random(), and for nothing else.
        self._random = Random(":".join(map(str, seed))).random

    def face(self, sides: int) -> int:
        return int(self._random() * sides) + 1

    def faces(self, dice: Dice) -> list[int]:
        return [self.face(sides) for sides in dice.sides]

    def roll(self, ask: Ask, dice: Dice) -> int:
        return dice.total(self.faces(dice))

    def pick(self, ask: Ask, items: Sequence[T], describe: Callable[[T], str] = str) -> T:
        return items[int(self._random() * len(items))]
