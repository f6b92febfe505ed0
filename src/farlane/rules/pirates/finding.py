"""Whether pirates find the ship, and in what mood."""

from typing import get_args

from farlane.dice.source import Ask, Audience, Source
from farlane.dice.tables import Row
from farlane.rulebook.book import Rulebook
from farlane.wording import folded
from farlane.world.pirates import Attitude

CHECK = Ask("pirates.check", "Check for pirates", Audience.SECRET)
REACTION = Ask("pirates.reaction", "The pirates' attitude", Audience.ENEMY)


def found(base: bool, stealth: int, book: Rulebook, source: Source) -> bool:
    rules = book.pirates
    found_on = (rules.found_at_base_on if base else rules.found_on) - stealth
    return source.classed(
        CHECK,
        rules.check_dice,
        lambda total: total <= found_on,
        lambda seen: "They find the ship" if seen else "No one comes",
    )


def reaction(book: Rulebook, source: Source) -> Row:
    return source.consult(REACTION, book.table("pirates.reaction"))


def attitude_of(row: Row) -> Attitude | None:
    """From the row's first word. A row of the table's own invention has none."""
    attitudes: tuple[Attitude, ...] = get_args(Attitude)
    words = folded("".join(letter if letter.isalpha() else " " for letter in row.result)).split()
    return next((attitude for attitude in attitudes if [attitude] == words[:1]), None)
