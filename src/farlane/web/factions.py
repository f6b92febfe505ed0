"""The panel of factions and news, and answering the tray."""

from functools import partial
from typing import Any

from farlane.campaign.actions import factions
from farlane.campaign.file import Act
from farlane.rules.engine.game import Game
from farlane.rules.factions.sheets import faction_sheet, news_lines
from farlane.rules.factions.surroundings import nearby_factions
from farlane.rules.factions.turns import FACTIONS, is_behind
from farlane.web.endpoints import PageRequest
from farlane.web.forms import Form, Handler
from farlane.world.chart import Faction, Place
from farlane.world.factions import Countdown, Disruption, disruptions_at, turns_of
from farlane.world.news import News

_NEWS_SHOWN = 8
_LATE_NEWS = 60
_PLAYERS_NEWS = 200


def factions_tab(visit: PageRequest) -> dict[str, Any]:
    game = visit.game
    most = min(max(1, visit.query.number("news", _NEWS_SHOWN)), 10**6)
    # A faction that catches up adds old news after new.
    news = sorted(game.records.latest(News, most + _LATE_NEWS), key=lambda n: (n.day, n.id))
    near = _factions_that_matter(game)
    ids = {faction.id for faction in near}
    return {
        "news": news[::-1][:most],
        "more_news": most * 4 if len(news) > most else 0,
        "factions": near,
        "others": [faction for faction in game.records.all(Faction) if faction.id not in ids],
        "moving": game.mode_of(FACTIONS) != "off",
        "disruptions": game.records.all(Disruption),
        "blacklists": game.records.flagged(Place, "blacklisted"),
        "sheet_of": partial(faction_sheet, game),
        "is_behind": partial(is_behind, game, turns=turns_of(game.records)),
    }


def _factions_that_matter(game: Game) -> list[Faction]:
    """The nearest, and any that have an opinion of the crew."""
    concerned = (each for each in game.records.all(Faction) if each.standing or each.revealed)
    return list({each.id: each for each in (*nearby_factions(game), *concerned)}.values())


def sector_at(game: Game, place: Place | None) -> list[Disruption]:
    return disruptions_at(game.records, place) if place else []


def players_sector(game: Game, place: Place | None) -> dict[str, Any]:
    """``game`` is the players'."""
    return {
        "news": lambda: news_lines(game, game.records.latest(News, _PLAYERS_NEWS))[::-1],
        "countdowns": lambda: game.records.all(Countdown),
        "sheet_of": partial(faction_sheet, game, players=True),
        "disruptions": sector_at(game, place),
    }


def _answer(act: Act, form: Form) -> None:
    number = form.number("id", 0)
    factions.answer(act, [number] if number else [], form.flag("accept"))


def _tick(act: Act, form: Form) -> None:
    game, is_faction = act.game, form.text("kind") == Faction.KIND
    clock = form.one(game, Faction) if is_faction else form.one(game, Countdown)
    factions.tick(act, clock, form.number("by", 1))


ACTIONS: dict[str, Handler] = {
    "tray": _answer,
    "tick": _tick,
    "catch-up": lambda act, form: factions.bring_up_to_date(act, form.one(act.game, Faction)),
}
