"""The panel of factions and news, and answering the tray."""

from functools import partial
from itertools import islice
from typing import Any

from farlane.campaign.actions import factions, records
from farlane.campaign.file import Act
from farlane.draw.styles import FACTION_COLOURS
from farlane.formats.traveller.metadata import lacks_a_name
from farlane.library.factions import latest_news
from farlane.publish.faction_sheets import faction_sheet, news_lines
from farlane.rules.engine.game import Game
from farlane.rules.factions.surroundings import nearby_factions
from farlane.rules.factions.turns import FACTIONS, is_behind
from farlane.web.endpoints import PageRequest
from farlane.web.forms import Form, Handler
from farlane.wording import count
from farlane.world.chart import Faction, Place
from farlane.world.factions import Countdown, Disruption, disruptions_at, turns_of
from farlane.world.news import News

_NEWS_SHOWN = 8
_WORLDS_NAMED = 3
_PLAYERS_NEWS = 200


def factions_tab(visit: PageRequest) -> dict[str, Any]:
    game = visit.game
    most = min(max(1, visit.query.number("news", _NEWS_SHOWN)), 10**6)
    news = latest_news(game, most + 1)
    near = _factions_that_matter(game)
    ids = {faction.id for faction in near}
    return {
        "news": news[:most],
        "more_news": most * 4 if len(news) > most else 0,
        "factions": near,
        "others": [faction for faction in game.records.all(Faction) if faction.id not in ids],
        "colours": list(enumerate(FACTION_COLOURS, start=1)),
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


def unnamed_factions(game: Game) -> list[tuple[Faction, list[str]]]:
    """Those that their file gave only a code, each with a few of its worlds to know it by."""
    unnamed = sorted(filter(lacks_a_name, game.records.all(Faction)), key=lambda each: each.name)
    return [(faction, _some_worlds(game, faction)) for faction in unnamed]


def _some_worlds(game: Game, faction: Faction) -> list[str]:
    places = filter(None, map(game.place_at, faction.territory))
    return [place.name for place in islice(places, _WORLDS_NAMED)]


def players_sector(game: Game, place: Place | None) -> dict[str, Any]:
    """``game`` is the players'."""
    return {
        "news": lambda: news_lines(game, game.records.latest(News, _PLAYERS_NEWS))[::-1],
        "countdowns": lambda: game.records.all(Countdown),
        "sheet_of": partial(faction_sheet, game, players=True),
        "disruptions": disruptions_at(game.records, place) if place else [],
    }


def _answer(act: Act, form: Form) -> None:
    number = form.number("id", 0)
    factions.answer(act, [number] if number else [], form.flag("accept"))


def _tick(act: Act, form: Form) -> None:
    game, is_faction = act.game, form.text("kind") == Faction.KIND
    clock = form.one(game, Faction) if is_faction else form.one(game, Countdown)
    factions.tick(act, clock, form.number("by", 1))


def _name(act: Act, form: Form) -> None:
    typed = form.typed("name.")
    named = [each for each in act.game.records.all(Faction) if typed.get(str(each.id), "").strip()]
    for faction in named:
        records.edit(act, faction, {"name": typed[str(faction.id)]})
    act.set_title(f"Name {count(len(named), 'faction')}")


ACTIONS: dict[str, Handler] = {
    "name-factions": _name,
    "tray": _answer,
    "tick": _tick,
    "catch-up": lambda act, form: factions.bring_up_to_date(act, form.one(act.game, Faction)),
}
