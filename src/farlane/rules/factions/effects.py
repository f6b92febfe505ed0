"""What a table's row can do to a faction: ``standing``, ``clock`` and ``news``."""

from farlane.references import styled
from farlane.rules.engine.casting import faction_of
from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.engine.steps import Steps
from farlane.rules.factions.clocks import move_clock
from farlane.rules.factions.news import HearNews, publish, tell_news
from farlane.rules.factions.standing import change_standing
from farlane.rules.factions.turns import caught_up


def _standing(e: Effect) -> None:
    if faction := faction_of(e.game, e.context):
        change_standing(e.game, e.source, faction, e.amount("Standing"))


def _clock(e: Effect) -> Steps:
    faction = faction_of(e.game, e.context)
    if faction is None or not (steps := e.amount("Steps of the clock")):
        return ()
    faction = caught_up(e.game, faction)
    way = "forward" if steps > 0 else "back"
    words = f"That sets the plans of {styled(faction.ref, 't')} {way}."
    e.source.tell(words, secret=e.context.secret or not faction.revealed)
    return [HearNews(), *move_clock(e.game, faction, steps, e.game.clock.day)]


def _news(e: Effect) -> None:
    game, secret = e.game, e.context.secret
    place = game.here.id if game.here else 0
    news = publish(game, e.argument, game.clock.day, place=place, secret=secret)
    tell_news(game, e.source, news)


register_effects({"standing": _standing, "clock": _clock, "news": _news})
