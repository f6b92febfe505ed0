"""Roll lines of narration that suit the campaign's tone, and the day."""

from farlane.dice.source import Source
from farlane.dice.tables import Row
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
