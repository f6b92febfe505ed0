"""The best runs from here: what to carry and where, by expected profit a day."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from heapq import heappop, heappush
from itertools import chain, islice
from math import inf
from typing import NamedTuple

from farlane.errors import Refusal
from farlane.odds.travel import clean_chance
from farlane.planner.graphs import graph_of, node_at, spot_of
from farlane.planner.routes import Planner, RouteRequest
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import rings
from farlane.rules.money.upkeep import cost_of_days
from farlane.rules.ship import cargo as hold
from farlane.rules.trade.customs import chance_to_pass
from farlane.rules.trade.markets import good_of, prices_at, prices_here
from farlane.rules.travel.drives import drive_of, engineering
from farlane.rules.travel.fuel import fuel_cost
from farlane.world.chart import Place
from farlane.world.hexes import distance
from farlane.world.markets import PriceList, Quote
from farlane.world.money import CREDIT
from farlane.world.paths import Path

RUNS_LISTED = 4
_PORTS_WEIGHED = 12
_PORTS_WEIGHED_AT_SEA = 6
_MOST_LEGS = 6
_MOST_PLACES = 60  # that the search goes on from
_RINGS_AT_SEA = 25
_FORECAST_BUDGET = 20_000


class Way(NamedTuple):
    path: Path
    days: int  # from today, if nothing goes wrong
    expected_days: float
    fuel: int  # or provisions, at sea
    clean: float


class RunCargo(NamedTuple):
    """Lots of one good, to be sold at the end of a run."""

    name: str
    lots: int
    cost: int  # for what is aboard, what was paid or what it would fetch here, whichever is more
    proceeds: int
    banned: bool
    chance: float  # of getting it past customs


class Run(NamedTuple):
    place: Place
    way: Way
    buys: tuple[RunCargo, ...]
    aboard: tuple[RunCargo, ...]
    upkeep: int
    prices_day: int  # on which its prices were seen

    @property
    def cost(self) -> int:
        return sum(each.cost for each in self.buys)

    @property
    def profit(self) -> int:
        """Expected, after fuel and upkeep, to a tenth of a credit."""
        gain = sum(c.proceeds * c.chance - c.cost for c in (*self.buys, *self.aboard))
        return int(round(gain - self.way.fuel - self.upkeep, -2))

    @property
    def profit_a_day(self) -> int:
        return int(round(self.profit / max(1, self.way.expected_days), -1))


def best_runs(game: Game, most: int = RUNS_LISTED) -> list[Run]:
    """The best first. It goes by the prices that ``game`` knows, which may be the players'."""
    finder = _RunFinder(game)
    runs = (finder.run(place, way) for place, way in finder.ways_nearby())
    best = sorted((run for run in runs if run and run.profit > 0), key=lambda r: -r.profit_a_day)
    return list(map(finder.with_storms, best[:most]))


def run_to(game: Game, place: Place) -> Run | None:
    """For a ship that is going there anyway, so it may not pay for the trip."""
    finder = _RunFinder(game)
    way = finder.way_to(place) if place != game.here else None
    run = finder.run(place, way) if way else None
    return run and finder.with_storms(run)


