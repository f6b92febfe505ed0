"""What a voyage's odds are worked out over: a campaign's chart, or a stretch of like hexes."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import pairwise

from farlane.errors import Refusal
from farlane.odds.voyage import Forecast, Leg, Outset, forecast
from farlane.rulebook.book import Rulebook
from farlane.rules.sea.pilotage import Pilot, is_passage
from farlane.rules.sea.rates import Boat, Way
from farlane.rules.sea.vessels import spaceworthy
from farlane.rules.surroundings import Path
from farlane.world.hexes import Box, Spot, distance, neighbours
from farlane.world.sea import Hands, Rig, Terrain

MOST_HEXES = 300
CURRENTS = {"none": 0, "with": 1, "against": -1}


def legs_of(pilot: Pilot, path: Sequence[Spot]) -> list[Leg]:
    return [_leg(pilot, a, b) for a, b in pairwise(path)]


def _leg(pilot: Pilot, a: Spot, b: Spot) -> Leg:
    return Leg(a, None if is_passage(a, b) else pilot.way(a, b), pilot.is_port(a))


class Charted:
    def __init__(self, pilot: Pilot, path: Path) -> None:
        self.box, self._pilot, self._path = pilot.waters.box, pilot, path
        self._leg = cache(partial(_leg, pilot))

    def legs_from(self, spot: Spot) -> list[Leg] | None:
        path = self._pilot.rejoin(spot, self._path)
        return None if path is None else [self._leg(a, b) for a, b in pairwise(path)]


class OpenWater:
    """One terrain all round, with no ports. The goal lies due north, along any current."""

    def __init__(self, hexes: int, terrain: Terrain, planetary: bool, current: int) -> None:
        if not 1 <= hexes <= MOST_HEXES:
            raise Refusal(f"A voyage can be from 1 to {MOST_HEXES} hexes long, not {hexes:,}.")
        self.box = Box(-(10**6), -(10**6), 10**6, 10**6)
        self.start, self._goal = Spot(0, hexes), Spot(0, 0)
        self._way, self._current = Way(0, terrain, planetary), current

    def legs_from(self, spot: Spot) -> list[Leg]:
        legs = []
        while spot != self._goal:
            near = neighbours(spot)
            heading = min(range(6), key=lambda heading: distance(near[heading], self._goal))
            current = {0: self._current, 3: -self._current}.get(heading, 0) * (spot.x == 0)
            legs.append(Leg(spot, self._way._replace(heading=heading, current=current)))
            spot = near[heading]
        return legs


def in_open_water(
    book: Rulebook,
    *,
    hexes: int,
    vessel: str,
    terrain: Terrain,
    space: str,
    current: str,
    hands: Hands,
    rig: Rig,
    through_storms: bool,
) -> Forecast:
    """``space`` is planetary, interplanetary, or "usual" for wherever the vessel belongs."""
    name = spaceworthy(vessel, book.sea)
    rates = book.sea.vessels[name]
    if rates.keeps_to_planets and space == "interplanetary":
        raise Refusal(f"A {name.lower()} keeps to planetary space unless the weather is calm.")
    if getattr(rates, rig, "") == "none":
        raise Refusal(f"A {name.lower()} carries no {rig}.")
    planetary = rates.keeps_to_planets or space == "planetary"
    water = OpenWater(hexes, terrain, planetary, CURRENTS[current])
    boat = Boat(name, "" if hands == "trained" else hands, rig)
    ground = water if through_storms else None
    return forecast(water.legs_from(water.start), boat, book, Outset(), ground)
