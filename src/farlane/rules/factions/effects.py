"""What a table's row can do to a faction: ``standing``, ``clock`` and ``news``."""

from farlane.rules.engine.casting import faction_of
from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.factions.standing import change_standing
from farlane.world.news import News
from farlane.world.records import LONG


def _standing(e: Effect) -> None:
    if faction := faction_of(e.game, e.context):
        change_standing(e.game, e.source, faction, e.amount("Standing"))


def _clock(e: Effect) -> None:
    if faction := faction_of(e.game, e.context):
        progress = max(0, min(faction.steps, faction.progress + e.amount("Steps of the clock")))
        e.game.change(faction, progress=progress)


def _news(e: Effect) -> None:
    here, day = e.game.here, e.game.clock.day
    text = e.argument[:LONG]
    e.game.records.add(
        News(text=text, day=day, place=here.id if here else 0, hidden=e.context.secret)
    )
    e.source.tell(f"News: {text}", secret=e.context.secret)


register_effects({"standing": _standing, "clock": _clock, "news": _news})
