"""The odds of one move between orbits, in a system with pirates."""

from typing import get_args

from farlane.dice.exploring import explore
from farlane.dice.source import Source
from farlane.odds.result import Odds, exactly
from farlane.rulebook.book import Rulebook
from farlane.rules.pirates.encounter import attitude_of, pirates_find_ship, roll_reaction
from farlane.world.pirates import Attitude


def pirate_odds(book: Rulebook, base: bool) -> Odds:
    """``base`` is whether the orbit holds their base."""

    def move(source: Source) -> str:
        if not pirates_find_ship(base, stealth=0, book=book, source=source):
            return "none"
        row = roll_reaction(book, source)
        return attitude_of(row) or row.heading

    return exactly(explore(move)).including(("none", *get_args(Attitude)))
