"""One leg between the stars. Play, the odds and the planner all call this."""

from enum import Enum

from msgspec import Struct

from farlane.dice.notation import Dice
from farlane.dice.source import Ask, Audience, Source
from farlane.rulebook.book import Rulebook
from farlane.wording import count

MISHAP = Ask("transit.mishap", "Mishap throw", Audience.SHIP, "Trouble in the drive", "No trouble")
ENGINEER = Ask(
    "transit.engineer", "Engineer's throw", Audience.SHIP, "The engineer holds it", "Transit mishap"
)


class LegResult(Enum):
    SMOOTH = "smooth"
    SAVED = "saved"
    MISHAP = "mishap"


class Leg(Struct, frozen=True):
    hexes: int
    blind: bool
    throw: int | None  # the mishap throw comes up on this or more
    kind: str  # in words, such as "blind, 3 hexes"


def transit_leg(hexes: int, charted: bool, book: Rulebook) -> Leg:
    length = count(hexes, "hex", "hexes")
    if charted:
        return Leg(hexes, False, _at(book.transit.route_throws, hexes), f"route, {length}")
    return Leg(hexes, True, book.transit.blind_throw or None, f"blind, {length}")


def fold_leg(hexes: int, book: Rulebook) -> Leg:
    return Leg(hexes, False, _at(book.fold.throws, hexes), f"fold, {count(hexes, 'hex', 'hexes')}")


def wormhole_leg(known: bool, book: Rulebook) -> Leg:
    if known:
        return Leg(0, False, None, "known wormhole pair")
    return Leg(0, True, book.wormhole.untried_throw or None, "untried wormhole pair")


def _at(throws: tuple[int, ...], hexes: int) -> int | None:
    """The last throw in the list holds for every longer leg."""
    return (throws[min(hexes, len(throws)) - 1] or None) if throws else None


def fly_leg(
    leg: Leg, dice: Dice, technology: int, book: Rulebook, source: Source, engineer: int = 0
) -> LegResult:
    if not meets_trouble(leg, dice, source):
        return LegResult.SMOOTH
    held = engineer_holds(technology, book, source, engineer)
    return LegResult.SAVED if held else LegResult.MISHAP


def meets_trouble(leg: Leg, dice: Dice, source: Source) -> bool:
    return leg.throw is not None and source.throw(MISHAP, dice, leg.throw)


def engineer_holds(technology: int, book: Rulebook, source: Source, engineer: int = 0) -> bool:
    return source.throw(ENGINEER.by(engineer), book.skills.dice + technology, book.skills.target)