class _RunFinder:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._at_sea = game.chart.kind == "aether"
        self._here = prices_here(game) or PriceList()
        self._room = 0 if hold.is_holed(game) else hold.room(game)
        self._passes = cache(lambda strict: chance_to_pass(game, strict))
        self._own = [(good_of(game, cargo), cargo) for cargo in hold.own_cargo(game)]

    def _has_prices(self, place: Place) -> bool:
        if not place.civilised or place.hidden:
            return False
        if not self._game.for_players:
            return True
        seen = prices_at(self._game, place)
        return bool(seen and seen.quotes)

    def ways_nearby(self) -> Iterator[tuple[Place, Way]]:
        game = self._game
        if not self._at_sea:
            ways = ((game.place_at(way.path[-1]), way) for way in self._ways_in_space())
            ports = ((place, way) for place, way in ways if place and self._has_prices(place))
            return islice(ports, _PORTS_WEIGHED)
        spot = game.position.spot
        alongside = (place for place in game.places_at(spot) if place != game.here)
        near = chain(alongside, chain.from_iterable(islice(rings(game, spot), _RINGS_AT_SEA)))
        known = (place for place in near if not place.unexplored and self._has_prices(place))
        return ((p, way) for p in islice(known, _PORTS_WEIGHED_AT_SEA) if (way := self.way_to(p)))

    def way_to(self, place: Place) -> Way | None:
        game = self._game
        if self._at_sea:
            return self._way_at_sea(place)
        with suppress(Refusal):
            request = RouteRequest(start=game.position.spot, goal=place.spot)
            ways = (
                self._way(r.path, float(r.clean), sum(float(1 - leg.clean) for leg in r.legs))
                for r in Planner(game, request).worthwhile()
            )
            return min(ways, key=lambda way: way.expected_days)
        return None

    def _way(self, path: Path, clean: float, mishaps: float) -> Way:
        """A mishap is reckoned to cost as long as one more leg."""
        game, legs = self._game, len(path) - 1
        drive, days = drive_of(game), game.chart_rules.days_for(game, path)
        lost = mishaps * (drive.days(2) - drive.days(1))
        return Way(path, days, days + lost, fuel_cost(game, legs), clean)

    def _ways_in_space(self) -> Iterator[Way]:
        """To each place nearby, the soonest reached first. None passes through a hidden place."""
        game, start = self._game, self._game.position.spot
        drive, skill = drive_of(game), engineering(game)
        graph = graph_of(drive, [start])
        clean = [
            float(clean_chance(leg, drive.mode_for(leg).rules.dice, skill, game.book))
            for leg in graph.legs
        ]
        hidden = {node_at(place.spot) for place in game.records.flagged(Place, "hidden")}
        # Legs and expected mishaps, hexes from the start, mishaps, the chance of none, and the way.
        frontier: list[tuple[float, int, float, float, Path]] = [(0, 0, 0, 1, (start,))]
        best = {node_at(start): 0.0}
        for _ in range(_MOST_PLACES):
            while frontier and frontier[0][0] > best[node_at(frontier[0][-1][-1])]:
                heappop(frontier)
            if not frontier:
                return
            _, _, mishaps, chance, path = heappop(frontier)
            if path[1:]:
                yield self._way(path, chance, mishaps)
            links = graph.links(node_at(path[-1])) if len(path) <= _MOST_LEGS else {}
            for node, kind in links.items():
                more = mishaps + 1 - clean[kind]
                if node not in hidden and len(path) + more < best.get(node, inf):
                    best[node], to = len(path) + more, spot_of(node)
                    far = distance(start, to)
                    heappush(frontier, (best[node], far, more, chance * clean[kind], (*path, to)))

    def _way_at_sea(self, place: Place) -> Way | None:
        """Landing at another port of the ship's own hex takes a day."""
        game = self._game
        if place.spot == game.position.spot:
            return Way((place.spot,), 1, 1, 0, 1)
        if (path := game.chart_rules.way_to(game, place.spot)) is None:
            return None
        days = game.chart_rules.days_for(game, path)
        eaten = days if game.mode_of("provisions") != "off" else 0
        return Way(path, days, days, eaten * CREDIT // game.book.sea.days_per_credit, 1)

    def with_storms(self, run: Run) -> Run:
        """At sea the chance of a clean trip is slow to find, so only listed runs get it."""
        if not self._at_sea or len(run.way.path) == 1:
            return run
        from farlane.planner.sea import CoursePlanner

        path = run.way.path
        planner = CoursePlanner(self._game, RouteRequest(start=path[0], goal=path[-1]))
        storm = planner.forecast(planner.along(path), budget=_FORECAST_BUDGET).storm
        return run._replace(way=run.way._replace(clean=1 - storm))

    def run(self, place: Place, way: Way) -> Run | None:
        there = prices_at(self._game, place)
        if there is None or there.day is None:
            return None
        aboard, sold = self._what_is_aboard(there)
        upkeep = cost_of_days(self._game, round(way.expected_days))
        purse = self._game.company.credits - way.fuel - upkeep  # the trip must not go on debt
        plans = (self._fill_the_hold(there, sold, purse, rank) for rank in (_by_gain, _by_return))
        buys = max(plans, key=lambda plan: sum(c.proceeds * c.chance - c.cost for c in plan))
        return Run(place, way, buys, aboard, upkeep, there.day) if buys or aboard else None

    def _chance(self, there: PriceList, quote: Quote) -> float:
        return self._passes(there.strict) if quote.banned else 1

    def _what_is_aboard(self, there: PriceList) -> tuple[tuple[RunCargo, ...], Counter[str]]:
        """The crew's lots that gain by going there, and how many of each good that is."""
        found, sold = [], Counter[str]()
        for good, cargo in self._own:
            far = there.quote(good) or Quote(good=good)
            near, before = self._here.quote(good) or Quote(good=good), sold[good]
            lots = max(0, min(cargo.quantity, far.demand - before))
            proceeds = far.proceeds_of(before + lots) - far.proceeds_of(before)
            cost = max(cargo.paid * lots, near.proceeds_of(min(lots, near.demand)))
            if proceeds * (chance := self._chance(there, far)) > cost:
                name = self._game.name_of(cargo)
                found.append(RunCargo(name, lots, cost, proceeds, far.banned, chance))
                sold[good] += lots
        return tuple(found), sold

    def _fill_the_hold(
        self, there: PriceList, sold: Counter[str], purse: int, rank: Callable[[float, int], float]
    ) -> tuple[RunCargo, ...]:
        """A lot at a time, while one gains anything."""
        pairs = {q.good: (q, far) for q in self._here.quotes if (far := there.quote(q.good))}
        lots = []
        for good, (near, far) in pairs.items():
            for n in range(min(near.stock, self._room, far.demand - sold[good])):
                cost, price = near.buy + n * near.step, far.sell - (sold[good] + n) * far.step
                gain = price * self._chance(there, far) - cost
                if cost and gain > 0:
                    lots.append((gain, cost, good))
        bought = Counter[str]()
        for _, cost, good in sorted(lots, key=lambda lot: -rank(lot[0], lot[1])):
            if cost <= purse and bought.total() < self._room:
                purse -= cost
                bought[good] += 1
        return tuple(self._bought(*pairs[good], n, sold[good], there) for good, n in bought.items())

    def _bought(self, near: Quote, far: Quote, lots: int, sold: int, at: PriceList) -> RunCargo:
        proceeds = far.proceeds_of(sold + lots) - far.proceeds_of(sold)
        name = near.names[0] if near.names else near.good
        cost, chance = near.cost_of(lots), self._chance(at, far)
        return RunCargo(name, lots, cost, proceeds, far.banned, chance)


def _by_gain(gain: float, cost: int) -> float:
    """Best when the hold is the limit."""
    return gain


def _by_return(gain: float, cost: int) -> float:
    """Best when the purse is."""
    return gain / cost
