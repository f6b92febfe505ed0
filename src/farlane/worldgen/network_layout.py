"""Draw a network that has no positions. The same list always gives the same drawing.

Each connected part is placed by stress minimisation, untangled, and spread out if it is crowded.
A length of 1 is the usual length of a jump. Only arithmetic and square roots are used, since
they alone give the same results on every platform.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from math import ceil, fsum, sqrt
from random import Random
from typing import NamedTuple

from farlane.world.chart import POINT_SPACING
from farlane.world.hexes import Spot
from farlane.world.paths import breadth_first, connected_parts

Point = tuple[float, float]
Graph = Sequence[Sequence[int]]  # each point's neighbours

_GAP = 0.8  # the least room between two points, for their labels
_LANDSCAPE = 1.5  # width over height

# A point, another point, the jumps between them, a weight, and the share that the other moves.
Term = tuple[int, int, int, float, float]

_HALVINGS = 4  # there are 2 ** this passes, so that the cooling rate is a few square roots
_LAST_STEP = 0.05

_CELL = _GAP + 0.01
_ROOM = 2.2  # cells for each point, at least

_CLEARANCE = 0.3  # between a point and a line that is not its own
_CROWDING, _GRAZING, _CROSSING = 40.0, 6.0, 4.0
_REACH = 1.6
_SWEEPS = 12
_TRIES = 30

Stroke = tuple[Point, Point]

# Work is counted, never timed, so that a slow machine draws what a quick one does.
_TERMS = 120_000
_FEWEST_OTHERS = 20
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
    parts = list(connected_parts(range(len(graph)), graph.__getitem__))
    shapes = _packed([_lay_out_part(_renumbered(graph, part), points) for part in parts])
    placed = dict(zip(chain(*parts), chain(*shapes), strict=True))
    return framed([placed[point] for point in range(points)])


def framed(points: Sequence[Point]) -> Drawing:
    """Whole-number spots, in the middle of a landscape page with a margin."""
    left, top, right, bottom = _bounds(points)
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


def _renumbered(graph: Graph, part: list[int]) -> Graph:
    number = {point: index for index, point in enumerate(part)}
    return [[number[neighbour] for neighbour in graph[point]] for point in part]


def _lay_out_part(graph: Graph, total: int) -> list[Point]:
    """One connected part, which gets its share of the work on ``total`` points."""
    degrees = [len(near) for near in graph]
    if max(degrees) <= 2 and min(degrees) < 2:
        return _winding(graph, degrees.index(min(degrees)))
    random = Random("layout").random
    terms = _stress_terms(graph, max(_FEWEST_OTHERS, _TERMS // total))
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
    points = _level(_roomy(_minimise_stress(len(graph), terms, random)))
    untangler = _Untangler(graph, points, random, effort)
    flaws = untangler.run()
    if _is_crowded(untangler.points):
        untangler = _Untangler(graph, _spread(points), random, effort // 2)
        flaws = untangler.run()
    points = _spread(untangler.points) if _is_crowded(untangler.points) else untangler.points
    return flaws, points, untangler.effort - 4 * len(terms)


def _winding(graph: Graph, end: int) -> list[Point]:
    """A chain with no branches, folded to and fro to fit the page."""
    width = max(5, ceil(sqrt(len(graph) * _LANDSCAPE)))
    points: list[Point] = [(0, 0)] * len(graph)
    for point, step in _jumps_from(graph, end, len(graph)).items():
        row, column = divmod(step, width)
        column = width - 1 - column if row % 2 else column
        points[point] = (column, row * 1.1 + column % 2 * 0.3)
    return points


def _roomy(points: list[Point]) -> list[Point]:
    """Enlarged, if a hub has drawn too many points into too little space."""
    width, height = _size(points)
    scale = max(1.05, sqrt(1.5 * len(points) / ((width + 1) * (height + 1))))
    return [(x * scale, y * scale) for x, y in points]


def _level(points: list[Point]) -> list[Point]:
    """Turned to fit the smallest landscape page."""

    def turned(turn: tuple[int, int], some: list[Point]) -> list[Point]:
        length = sqrt(turn[0] * turn[0] + turn[1] * turn[1])
        cos, sin = turn[0] / length, turn[1] / length
        return [(x * cos - y * sin, x * sin + y * cos) for x, y in some]

    def page(turn: tuple[int, int]) -> float:
        width, height = _size(turned(turn, points[:: len(points) // 500 + 1]))
        return max(width, height * _LANDSCAPE) + height

    return turned(min(_TURNS, key=page), points)


def _packed(shapes: list[list[Point]]) -> list[list[Point]]:
    """Side by side on shelves, tallest first."""
    sizes = [(w + _BETWEEN_PARTS, h + _BETWEEN_PARTS) for w, h in map(_size, shapes)]
    shelf = max(1.2 * sqrt(_LANDSCAPE * fsum(w * h for w, h in sizes)), *(w for w, _ in sizes))
    packed = list(shapes)
    x = y = below = 0.0
    for index in sorted(range(len(shapes)), key=lambda index: -sizes[index][1]):
        width, height = sizes[index]
        if x + width > shelf:
            x, y = 0, below
        left, top, _, _ = _bounds(shapes[index])
        packed[index] = [(u - left + x, v - top + y) for u, v in shapes[index]]
        x, below = x + width, max(below, y + height)
    return packed


def _jumps_from(graph: Graph, start: int, most: int) -> dict[int, int]:
    """The jumps to each of the ``most`` nearest points, nearest first."""
    nearest = islice(breadth_first([start], graph.__getitem__), most)
    return {point: jumps for point, _, jumps in nearest}


def _stress_terms(graph: Graph, others: int) -> list[Term]:
    """The distances to keep. In a large network, only near points and a few landmarks count."""
    whole = len(graph) <= 2 * others
    pairs = {
        (min(a, b), max(a, b)): jumps
        for a in range(len(graph))
        for b, jumps in _jumps_from(graph, a, len(graph) if whole else others // 2).items()
        if jumps
    }
    terms = [(a, b, jumps, 1 / (jumps * jumps), 0.5) for (a, b), jumps in pairs.items()]
    return terms if whole else terms + _landmark_terms(graph, others // 2)


def _landmark_terms(graph: Graph, landmarks: int) -> list[Term]:
    """Each landmark is the furthest point from those before, and stands for its share of all."""
    terms: list[Term] = []
    share = len(graph) / landmarks / 4
    nearest, landmark = [len(graph)] * len(graph), 0
    for _ in range(landmarks):
        for point, jumps in _jumps_from(graph, landmark, len(graph)).items():
            nearest[point] = min(nearest[point], jumps)
            if jumps:
                terms.append((point, landmark, jumps, min(share, jumps) / (jumps * jumps), 0))
        landmark = nearest.index(max(nearest))
    return terms


def _minimise_stress(points: int, terms: list[Term], random: Callable[[], float]) -> list[Point]:
    """Make distance on the page follow distance in jumps.

    This is stochastic gradient descent, after Zheng, Pawar and Goodman.
    """
    xs, ys = [random() for _ in range(points)], [random() for _ in range(points)]
    order = sorted(terms, key=lambda _: random())
    step = 1 / min(term[3] for term in terms)
    cooling = _LAST_STEP / step
    for _ in range(_HALVINGS):
        cooling = sqrt(cooling)
    for _ in range(2**_HALVINGS + 1):
        for a, b, jumps, weight, share in order:
            across, down = xs[a] - xs[b], ys[a] - ys[b]
            length = sqrt(across * across + down * down) or 1
            pull = weight * step
            pull = (length - jumps) / length * (pull if pull < 1 else 1)
            if share:
                pull *= share
                xs[b] += pull * across
                ys[b] += pull * down
            xs[a] -= pull * across
            ys[a] -= pull * down
        step *= cooling
        order.reverse()
    return list(zip(xs, ys, strict=True))


class _Untangler:
    """Moves one point at a time to where it has fewer flaws, for about ``effort`` comparisons."""

    def __init__(
        self, graph: Graph, points: list[Point], random: Callable[[], float], effort: int
    ) -> None:
        self.graph, self.points, self.random, self.effort = graph, list(points), random, effort
        self.links = [(a, b) for a, near in enumerate(graph) for b in near if a < b]

    def run(self) -> float:
        """How flawed the drawing still is, which is 0 if it is clean."""
        flaws = [1.0] * len(self.points)
        for _ in range(_SWEEPS):
            for point in range(len(self.points)):
                if self.effort <= 0:
                    return fsum(flaws)
                flaws[point] = self._improve(point)
            if not any(flaws):
                break
        return fsum(flaws)

    def _improve(self, point: int) -> float:
        here = self.points[point]
        ends = [self.points[neighbour] for neighbour in self.graph[point]]
        others, strokes = self._surroundings(point, [here, *ends])
        work = (len(others) + len(strokes)) * (len(ends) + 1)
        self.effort -= work + len(self.links) // 4
        flaw = _flaws(here, ends, others, strokes, float("inf"))
        if not flaw:
            return 0
        best = flaw + _strain(here, ends)
        for there in self._candidates(here, ends):
            self.effort -= work // 3
            strain = _strain(there, ends)
            if (new := _flaws(there, ends, others, strokes, best - strain)) + strain < best:
                best, flaw, self.points[point] = new + strain, new, there
        return flaw

    def _surroundings(self, point: int, own: list[Point]) -> tuple[list[Point], list[Stroke]]:
        """The other points and lines that any of this point's moves could touch."""
        left, top, right, bottom = _bounds(own)
        reach = _REACH + _GAP
        # A bit for each side that a point lies beyond. A line misses if its ends share a bit.
        beyond = [
            (x < left - reach) | (x > right + reach) << 1
            | (y < top - reach) << 2 | (y > bottom + reach) << 3
            for x, y in self.points
        ]  # fmt: skip
        others = [at for i, at in enumerate(self.points) if not beyond[i] and i != point]
        strokes = [
            (self.points[a], self.points[b])
            for a, b in self.links
            if not beyond[a] & beyond[b] and point not in (a, b)
        ]
        return others, strokes

    def _candidates(self, here: Point, ends: list[Point]) -> Iterator[Point]:
        middle = fsum(x for x, _ in ends) / len(ends), fsum(y for _, y in ends) / len(ends)
        for attempt in range(_TRIES):
            end = ends[attempt // 4 % len(ends)]
            (x, y), reach = ((here, 0.3), (here, 0.9), (middle, 1.1), (end, _REACH))[attempt % 4]
            yield x + (2 * self.random() - 1) * reach, y + (2 * self.random() - 1) * reach


def _strain(at: Point, ends: list[Point]) -> float:
    return fsum((_apart(at, end) - 1) * (_apart(at, end) - 1) for end in ends)


def _flaws(
    at: Point, ends: list[Point], others: list[Point], strokes: list[Stroke], enough: float
) -> float:
    """Crowding, lines that graze points, and crossings. Counting stops at ``enough``."""
    total = 0.0
    for other in others:
        if (gap := _apart(at, other)) < _GAP:
            total += _CROWDING * (1 + 4 * (_GAP - gap))
    for end in ends:
        if total >= enough:
            return total
        total += _CROSSING * sum(cross(at, end, a, b) for a, b in strokes)
        for other in others:
            if other is not end and (gap := _off_line(other, at, end)) < _CLEARANCE:
                total += _GRAZING * (1.3 - gap / _CLEARANCE)
    for a, b in strokes:
        if (gap := _off_line(at, a, b)) < _CLEARANCE:
            total += _GRAZING * (1.3 - gap / _CLEARANCE)
    return total


def _is_crowded(points: Sequence[Point]) -> bool:
    seen: dict[tuple[int, int], list[Point]] = {}
    for x, y in points:
        column, row = int(x // _GAP), int(y // _GAP)
        cells = ((column + i, row + j) for i in (-1, 0, 1) for j in (-1, 0, 1))
        for u, v in (near for cell in cells for near in seen.get(cell, ())):
            if (x - u) * (x - u) + (y - v) * (y - v) < _GAP * _GAP:
                return True
        seen.setdefault((column, row), []).append((x, y))
    return False


def _spread(points: Sequence[Point]) -> list[Point]:
    """Give every point a cell of its own in a grid.

    The grid is halved again and again. A half with too many points passes the nearest across.
    """
    left, top, right, bottom = _bounds(points)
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


def _apart(a: Point, b: Point) -> float:
    across, down = a[0] - b[0], a[1] - b[1]
    return sqrt(across * across + down * down)


def _off_line(point: Point, a: Point, b: Point) -> float:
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


def _bounds(points: Sequence[Point]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _size(points: Sequence[Point]) -> Point:
    left, top, right, bottom = _bounds(points)
    return right - left, bottom - top
