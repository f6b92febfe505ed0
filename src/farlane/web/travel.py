"""The routes on offer to the selected spot, flying one, and moving the ship."""

from typing import NamedTuple

from msgspec import Struct

from farlane.campaign.actions import travel, turns
from farlane.campaign.fields import read_choice
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.planner.deadlines import Deadline, checked_days, deadlines_at, what_is_assumed
from farlane.planner.routes import PlannedRoute, Planner, RouteRequest, route_titles
from farlane.rules.engine.game import Game
from farlane.rules.money.upkeep import cost_of_days
from farlane.rules.travel.drives import days_to_charge, drives_aboard, is_aboard
from farlane.web.forms import Form, Handler
from farlane.world.chart import Place
from farlane.world.hexes import Spot
from farlane.world.paths import Path

# For the players, as the reason may name a secret table.
_NO_CHANCES = "The chance of being in time cannot be worked out under these rules."


class Timing(NamedTuple):
    """How one route or course stands to one deadline."""

    deadline: Deadline
    chance: float
    spare: int | None  # days, if nothing delays the ship or, at sea, on a middling voyage
    best: bool  # of several


class RouteOffer(Struct, frozen=True):
    request: RouteRequest
    drives: list[str]
    plans: list[tuple[str, PlannedRoute]]
    why_not: str = ""
    cautions: dict[Spot, str] = {}  # of stops on any of the routes
    timings: dict[Path, list[Timing]] = {}
    upkeep: dict[Path, int] = {}
    remark: str = ""  # on the chances: what they assume, or why there are none
    within: str = ""  # as it was typed


def deadlines_for(game: Game, query: Form, goal: Spot) -> tuple[list[Deadline], str]:
    """Those of its threads and any that was typed, with a remark on their chances."""
    deadlines = deadlines_at(game, goal)
    if query.text("within").strip():
        try:
            deadlines.append(Deadline("", checked_days(query.number("within"))))
        except Refusal as refusal:
            return deadlines, str(refusal)
    return deadlines, what_is_assumed(game) if deadlines else ""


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
        wait=days_to_charge(game),
    )
    try:
        planner = Planner(game, request)
        plans = planner.worthwhile()
    except Refusal as refusal:
        return RouteOffer(request, drives, [], str(refusal))
    deadlines, remark = deadlines_for(game, query, goal)
    try:
        plans = planner.worthwhile(each.within for each in deadlines)
        timings = _timings(planner, plans, deadlines, request.wait)
        if deadlines and not planner.chances_are_exact:
            remark = what_is_assumed(game, exact=False)
    except Refusal as refusal:  # the routes can still be flown
        timings, remark = {}, _NO_CHANCES if game.for_players else str(refusal)
    titled = list(zip(route_titles(plans), plans, strict=True))[::-1]
    places = (game.place_at(spot) for spot in {spot for plan in plans for spot in plan.path[1:]})
    cautions = {place.spot: words for place in places if place and (words := _caution(place))}
    upkeep = {plan.path: cost_of_days(game, request.wait + plan.days) for plan in plans}
    within = query.text("within")
    return RouteOffer(request, drives, titled, "", cautions, timings, upkeep, remark, within)


def _timings(
    planner: Planner, plans: list[PlannedRoute], deadlines: list[Deadline], wait: int
) -> dict[Path, list[Timing]]:
    timings: dict[Path, list[Timing]] = {plan.path: [] for plan in plans}
    for deadline in deadlines:
        best = planner.likeliest_among(plans, deadline.within) if len(plans) > 1 else None
        for plan in plans:
            chance = planner.on_time_chance(plan, deadline.within)
            spare = deadline.within - wait - plan.days
            timings[plan.path].append(Timing(deadline, chance, spare, plan is best and chance > 0))
    return timings


def _caution(place: Place) -> str:
    if place.hidden:
        return "hidden"
    return "" if place.zone == "none" else f"{place.zone} zone"


def _fly(act: Act, form: Form) -> None:
    if not is_aboard(act.game, drive := form.text("drive")):
        drive = read_choice(drive, "The drive", tuple(drives_aboard(act.game)))
    turns.settle_style(act, form.text("style"))
    travel.fly(act, form.spots("path"), drive or None)


def _roll_destination(act: Act, form: Form) -> dict[str, str]:
    travel.roll_destination(act)
    return {"at": ""}


ACTIONS: dict[str, Handler] = {
    "fly": _fly,
    "roll-destination": _roll_destination,
    "signal": lambda act, form: travel.signal(act),
    "move-ship": lambda act, form: travel.move_ship(act, form.spot(), form.number("place", 0)),
    "adrift": lambda act, form: travel.set_adrift(act),
}
