"""The parts of a dice expression, and their arithmetic."""

import operator
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from msgspec import Struct

D66 = 66

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Pool(Struct, frozen=True):
    """Like dice thrown together, of which the best or worst ``keep`` are added up."""

    count: int
    sides: int
    keep: int
    best: bool = True

    @property
    def physical(self) -> tuple[int, ...]:
        """The sides of each die on the table. A d66 is two d6."""
        return (6, 6) * self.count if self.sides == D66 else (self.sides,) * self.count

    @property
    def bounds(self) -> tuple[int, int]:
        return (11 if self.sides == D66 else 1) * self.keep, self.sides * self.keep

    def total(self, faces: Iterator[int]) -> int:
        if self.sides == D66:
            values = [10 * next(faces) + next(faces) for _ in range(self.count)]
        else:
            values = [next(faces) for _ in range(self.count)]
        if self.keep < self.count:
            values = sorted(values, reverse=self.best)[: self.keep]
        return sum(values)


class Operation(Struct, frozen=True):
    symbol: str
    left: "Term"
    right: "Term"


Term: TypeAlias = int | Pool | Operation


def evaluate(term: Term, value_of: Callable[[Pool], Any]) -> Any:
    """Work a term out, left to right, with ``value_of`` standing in for each pool."""
    if isinstance(term, Pool):
        return value_of(term)
    if isinstance(term, Operation):
        return OPERATORS[term.symbol](evaluate(term.left, value_of), evaluate(term.right, value_of))
    return term


def pools(term: Term) -> list[Pool]:
    if isinstance(term, Operation):
        return pools(term.left) + pools(term.right)
    return [term] if isinstance(term, Pool) else []


def bounds(term: Term) -> tuple[int, int]:
    if isinstance(term, Operation):
        lefts, rights = bounds(term.left), bounds(term.right)
        corners = [OPERATORS[term.symbol](left, right) for left in lefts for right in rights]
        return min(corners), max(corners)
    return term.bounds if isinstance(term, Pool) else (term, term)
