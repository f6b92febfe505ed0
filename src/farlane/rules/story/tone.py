"""Roll lines of narration that suit the campaign's tone, and the day."""

import re

from msgspec import structs

from farlane.dice.source import Source
from farlane.dice.tables import Row
from farlane.rulebook.check import TABLE_LINK
from farlane.rulebook.phrases import WORDING, Slots, fill_braces
from farlane.rules.engine.game import Game
from farlane.rules.story.fitting import suits_the_tone


def row_in_tone(name: str, game: Game, source: Source) -> Row:
    """A quiet roll on a table of words. If no row suits, any will do."""
    table = game.book.table(name)
    suited = [row for row in table.rows if "tone" not in row.facts or suits_the_tone(game, row)]
    if 0 < len(suited) < len(table.rows):
        return source.pick(WORDING, suited)
    return source.roll_on(WORDING, table)


def phrase_in_tone(name: str, game: Game, source: Source, slots: Slots) -> str:
    return fill_braces(row_in_tone(name, game, source).result, game.book, source, slots)


def with_lines_in_tone(row: Row, game: Game, source: Source) -> Row:
    """Where the row's text calls on a table whose lines have tones, one that suits is put in."""

    def line(link: re.Match[str]) -> str:
        table = game.book.tables.get(link[1])
        if table and any("tone" in each.facts for each in table.rows):
            return row_in_tone(link[1], game, source).result
        return link[0]

    return structs.replace(row, text=TABLE_LINK.sub(line, row.text))
