"""Factions for a jump network or a sea, which grow from ports that are already on the chart."""

from collections.abc import Iterable

from msgspec import structs

from farlane.dice.source import Source
from farlane.world.chart import COLOURS, POINT_SPACING, Faction, Place, Route
from farlane.world.hexes import Spot, around, distance, neighbours
from farlane.world.paths import reachable
from farlane.worldgen.atlas import EditableAtlas
from farlane.worldgen.chance import ROLLING, happens, shuffled
from farlane.worldgen.factions import roll_faction
from farlane.worldgen.names import Namer
from farlane.worldgen.table_roller import TableRoller

_REACH = 2  # in jumps or hexes, from the capital
_OUTER_PERCENT = 45  # of what lies at that reach, and is claimed


class Founder:
    def __init__(self, atlas: EditableAtlas, source: Source) -> None:
        self._atlas, self._source = atlas, source
        self._roller = TableRoller(atlas.book, source)
        self._namer = Namer(self._roller, lambda name: atlas.records.named(Faction, name))

    def on_a_network(self) -> None:
        """Capitals are at least three jumps apart, so that no two claim one neighbour."""
        records = self._atlas.records
        places = records.all(Place)
        jumps: dict[Spot, list[Spot]] = {place.spot: [] for place in places}
        for route in records.all(Route):
            jumps[route.a].append(route.b)
            jumps[route.b].append(route.a)
        wanted = round(len(places) / self._atlas.book.factions.points_per_faction)
        capitals: list[Place] = []
        too_near: set[Spot] = set()
        for place in shuffled(places, self._source):
            if place.civilised and place.spot not in too_near and len(capitals) < max(2, wanted):
                capitals.append(place)
                too_near.update(reachable([place.spot], jumps.__getitem__, _REACH))
        taken = {spot for place in capitals for spot in (place.spot, *jumps[place.spot])}
        for capital in capitals:
            inner = jumps[capital.spot]
            outer = self._some((spot for near in inner for spot in jumps[near]), taken)
            taken.update(outer)
            self._found(capital, [capital.spot, *inner, *outer])

    def at_sea(self, ports: Iterable[Place]) -> None:
        """Each port that is unclaimed, and far enough from any capital, becomes one."""
        atlas = self._atlas
        box, apart = atlas.chart.box, atlas.book.factions.capitals_apart
        for port in ports:
            others = atlas.records.crossing(Faction, around(port.spot).grown(apart))
            seats = (other.territory[0] for other in others)
            taken = {spot for other in others for spot in other.territory}
            if port.spot in taken or any(distance(port.spot, seat) < apart for seat in seats):
                continue
            inner = [port.spot, *(near for near in neighbours(port.spot) if near not in taken)]
            outer = self._some((s for near in inner for s in neighbours(near)), {*taken, *inner})
            self._found(port, [spot for spot in (*inner, *outer) if box.holds(spot)])

    def _some(self, spots: Iterable[Spot], taken: set[Spot]) -> list[Spot]:
        free = [spot for spot in dict.fromkeys(spots) if spot not in taken]
        return [spot for spot in free if happens(_OUTER_PERCENT, self._source)]

    def _found(self, capital: Place, land: list[Spot]) -> None:
        records = self._atlas.records
        culture = self._roller.draw("names.culture").text
        faction = roll_faction(records.new_id(), land, capital, culture, self._roller, self._namer)
        margin = 2 if self._atlas.chart.hexed else 2 * POINT_SPACING
        used = {other.colour for other in records.crossing(Faction, around(*land).grown(margin))}
        colours = range(1, COLOURS + 1)
        colour = self._source.pick(ROLLING, [c for c in colours if c not in used] or colours)
        records.put(structs.replace(faction, colour=colour))
