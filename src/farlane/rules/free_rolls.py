"""Any dice or table, rolled into the journal."""

from functools import cache, partial

from msgspec import structs

from farlane.dice.notation import dice, looks_like_dice
from farlane.dice.source import Ask, Audience, Source
from farlane.dice.tables import Row, Table
from farlane.rulebook.book import Rulebook
from farlane.rules.events import Consult, Context
from farlane.rules.game import Game
from farlane.rules.phrases import Slots, phrase, spell
from farlane.rules.scenes import Cast, cast_for, staged, worded
from farlane.rules.step import Step, Steps

# Who a row is about, when it is rolled outside any campaign.
_ANYONE = {
    "member": "one of the crew",
    "leader": "the captain",
    "ship": "the ship",
    "place": "this port",
    "rival": "an old enemy",
    "neighbour": "the next port",
    "elsewhere": "a distant port",
}


def read_out(row: Row, book: Rulebook, source: Source, **names: str) -> Row:
    """The row with its braces filled, with no campaign to take names from."""
    slots: Slots = {
        **_ANYONE,
        **names,
        "person": cache(partial(phrase, "people.name", book, source)),
    }
    say = partial(spell, book=book, source=source, slots=slots)
    return structs.replace(worded(row, say), result=say(row.result))


def table_for(text: str, book: Rulebook) -> Table | None:
    """The table that ``text`` names, or None if it is dice. Anything else is refused."""
    if text.strip().lower() not in book.tables and looks_like_dice(text):
        dice(text)
        return None
    return book.table(text)


class FreeRoll(Step, frozen=True, tag="free-roll"):
    what: str
    label: str = ""
    audience: Audience = Audience.CREW
    applied: bool = False  # whether a row's effects and choices are played

    def run(self, game: Game, source: Source) -> Steps:
        table = table_for(self.what, game.book)
        if table is None:
            source.roll(Ask("free-roll", self.label or "Roll", self.audience), dice(self.what))
            return ()
        if self.applied:
            return [Consult(table.name, Context(audience=self.audience))]
        rolled = source.consult(Ask(table.name, self.label or table.title, self.audience), table)
        row = staged(rolled, game, source, cast_for(game, source, Cast()))
        for text in (row.result * (row.result != rolled.heading), row.text):
            source.tell(text, secret=self.audience is Audience.SECRET)
        return ()
