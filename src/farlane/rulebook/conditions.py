"""A trigger's condition: clauses joined by "and", such as ``credits < 5 and not blacklisted``."""

import re
from typing import Literal, NamedTuple

from farlane.dice.notation import dice, is_dice, looks_like_dice
from farlane.dice.typed_rolls import is_roll, read_roll
from farlane.errors import Refusal
from farlane.wording import folded, suggestion


class Fact(NamedTuple):
    shape: Literal["number", "switch", "name"]
    title: str


# "The place" is where the ship is or, when a world is rolled, that world.
FACTS = {
    "credits": Fact("number", "Credits"),
    "debt": Fact("number", "Debt"),
    "hull": Fact("number", "Hull"),
    "day": Fact("number", "The day"),
    "turn": Fact("number", "The turn"),
    "crew": Fact("number", "Fit crew"),
    "healing": Fact("number", "Crew healing"),
    "rivals": Fact("number", "Rivals"),
    "rumours": Fact("number", "Rumours"),
    "threads": Fact("number", "Open threads"),
    "friends": Fact("number", "Friendly and loyal people"),
    "attitude": Fact("number", "The portmaster's attitude, from −2 to 2"),
    "outcome": Fact("name", "How the thread ended: done, failed or dropped"),
    "thread": Fact("name", "The kind of thread"),
    "story": Fact("number", "Story points"),
    "tech": Fact("number", "The place's tech level"),
    "standing": Fact("number", "Standing with the place's faction"),
    "civilised": Fact("switch", "The place is civilised"),
    "blacklisted": Fact("switch", "The crew is blacklisted there"),
    "core": Fact("switch", "It is a core system"),
    "wormhole": Fact("switch", "It has a wormhole"),
    "place": Fact("name", "The place's name"),
    "kind": Fact("name", "The kind of place"),
    "zone": Fact("name", "Its travel warning"),
    "faction": Fact("name", "Its faction"),
}

_CLAUSE = re.compile(r"(.+?)\s*(<=|>=|!=|<|>|=)\s*(.+)")
# Dice that have a comparison of their own, as in 6d10cs>=8 >= 2.
_DICE_CLAUSE = re.compile(
    r"([^<>=]*[0-9!]\s*(?:cs|r[or]?)\s*[<>=]+\s*[0-9].*?)\s*(<=|>=|!=|<|>|=)\s*([^<>=]+)",
    re.IGNORECASE,
)
_AND = re.compile(r'\s+and\s+(?=(?:[^"]*"[^"]*")*[^"]*$)', re.IGNORECASE)
_LONGEST = 500
_ANSWERS = dict.fromkeys(("yes", "y", "true", "on", "1"), True)
_ANSWERS |= dict.fromkeys(("no", "n", "false", "off", "0"), False)


class Clause(NamedTuple):
    subject: str  # a fact, or dice to roll
    sign: str
    value: str

    @property
    def is_switch(self) -> bool:
        return self.subject in FACTS and FACTS[self.subject].shape == "switch"

    def __str__(self) -> str:
        if self.is_switch and not self.value:
            return self.subject if self.sign == "=" else f"not {self.subject}"
        value = f'"{self.value}"' if " " in self.value else self.value
        return f"{self.subject} {self.sign} {value}"


def read_condition(text: str) -> list[Clause]:
    if len(text) > _LONGEST:
        raise Refusal(f"A condition may have {_LONGEST} characters at most.")
    return [_clause(part.strip()) for part in _AND.split(text) if part.strip()]


def _throw(text: str) -> Clause | None:
    """``2d6+1 vs 8``. Dice that only count successes have yet to say how many are needed."""
    if is_dice(text) and re.search("[<>=]", text):
        raise Refusal(f"“{text}” needs a number to compare with, as in “{text} >= 1”.")
    if not (re.search("vs|[≥≤]", text, re.IGNORECASE) and is_roll(text)):
        return None
    roll = read_roll(text)
    sign = "<=" if roll.under else ">="
    return None if roll.target is None else Clause(folded(roll.dice.text), sign, str(roll.target))


def _clause(text: str) -> Clause:
    if throw := _throw(text):
        return throw
    counted = _DICE_CLAUSE.fullmatch(text)
    if found := counted if counted and is_dice(counted[1]) else _CLAUSE.fullmatch(text):
        clause = Clause(folded(found[1]), found[2], found[3].strip('"'))
    else:
        subject = folded(text).removeprefix("not ")
        clause = Clause(subject, "=" if subject == folded(text) else "!=", "")
    if clause.subject not in FACTS and not looks_like_dice(clause.subject):
        near = suggestion(clause.subject, FACTS)
        raise Refusal(f"A condition cannot ask about “{clause.subject}”.{near}")
    if clause.subject not in FACTS:
        dice(clause.subject)
    shape = FACTS[clause.subject].shape if clause.subject in FACTS else "number"
    if shape == "number" and not re.fullmatch(r"[+-]?[0-9]{1,12}", clause.value):
        raise Refusal(f"“{text}” needs a number to compare with, as in “{clause.subject} >= 5”.")
    if shape == "name" and not (clause.value and clause.sign in ("=", "!=")):
        raise Refusal(
            f"“{text}” should be like “{clause.subject} = Name”, or with != for “is not”."
        )
    if shape == "switch" and clause.value:
        return _without_answer(clause)
    return clause


def _without_answer(clause: Clause) -> Clause:
    """``civilised = no`` is ``not civilised``."""
    answer = _ANSWERS.get(folded(clause.value))
    if answer is None or clause.sign not in ("=", "!="):
        raise Refusal(
            f"“{FACTS[clause.subject].title}” is yes or no. "
            f"Write “{clause.subject} = yes” or “{clause.subject} = no”."
        )
    return Clause(clause.subject, "=" if answer == (clause.sign == "=") else "!=", "")
