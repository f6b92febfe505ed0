"""Plot a course over the sea, from what the crew's chart says of each hex."""

from collections.abc import Collection
from fractions import Fraction
from functools import cache, cached_property
from itertools import pairwise

from farlane.rules.engine.game import Game
from farlane.rules.sea import provisions
from farlane.rules.sea.rates import Boat, HexCrossing, rate
from farlane.rules.sea.vessels import has_a_drive
from farlane.rules.sea.weather import Wind, wind_chances
from farlane.world.chart import is_charted
from farlane.world.hexes import DIRECTIONS, Spot, distance, slant
from farlane.world.paths import Path, cheapest_path
from farlane.world.sea import Sailing, SeaHex, opposite
from farlane.worldgen.sea.currents import downstream
from farlane.worldgen.sea.sea_map import SeaMap

# Unknown hexes are reckoned as open space, and this much slower, as some will not be.
_UNKNOWN_DELAY = 1.5
# In days: a storm's hex costs the rest of its day and a day of rest, and a safe course shuns it.
_STORM_DELAY = 1.5
_STORM_SHUNNED = 1e6
_REJOIN_AHEAD = 6  # hexes


def boat_of(game: Game) -> Boat:
    sailing = game.the(Sailing)
    weakness: str = sailing.hands
    if weakness == "trained":
        weakness = "hungry" if provisions.are_gone(game) else ""
    # A ship that cannot move at all plots its courses as it will be once it is repaired.
    crippled = not game.ship.working("engines") and has_a_drive(game)
    return Boat(sailing.vessel, weakness, sailing.rig, crippled)


def _heading_of(a: Spot, b: Spot) -> int:
    return DIRECTIONS.index((b.x - a.x, slant(b) - slant(a)))


def is_wormhole_step(a: Spot, b: Spot) -> bool:
    """A step of a course that goes through a wormhole."""
    return distance(a, b) > 1


def hexes_sailed(path: Path) -> int:
    return sum(not is_wormhole_step(a, b) for a, b in pairwise(path))


def has_known_wormhole(sea_map: SeaMap, spot: Spot) -> bool:
    place = sea_map.mouth(spot)
    return bool(place and is_charted(place) and "wormhole" not in place.withheld)


def known_far_mouth(sea_map: SeaMap, spot: Spot) -> Spot | None:
    """Where the crew knows that a wormhole here leads."""
    pair = sea_map.pair_at(spot) if has_known_wormhole(sea_map, spot) else None
    far = pair.other_end(spot) if pair and not pair.hidden else None
    return far if far and has_known_wormhole(sea_map, far) else None


