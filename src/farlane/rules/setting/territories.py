"""Where factions hold sway, and which systems are core."""

from collections.abc import Callable, Iterator
from math import isqrt

from farlane.dice.source import Source
from farlane.rulebook.book import Rulebook
from farlane.rules.setting.chance import ROLLING
from farlane.world.hexes import Box, Spot, neighbours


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


def well_inside(spot: Spot, box: Box, owner: Callable[[Spot], int | None]) -> bool:
    """Whether a hex and all its neighbours on the chart are one faction's."""
    faction = owner(spot)
    return faction is not None and all(
        owner(near) == faction for near in neighbours(spot) if box.holds(near)
    )
