"""A jump network on the play screen."""

from typing import Any

from farlane.rules.engine.game import Game
from farlane.rules.ship import shipyard
from farlane.rules.travel.drives import engineering
from farlane.web.forms import Form
from farlane.web.travel import offer
from farlane.world import chart
from farlane.world.chart import Place
from farlane.world.hexes import Spot

TEMPLATES = "space"
LAYERS = {"factions": "Factions", "runs": "Best runs"}
PLACE_KINDS: list[str] = list(chart.PLACE_KINDS["jump"])
ROUTES = True
LINKING = "Click two places to draw a jump, or to rub one out."
TOOLS: list[tuple[str, str]] = []


def about(game: Game, query: Form, spot: Spot, place: Place | None) -> dict[str, Any]:
    ways = offer(game, query, spot) if spot != game.position.spot else None
    return {"offer": ways, "system": None}


def ship(game: Game) -> dict[str, Any]:
    yard = shipyard.yard_at(game, game.port) if game.port else None
    wares = shipyard.wares(yard, game.book.shipyard) if yard else []
    offered = [(w, shipyard.why_no_room(game, w, yard)) for w in wares if yard and not w.why_not]
    return {
        "engineering": engineering(game),
        "yard": yard,
        "wares": offered,
        "unsold": [ware for ware in wares if ware.why_not],
        "resale": [shipyard.resale(game, part) for part in game.ship.components],
    }
