"""How risk looks: the more broken a line, the likelier a mishap."""

from farlane.dice.notation import Dice
from farlane.draw.ink import Pen
from farlane.rulebook.book import Rulebook

DASHES = {"safe": (), "unsafe": (), "dangerous": (3.6, 3.2), "perilous": (0.1, 2.4)}
TOO_LONG = Pen("route too-long", 0.8, (7, 3, 0.1, 3))


def risk_of(throw: int | None, dice: Dice) -> str:
    """A mishap throw's band, by where it lies among the totals that the drive's dice can show."""
    if not throw:
        return "safe"
    share = (dice.high + 1 - throw) / (dice.high + 1 - dice.low)
    return "unsafe" if share < 0.25 else "dangerous" if share < 0.5 else "perilous"


def throw_at(throws: tuple[int, ...], hexes: int) -> int:
    """The last of a list of throws holds for every greater distance."""
    return throws[min(hexes, len(throws)) - 1] if throws and hexes else 0


def throw_words(throw: int | None) -> str:
    return f"mishap on {throw}+" if throw else "no mishap throw"


def route_pen(hexes: int, book: Rulebook) -> Pen:
    if hexes > book.transit.reach:
        return TOO_LONG
    risk = risk_of(throw_at(book.transit.route_throws, hexes), book.transit.dice)
    return Pen(f"route {risk}", 1, DASHES[risk])


def leg_pen(risk: str) -> Pen:
    dashes = {"unsafe": (5, 1.8), "dangerous": (1.8, 2), "perilous": (0.1, 1.9)}
    return Pen(f"plan plan-{risk}", 1, dashes.get(risk, ()))
