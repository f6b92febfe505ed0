"""Points, rectangles and hexes in drawing units. The browser's script mirrors ``centre``."""

from collections.abc import Iterable, Sequence
from math import ceil, cos, floor, hypot, pi, sin, sqrt
from typing import NamedTuple

from farlane.world.chart import Chart
from farlane.world.hexes import Box, Spot

Point = tuple[float, float]

RADIUS = 50
COLUMN = 75
ROW = RADIUS * sqrt(3)
HEX_MARGIN = 24
NETWORK_MARGIN = 40
SEA_BORDER = 34
SEA_FOOT = 140  # under the hexes, for the wind rose and the scale

# Corners lie on a lattice of half a radius across and half a row down. One integer holds both.
_STRIDE = 1 << 12
_ORIGIN = 200
_CORNERS = [x * _STRIDE + y for x, y in ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))]
_EDGES = list(zip(_CORNERS, _CORNERS[1:] + _CORNERS[:1], strict=True))

Loop = list[Point]


class View(NamedTuple):
    """A rectangle in drawing units."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, margin: float) -> "View":
        x, y, width, height = self
        return View(x - margin, y - margin, width + 2 * margin, height + 2 * margin)

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] <= self.right and self.y <= point[1] <= self.bottom

    def contains(self, other: "View") -> bool:
        return self.holds((other.x, other.y)) and self.holds((other.right, other.bottom))

    def shared_with(self, other: "View") -> "View":
        """The part in both, which has no area if they are apart."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return View(x, y, max(right - x, 0), max(bottom - y, 0))

    def scale_to_fit(self, width: float, height: float) -> float:
        return min(width / self.width, height / self.height)

    def slid_into(self, whole: "View") -> "View":
        """Moved to show no more than it must beyond the edge of ``whole``."""
        x = _within(self.x, whole.x, whole.right - self.width)
        y = _within(self.y, whole.y, whole.bottom - self.height)
        return View(x, y, self.width, self.height)


def _within(value: float, least: float, most: float) -> float:
    return min(max(value, least), most) if least <= most else (least + most) / 2


def square(middle: Point, radius: float) -> View:
    return View(middle[0] - radius, middle[1] - radius, 2 * radius, 2 * radius)


def hex_centre(spot: Spot) -> Point:
    return COLUMN * spot.x, ROW * (spot.y + (0.5 if spot.x % 2 == 0 else 0))


def hex_under(point: Point) -> Spot:
    column, across = divmod(point[0], COLUMN)
    x, rows = int(column), point[1] / ROW - (1 - column % 2) / 2
    y = round(rows)
    if across <= RADIUS * (1 - abs(rows - y)):
        return Spot(x, y)
    return Spot(x + 1, round(point[1] / ROW - x % 2 / 2))


def centre(chart: Chart, spot: Spot) -> Point:
    return hex_centre(spot) if chart.hexed else (spot.x, spot.y)


def bounds(chart: Chart) -> View:
    """The whole chart, with its margin."""
    if not chart.hexed:
        return View(0, 0, chart.columns, chart.rows).grown(NETWORK_MARGIN)
    margin, foot = (SEA_BORDER, SEA_FOOT) if chart.kind == "aether" else (HEX_MARGIN, 0)
    whole = hex_area(chart.box).grown(margin)
    return whole._replace(height=whole.height + foot)


def hex_area(box: Box) -> View:
    width = COLUMN * (box.right - box.left) + 2 * RADIUS
    stagger = 0.5 if box.right > 1 else 0
    height = ROW * (box.bottom - box.top + 1 + stagger)
    return View(COLUMN * box.left - RADIUS, ROW * (box.top - 0.5), width, height)


def hexes_under(chart: Chart, view: View) -> Box:
    """Every hex of the chart that shows in the view, and a few that just miss it."""
    return Box(
        max(1, floor(view.x / COLUMN)),
        max(1, floor(view.y / ROW - 0.5)),
        min(chart.columns, ceil(view.right / COLUMN)),
        min(chart.rows, ceil(view.bottom / ROW)),
    )


def midpoint(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


def middle_of(course: Sequence[Point]) -> Point:
    """Half way along a line of evenly spaced points."""
    return midpoint(course[(len(course) - 1) // 2], course[len(course) // 2])


def along(start: Point, end: Point, share: float) -> Point:
    """The point that share of the way from ``start`` to ``end``."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def towards(start: Point, end: Point, length: float) -> Point:
    """The point that far from ``start``, on the way to ``end``."""
    return along(start, end, length / (hypot(end[0] - start[0], end[1] - start[1]) or 1))


def trimmed(start: Point, end: Point, gap: float) -> tuple[Point, Point]:
    """A line that stops short of the symbols at its ends."""
    gap = min(gap, hypot(end[0] - start[0], end[1] - start[1]) / 3)
    return towards(start, end, gap), towards(end, start, gap)


def clipped(start: Point, end: Point, view: View) -> tuple[Point, Point] | None:
    """The part of a line that is in the view."""
    across = start[0], end[0] - start[0], view.x, view.right
    down = start[1], end[1] - start[1], view.y, view.bottom
    enters, leaves = 0.0, 1.0
    for origin, step, low, high in (across, down):
        if step:
            first, last = sorted(((low - origin) / step, (high - origin) / step))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low <= origin <= high:
            return None
    return (along(start, end, enters), along(start, end, leaves)) if enters < leaves else None


def loops_round(spots: Iterable[Spot]) -> list[Loop]:
    """The outlines of a set of hexes. Each has them on its right, so a hole's runs backwards."""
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
    return list(map(midpoint, loop[::2], loop[1::2]))


def mirrored(half: Sequence[Point]) -> tuple[Point, ...]:
    """A whole outline, from its right half."""
    return (*half, *((-x, y) for x, y in reversed(half)))


def turned(outline: tuple[Point, ...], heading: float) -> list[Point]:
    """An outline that points north, turned to a heading."""
    c, s = cos(heading * pi / 3), sin(heading * pi / 3)
    return [(x * c - y * s, x * s + y * c) for x, y in outline]
