"""A roll as people type it: with a dice bot's command, a target, a label or a table's modifier."""

import re
from typing import NamedTuple

from farlane import limits
from farlane.dice.notation import Dice, dice, is_dice
from farlane.dice.pools import Pool
from farlane.dice.source import Ask, Source
from farlane.errors import Refusal

_COMMAND = re.compile(r"[/!]r(?:oll)?(?:\s+|(?=[0-9(d]))", re.IGNORECASE)
_TARGET = re.compile(
    r"(.+?)(>=|<=|[<>≥≤]|vs\.?|\s(?=[0-9]+\+\s*$))\s*([-−]?[0-9]{1,12})\s*\+?\s*", re.IGNORECASE
)
_MODIFIER = re.compile(r"([-+−–])\s*([0-9]{1,6})\s*\Z")


class TypedRoll(NamedTuple):
    dice: Dice
    target: int | None = None
    under: bool = False  # whether it succeeds on the target or less, and not the target or more

    def succeeds(self, total: int) -> bool | None:
        if self.target is None:
            return None
        return total <= self.target if self.under else total >= self.target

    @property
    def needs(self) -> str:
        return f"{self.target} or {'less' if self.under else 'more'}"

    @property
    def reading(self) -> str:
        """How it was read, if other tools would read it otherwise."""
        pool, target = self.dice.term, self.target
        if target is None or not isinstance(pool, Pool) or pool.successes or pool.keep == 1:
            return ""
        counting = f"{self.dice}cs{'<=' if self.under else '>='}{target}"
        if target > pool.sides or not is_dice(counting):
            return ""
        return (
            f"This was read as the total of {self.dice}, which needs {self.needs}. "
            f"To count the dice that show {self.needs}, write {counting}."
        )

    def make(self, ask: Ask, source: Source) -> None:
        if self.target is None:
            source.roll(ask, self.dice)
        elif self.under:
            passed, failed = (f"{word} (needs {self.needs})" for word in (ask.passed, ask.failed))
            source.roll_under(ask, self.dice, self.target, passed, failed)
        else:
            source.throw(ask, self.dice, self.target)


def split_label(text: str) -> tuple[str, str]:
    """``/r 2d6+1 # piloting`` is ``2d6+1`` and ``piloting``."""
    text = text.strip()
    what, _, label = (text[2:-2] if text[:2] + text[-2:] == "[[]]" else text).partition("#")
    what = what.strip()
    command = _COMMAND.match(what)
    return what[command.end() if command else 0 :].strip(), label.strip()


def read_roll(text: str) -> TypedRoll:
    """Dice, with or without a target. Any label is left out."""
    what = split_label(text)[0]
    found = len(what) <= limits.DICE_CHARACTERS and not is_dice(what) and _TARGET.fullmatch(what)
    # After these letters a comparison is about faces.
    if not found or found[1].strip().lower().endswith(("cs", "r", "ro")):
        return TypedRoll(dice(what))
    rolled, sign, number = dice(found[1]), found[2], int(found[3].replace("−", "-"))
    if not rolled.pools:
        raise Refusal(f"“{what}” has no dice to throw. Try something like 2d6+1>=8.")
    return TypedRoll(rolled, number + {">": 1, "<": -1}.get(sign, 0), sign[0] in "<≤")


def is_roll(text: str) -> bool:
    try:
        read_roll(text)
    except Refusal:
        return False
    return True


def split_modifier(text: str) -> tuple[str, int]:
    """``pirates.reaction+1`` is ``pirates.reaction`` and 1. Try the whole as a name first."""
    if not (found := _MODIFIER.search(text)) or not text[: found.start()].strip():
        return text, 0
    return text[: found.start()].strip(), int(found[2]) * (1 if found[1] == "+" else -1)
