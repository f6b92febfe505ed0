"""Where things are on the drawing. The browser's script mirrors ``centre``."""

from math import ceil, floor, hypot, sqrt

from farlane.draw.scene import Point, View
from farlane.world.chart import Chart
from farlane.world.hexes import Box, Spot

RADIUS = 50
COLUMN = 75
ROW = RADIUS * sqrt(3)
HEX_MARGIN = 24
NETWORK_MARGIN = 40
SEA_BORDER = 34
SEA_FOOT = 140  # under the hexes, for the wind rose and the scale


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


def towards(start: Point, end: Point, length: float) -> Point:
    """The point that far from ``start``, on the way to ``end``."""
    across, down = end[0] - start[0], end[1] - start[1]
    share = length / (hypot(across, down) or 1)
    return start[0] + across * share, start[1] + down * share


def trimmed(start: Point, end: Point, gap: float) -> tuple[Point, Point]:
    """A line that stops short of the symbols at its ends."""
    gap = min(gap, hypot(end[0] - start[0], end[1] - start[1]) / 3)
    return towards(start, end, gap), towards(end, start, gap)


def clipped(start: Point, end: Point, view: View) -> tuple[Point, Point] | None:
    """The part of a line that is in the view."""
    across, down = end[0] - start[0], end[1] - start[1]
    enters, leaves = 0.0, 1.0
    for origin, step, low, high in (
        (start[0], across, view.x, view.right),
        (start[1], down, view.y, view.bottom),
    ):
        if step:
            first, last = sorted(((low - origin) / step, (high - origin) / step))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low <= origin <= high:
            return None
    if enters >= leaves:
        return None
    return (
        (start[0] + across * enters, start[1] + down * enters),
        (start[0] + across * leaves, start[1] + down * leaves),
    )
