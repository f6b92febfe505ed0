"""Roll lines of narration that suit the campaign's tone, and the day."""

import re
from collections.abc import Sequence

from msgspec import structs

from farlane.dice.source import Source
from farlane.dice.tables import Row, Table
from farlane.rulebook.check import TABLE_LINK
from farlane.rulebook.phrases import WORDING, Slots, fill_braces
from farlane.rules.engine.game import Game
from farlane.rules.story.fitting import suits_the_tone
from farlane.worldgen.tagged_tables import NO_TAGS, TaggedRow, Tags


def row_in_tone(name: str, game: Game, source: Source) -> Row:
    """A quiet roll on a table of words. If no row suits, any will do."""
    table = game.book.table(name)
    return _one_of(_suited(table.rows, game), table, source)


def fresh_row(
    name: str,
    game: Game,
    source: Source,
    said: tuple[str, ...],
    tags: Tags = NO_TAGS,
    rolls: int = 1,
) -> tuple[Row, tuple[str, ...]]:
    """As ``row_in_tone``, but one that fits the tags and is not in ``said``, which it then joins.

    If so many rolls find none, it is the first such row, or else the one that was said longest ago.
    """
    table = game.book.table(name)
    fitting = [row for row in table.rows if TaggedRow(row).fits(tags)] or table.rows
    suited = _suited(fitting, game)
    rows = {f"{name} {row.low}": row for row in suited}
    for _ in range(rolls):
        if (key := f"{name} {_one_of(suited, table, source).low}") not in said:
            break
    else:
        key = min(rows, key=lambda each: said.index(each) if each in said else -1)
    return rows[key], (*(each for each in said if each != key), key)


def _suited(rows: Sequence[Row], game: Game) -> Sequence[Row]:
    return [row for row in rows if "tone" not in row.facts or suits_the_tone(game, row)] or rows


def _one_of(rows: Sequence[Row], table: Table, source: Source) -> Row:
    if len(rows) < len(table.rows):
        return source.pick(WORDING, rows)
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
