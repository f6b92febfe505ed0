"""Mend a drawing's flaws, by moving one point at a time to where it has fewer."""

from collections.abc import Callable, Iterator
from math import fsum

from farlane.rules.networks.geometry import GAP, Graph, Point, apart, bounds, cross, off_line

CLEARANCE = 0.3  # between a point and a line that is not its own
_CROWDING, _GRAZING, _CROSSING = 40.0, 6.0, 4.0
_REACH = 1.6
_SWEEPS = 12
_TRIES = 30

Stroke = tuple[Point, Point]


class Untangler:
    """Stops when no flaw is left, or when it has made about ``effort`` comparisons."""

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
        left, top, right, bottom = bounds(own)
        reach = _REACH + GAP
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
    return fsum((apart(at, end) - 1) * (apart(at, end) - 1) for end in ends)


def _flaws(
    at: Point, ends: list[Point], others: list[Point], strokes: list[Stroke], enough: float
) -> float:
    """Crowding, lines that graze points, and crossings. Counting stops at ``enough``."""
    total = 0.0
    for other in others:
        if (gap := apart(at, other)) < GAP:
            total += _CROWDING * (1 + 4 * (GAP - gap))
    for end in ends:
        if total >= enough:
            return total
        total += _CROSSING * sum(cross(at, end, a, b) for a, b in strokes)
        for other in others:
            if other is not end and (gap := off_line(other, at, end)) < CLEARANCE:
                total += _GRAZING * (1.3 - gap / CLEARANCE)
    for a, b in strokes:
        if (gap := off_line(at, a, b)) < CLEARANCE:
            total += _GRAZING * (1.3 - gap / CLEARANCE)
    return total
