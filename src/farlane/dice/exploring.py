"""Exact odds: run a rule down every branch, and add up the branches' weights."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from farlane.dice.distribution import ways
from farlane.dice.notation import Dice
from farlane.dice.source import Ask, Group, Source, T

# What a draw can give: each value with its number of ways, and the ways in all.
Branches = tuple[Sequence[tuple[T, int]], int]


def explore(rule: Callable[[Source], Group]) -> dict[Group, Fraction]:
    """The chance of each thing that ``rule`` can return."""
    source = OddsSource()
    chances: dict[Group, Fraction] = {}
    while True:
        outcome = rule(source)
        chances[outcome] = chances.get(outcome, 0) + Fraction(source.ways, source.out_of)
        if not source.turn_back():
            return chances


class OddsSource(Source):
    """Follows one path through a rule's draws; ``turn_back`` moves on to the next path."""

    def __init__(self) -> None:
        self._forks: list[Branches[Any]] = []
        self._taken: list[int] = []
        self._depth = 0
        self.ways = self.out_of = 1

    def turn_back(self) -> bool:
        while self._taken and self._taken[-1] + 1 == len(self._forks[-1][0]):
            self._taken.pop()
            self._forks.pop()
        if self._taken:
            self._taken[-1] += 1
        self._depth, self.ways, self.out_of = 0, 1, 1
        return bool(self._taken)

    def _follow(self, branches: Callable[[], Branches[T]]) -> T:
        depth = self._depth
        if depth == len(self._forks):
            self._forks.append(branches())
            self._taken.append(0)
        fork: Branches[T] = self._forks[depth]
        values, out_of = fork
        value, weight = values[self._taken[depth]]
        self._depth += 1
        self.ways *= weight
        self.out_of *= out_of
        return value

    def throw(self, ask: Ask, dice: Dice, target: int) -> bool:
        return self._follow(lambda: _throw_branches(dice, target))

    def roll_grouped(
        self,
        ask: Ask,
        dice: Dice,
        classify: Callable[[int], Group],
        describe: Callable[[Group], str] = str,
    ) -> Group:
        return self._follow(lambda: _branches(dice, classify))

    def roll(self, ask: Ask, dice: Dice) -> int:
        return self.roll_grouped(ask, dice, int)

    def pick(self, ask: Ask, items: Sequence[T], describe: Callable[[T], str] = str) -> T:
        return self._follow(lambda: ([(item, 1) for item in items], len(items)))


@lru_cache(maxsize=1024)
def _throw_branches(dice: Dice, target: int) -> Branches[bool]:
    return _branches(dice, lambda total: total >= target)


def _branches(dice: Dice, classify: Callable[[int], Group]) -> Branches[Group]:
    classes: Counter[Group] = Counter()
    for total, weight in ways(dice).items():
        classes[classify(total)] += weight
    return list(classes.items()), classes.total()
