"""What a ship's components add to play, and what the loss of one takes away."""

from farlane.rulebook.book import Rulebook
from farlane.rulebook.sections.shipyard import Bonus
from farlane.world.ship import Ship


def bonus(ship: Ship, book: Rulebook, kind: Bonus) -> int:
    """A component that is in no catalogue does nothing."""
    parts = ((book.part_named(fitted.name), fitted.working) for fitted in ship.components)
    return sum((p.bonuses if working else p.lost).get(kind, 0) for p, working in parts if p)
