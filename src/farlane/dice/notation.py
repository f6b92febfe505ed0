"""Dice notation: reading an expression such as ``2d6+1``, and its arithmetic."""

import operator
import re
from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from msgspec import Struct, structs

from farlane import limits
from farlane.dice.pools import FUDGE, FaceRange, Pool
from farlane.errors import Refusal

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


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


def bounds(term: Term, exploded: bool = True) -> tuple[int, int]:
    if isinstance(term, Operation):
        lefts, rights = bounds(term.left, exploded), bounds(term.right, exploded)
        corners = [OPERATORS[term.symbol](left, right) for left in lefts for right in rights]
        return min(corners), max(corners)
    return term.bounds(exploded) if isinstance(term, Pool) else (term, term)


_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "x": "*", "÷": "/", "≥": ">=", "≤": "<="})
_THOUSANDS = re.compile(r"(?<![0-9,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])")
_POOL = re.compile(r"([0-9]*)d([0-9]+|%|f|)")
_SIDES_WRITTEN = re.compile(r"d[0-9%f]")
_NAMED_SIDES = {"": 6, "%": 100, "00": 100, "000": 1000, "f": FUDGE}
_KEEP = re.compile(r"k([hl]?)([0-9]*)")
_DROP = re.compile(r"(?:[d-]([hl])|d(?=[0-9]))([0-9]*)")
_EXPLODE = re.compile(r"!!?")
_REROLL = re.compile(r"r([or]?)(<=|>=|<|>|=|)([0-9]+)")
_SUCCESSES = re.compile(r"cs(<=|>=|<|>|=|)([0-9]+)")
_EXTRA_DICE = re.compile(r"([+-][0-9]+)d(?![0-9%f])")
_NUMBER = re.compile(r"[0-9]+")
_SPACED_NUMBERS = re.compile(r"[0-9]\s+[0-9]|d\s*[0-9]+\s+d\s*[0-9]", re.IGNORECASE)
_TARGET = re.compile(r"(?:[<>]=?|vs\.?)-?[0-9]")
_EXAMPLES = "Try something like 2d6+1, 2D+2, d66, 4d6dl1, 2d6! or 1d6x1000."


def compact(text: str) -> str:
    """In lower case, with plain signs, and with no spaces or commas between thousands."""
    text = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)
    return "".join(text.lower().split()).translate(_SIGNS)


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
        self.rest = compact(text)
        # Then “1D” is an extra die to choose from, and not a d6 to add.
        self.sides_written = bool(_SIDES_WRITTEN.search(self.rest))

    def sum(self) -> Term:
        term = self.product()
        while True:
            if self.sides_written and (extra := self.match(_EXTRA_DICE)):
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
        pool = self.plain_pool(int(found[1] or 1), found[2])
        # Each of these may come once, in any order.
        changes = [self.keeping, self.exploding, self.rerolling, self.counting]
        while change := next(((c, p) for c in changes if (p := c(pool))), None):
            changes.remove(change[0])
            pool = change[1]
        self.check(pool)
        return pool

    def plain_pool(self, count: int, written: str) -> Pool:
        if not written and self.sides_written:
            raise self.fault("some of its dice have their sides written, so all of them must")
        sides = _NAMED_SIDES[written] if written in _NAMED_SIDES else int(written)
        if count < 1 or (sides < 1 and written != "f"):
            raise self.fault("it needs at least one die, with at least one side")
        if sides > limits.DICE_SIDES:
            raise Refusal(f"A die may have {limits.DICE_SIDES:,} sides at most, not {sides:,}.")
        if sides == 66 or written == "666":
            return Pool(count, 6, count, digits=len(str(sides)))
        return Pool(count, sides, count)

    def keeping(self, pool: Pool) -> Pool | None:
        if found := self.match(_KEEP):
            keep, best = int(found[2] or 1), found[1] != "l"
            if not 1 <= keep <= pool.count:
                raise self.fault(f"it keeps {keep} of {pool.count} dice")
        elif found := self.match(_DROP):
            keep, best = pool.count - int(found[2] or 1), found[1] != "h"
            if keep < 1:
                raise self.fault(f"it drops {pool.count - keep} of {pool.count} dice")
        else:
            return None
        return structs.replace(pool, keep=keep, best=best)

    def exploding(self, pool: Pool) -> Pool | None:
        if not self.match(_EXPLODE):
            return None
        return structs.replace(pool, explodes=True)

    def rerolling(self, pool: Pool) -> Pool | None:
        if not (found := self.match(_REROLL)):
            return None
        faces = self.faces(pool, found[2], int(found[3]))
        return structs.replace(pool, rerolled=faces, once=found[1] == "o")

    def counting(self, pool: Pool) -> Pool | None:
        if not (found := self.match(_SUCCESSES)):
            return None
        return structs.replace(pool, successes=self.faces(pool, found[1], int(found[2])))

    def faces(self, pool: Pool, sign: str, number: int) -> FaceRange:
        self.need_numbered(pool)
        low = 1 if "<" in sign else max(1, number + (sign == ">"))
        high = pool.sides if ">" in sign else min(pool.sides, number - (sign == "<"))
        if low > high:
            raise self.fault(f"a d{pool.sides} has no face {sign.strip('=') and sign}{number}")
        return FaceRange(low, high)

    def need_numbered(self, pool: Pool) -> None:
        if pool.digits > 1 or pool.sides == FUDGE:
            raise self.fault("digit dice and Fudge dice cannot explode, be rerolled or be counted")

    def check(self, pool: Pool) -> None:
        if pool.successes and pool.keep < pool.count:
            raise self.fault("dice that are counted cannot be kept or dropped too")
        if not pool.throws_again:
            return
        self.need_numbered(pool)
        if pool.explodes and pool.rerolled and (pool.once or pool.sides in pool.rerolled):
            raise self.fault("exploding dice can only reroll lower faces, and with r, not ro")
        if pool.standing_faces - pool.explodes < 1:
            raise self.fault("every face is rolled again, so it would never end")
        if pool.sides > pool.standing_faces * limits.DICE_THROWS_EACH:
            raise self.fault(f"at least one face in {limits.DICE_THROWS_EACH} must stand")

    def with_extra_dice(self, term: Term, extra: int) -> Term:
        """``+1D`` and ``-1D`` change the throw's first pool, and cancel each other."""
        if isinstance(term, Operation) and term.symbol in "+-":
            return Operation(term.symbol, self.with_extra_dice(term.left, extra), term.right)
        if not isinstance(term, Pool):
            raise self.fault(f"{extra:+}D must follow the dice that it changes, as in 2d6+1D")
        spare = (term.count - term.keep) * (1 if term.best else -1) + extra
        pool = structs.replace(term, count=term.keep + abs(spare), best=spare >= 0)
        self.check(pool)
        return pool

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
        if _TARGET.match(self.rest):
            return Refusal(
                f"“{self.text}” is a throw against a target, which succeeds or fails, and a number "
                "is wanted here. Leave out the target, or count dice as in 6d10cs>=8."
            )
        if self.rest.startswith(("#", "/r")):
            return self.fault("“/r” and a label belong only to a roll that is made by itself")
        return self.fault(f"“{self.rest}” makes no sense there" if self.rest else "it stops short")

    def fault(self, cause: str) -> Refusal:
        return Refusal(f"“{self.text}” is not dice: {cause}. {_EXAMPLES}")


