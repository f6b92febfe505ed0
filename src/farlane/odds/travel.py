"""The odds of a leg, and of a distress signal."""

from fractions import Fraction
from functools import partial

from farlane import limits
from farlane.dice.exploring import explore
from farlane.dice.notation import Dice, dice
from farlane.dice.source import Ask, Source
from farlane.errors import Refusal
from farlane.odds.chain import solve
from farlane.odds.result import Odds, exactly
from farlane.rulebook.book import Rulebook
from farlane.rulebook.effects import read_effect
from farlane.rulebook.phrases import too_many_rolls
from farlane.rules.ship_fight.state import check_range
from farlane.rules.travel.legs import Leg, LegResult, fly_leg, fold_leg, transit_leg, wormhole_leg
from farlane.world.crew import Member
from farlane.world.money import CREDIT
from farlane.world.records import range_of
from farlane.world.ship import DriveName

TOWED, IN_DEBT, PIRATES, ADRIFT = "towed", "towed, in debt", "pirates", "still adrift"

_ANSWER = Ask("distress", "Answer to a distress signal")
_MOST_TURNS = 999


def clean_chance(leg: Leg, dice: Dice, technology: int, book: Rulebook) -> Fraction:
    chances = explore(lambda source: fly_leg(leg, dice, technology, book, source))
    return 1 - chances.get(LegResult.MISHAP, Fraction(0))


def check_technology(technology: int) -> None:
    """A damaged drive can take the engineer as far below 0 as skill takes them above it."""
    high = range_of(Member, "technology")[1]
    if abs(technology) > high:
        raise Refusal(f"Technology runs from −{high} to +{high}, not {technology:+}.")


def transit_odds(
    book: Rulebook, drive: DriveName, hexes: int, blind: bool, technology: int
) -> Odds:
    """By wormhole, ``blind`` is an untried pair. A fold ignores routes, and so ignores it."""
    check_technology(technology)
    if drive == "wormhole":
        leg, dice = wormhole_leg(not blind, book), book.wormhole.dice
    else:
        rules = book.fold if drive == "fold" else book.transit
        if not 1 <= hexes <= rules.reach:
            raise Refusal(f"A {drive} covers 1 to {rules.reach} hexes, not {hexes}.")
        leg = fold_leg(hexes, book) if drive == "fold" else transit_leg(hexes, not blind, book)
        dice = rules.dice
    clean = clean_chance(leg, dice, technology, book)
    return exactly({"clean": clean, "mishap": 1 - clean})


def distress_odds(book: Rulebook, turns: int = 1, credits: int | None = None) -> Odds:
    """What comes first in so many turns. With ``credits``, in the small unit, a tow may be owed."""
    check_range("The number of turns", turns, 1, _MOST_TURNS)
    if credits is not None and credits < 0:
        check_range("Credits", credits // CREDIT, 0, limits.LARGEST_NUMBER)
    start: int | str = turns
    wait = partial(_wait, book, credits)
    ended = solve(start, wait, lambda state: state if isinstance(state, str) else None)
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
    for verb, argument in map(
        read_effect, source.roll_on(_ANSWER, book.table_to_roll(table)).effects
    ):
        if verb in ("raid", "pirates"):
            return PIRATES
        if verb == "tow":
            owed = credits is not None and source.roll(_ANSWER, dice(argument)) * CREDIT > credits
            return IN_DEBT if owed else TOWED
        if verb == "roll" and (answer := _answer(argument, book, credits, source, depth + 1)):
            return answer
    return ""
