"""Plan a trip: the best route by one measure, or the ones worth weighing against each other."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, cached_property
from itertools import pairwise
from math import prod
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, structs

from farlane.errors import Refusal
from farlane.odds.travel import check_technology, clean_chance
from farlane.planner.graphs import graph_of, node_at, spot_of
from farlane.planner.search import NodePath, PathSearch, risks, unbeaten
from farlane.rules.engine.game import Game
from farlane.rules.travel.drives import (
    BothModes,
    FoldDrive,
    WormholeDrive,
    days_by,
    drive_of,
    engineering,
    trip_drive,
)
from farlane.rules.travel.fuel import fuel_cost
from farlane.rules.travel.legs import Leg
from farlane.wording import count
from farlane.world.hexes import Spot, distance

if TYPE_CHECKING:
    from farlane.odds.on_time.trips import TripOdds

Preference = Literal["safest", "fastest", "cheapest", "on-time"]

_MOST_OFFERED = 6
# Of the way from the fastest route's chance to the safest's.
_MILESTONES = (Fraction(1, 4), Fraction(1, 2), Fraction(3, 4), Fraction(9, 10))


class RouteRequest(Struct, frozen=True, kw_only=True):
    start: Spot
    goal: Spot
    via: tuple[Spot, ...] = ()
    avoid: tuple[Spot, ...] = ()
    charted_only: bool = False
    # These stand in for the ship's own.
    drive: str | None = None
    technology: int | None = None
    wait: int = 0  # days until the drive is charged, which count against a deadline

    @property
    def stops(self) -> tuple[Spot, ...]:
        return self.start, *self.via, self.goal


def check_stops(game: Game, request: RouteRequest) -> None:
    if clash := set(request.stops[1:]) & set(request.avoid):
        raise Refusal(f"{game.name_at(min(clash))} is both a stop and a place to avoid.")


class PlannedLeg(Struct, frozen=True):
    a: Spot
    b: Spot
    leg: Leg
    clean: Fraction


class PlannedRoute(Struct, frozen=True, kw_only=True):
    drive: str
    path: tuple[Spot, ...]
    legs: tuple[PlannedLeg, ...]
    days: int  # for a ship that starts charged
    fare: int
    clean: Fraction


class Planner:
    def __init__(self, game: Game, request: RouteRequest) -> None:
        self._game, self._request = game, request
        self._drive = drive_of(game, request.drive)
        if request.technology is not None:
            check_technology(request.technology)
        check_stops(game, request)
        skill = engineering(game) if request.technology is None else request.technology
        graph = self._graph = graph_of(self._drive, request.stops)
        self._clean = {
            leg: clean_chance(leg, self._drive.mode_for(leg).rules.dice, skill, game.book)
            for leg in graph.legs
        }
        self._mixed = isinstance(self._drive, BothModes)
        risk = risks(self._clean.values())
        self._risks = [
            None if leg.blind and request.charted_only else risk[self._clean[leg]]
            for leg in graph.legs
        ]
        self._avoid = [node_at(spot) for spot in request.avoid if spot != request.start]
        self._search = PathSearch(graph, self._risks, self._avoid)
        self._trade_offs = cache(self._find_trade_offs)
        self.likeliest = cache(self._find_likeliest)
        self.on_time_chance = cache(self._find_on_time_chance)

    def best(self, prefer: Preference = "safest", within: int = 0) -> PlannedRoute:
        """``within`` is the days allowed, for "on-time"."""
        if prefer == "on-time":
            return self.likeliest(within)
        # No fare falls as legs are added, so the cheapest route is the one with the fewest.
        find = self._search.safest if prefer == "safest" else self._search.fastest
        if prefer == "cheapest" and self._mixed and _pays_by_the_leg(self._game):
            by_legs = graph_of(self._drive, self._request.stops, by_legs=True)
            find = PathSearch(by_legs, self._risks, self._avoid).fastest
        whole = NodePath(0, (node_at(self._request.start),))
        for a, b in pairwise(self._request.stops):
            found = find(node_at(a), node_at(b))
            if found is None:
                raise self._no_route(a, b)
            whole = _joined(whole, found)
        return self._plan(whole)

    def worthwhile(self, deadlines: Iterable[int] = ()) -> list[PlannedRoute]:
        """From the fastest to the safest, each safer than any quicker route.

        With them is the likeliest to arrive within each of ``deadlines``, which need not be so.
        """
        plans = _a_few_of(self._trade_offs())
        for within in deadlines:
            best = self.likeliest(within)
            if all(self._merit(plan, within) < self._merit(best, within) for plan in plans):
                plans = [*plans, best]
        return sorted(plans, key=lambda plan: (plan.days, -plan.clean))

    def _find_on_time_chance(self, route: PlannedRoute, within: int) -> float:
        sooner = [0] * (len(route.legs) + 1)
        if self._mixed:  # the odds take all legs to be equally long, which these are not
            modes = [self._drive.mode_for(each.leg) for each in route.legs]
            sooner = [self._drive.days(n) - days_by(modes[:n]) for n in range(len(sooner))]
        numbered = enumerate(route.legs, 1)
        legs = [self._odds.leg_risk(leg.leg, leg.b, n, sooner[n]) for n, leg in numbered]
        return self._odds.chance(legs, within + sooner[-1])

    @property
    def chances_are_exact(self) -> bool:
        """Those that it has given so far."""
        return self._odds.exact

    def likeliest_among(self, plans: Iterable[PlannedRoute], within: int) -> PlannedRoute:
        return max(plans, key=lambda plan: self._merit(plan, within))

    def _merit(self, route: PlannedRoute, within: int) -> tuple[float, Fraction, int]:
        """Of equal chances the cleaner is better, then the quicker. With none, the least late."""
        chance = self.on_time_chance(route, within)
        return chance, route.clean if chance else Fraction(0), -route.days

    @cached_property
    def _odds(self) -> "TripOdds":
        from farlane.odds.on_time.trips import TripOdds

        request = self._request
        return TripOdds(self._drive, request.start, request.technology, request.wait)

    def _find_likeliest(self, within: int) -> PlannedRoute:
        from farlane.planner.on_time import OnTimeRequest, likely_paths

        stops = [node_at(spot) for spot in self._request.stops]
        if len(set(stops)) == 1 or not any(leg.throw for leg in self._graph.legs):
            return self.best("fastest")
        if self._mixed:  # the search below takes all legs to be equally long
            return self.likeliest_among([*self._trade_offs(), *self._by_fold(within)], within)
        wanted = OnTimeRequest(self._graph, self._risks, stops, self._avoid, self._odds, within)
        if found := likely_paths(wanted):
            return self.likeliest_among(map(self._plan, found), within)
        fastest = self.best("fastest")
        if not self.on_time_chance(fastest, within):
            return fastest
        return self.likeliest_among(self._trade_offs(), within)  # the search was too long

    def _by_fold(self, within: int) -> list[PlannedRoute]:
        """The likeliest route that only folds, if there is one."""
        try:
            folding = Planner(self._game, structs.replace(self._request, drive=FoldDrive.name))
            return [folding.likeliest(within)]
        except Refusal:
            return []

    def _find_trade_offs(self) -> list[PlannedRoute]:
        wholes = [NodePath(0, (node_at(self._request.start),))]
        for a, b in pairwise(self._request.stops):
            parts = self._search.trade_offs(node_at(a), node_at(b))
            if not parts:
                raise self._no_route(a, b)
            wholes = unbeaten([_joined(whole, part) for whole in wholes for part in parts])
        return [self._plan(whole) for whole in wholes]

    def along(self, path: Iterable[Spot]) -> PlannedRoute:
        """A route that is chosen already."""
        return self._plan(NodePath(0, tuple(map(node_at, path))))

    def _plan(self, found: NodePath) -> PlannedRoute:
        graph, drive = self._graph, self._drive
        legs = []
        for number, (a, b) in enumerate(pairwise(found.nodes)):
            leg = graph.legs[found.kinds[number] if found.kinds else graph.links(a)[b]]
            legs.append(PlannedLeg(spot_of(a), spot_of(b), leg, self._clean[leg]))
        modes = [drive.mode_for(each.leg) for each in legs]
        return PlannedRoute(
            drive=trip_drive(modes) or drive.name,
            path=tuple(map(spot_of, found.nodes)),
            legs=tuple(legs),
            days=days_by(modes),
            fare=fuel_cost(drive.game, len(legs)),
            clean=prod((leg.clean for leg in legs), start=Fraction(1)),
        )

    def _no_route(self, a: Spot, b: Spot) -> Refusal:
        name = self._game.name_at
        return Refusal(f"There is no route from {name(a)} to {name(b)}. {self._why_not(a, b)}")

    def _why_not(self, a: Spot, b: Spot) -> str:
        game, request, drive = self._game, self._request, self._drive
        if request.charted_only and self._possible(a, b, charted_only=False):
            return "No chain of charted routes joins them. Allow blind legs."
        if request.avoid and self._possible(a, b, charted_only=False, avoid=()):
            return "Every way passes a place that you are avoiding."
        if isinstance(drive, WormholeDrive):
            lacking = game.name_at(b if drive.has_mouth(a) else a)
            return f"{lacking} has no wormhole. Go by transit to a place that has one."
        if drive.reach is None:
            return "No chain of jumps joins them. Draw a jump, or move the ship."
        if not self._search.reached:  # it was the search by legs that failed
            self._search.fastest(node_at(a), node_at(b))
        nearest = min(map(spot_of, self._search.reached), key=lambda spot: distance(spot, b))
        return (
            f"The nearest you can get is {game.name_at(nearest)}, "
            f"{count(distance(nearest, b), 'hex', 'hexes')} short, and a "
            f"{'fold' if self._mixed else drive.name} covers {drive.reach}. "
            "Add an empty hex as a waypoint to cross the gap."
        )

    def _possible(self, a: Spot, b: Spot, **relaxed: object) -> bool:
        freer = Planner(self._game, structs.replace(self._request, **relaxed))
        return freer._search.fastest(node_at(a), node_at(b)) is not None


def _pays_by_the_leg(game: Game) -> bool:
    return fuel_cost(game, 2) > fuel_cost(game, 1)


def _joined(first: NodePath, second: NodePath) -> NodePath:
    nodes, length = first.nodes + second.nodes[1:], first.length + second.length
    return NodePath(first.risk + second.risk, nodes, length, first.kinds + second.kinds)


def _a_few_of(plans: list[PlannedRoute]) -> list[PlannedRoute]:
    """Both ends, and the quickest route to reach each milestone of safety between them."""
    if len(plans) <= _MOST_OFFERED:
        return plans
    low, high = plans[0].clean, plans[-1].clean
    marks = (low + share * (high - low) for share in (Fraction(0), *_MILESTONES, Fraction(1)))
    kept = {next(n for n, plan in enumerate(plans) if plan.clean >= mark) for mark in marks}
    return [plans[n] for n in sorted(kept)]


def route_titles(plans: list[PlannedRoute]) -> list[str]:
    """What to call each of the worthwhile routes."""
    if len(plans) == 1:
        return ["Cheapest" if plans[0].fare else "Safest and fastest"]
    safest = max(plans, key=lambda plan: plan.clean)
    if safest is plans[0]:
        return ["Safest and fastest", *["Another way"] * (len(plans) - 1)]
    between = range(plans[0].days + 1, safest.days)
    titles = ("In between" if plan.days in between else "Another way" for plan in plans)
    named = ["Safest" if plan is safest else t for plan, t in zip(plans, titles, strict=True)]
    return ["Fastest", *named[1:]]
