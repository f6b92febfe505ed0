"""Where the crew is likely to go next, and its best chance of being somewhere in time."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from farlane.planner.routes import Planner, RouteRequest
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import rings
from farlane.rules.travel.drives import days_to_charge
from farlane.world.chart import Place
from farlane.world.hexes import Spot
from farlane.world.paths import Path
from farlane.worldgen.local_worlds import LocalWorlds

# How far off a world can be, and still be within reach.
_MOST_LEGS = 6
_MOST_HEXES_AT_SEA = 15
# Threads leave room for the neighbours, where a crew goes on a whim.
_MOST_FOR_THREADS = 3
_PLACES_WEIGHED = 12  # of each sort
_RINGS = 15


class Chance(NamedTuple):
    in_time: float
    days: int | None  # if nothing delays the ship or, at sea, on a middling voyage


class LikelyWorld(NamedTuple):
    place: Place
    reason: str  # "bound", "here", "thread" or "near"
    days: int


def best_chance(game: Game, goal: Spot, within: int) -> Chance:
    """By the likeliest way, as the Place tab offers it. With no way there, it refuses."""
    start = game.position.spot
    if game.chart.kind != "aether":
        wait = days_to_charge(game)
        planner = Planner(game, RouteRequest(start=start, goal=goal, wait=wait))
        route = planner.likeliest(within)
        return Chance(planner.on_time_chance(route, within), wait + route.days)
    from farlane.planner.sea import PAGE_BUDGET, CoursePlanner, chance_in_time, likeliest_of

    at_sea = CoursePlanner(game, RouteRequest(start=start, goal=goal))
    outlooks = [at_sea.outlook(course, PAGE_BUDGET) for course in at_sea.worthwhile()]
    best = outlooks[likeliest_of(outlooks, within)]
    return Chance(chance_in_time(best, within), best.day_by(0.5))


def _goal_of(game: Game, trip: Path) -> Place | None:
    """Of several worlds in the last hex, the one that the trip is for, or else a thread's."""
    worlds = list(filter(LocalWorlds(game).at, game.places_at(trip[-1]))) if trip else []
    wanted = {thread.destination for thread in game.open_threads}
    bound_for = game.position.bound_for
    return min(worlds, key=lambda p: (p.id != bound_for, p.id not in wanted), default=None)


def likely_worlds(game: Game, trip: Path, most: int) -> list[LikelyWorld]:
    """The end of the ``trip`` under way, the ship's port, where threads lead, then the nearest."""
    lived_on, start = LocalWorlds(game).at, game.position.spot
    found: dict[int, LikelyWorld] = {}

    def within_reach(places: Iterator[Place | None], reason: str) -> list[LikelyWorld]:
        new = {p.id: p for p in islice(places, 10 * _PLACES_WEIGHED) if p and p.id not in found}
        worlds = islice(filter(lived_on, new.values()), _PLACES_WEIGHED)
        ways = ((place, game.chart_rules.way_to(game, place.spot)) for place in worlds)
        limit = _MOST_HEXES_AT_SEA if game.chart.kind == "aether" else _MOST_LEGS
        return [
            LikelyWorld(place, reason, game.chart_rules.days_for(game, way))
            for place, way in ways
            if way and len(way) - 1 <= limit
        ]

    threads, today = game.open_threads, game.clock.day
    if goal := _goal_of(game, trip):
        found[goal.id] = LikelyWorld(goal, "bound", game.chart_rules.days_for(game, trip))
    if (here := game.here) and lived_on(here):
        found.setdefault(here.id, LikelyWorld(here, "here", 0))

    def can_be_in_time(world: LikelyWorld) -> bool:
        deadlines = (each.deadline for each in threads if each.destination == world.place.id)
        return any(deadline >= today + max(1, world.days) for deadline in deadlines)

    goals = within_reach((game.records.get(Place, each.destination) for each in threads), "thread")
    goals.sort(key=lambda each: (not can_be_in_time(each), each.days))
    found |= {each.place.id: each for each in goals[:_MOST_FOR_THREADS]}
    around = chain(game.places_at(start), chain.from_iterable(islice(rings(game, start), _RINGS)))
    near = within_reach((place for place in around if not place.hidden), "near")
    near.sort(key=lambda each: (each.place.unexplored, each.days))
    return [*found.values(), *near][:most]
