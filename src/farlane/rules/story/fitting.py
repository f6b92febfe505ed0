"""Whether a row suits the place where it comes up, and the campaign's tone."""

from farlane.dice.tables import Row
from farlane.rules.engine.game import Game
from farlane.world.turns import RecentEvents


def suits_the_tone(game: Game, row: Row) -> bool:
    """A row's ``tone`` is wry, grim or missing. No tone jokes on the day of a death."""
    recent = game.records.get(RecentEvents)
    if recent and recent.last_death == game.clock.day:
        return row.facts.get("tone") != "wry"
    tone = game.book.story.tone
    return tone == "mixed" or row.facts.get("tone", tone) == tone
