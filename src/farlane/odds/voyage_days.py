"""One day of a voyage, as a step on a state that the odds can explore."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from farlane.rulebook.book import Rulebook
from farlane.rules.sea.rates import Way, nightfall, sail_on
from farlane.rules.sea.weather import Wind
from farlane.world.hexes import Spot

Rates = Callable[[Way, Wind], Fraction]


class Leg(NamedTuple):
    start: Spot
    way: Way | None  # None through a wormhole
    from_port: bool = False


class Outset(NamedTuple):
    """How things stand on the first day."""

    wind: Wind | None = None
    spent: Fraction = Fraction(0)
    progress: Fraction = Fraction(0)
    days_out: int = 0
    rest_due: bool = False


class _Mark(NamedTuple):
    """A point of the course."""

    leg: int
    progress: Fraction


class State(NamedTuple):
    mark: int  # its number among the course's marks, as fractions are slow to compare
    days_out: int = 0
    rest_due: bool = False
    stormed: bool = False


class Course:
    """A day of the voyage, by the same rates and reckoning as in play."""

    def __init__(self, legs: Sequence[Leg], rates: Rates, book: Rulebook) -> None:
        self.legs, self.rules = legs, book.sea
        self.marks: list[_Mark] = []
        self.number = cache(self._number)
        self.sail = cache(self._sail)
        self._rate = rates
        self._is_storm = cache(lambda wind: wind.effects(book.sea).storm)

    def _number(self, leg: int, progress: Fraction) -> int:
        self.marks.append(_Mark(leg, progress))
        return len(self.marks) - 1

    def arrived(self, state: State) -> bool:
        return self.marks[state.mark].leg == len(self.legs)

    def in_port(self, mark: int) -> bool:
        leg, progress = self.marks[mark]
        return leg < len(self.legs) and self.legs[leg].from_port and not progress

    def _sail(self, mark: int, wind: Wind, spent: Fraction | int) -> tuple[int, bool]:
        """Where the day ends, and whether that is in a storm's hex, just entered."""
        (leg, progress), spent = self.marks[mark], Fraction(spent)
        while leg < len(self.legs) and spent < 1:
            if way := self.legs[leg].way:
                if not (hexes := self._rate(way, wind)):
                    break
                progress, spent = sail_on(progress, spent, hexes)
                if progress < 1:
                    break
            leg, progress = leg + 1, Fraction(0)
            if way and way.terrain == "storm":
                return self.number(leg, progress), True
        return self.number(leg, progress), False

    def day(self, state: State, wind: Wind, spent: Fraction | int = 0) -> State | None:
        """None if a storm drives the ship off its course."""
        storm = self._is_storm(wind)
        if storm and not self.in_port(state.mark):
            return None
        if storm or state.rest_due:
            return State(state.mark, stormed=state.stormed)
        mark, stormy = self.sail(state.mark, wind, spent)
        rest = nightfall(state.days_out, stormy, self.in_port(mark), self.rules)
        return State(mark, *rest, state.stormed or stormy)

    def first(self, outset: Outset) -> State:
        return State(self.number(0, outset.progress), outset.days_out, outset.rest_due)

    def telling_winds(self, chances: Mapping[Wind, Fraction]) -> dict[Wind, float]:
        """Of winds that make no difference to this course, one stands for all."""
        ways = dict.fromkeys(leg.way for leg in self.legs if leg.way)
        firsts: dict[object, Wind] = {}
        merged: dict[Wind, float] = defaultdict(float)
        for wind, chance in chances.items():
            effect = self._is_storm(wind), *(self._rate(way, wind) for way in ways)
            merged[firsts.setdefault(effect, wind)] += float(chance)
        return merged
