"""A dice expression, ready to be thrown."""

from collections.abc import Sequence
from functools import lru_cache

from farlane import limits
from farlane.dice import terms
from farlane.dice.parser import parse
from farlane.errors import Refusal


class Dice:
    """Immutable. Make one with :func:`dice`, which remembers what it has read."""

    __slots__ = ("high", "low", "pools", "sides", "term", "text")

    def __init__(self, text: str) -> None:
        self.term = parse(text)
        self.text = "".join(text.split())
        self.pools = terms.pools(self.term)
        thrown = sum(pool.count for pool in self.pools)
        if thrown > limits.DICE_COUNT:
            raise Refusal(f"A roll may have {limits.DICE_COUNT:,} dice at most, not {thrown:,}.")
        self.sides = tuple(sides for pool in self.pools for sides in pool.physical)
        self.low, self.high = terms.bounds(self.term)
        if max(-self.low, self.high) > limits.LARGEST_NUMBER:
            raise Refusal(f"A roll may total {limits.LARGEST_NUMBER:,} at most. Use smaller dice.")

    def total(self, faces: Sequence[int]) -> int:
        """The result when the dice show ``faces``, one for each of ``sides``."""
        remaining = iter(faces)
        return int(terms.evaluate(self.term, lambda pool: pool.total(remaining)))

    def __add__(self, modifier: int) -> "Dice":
        return dice(f"{self.text}{modifier:+}") if modifier else self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and other.text == self.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"dice({self.text!r})"


@lru_cache(maxsize=4096)
def dice(text: str) -> Dice:
    return Dice(text)


def is_dice(text: str) -> bool:
    try:
        dice(text)
    except Refusal:
        return False
    return True


def looks_like_dice(text: str) -> bool:
    """Good dice, or a try at them that deserves the parser's message. Otherwise it is a name."""
    return not set(text.lower()) & set("abcefgijmnopqrstuvwyz.")
