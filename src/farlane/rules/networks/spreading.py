"""Give every point room, by moving each to a cell of its own in a grid."""

from collections.abc import Sequence
from math import ceil, sqrt

from farlane.rules.networks.geometry import GAP, Point, bounds

_CELL = GAP + 0.01
_ROOM = 2.2  # cells for each point, at least


def is_crowded(points: Sequence[Point]) -> bool:
    seen: dict[tuple[int, int], list[Point]] = {}
    for x, y in points:
        column, row = int(x // GAP), int(y // GAP)
        cells = ((column + i, row + j) for i in (-1, 0, 1) for j in (-1, 0, 1))
        for u, v in (near for cell in cells for near in seen.get(cell, ())):
            if (x - u) * (x - u) + (y - v) * (y - v) < GAP * GAP:
                return True
        seen.setdefault((column, row), []).append((x, y))
    return False


def spread(points: Sequence[Point]) -> list[Point]:
    """Halve the grid again and again. A half with too many points passes the nearest across."""
    left, top, right, bottom = bounds(points)
    width, height = right - left + 1, bottom - top + 1
    scale = max(1.6, sqrt(_ROOM * len(points) / (width * height)))
    wanted = [((x - left + 0.5) * scale, (y - top + 0.5) * scale) for x, y in points]
    placed = list(points)
    waiting = [(list(range(len(points))), (0, 0), (ceil(width * scale), ceil(height * scale)))]
    while waiting:
        members, low, high = waiting.pop()
        sides = high[0] - low[0], high[1] - low[1]
        if sides == (1, 1):
            # Odd rows are staggered, so that fewer points fall in line.
            placed[members[0]] = ((low[0] + low[1] % 2 / 2) * _CELL, low[1] * _CELL * 0.87)
            continue
        axis = int(sides[1] > sides[0])
        middle = low[axis] + sides[axis] // 2
        ordered = sorted((wanted[member][axis], member) for member in members)
        cut = sum(position < middle for position, _ in ordered)
        cut = min(cut, (middle - low[axis]) * sides[1 - axis])
        cut = max(cut, len(members) - (high[axis] - middle) * sides[1 - axis])
        members = [member for _, member in ordered]
        first = members[:cut], low, (high[0], middle) if axis else (middle, high[1])
        second = members[cut:], (low[0], middle) if axis else (middle, low[1]), high
        waiting += [half for half in (first, second) if half[0]]
    return placed
