"""Read dice notation into terms."""

import re

from farlane import limits
from farlane.dice.terms import Operation, Pool, Term
from farlane.errors import Refusal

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
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text.strip()
        self.rest = "".join(text.lower().split()).translate(_SIGNS)

    def whole(self) -> Term:
        if not self.rest:
            raise Refusal(f"No dice were given. {_EXAMPLES}")
        term = self.sum()
        if self.rest:
            raise self.unexpected()
        return term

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
