"""A void sector on the play screen."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from farlane.draw.system import draw_system
from farlane.rules.engine.game import Game
from farlane.rules.ship import shipyard
from farlane.web.chart_kinds import jump
from farlane.web.forms import Form
from farlane.world import chart
from farlane.world.chart import Place
from farlane.world.hexes import Spot
from farlane.world.systems import Body, System
from farlane.worldgen.system_parts import Where, body_at
from farlane.worldgen.trait_forms import Trait, traits_in

TEMPLATES = "space"
LAYERS = {
    "factions": "Factions",
    "tech": "Tech level",
    "reach": "Drive’s reach",
    "pirates": "Pirates",
    "runs": "Best runs",
}
PLACE_KINDS: list[str] = list(chart.PLACE_KINDS["void"])
ROUTES = True
LINKING = "Click two places to draw a route, or to rub one out."
TOOLS: list[tuple[str, str]] = []

ship = jump.ship


class SystemView(NamedTuple):
    record: System
    diagram: str
    where: Where  # the world that is selected
    body: Body
    ship_orbit: int | None
    traits: Callable[[Where], list[Trait]]
    wares: list[shipyard.Ware]


def about(game: Game, query: Form, spot: Spot, place: Place | None) -> dict[str, Any]:
    system = game.records.get(System, place.id) if place else None
    view = system_view(game, query, place, system) if place and system else None
    return jump.about(game, query, spot, place) | {"system": view}


def system_view(game: Game, query: Form, place: Place, system: System) -> SystemView:
    position = game.position
    ship_orbit = (position.orbit or system.main_orbit) if position.spot == place.spot else None
    orbit = query.number("orbit", 0)
    if not 1 <= orbit <= len(system.orbits):
        orbit = min(ship_orbit or system.main_orbit, len(system.orbits))
    moon = query.number("moon", 0)
    where = Where(place.id, 0, orbit, moon if 0 < moon <= len(system.orbit(orbit).moons) else 0)
    secrets = "pirates" in query.text("layers")
    diagram = draw_system(
        place, system, ship_orbit=ship_orbit, selected_orbit=orbit, secrets=secrets
    )
    yard = shipyard.yard_at(game, place)
    wares = [w for w in shipyard.wares(yard, game.book.shipyard) if not w.why_not] if yard else []
    traits = partial(traits_in, system, book=game.book)
    return SystemView(system, diagram, where, body_at(system, where), ship_orbit, traits, wares)
