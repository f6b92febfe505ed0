"""The routes on offer to the selected spot, flying one, and moving the ship."""

from typing import NamedTuple

from farlane.campaign.actions import travel
from farlane.campaign.fields import read_choice
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.planner.routes import PlannedRoute, Planner, RouteRequest, route_titles
from farlane.rules.engine.game import Game
from farlane.rules.travel.drives import drives_aboard
from farlane.web.forms import Form, Handler
from farlane.world.chart import Place
from farlane.world.hexes import Spot


class RouteOffer(NamedTuple):
    request: RouteRequest
    drives: list[str]
    plans: list[tuple[str, PlannedRoute]]
    wait: int  # days until the drive is charged
    why_not: str
    cautions: dict[Spot, str]  # of stops on any of the routes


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
        return RouteOffer(request, drives, [], wait, str(refusal), {})
    titled = list(zip(route_titles(plans), plans, strict=True))[::-1]
    places = (game.place_at(spot) for spot in {spot for plan in plans for spot in plan.path[1:]})
    cautions = {place.spot: words for place in places if place and (words := _caution(place))}
    return RouteOffer(request, drives, titled, wait, "", cautions)


def _caution(place: Place) -> str:
    if place.hidden:
        return "hidden"
    return "" if place.zone == "none" else f"{place.zone} zone"


def _fly(act: Act, form: Form) -> dict[str, str]:
    drive = read_choice(form.text("drive"), "The drive", ("", *drives_aboard(act.game)))
    travel.fly(act, form.spots("path"), drive or None)
    return {"via": ""}


def _roll_destination(act: Act, form: Form) -> dict[str, str]:
    travel.roll_destination(act)
    return {"at": ""}


ACTIONS: dict[str, Handler] = {
    "fly": _fly,
    "roll-destination": _roll_destination,
    "signal": lambda act, form: travel.signal(act),
    "move-ship": lambda act, form: travel.move_ship(act, form.spot()),
    "adrift": lambda act, form: travel.set_adrift(act),
}
