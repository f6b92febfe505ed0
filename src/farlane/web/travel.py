"""The routes on offer to the selected spot."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from farlane.errors import Refusal
from farlane.planner.routes import PlannedRoute, Planner, RouteRequest, route_titles
from farlane.rules.engine.game import Game
from farlane.rules.travel.drives import drives_aboard
from farlane.web.forms import Form
from farlane.world.chart import Place
from farlane.world.hexes import Spot


class RouteOffer(NamedTuple):
    request: RouteRequest
    drives: list[str]
    plans: list[tuple[str, PlannedRoute]]
    wait: int  # days until the drive is charged
    why_not: str = ""
    cautions: Mapping[Spot, str] = MappingProxyType({})  # of stops on any of the routes


def offer(game: Game, query: Form, goal: Spot) -> RouteOffer:
    drives, box = drives_aboard(game), game.chart.box
    stops = {game.position.spot, goal, *query.spots("via")}
    shunned = game.records.flagged(Place, "zone", "red") if query.flag("no_red") else []
    shunned += game.records.flagged(Place, "hidden") if query.flag("no_hidden") else []
    request = RouteRequest(
        start=game.position.spot,
        goal=goal,
        via=tuple(spot for spot in query.spots("via") if spot != goal and box.holds(spot)),
        avoid=(*query.spots("avoid"), *(p.spot for p in shunned if p.spot not in stops)),
        charted_only=query.flag("charted"),
        drive=query.text("drive") if query.text("drive") in drives else drives[0],
    )
    wait = max(0, game.position.charged_on - game.clock.day)
    try:
        plans = Planner(game, request).worthwhile()
    except Refusal as refusal:
        return RouteOffer(request, drives, [], wait, str(refusal))
    titled = list(zip(route_titles(plans), plans, strict=True))[::-1]
    places = (game.place_at(spot) for spot in {spot for plan in plans for spot in plan.path[1:]})
    cautions = {place.spot: words for place in places if place and (words := _caution(place))}
    return RouteOffer(request, drives, titled, wait, "", cautions)


def _caution(place: Place) -> str:
    if place.hidden:
        return "hidden"
    return "" if place.zone == "none" else f"{place.zone} zone"
