"""Plan routes in space and courses on the sea, and set out on them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from farlane.errors import Refusal
from farlane.library import actions
from farlane.library.arguments import DiceFaces, Names, as_list, checked_methods
from farlane.library.base import CampaignBase
from farlane.library.odds import Chances
from farlane.library.results import Result, extended
from farlane.library.status import ActionResult
from farlane.planner.deadlines import checked_days, nearest_deadline, what_is_assumed
from farlane.planner.routes import PlannedRoute, Planner, Preference, RouteRequest, route_titles
from farlane.rules.engine.game import Game
from farlane.rules.money.upkeep import cost_of_days
from farlane.rules.travel.drives import days_to_charge
from farlane.wording import count, percent
from farlane.world.hexes import Spot
from farlane.world.sea import POINTS
from farlane.world.ship import FittedDrive

if TYPE_CHECKING:
    from farlane.planner.sea import Course, CoursePlanner

T = TypeVar("T")


class RouteLeg(Result, frozen=True, kw_only=True):
    from_: str
    to: str
    from_hex: str | None
    to_hex: str | None
    blind: bool


class SpaceLeg(RouteLeg, frozen=True, kw_only=True):
    NOT_IN_JSON = ("kind",)
    kind: str
    hexes: int | None
    mishap_throw: int | None
    clean_chance: float


class SeaLeg(RouteLeg, frozen=True, kw_only=True):
    heading: str | None  # None through a wormhole
    waters: str


class RoutePlan(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("from_", "to", "title", "summary", "assumed")
    IN_JSON_IF_SET = ("within", "on_time_chance", "on_time_exact", "arrival", "options")
    from_: str
    to: str
    legs: Sequence[SpaceLeg | SeaLeg]
    days: int | None  # at sea the likeliest, or None if the ship is unlikely to arrive
    credits: float  # for fuel
    upkeep: float  # what its days will cost
    clean_chance: float
    within: int | None = None  # the days allowed
    on_time_chance: float | None = None
    on_time_exact: bool | None = None  # False if it was simulated
    assumed: str = ""  # by that chance
    summary: str
    title: str = ""  # among the options
    arrival: Chances | None = None  # at sea
    options: "list[RoutePlan] | None" = None


@checked_methods
class TravelCommands(CampaignBase):
    def route(
        self,
        from_: str,
        to: str,
        *,
        prefer: Preference = "safest",
        within: int | None = None,
        option: int | None = None,
        via: Names = (),
        avoid: Names = (),
        charted_only: bool = False,
        drive: FittedDrive | None = None,
        technology: int | None = None,
        compare: bool = False,
    ) -> RoutePlan:
        """Plan a route. ``compare`` lists those worth weighing, and ``option`` takes one.

        ``within`` adds the chance of arriving in so many days, for a ship that starts charged.
        """
        with self._reading() as game:
            flags = {"charted_only": charted_only, "drive": drive, "technology": technology}
            request = _request(game, game.find_spot(from_), to, via, avoid, flags)
            wish = _wish(game, request, prefer, within, option)
            if game.chart.kind != "aether":
                return _plan_in_space(game, request, wish, compare)
            ends = game.name_found(from_), game.name_found(to)
            return _plan_at_sea(game, request, wish, compare, ends)

    def travel(
        self,
        to: str | None = None,
        *,
        prefer: Preference = "safest",
        within: int | None = None,
        option: int | None = None,
        via: Names = (),
        avoid: Names = (),
        charted_only: bool = False,
        drive: FittedDrive | None = None,
        roll: bool = False,
        auto: bool = False,
        dice: DiceFaces = None,
    ) -> ActionResult:
        """Plan and set out, and stop when something needs a decision."""
        from farlane.rules.travel.trips import check_can_fly

        if roll == (to is not None):
            raise Refusal("Say where to go, or leave it to the dice with --roll.")
        if to is None:
            return self._do(actions.travel.roll_destination, auto, dice)
        with self._acting(auto, dice) as act:
            game = act.game
            flags = {"charted_only": charted_only, "drive": drive, "wait": days_to_charge(game)}
            check_can_fly(game)
            request = _request(game, game.position.spot, to, via, avoid, flags)
            wish = _wish(game, request, prefer, within, option)
            place = game.find_place_if_any(to)
            if game.chart.kind != "aether":
                route = _route(game, request, wish)[1]
                actions.travel.fly(act, route.path, route.drive)
            elif place and place != game.here and set(request.stops) == {request.start}:
                actions.sea.land(act, place.name)
            else:
                path = _course(game, request, wish)[1].path
                actions.sea.set_course(act, path, place.id if place else 0)
        return self._result_of(act)

    def move(self, place: str) -> ActionResult:
        """Put the ship somewhere, with no time, fuel or dice."""
        with self._acting() as act:
            meant = act.game.find_place_if_any(place)
            actions.travel.move_ship(act, act.game.find_spot(place), meant.id if meant else 0)
        return self._result_of(act)

    def adrift(self) -> ActionResult:
        """Set the ship adrift, with its engines destroyed."""
        return self._do(actions.travel.set_adrift)

    def signal(self) -> ActionResult:
        """Send a distress signal, which ends the turn."""
        return self._do(actions.travel.signal)


def _request(
    game: Game, start: Spot, to: str, via: Names, avoid: Names, flags: Any
) -> RouteRequest:
    goal = game.find_spot(to)
    stops, shunned = (tuple(map(game.find_spot, as_list(names))) for names in (via, avoid))
    return RouteRequest(start=start, goal=goal, via=stops, avoid=shunned, **flags)


class _Wish(NamedTuple):
    """Which route is wanted."""

    prefer: Preference
    within: int | None
    option: int | None

    @property
    def deadlines(self) -> list[int]:
        return [] if self.within is None else [self.within]


def _wish(
    game: Game, request: RouteRequest, prefer: Preference, within: int | None, option: int | None
) -> _Wish:
    if within is not None:
        return _Wish(prefer, checked_days(within), option)
    return _Wish(
        prefer, nearest_deadline(game, request.goal) if prefer == "on-time" else None, option
    )


def _numbered(options: list[T], number: int, noun: str) -> T:
    if not 1 <= number <= len(options):
        there_are = (
            f"The {noun}s run from 1 to {len(options)}" if options[1:] else "There is only one"
        )
        raise Refusal(f"There is no {noun} {number}. {there_are}.")
    return options[number - 1]


def _ends(game: Game, a: Spot, b: Spot) -> dict[str, Any]:
    return {"from_": game.name_at(a), "to": game.name_at(b)}


def _leg_ends(game: Game, a: Spot, b: Spot) -> dict[str, Any]:
    return _ends(game, a, b) | {"from_hex": game.chart.label(a), "to_hex": game.chart.label(b)}


def _route(game: Game, request: RouteRequest, wish: _Wish) -> tuple[Planner, PlannedRoute]:
    planner = Planner(game, request)
    if wish.option is None:
        return planner, planner.best(wish.prefer, wish.within or 0)
    return planner, _numbered(planner.worthwhile(wish.deadlines), wish.option, "route")


def _plan_in_space(game: Game, request: RouteRequest, wish: _Wish, compare: bool) -> RoutePlan:
    planner, route = _route(game, request, wish)

    def plan_of(route: PlannedRoute, **more: Any) -> RoutePlan:
        plan = _route_plan(game, route, **more)
        if wish.within is None:
            return plan
        chance = planner.on_time_chance(route, wish.within)
        exact = planner.chances_are_exact
        return _with_chance(plan, wish.within, chance, exact, what_is_assumed(game, exact))

    if not compare:
        return plan_of(route)
    routes = planner.worthwhile(wish.deadlines)
    titled = zip(routes, route_titles(routes), strict=True)
    return plan_of(route, options=[plan_of(each, title=title) for each, title in titled])


def _with_chance(
    plan: RoutePlan, within: int, chance: float, exact: bool, assumed: str
) -> RoutePlan:
    summary = f"{plan.summary}, {percent(chance)} within {count(within, 'day')}"
    facts = {"within": within, "on_time_chance": chance, "on_time_exact": exact}
    return extended(plan, RoutePlan, summary=summary, assumed=assumed, **facts)


def _upkeep_words(game: Game, upkeep: int) -> str:
    return f", {game.book.unit.text(upkeep)} of upkeep" if upkeep else ""


def _route_plan(game: Game, route: PlannedRoute, **more: Any) -> RoutePlan:
    legs = []
    for each in route.legs:
        leg = each.leg
        facts = _leg_ends(game, each.a, each.b)
        facts.update(kind=leg.kind, blind=leg.blind, hexes=leg.hexes or None)
        legs.append(SpaceLeg(**facts, mishap_throw=leg.throw, clean_chance=float(each.clean)))
    upkeep = cost_of_days(game, route.days)
    fare = f", {game.book.unit.text(route.fare)} of fuel" if route.fare else ""
    length = f"{count(len(legs), 'leg')}, {count(route.days, 'day')}"
    return RoutePlan(
        **_ends(game, route.path[0], route.path[-1]),
        legs=legs,
        days=route.days,
        credits=game.book.unit.number(route.fare),
        upkeep=game.book.unit.number(upkeep),
        clean_chance=float(route.clean),
        summary=f"{length}{fare}{_upkeep_words(game, upkeep)}, {percent(float(route.clean))} clean",
        **more,
    )


def _course(game: Game, request: RouteRequest, wish: _Wish) -> "tuple[CoursePlanner, Course]":
    from farlane.planner.sea import CoursePlanner

    planner = CoursePlanner(game, request)
    if wish.option is not None:
        return planner, _numbered(planner.worthwhile(), wish.option, "course")
    if wish.prefer == "on-time":
        return planner, planner.likeliest(wish.within or 0)
    return planner, planner.best(safest=wish.prefer == "safest")


def _plan_at_sea(
    game: Game, request: RouteRequest, wish: _Wish, compare: bool, ends: tuple[str, str]
) -> RoutePlan:
    """``ends`` are the names of the places that were asked for, which may share their hexes."""
    from farlane.planner.sea import chance_in_time

    planner, course = _course(game, request, wish)

    def plan_of(course: "Course") -> RoutePlan:
        plan = _course_plan(game, planner, course, ends)
        if wish.within is None:
            return plan
        outlook = planner.outlook(course)
        chance, exact = chance_in_time(outlook, wish.within), outlook.arrival.exact
        return _with_chance(plan, wish.within, chance, exact, what_is_assumed(game))

    options = list(map(plan_of, planner.worthwhile())) if compare else None
    return extended(plan_of(course), RoutePlan, options=options)


def _course_plan(
    game: Game, planner: "CoursePlanner", course: "Course", ends: tuple[str, str]
) -> RoutePlan:
    names = {spot: game.name_at(spot) for spot in course.path}
    names[course.path[0]], names[course.path[-1]] = ends
    legs = []
    for (a, b), leg in zip(pairwise(course.path), course.legs, strict=True):
        heading = POINTS[leg.way.heading] if leg.way else None
        waters, blind = planner.describe_leg(leg, b), not planner.plotter.sea_map.is_known(b)
        facts = _leg_ends(game, a, b) | {"from_": names[a], "to": names[b]}
        legs.append(SeaLeg(**facts, heading=heading, waters=waters, blind=blind))
    forecast = planner.outlook(course)
    unknown = f" ({course.unknown} unknown)" if course.unknown else ""
    length = f"{count(course.hexes, 'hex', 'hexes')}{unknown}, {forecast.usually}"
    upkeep = cost_of_days(game, forecast.day_by(0.5) or 0)
    storm = f"{percent(forecast.storm)} chance of a storm"
    return RoutePlan(
        from_=ends[0],
        to=ends[1],
        legs=legs,
        days=forecast.day_by(0.5),
        credits=0,
        upkeep=game.book.unit.number(upkeep),
        clean_chance=1 - forecast.storm,
        summary=f"{length}{_upkeep_words(game, upkeep)}, {storm}",
        title=course.title,
        arrival=extended(forecast.arrival, Chances),
    )
