"""A faction's hexes as the closed, clockwise paths that a Border lists."""

from collections.abc import Iterable, Iterator

from farlane.formats.traveller.borders import enclosed
from farlane.world.hexes import Spot, around, neighbours

_NORTH = 0


def perimeters(territory: Iterable[Spot]) -> Iterator[list[Spot]]:
    """A path cannot go round a hole, so land that has one is cut in two there."""
    pieces = _pieces(set(territory))
    while pieces:
        land = pieces.pop(0)
        path = _round(land)
        if holes := enclosed(path, around(*land)) - land:
            left = {spot for spot in land if spot.x <= min(holes).x}
            pieces += [*_pieces(left), *_pieces(land - left)]
        else:
            yield path


def _pieces(land: set[Spot]) -> list[set[Spot]]:
    pieces, unseen = [], set(land)
    for start in sorted(land):
        piece: set[Spot] = set()
        edge = {start} & unseen
        while edge:
            piece |= edge
            unseen -= edge
            edge = {near for spot in edge for near in neighbours(spot)} & unseen
        pieces += [piece] if piece else []
    return pieces


def _round(land: set[Spot]) -> list[Spot]:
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
