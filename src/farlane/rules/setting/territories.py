"""Where factions hold sway, and which systems are core."""

from collections.abc import Callable, Iterator
from math import isqrt

from farlane.dice.source import Source
from farlane.rulebook.book import Rulebook
from farlane.rules.setting.chance import ROLLING, happens
from farlane.rules.setting.stock import Tags
from farlane.rules.setting.teller import Teller
from farlane.world.chart import Chart, Faction, Place
from farlane.world.hexes import Box, Spot, neighbours
from farlane.world.systems import System


def roll_territories(box: Box, book: Rulebook, source: Source) -> list[list[Spot]]:
    """Each is connected, and starts with its capital. They grow by turns until they meet."""
    lands = [[capital] for capital in _capitals(box, book.sector.hexes_per_faction, source)]
    claimed = {land[0] for land in lands}

    def free(spot: Spot) -> list[Spot]:
        return [near for near in neighbours(spot) if box.holds(near) and near not in claimed]

    for land in lands:
        land += free(land[0])
        claimed.update(land)
    growing = [
        (land, source.roll(ROLLING, book.sector.territory), [n for s in land for n in free(s)])
        for land in lands
    ]
    while growing := [
        (land, size, edge) for land, size, edge in growing if edge and len(land) < size
    ]:
        for land, _, edge in growing:
            # A hex is on the edge once for each claimed neighbour, which keeps borders compact.
            spot = edge.pop(source.pick(ROLLING, range(len(edge))))
            if spot not in claimed:
                claimed.add(spot)
                land.append(spot)
                edge += free(spot)
    return lands


def _capitals(box: Box, hexes_each: int, source: Source) -> Iterator[Spot]:
    """One in each cell of a grid, clear of the cell's edge where there is room."""
    side = isqrt(hexes_each)
    for rows in _strips(box.bottom, side):
        for columns in _strips(box.right, side):
            yield Spot(source.pick(ROLLING, columns), source.pick(ROLLING, rows))


def _strips(length: int, side: int) -> list[range]:
    number = max(1, (length + side // 2) // side)
    whole = [range(1 + length * n // number, 1 + length * (n + 1) // number) for n in range(number)]
    return [strip[1:-1] or strip for strip in whole]


def is_core(
    system: System, chart: Chart, faction_at: Callable[[Spot], Faction | None], book: Rulebook
) -> bool:
    """Its hex and all its neighbours on the chart are one faction's, and it is long settled."""
    society, faction = system.society, faction_at(system.spot)
    if not faction or not society or society.generations < book.sector.core_generations:
        return False
    holders = (faction_at(near) for near in neighbours(system.spot) if chart.box.holds(near))
    return all(holder and holder.id == faction.id for holder in holders)


def standing_tags(place: Place, owner: Faction | None) -> Tags:
    if owner is None:
        return frozenset({"unclaimed"})
    capital = owner.territory[0] == place.spot and not place.imported
    return frozenset({"claimed", *(["capital"] if capital else [])})


def culture_in(owner: Faction | None, spot: Spot, teller: Teller) -> str:
    """Most of a faction's worlds share its culture."""
    chance = teller.book.sector.own_culture_percent
    if owner and owner.culture and (owner.territory[0] == spot or happens(chance, teller.source)):
        return owner.culture
    return teller.draw("names.culture").text
