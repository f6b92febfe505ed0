"""The outline of a set of hexes."""

from collections.abc import Iterable

from farlane.draw.geometry import RADIUS, ROW
from farlane.draw.scene import Point
from farlane.world.hexes import Spot

# Corners lie on a lattice of half a radius across and half a row down. One integer holds both.
_STRIDE = 1 << 12
_ORIGIN = 200
_CORNERS = [x * _STRIDE + y for x, y in ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))]
_EDGES = list(zip(_CORNERS, _CORNERS[1:] + _CORNERS[:1], strict=True))

Loop = list[Point]


def loops_round(spots: Iterable[Spot]) -> list[Loop]:
    """Each runs with the hexes on its right, so a hole's runs the other way."""
    centres = {3 * x * _STRIDE + 2 * y + 1 - x % 2 + _ORIGIN for x, y in spots}
    following: dict[int, int] = {}
    for start, end in _EDGES:
        beyond = start + end
        following.update({at + start: at + end for at in centres if at + beyond not in centres})
    loops = []
    for corner in sorted(following):
        loop = []
        while corner in following:
            loop.append((corner // _STRIDE * RADIUS / 2, (corner % _STRIDE - _ORIGIN) * ROW / 2))
            corner = following.pop(corner)
        if loop:
            loops.append(loop)
    return loops


def inset(loop: Loop, depth: float) -> Loop:
    """The same loop, ``depth`` further in. Every corner turns through 60°."""
    share = depth / (1.5 * RADIUS)
    corners = zip(loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1], strict=True)
    return [
        (x - (after[1] - before[1]) * share, y + (after[0] - before[0]) * share)
        for before, (x, y), after in corners
    ]


def smoothed(loop: Loop) -> Loop:
    """Through the middle of every other edge, for when single hexes are too small to see."""
    pairs = zip(loop[::2], loop[1::2], strict=True)
    return [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairs]
