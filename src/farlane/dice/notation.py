"""Dice notation: reading an expression such as ``2d6+1``, and its arithmetic."""

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from msgspec import Struct

from farlane import limits
from farlane.errors import Refusal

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


_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "x": "*", "÷": "/"})
_POOL = re.compile(r"([0-9]*)d([0-9]+|%)(?:k([hl]?)([0-9]*))?")
_EXTRA_DICE = re.compile(r"([+-][0-9]+)d(?![0-9%])")
_NUMBER = re.compile(r"[0-9]+")
_SPACED_NUMBERS = re.compile(r"[0-9]\s+[0-9]")
_EXAMPLES = "Try something like 2d6+1, d66, 3d6kh2 or 1d6x1000."


def parse(text: str) -> Term:
    if len(text) > limits.DICE_CHARACTERS:
        raise Refusal(
            f"A dice expression may have {limits.DICE_CHARACTERS} characters at most, "
            f"and this has {len(text):,}."
        )
    if _SPACED_NUMBERS.search(text):
        raise Refusal(f"“{text.strip()}” has two numbers with no sign between them. {_EXAMPLES}")
    parser = _Parser(text)
    if not parser.rest:
        raise Refusal(f"No dice were given. {_EXAMPLES}")
    term = parser.sum()
    if parser.rest:
        raise parser.unexpected()
    return term


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text.strip()
        self.rest = "".join(text.lower().split()).translate(_SIGNS)

    def sum(self) -> Term:
        term = self.product()
        while True:
            if extra := self.match(_EXTRA_DICE):
                term = self.with_extra_dice(term, int(extra[1]))
            elif symbol := self.take("+-"):
                term = Operation(symbol, term, self.product())
            else:
                return term

    def product(self) -> Term:
        term = self.factor()
        while symbol := self.take("*/"):
            right = self.factor()
            if symbol == "/" and not (isinstance(right, int) and right > 0):
                raise self.fault("it can only be divided by a plain number above 0")
            term = Operation(symbol, term, right)
        return term

    def factor(self) -> Term:
        if symbol := self.take("+-"):
            return Operation(symbol, 0, self.factor())
        if self.take("("):
            term = self.sum()
            if not self.take(")"):
                raise self.unexpected() if self.rest else self.fault("a bracket is never closed")
            return term
        if found := self.match(_POOL):
            return self.pool(found)
        if found := self.match(_NUMBER):
            return int(found[0])
        raise self.unexpected()

    def pool(self, found: re.Match[str]) -> Pool:
        count = int(found[1] or 1)
        sides = 100 if found[2] == "%" else int(found[2])
        keep = count if found[3] is None else int(found[4] or 1)
        if count < 1 or sides < 1:
            raise self.fault("it needs at least one die, with at least one side")
        if sides > limits.DICE_SIDES:
            raise Refusal(f"A die may have {limits.DICE_SIDES:,} sides at most, not {sides:,}.")
        if not 1 <= keep <= count:
            raise self.fault(f"it keeps {keep} of {count} dice")
        return Pool(count, sides, keep, best=found[3] != "l")

    def with_extra_dice(self, term: Term, extra: int) -> Term:
        """``+1D`` and ``-1D`` change the throw's first pool, and cancel each other."""
        if isinstance(term, Operation) and term.symbol in "+-":
            return Operation(term.symbol, self.with_extra_dice(term.left, extra), term.right)
        if not isinstance(term, Pool):
            raise self.fault(f"{extra:+}D must follow the dice that it changes, as in 2d6+1D")
        spare = (term.count - term.keep) * (1 if term.best else -1) + extra
        return Pool(term.keep + abs(spare), term.sides, term.keep, best=spare >= 0)

    def take(self, symbols: str) -> str:
        if not self.rest or self.rest[0] not in symbols:
            return ""
        symbol, self.rest = self.rest[0], self.rest[1:]
        return symbol

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.rest):
            self.rest = self.rest[found.end() :]
        return found

    def unexpected(self) -> Refusal:
        return self.fault(f"“{self.rest}” makes no sense there" if self.rest else "it stops short")

    def fault(self, cause: str) -> Refusal:
        return Refusal(f"“{self.text}” is not dice: {cause}. {_EXAMPLES}")


class Dice:
    """Immutable. Make one with :func:`dice`, which remembers what it has read."""

    __slots__ = ("high", "low", "pools", "sides", "term", "text")

    def __init__(self, text: str) -> None:
        self.term = parse(text)
        self.text = "".join(text.split())
        self.pools = pools(self.term)
        thrown = sum(pool.count for pool in self.pools)
        if thrown > limits.DICE_COUNT:
            raise Refusal(f"A roll may have {limits.DICE_COUNT:,} dice at most, not {thrown:,}.")
        self.sides = tuple(sides for pool in self.pools for sides in pool.physical)
        self.low, self.high = bounds(self.term)
        if max(-self.low, self.high) > limits.LARGEST_NUMBER:
            raise Refusal(f"A roll may total {limits.LARGEST_NUMBER:,} at most. Use smaller dice.")

    def total(self, faces: Sequence[int]) -> int:
        """The result when the dice show ``faces``, one for each of ``sides``."""
        remaining = iter(faces)
        return int(evaluate(self.term, lambda pool: pool.total(remaining)))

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
