"""Draw a network that has no positions. The same list always gives the same drawing."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, fsum, sqrt
from random import Random
from typing import NamedTuple

from farlane.rules.networks.geometry import LANDSCAPE, Graph, Point, bounds, size
from farlane.rules.networks.spreading import is_crowded, spread
from farlane.rules.networks.stress import Term, jumps_from, settle, terms_of
from farlane.rules.networks.untangling import Untangler
from farlane.world.chart import POINT_SPACING
from farlane.world.hexes import Spot

# Work is counted, never timed, so that a slow machine draws what a quick one does.
_TERMS = 120_000
_FEWEST_HEEDED = 20
_UNTANGLING = 3_000_000
_MOST_UNTANGLED = 1_000
_ATTEMPTS = 12

_MARGIN = POINT_SPACING
_BETWEEN_PARTS = 1.4
_SMALLEST_HEIGHT = 4 * POINT_SPACING
_TURNS = [(8, down) for down in range(-8, 8)] + [(across, 8) for across in range(8, -8, -1)]


class Drawing(NamedTuple):
    spots: list[Spot]
    columns: int
    rows: int


def lay_out(points: int, links: Sequence[tuple[int, int]]) -> Drawing:
    """``links`` join points by their numbers, from 0."""
    graph: list[list[int]] = [[] for _ in range(points)]
    for a, b in sorted({(min(link), max(link)) for link in links if link[0] != link[1]}):
        graph[a].append(b)
        graph[b].append(a)
    parts = list(_parts(graph))
    shapes = _packed([_shape(_renumbered(graph, part), points) for part in parts])
    placed = {
        point: at
        for part, shape in zip(parts, shapes, strict=True)
        for point, at in zip(part, shape, strict=True)
    }
    return framed([placed[point] for point in range(points)])


def framed(points: Sequence[Point]) -> Drawing:
    """Whole-number spots, in the middle of a landscape page with a margin."""
    left, top, right, bottom = bounds(points)
    width, height = (right - left) * POINT_SPACING, (bottom - top) * POINT_SPACING
    rows = max(ceil(height) + 2 * _MARGIN, _SMALLEST_HEIGHT)
    columns = max(ceil(width) + 2 * _MARGIN, rows * 5 // 4)
    rows = max(rows, columns * 2 // 5)
    across, down = (columns - width) / 2, (rows - height) / 2
    spots = [
        Spot(round((x - left) * POINT_SPACING + across), round((y - top) * POINT_SPACING + down))
        for x, y in points
    ]
    return Drawing(spots, columns, rows)


def _parts(graph: Graph) -> Iterator[list[int]]:
    seen: set[int] = set()
    for point in range(len(graph)):
        if point not in seen:
            part = list(jumps_from(graph, point, len(graph)))
            seen.update(part)
            yield part


def _renumbered(graph: Graph, part: list[int]) -> Graph:
    number = {point: index for index, point in enumerate(part)}
    return [[number[neighbour] for neighbour in graph[point]] for point in part]


def _shape(graph: Graph, total: int) -> list[Point]:
    """One connected part, which gets its share of the work on ``total`` points."""
    degrees = [len(near) for near in graph]
    if max(degrees) <= 2 and min(degrees) < 2:
        return _winding(graph, degrees.index(min(degrees)))
    random = Random("layout").random
    terms = terms_of(graph, max(_FEWEST_HEEDED, _TERMS // total))
    effort = _UNTANGLING * len(graph) // total if total <= _MOST_UNTANGLED else 0
    flaws, best, effort = _attempt(graph, terms, random, effort)
    for _ in range(_ATTEMPTS):
        if not flaws or effort <= 0:
            break
        new_flaws, points, effort = _attempt(graph, terms, random, effort)
        if new_flaws < flaws and effort > 0:
            flaws, best = new_flaws, points
    return best


def _attempt(
    graph: Graph, terms: list[Term], random: Callable[[], float], effort: int
) -> tuple[float, list[Point], int]:
    """How flawed a fresh drawing is, the drawing, and the effort that is left."""
    points = _level(_roomy(settle(len(graph), terms, random)))
    untangler = Untangler(graph, points, random, effort)
    flaws = untangler.run()
    if is_crowded(untangler.points):
        untangler = Untangler(graph, spread(points), random, effort // 2)
        flaws = untangler.run()
    points = spread(untangler.points) if is_crowded(untangler.points) else untangler.points
    return flaws, points, untangler.effort - 4 * len(terms)


def _winding(graph: Graph, end: int) -> list[Point]:
    """A chain with no branches, folded to and fro to fit the page."""
    width = max(5, ceil(sqrt(len(graph) * LANDSCAPE)))
    points: list[Point] = [(0, 0)] * len(graph)
    for point, step in jumps_from(graph, end, len(graph)).items():
        row, column = divmod(step, width)
        column = width - 1 - column if row % 2 else column
        points[point] = (column, row * 1.1 + column % 2 * 0.3)
    return points


def _roomy(points: list[Point]) -> list[Point]:
    """Enlarged, if a hub has drawn too many points into too little space."""
    width, height = size(points)
    scale = max(1.05, sqrt(1.5 * len(points) / ((width + 1) * (height + 1))))
    return [(x * scale, y * scale) for x, y in points]


def _level(points: list[Point]) -> list[Point]:
    """Turned to fit the smallest landscape page."""

    def turned(turn: tuple[int, int], some: list[Point]) -> list[Point]:
        length = sqrt(turn[0] * turn[0] + turn[1] * turn[1])
        cos, sin = turn[0] / length, turn[1] / length
        return [(x * cos - y * sin, x * sin + y * cos) for x, y in some]

    def page(turn: tuple[int, int]) -> float:
        width, height = size(turned(turn, points[:: len(points) // 500 + 1]))
        return max(width, height * LANDSCAPE) + height

    return turned(min(_TURNS, key=page), points)


def _packed(shapes: list[list[Point]]) -> list[list[Point]]:
    """Side by side on shelves, tallest first."""
    sizes = [(w + _BETWEEN_PARTS, h + _BETWEEN_PARTS) for w, h in map(size, shapes)]
    shelf = max(1.2 * sqrt(LANDSCAPE * fsum(w * h for w, h in sizes)), *(w for w, _ in sizes))
    packed = list(shapes)
    x = y = below = 0.0
    for index in sorted(range(len(shapes)), key=lambda index: -sizes[index][1]):
        width, height = sizes[index]
        if x + width > shelf:
            x, y = 0, below
        left, top, _, _ = bounds(shapes[index])
        packed[index] = [(u - left + x, v - top + y) for u, v in shapes[index]]
        x, below = x + width, max(below, y + height)
    return packed
