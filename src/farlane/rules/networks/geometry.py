"""Points on a plane, where 1 is the usual length of a jump.

Only arithmetic and square roots are used in this package: they alone are the same everywhere.
"""

from collections.abc import Sequence
from math import sqrt

Point = tuple[float, float]
Graph = Sequence[Sequence[int]]  # each point's neighbours

GAP = 0.8  # the least room between two points, for their labels
LANDSCAPE = 1.5  # width over height


def apart(a: Point, b: Point) -> float:
    across, down = a[0] - b[0], a[1] - b[1]
    return sqrt(across * across + down * down)


def off_line(point: Point, a: Point, b: Point) -> float:
    """How far ``point`` is from the nearest part of the line from ``a`` to ``b``."""
    across, down = b[0] - a[0], b[1] - a[1]
    x, y = point[0] - a[0], point[1] - a[1]
    along = (x * across + y * down) / (across * across + down * down or 1)
    along = 0 if along < 0 else 1 if along > 1 else along
    x, y = x - along * across, y - along * down
    return sqrt(x * x + y * y)


def cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the lines a–b and c–d cross. Sharing an end is not crossing."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = a, b, c, d
    x, y = bx - ax, by - ay
    if (x * (cy - ay) - y * (cx - ax)) * (x * (dy - ay) - y * (dx - ax)) >= 0:
        return False
    x, y = dx - cx, dy - cy
    return (x * (ay - cy) - y * (ax - cx)) * (x * (by - cy) - y * (bx - cx)) < 0


def bounds(points: Sequence[Point]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def size(points: Sequence[Point]) -> Point:
    left, top, right, bottom = bounds(points)
    return right - left, bottom - top
