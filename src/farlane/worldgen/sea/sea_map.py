"""The sea's hexes and features, read a block at a time so that no cost grows with the chart."""

from typing import Any

from msgspec import structs

from farlane.world.chart import Place, WormholePair, is_charted, principal_first
from farlane.world.hexes import Box, Spot, around, distance, neighbours, within
from farlane.world.sea import SeaHex
from farlane.worldgen.atlas import EditableAtlas

_BLOCK = 6


class SeaMap:
    """Remembers what it has read, so hexes and features must be changed through it."""

    def __init__(self, atlas: EditableAtlas) -> None:
        self.atlas, self.box = atlas, atlas.chart.box
        self._hexes: dict[Spot, SeaHex] = {}
        self._places: dict[Spot, dict[int, Place]] = {}
        self.middle = Spot((self.box.right + 1) // 2, (self.box.bottom + 1) // 2)
        self._read: set[tuple[int, int]] = set()
        self._near_planets: dict[tuple[int, int], list[Spot]] = {}

    def _load(self, spot: Spot) -> None:
        if (block := _block_of(spot)) not in self._read:
            self._read.add(block)
            inside, box = self.atlas.records.inside, _box_of(block)
            self._hexes.update((each.spot, each) for each in inside(SeaHex, box))
            for place in inside(Place, box):
                self._places.setdefault(place.spot, {})[place.id] = place

    def hex(self, spot: Spot) -> SeaHex | None:
        self._load(spot)
        return self._hexes.get(spot)

    def places(self, spot: Spot) -> list[Place]:
        """The hex's features, the principal one first."""
        self._load(spot)
        return principal_first(list(self._places.get(spot, {}).values()))

    def place(self, spot: Spot) -> Place | None:
        return next(iter(self.places(spot)), None)

    def mouth(self, spot: Spot) -> Place | None:
        """The feature that is or has the hex's wormhole."""
        return next((place for place in self.places(spot) if place.wormhole), None)

    def beside(self, spot: Spot) -> list[Spot]:
        return [each for each in neighbours(spot) if self.box.holds(each)]

    def is_settled(self, spot: Spot) -> bool:
        found = self.hex(spot)
        return bool(found and found.settled)

    def is_known(self, spot: Spot) -> bool:
        found = self.hex(spot)
        return bool(found and found.fog != "unknown")

    def change(self, spot: Spot, **changes: Any) -> SeaHex:
        """A new hex is open space unless it is given a terrain."""
        if old := self.hex(spot):
            new = self.atlas.change(old, **changes)
        else:
            new = self.atlas.records.add(SeaHex(spot=spot, **{"terrain": "space", **changes}))
        self._hexes[spot] = new
        return new

    def save(self, place: Place, **changes: Any) -> Place:
        """Save a feature, new or changed."""
        self._load(place.spot)
        place = structs.replace(place, **changes)
        if place.id:
            self.atlas.records.put(place)
        else:
            place = self.atlas.records.add(place)
        self._places.setdefault(place.spot, {})[place.id] = place
        self._near_planets.clear()
        return place

    def pair_at(self, spot: Spot) -> WormholePair | None:
        return next(iter(self.atlas.records.inside(WormholePair, around(spot))), None)

    def is_planetary(self, spot: Spot) -> bool:
        """Only the planets that the crew knows of count."""
        reach = self.atlas.book.sea.planetary_reach
        if (block := _block_of(spot)) not in self._near_planets:
            self._near_planets[block] = self._planets_in(_box_of(block).grown(reach))
        return any(distance(spot, planet) <= reach for planet in self._near_planets[block])

    def _planets_in(self, box: Box) -> list[Spot]:
        spots = (Spot(x, y) for x, y, *_ in self.atlas.records.corners(Place, box))
        return [spot for spot in spots if any(map(_is_known_planet, self.places(spot)))]

    def planet_distance(self, spot: Spot) -> int | None:
        """Hexes to the nearest planet that the crew knows of."""
        reach = 8
        while True:
            box = around(spot).grown(reach)
            least = min((distance(spot, at) for at in known_planets(self.atlas, box)), default=None)
            if (least is not None and least <= reach) or reach > self.box.right + self.box.bottom:
                return least
            reach *= 2


def _block_of(spot: Spot) -> tuple[int, int]:
    return spot.x // _BLOCK, spot.y // _BLOCK


def _box_of(block: tuple[int, int]) -> Box:
    x, y = block[0] * _BLOCK, block[1] * _BLOCK
    return Box(x, y, x + _BLOCK - 1, y + _BLOCK - 1)


def _is_known_planet(place: Place) -> bool:
    return place.kind == "planet" and is_charted(place)


def known_planets(atlas: EditableAtlas, box: Box) -> list[Spot]:
    places = atlas.records.inside(Place, box)
    return [place.spot for place in places if _is_known_planet(place)]


def planetary_space(atlas: EditableAtlas, box: Box) -> set[Spot]:
    """The hexes of ``box`` that lie within reach of a known planet."""
    reach = atlas.book.sea.planetary_reach
    planets = known_planets(atlas, box.grown(reach))
    return {spot for at in planets for spot in (at, *within(at, reach)) if box.holds(spot)}


def stands_out(sea_map: SeaMap, place: Place) -> bool:
    """Whether it can be seen from the next hex."""
    return not place.hidden and place.kind in sea_map.atlas.book.sea.large_features


def reveal_chart(sea_map: SeaMap) -> None:
    """The crew gets all that a lookout could have seen, and where the wormholes lead."""
    atlas = sea_map.atlas
    for found in atlas.records.inside(SeaHex, sea_map.box):
        if found.fog == "unknown":
            sea_map.change(found.spot, fog="seen")
    for place in atlas.records.flagged(Place, "unexplored"):
        if stands_out(sea_map, place):
            sea_map.save(place, unexplored=False)
    for pair in atlas.records.flagged(WormholePair, "hidden"):
        if all((end := sea_map.mouth(spot)) and is_charted(end) for spot in (pair.a, pair.b)):
            atlas.change(pair, hidden=False)
