"""The odds of a distress signal, from the tables that a ship adrift rolls on."""

from functools import partial

from farlane import limits
from farlane.dice.notation import dice
from farlane.dice.source import Ask, Source
from farlane.odds.chain import solve
from farlane.odds.result import Odds
from farlane.rulebook.book import Rulebook
from farlane.rulebook.effects import read_effect
from farlane.rules.fights.checks import check_range
from farlane.rules.phrases import too_many_rolls
from farlane.world.money import CREDIT

TOWED, IN_DEBT, PIRATES, ADRIFT = "towed", "towed, in debt", "pirates", "still adrift"

_ANSWER = Ask("distress", "Answer to a distress signal")
_MOST_TURNS = 999


def distress_odds(book: Rulebook, turns: int = 1, credits: int | None = None) -> Odds:
    """What comes first in so many turns. With ``credits``, in the small unit, a tow may be owed."""
    check_range("The number of turns", turns, 1, _MOST_TURNS)
    if credits is not None and credits < 0:
        check_range("Credits", credits // CREDIT, 0, limits.LARGEST_NUMBER)
    start: int | str = turns
    ended = solve(
        start,
        partial(_wait, book, credits),
        lambda state: state if isinstance(state, str) else None,
    )
    names = (TOWED, PIRATES, ADRIFT) if credits is None else (TOWED, IN_DEBT, PIRATES, ADRIFT)
    return Odds({name: ended.get(name, 0.0) for name in names})


def _wait(book: Rulebook, credits: int | None, turns: int | str, source: Source) -> int | str:
    """The turns still to wait, or how the wait ended."""
    for trigger in book.triggers.values():
        wanted = trigger.when == "adrift" and trigger.mode != "off"
        if wanted and (answer := _answer(trigger.table, book, credits, source)):
            return answer
    return int(turns) - 1 or ADRIFT


def _answer(table: str, book: Rulebook, credits: int | None, source: Source, depth: int = 0) -> str:
    if depth >= limits.TABLE_DEPTH:
        raise too_many_rolls(table)
    for verb, argument in map(read_effect, source.consult(_ANSWER, book.table(table)).effects):
        if verb in ("raid", "pirates"):
            return PIRATES
        if verb == "tow":
            owed = credits is not None and source.roll(_ANSWER, dice(argument)) * CREDIT > credits
            return IN_DEBT if owed else TOWED
        if verb == "roll" and (answer := _answer(argument, book, credits, source, depth + 1)):
            return answer
    return ""
