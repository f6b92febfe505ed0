"""The odds of a leg."""

from fractions import Fraction

from farlane.dice.exploring import explore
from farlane.dice.notation import Dice
from farlane.errors import Refusal
from farlane.odds.result import Odds, exactly
from farlane.rulebook.book import Rulebook
from farlane.rules.travel.legs import Leg, LegResult, fly_leg, fold_leg, transit_leg, wormhole_leg
from farlane.world.crew import Member
from farlane.world.records import range_of
from farlane.world.ship import DriveName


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
