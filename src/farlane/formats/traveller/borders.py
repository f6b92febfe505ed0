"""Border paths: the hexes inside a path, the paths round a territory, and their colours."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from farlane.formats.traveller.fields import read_hex
from farlane.world.chart import COLOURS
from farlane.world.hexes import Box, Spot, around, neighbours, within
from farlane.world.paths import connected_parts

_NEAR = 2  # hexes between two powers that must not share a colour

_NORTH = 0


def path_of(text: str) -> list[Spot]:
    """Nothing, unless every word is a hex."""
    spots = [read_hex(word) for word in text.replace(",", " ").split()]
    return list(filter(None, spots)) if all(spots) else []


def enclosed(path: Sequence[Spot], chart: Box) -> set[Spot]:
    return {spot for spot in (*path, *_inside(path, chart)) if chart.holds(spot)} if path else set()


def _height(spot: Spot) -> float:
    return spot.y + (spot.x + 1) % 2 / 2


def _inside(path: Sequence[Spot], chart: Box) -> Iterator[Spot]:
    """Down each column, the hexes between one crossing of the path and the next."""
    crossings: dict[int, list[float]] = defaultdict(list)
    for edge in pairwise([*path, path[0]]):
        left, right = sorted(edge)
        for x in range(max(left.x, chart.left), min(right.x, chart.right + 1)):
            rise = (_height(right) - _height(left)) * (x - left.x) / (right.x - left.x)
            crossings[x].append(_height(left) + rise - _height(Spot(x, 0)))
    for x, rows in crossings.items():
        rows.sort()
        for top, bottom in zip(rows[::2], rows[1::2], strict=True):
            last = min(math.floor(bottom), chart.bottom)
            yield from (Spot(x, y) for y in range(math.ceil(top), last + 1))


def colours_for(lands: list[set[Spot]]) -> list[int]:
    """Each takes the colour least used by its neighbours, and then by anyone."""
    painted: dict[Spot, set[int]] = defaultdict(set)
    colours: list[int] = []
    for land in reversed(lands):
        near = land.union(*(within(spot, _NEAR) for spot in land))
        beside = [colour for spot in near for colour in painted.get(spot, ())]
        colour = min(range(1, COLOURS + 1), key=lambda c: (beside.count(c), colours.count(c)))
        colours.append(colour)
        for spot in land:
            painted[spot].add(colour)
    return colours[::-1]


def perimeters(territory: Iterable[Spot]) -> Iterator[list[Spot]]:
    """A path cannot go round a hole, so land that has one is cut in two there."""
    pieces = _connected_pieces(set(territory))
    while pieces:
        land = pieces.pop(0)
        path = _path_round(land)
        if holes := enclosed(path, around(*land)) - land:
            left = {spot for spot in land if spot.x <= min(holes).x}
            pieces += [*_connected_pieces(left), *_connected_pieces(land - left)]
        else:
            yield path


def _connected_pieces(land: set[Spot]) -> list[set[Spot]]:
    parts = connected_parts(sorted(land), lambda spot: land.intersection(neighbours(spot)))
    return [set(part) for part in parts]


def _path_round(land: set[Spot]) -> list[Spot]:
    """From the top of the leftmost column, turning as far left as it can at each hex."""
    start = min(land)
    first = step = _step(start, _NORTH, land)
    path = [start]
    while step:
        spot, heading = step
        path.append(spot)
        step = _step(spot, heading - 1, land)
        if spot == start and step == first:
            break
    return path


def _step(spot: Spot, leftmost: int, land: set[Spot]) -> tuple[Spot, int] | None:
    near = neighbours(spot)
    headings = ((leftmost + turn) % 6 for turn in range(6))
    return next(((near[heading], heading) for heading in headings if near[heading] in land), None)