class DieWanted(Exception):
    """The faces so far call for another die of this pool."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool


class Dice:
    """Immutable. Make one with :func:`dice`, which remembers what it has read.

    Exploding dice have no end, so their ``low`` and ``high`` are as far as the odds follow them.
    ``usual_low`` and ``usual_high`` are the ends when nothing explodes.
    """

    __slots__ = (
        *("high", "low", "pools", "sides", "term", "text"),
        *("throws_again", "usual_high", "usual_low"),
    )

    def __init__(self, text: str) -> None:
        self.term = parse(text)
        self.text = "".join(text.split())
        self.pools = pools(self.term)
        thrown = sum(pool.count for pool in self.pools)
        if thrown > limits.DICE_COUNT:
            raise Refusal(f"A roll may have {limits.DICE_COUNT:,} dice at most, not {thrown:,}.")
        self.sides = tuple(sides for pool in self.pools for sides in pool.physical)
        self.throws_again = any(pool.throws_again for pool in self.pools)
        self.low, self.high = bounds(self.term)
        self.usual_low, self.usual_high = bounds(self.term, exploded=False)
        if max(-self.low, self.high) > limits.LARGEST_NUMBER:
            raise Refusal(f"A roll may total {limits.LARGEST_NUMBER:,} at most. Use smaller dice.")

    @property
    def open_above(self) -> bool:
        return self.high > self.usual_high

    @property
    def open_below(self) -> bool:
        return self.low < self.usual_low

    def throw(self, faces_of: Callable[[Pool], Sequence[int]]) -> tuple[int, tuple[int, ...]]:
        """The total and the faces. ``faces_of`` throws one die of a pool: for a d66, two faces.

        Every die is thrown before any is thrown again, as at a table.
        """
        shown: list[list[list[int]]] = [[[] for _ in range(pool.count)] for pool in self.pools]
        by_pool = list(zip(self.pools, shown, strict=True))
        waiting = deque((pool, die) for pool, each in by_pool for die in each)
        faces: list[int] = []
        while waiting:
            pool, die = waiting.popleft()
            thrown = faces_of(pool)
            faces += thrown
            die += thrown
            if pool.wants_another(die):
                waiting.append((pool, die))
        totals = (pool.total([pool.value(die) for die in each]) for pool, each in by_pool)
        return int(evaluate(self.term, lambda _: next(totals))), tuple(faces)

    def total(self, faces: Sequence[int]) -> int:
        """The result when the dice show ``faces``. Raises ``DieWanted`` if there are too few."""
        left = deque(faces)

        def given(pool: Pool) -> list[int]:
            if len(left) < pool.digits:
                raise DieWanted(pool)
            return [left.popleft() for _ in range(pool.digits)]

        return self.throw(given)[0]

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


_DICE_WORDS = re.compile(r"(?<=[0-9%!dflh])(?:cs|r[or]?|vs\.?)(?![a-z])|(?<=d)f")


def looks_like_dice(text: str) -> bool:
    """Good dice, or a try at them that deserves the parser's message. Otherwise it is a name."""
    rest = _DICE_WORDS.sub("", compact(text))
    return not set(rest) & set("abcefgijmnopqrstuvwyz.")