class CoursePlotter:
    def __init__(self, game: Game, vessel: str = "") -> None:
        self.game, self.rules, self.sea_map = game, game.book.sea, SeaMap(game)
        self.boat = boat_of(game)
        if vessel and vessel != self.boat.vessel:
            self.boat = self.boat._replace(vessel=vessel, crippled=False)
        self.oared = self.rules.vessels[self.boat.vessel].keeps_to_planets
        self.usual_rate = game.rule_memo(("rates", self.boat), lambda: cache(self._usual_rate))
        self._is_planetary = cache(self.sea_map.is_planetary)
        self._edges = cache(self._steps)
        self._planet_distance = cache(self.sea_map.planet_distance)

    def known(self, spot: Spot) -> SeaHex | None:
        return self.sea_map.hex(spot) if self.sea_map.is_known(spot) else None

    def is_port(self, spot: Spot) -> bool:
        place = self.sea_map.place(spot)
        return bool(place and place.civilised and is_charted(place))

    def is_storm(self, spot: Spot) -> bool:
        there = self.known(spot)
        return bool(there and there.terrain == "storm")

    def way(self, a: Spot, b: Spot) -> HexCrossing:
        heading = _heading_of(a, b)
        there = self.known(b)
        terrain = there.terrain if there else "space"
        if terrain != "storm" and has_known_wormhole(self.sea_map, b):
            terrain = "space"
        planetary = self._is_planetary(b)
        straying = self._straying(a, b) if self.oared and not planetary else ""
        return HexCrossing(heading, terrain, planetary, self._current(a, there, heading), straying)

    def _current(self, a: Spot, there: SeaHex | None, heading: int) -> int:
        """Along a chain round any bend, or straight up or down the flow of the hex entered."""
        if there is None or there.flow is None:
            return 0
        if downstream(self.known(a)) == there.spot or there.flow == heading:
            return 1
        return -1 if there.flow == opposite(heading) else 0

    @cached_property
    def _knows_a_planet(self) -> bool:
        return self._planet_distance(self.game.position.spot) is not None

    def _straying(self, a: Spot, b: Spot) -> str:
        if self._is_planetary(a):
            return "leaving"
        if not self._knows_a_planet:
            return ""
        return "" if (self._planet_distance(b) or 0) < (self._planet_distance(a) or 0) else "astray"

    @cached_property
    def _winds(self) -> dict[Wind, Fraction]:
        return wind_chances(self.game.book)

    def _usual_rate(self, way: HexCrossing) -> float:
        """Hexes a day over all weathers. No course counts on a calm to leave planetary space."""
        winds = self._winds.items()
        rates = (rate(self.boat, way, wind, self.rules).hexes * chance for wind, chance in winds)
        return 0 if way.straying else float(sum(rates))

    def can_go(self, a: Spot, b: Spot) -> bool:
        if is_wormhole_step(a, b):
            far = known_far_mouth(self.sea_map, a)
            return far == b and (not self.oared or self._is_planetary(b))
        return a != b and self.sea_map.box.holds(b) and self.usual_rate(self.way(a, b)) > 0

    def _days(self, a: Spot, b: Spot, safest: bool) -> float | None:
        """What a step of a course is reckoned to cost, or None if it cannot be taken."""
        storm = (_STORM_SHUNNED if safest else _STORM_DELAY) if self.is_storm(b) else 0
        if is_wormhole_step(a, b):
            return storm if self.can_go(a, b) else None
        if not (hexes := self.usual_rate(self.way(a, b))):
            return None
        return storm + (1 if self.sea_map.is_known(b) else _UNKNOWN_DELAY) / hexes

    def _steps(self, spot: Spot, safest: bool, outwards: bool) -> list[tuple[Spot, float]]:
        """The steps from a hex, or else those into it."""
        far = known_far_mouth(self.sea_map, spot)
        others = self.sea_map.beside(spot) + ([far] if far and is_wormhole_step(spot, far) else [])
        ends = ((other, (spot, other) if outwards else (other, spot)) for other in others)
        costs = ((other, self._days(a, b, safest)) for other, (a, b) in ends)
        return [(other, days) for other, days in costs if days is not None]

    def plot(
        self,
        start: Spot,
        goal: Spot,
        *,
        safest: bool = True,
        avoid: Collection[Spot] = (),
        charted_only: bool = False,
        wormholes: bool = True,
    ) -> Path | None:
        """The quickest in the usual run of weather or, if ``safest``, of the least stormy."""

        def is_open(spot: Spot) -> bool:
            return spot == start or not (spot in avoid or (charted_only and not self.known(spot)))

        def steps(spot: Spot, outwards: bool) -> list[tuple[Spot, float]]:
            edges = (step for step in self._edges(spot, safest, outwards) if is_open(step[0]))
            return [step for step in edges if wormholes or not is_wormhole_step(spot, step[0])]

        return cheapest_path(start, goal, steps) if is_open(goal) else None

    def storms_on(self, path: Path) -> tuple[Spot, ...]:
        """The known hexes of storm that a course enters."""
        return tuple(filter(self.is_storm, path[1:]))

    def round_storms(self, path: Path, storms: Collection[Spot]) -> Path:
        """The same course, with a detour round each stretch of these storms that has one."""
        course = path[:1]
        stretch: Path = ()
        for spot in path[1:]:
            if spot in storms:
                stretch += (spot,)
                continue
            detour = self.plot(course[-1], spot) if stretch else None
            if detour and not self.storms_on(detour[:-1]):
                course += detour[1:]
            else:
                course += (*stretch, spot)
            stretch = ()
        return course + stretch

    def rejoin(self, spot: Spot, path: Path) -> Path | None:
        """From off a course, the way back on to it, some hexes on from its nearest point."""
        nearest = min(range(len(path)), key=lambda at: distance(spot, path[at]))
        rest = path[min(nearest + _REJOIN_AHEAD, len(path) - 1) :]
        if back := self.plot(spot, rest[0]):
            return back + rest[1:]
        return self.plot(spot, path[-1]) if rest[1:] else None
