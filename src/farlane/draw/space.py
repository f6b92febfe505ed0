"""Finding room for labels, so that none lies on another or on a symbol."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import dist

from farlane.draw.geometry import clipped
from farlane.draw.scene import Point, View

Cell = tuple[int, int]


class Space:
    """What is already drawn, filed by the squares of a coarse grid."""

    def __init__(self, within: View, cell: float) -> None:
        self.within = within
        self._cell = cell
        self._taken: defaultdict[Cell, list[tuple[float, float, float, float]]] = defaultdict(list)
        self._lines: defaultdict[Cell, list[tuple[Point, Point]]] = defaultdict(list)

    def _cells(self, area: View) -> Iterator[Cell]:
        rows = range(int(area.y // self._cell), int(area.bottom // self._cell) + 1)
        for column in range(int(area.x // self._cell), int(area.right // self._cell) + 1):
            for row in rows:
                yield column, row

    def take(self, area: View) -> None:
        edges = area.x, area.y, area.right, area.bottom
        for cell in self._cells(area):
            self._taken[cell].append(edges)

    def cross(self, *course: Point) -> None:
        """Note a line, which a label avoids if it can."""
        for start, end in pairwise(course):
            self._file(start, end)

    def _file(self, start: Point, end: Point) -> None:
        if seen := clipped(start, end, self.within):
            (x, y), (x2, y2) = seen
            steps = int(3 * dist(*seen) / self._cell) + 1
            shares = (step / steps for step in range(steps + 1))
            along = ((x + (x2 - x) * share, y + (y2 - y) * share) for share in shares)
            for cell in {(int(x // self._cell), int(y // self._cell)) for x, y in along}:
                self._lines[cell].append(seen)

    def is_free(self, area: View) -> bool:
        return self.within.contains(area) and not self.is_taken(area)

    def is_taken(self, area: View) -> bool:
        x, y, right, bottom = area.x, area.y, area.right, area.bottom
        return any(
            x < its_right and its_x < right and y < its_bottom and its_y < bottom
            for cell in self._cells(area)
            for its_x, its_y, its_right, its_bottom in self._taken.get(cell, ())
        )

    def crossings(self, area: View) -> int:
        near = {ends for cell in self._cells(area) for ends in self._lines.get(cell, ())}
        return sum(clipped(*ends, area) is not None for ends in near)

    def claim(self, choices: Iterable[View], most_crossings: int = 99) -> View | None:
        """Take the first free choice that no line crosses, or else the least crossed."""
        best, fewest = None, most_crossings + 1
        for area in filter(self.is_free, choices):
            crossings = self.crossings(area)
            if crossings < fewest:
                best, fewest = area, crossings
            if not crossings:
                break
        if best:
            self.take(best)
        return best
