"""Measure, wrap and shorten labels, and find room for them on a drawing."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import dist

from farlane.draw.geometry import Point, View, along, clipped

# In ems, for the widest of the stylesheet's typefaces, rounded up.
_WIDTHS = {
    letter: width
    for letters, width in (
        ("ijl'’|", 0.27),
        (" ftI.,:;!/·", 0.31),
        ('r-()[]"', 0.37),
        ("cksvxyzJ", 0.51),
        ("abdeghnopquL0123456789?#", 0.56),
        ("FTZ<>+", 0.62),
        ("ABEKPSVXY&", 0.68),
        ("CDGHNOQRUw", 0.76),
        ("mMмжшщюфыωæœ", 0.85),
        ("W…@%—ЖШЩЮЫМФÆŒ", 1.02),
    )
    for letter in letters
}
ASCENT = 0.76
DESCENT = 0.22
LEADING = 1.05
ANY_CROSSINGS = 99  # for a label that is written however many lines run under it

Cell = tuple[int, int]


@lru_cache(maxsize=4096)
def _letter_width(letter: str) -> float:
    base = unicodedata.normalize("NFD", letter)[0]
    if base in _WIDTHS:
        return _WIDTHS[base]
    if unicodedata.combining(base):
        return 0
    if unicodedata.east_asian_width(base) in "WF":
        return 1.1
    return 0.78 if base.isupper() else 0.6


def width_of(text: str, size: float = 1) -> float:
    return size * sum(map(_letter_width, text))


def shortened(text: str, size: float, room: float) -> str:
    if width_of(text, size) <= room:
        return text
    while len(text) > 1 and width_of(text + "…", size) > room:
        text = text[:-1].rstrip()
    return text + "…"


def halves(text: str) -> list[str]:
    """Two lines as even as the words allow, or one if there is nowhere to break."""
    breaks = [at + 1 for at, letter in enumerate(text[:-1]) if letter in " -" and at]
    splits = [[text[:at].rstrip(), text[at:].lstrip()] for at in breaks]
    return min(splits, key=lambda lines: max(map(width_of, lines)), default=[text])


def fitted(
    text: str, rooms: Sequence[float], largest: float, smallest: float
) -> tuple[list[str], float]:
    """Lines and their size, given each line's room. It shrinks, then wraps, then shortens."""

    def size_for(lines: list[str]) -> float:
        pairs = zip(lines, rooms, strict=False)
        return min(largest, *(room / (width_of(words) or 1) for words, room in pairs))

    lines = [text]
    if size_for(lines) < max(smallest, 0.85 * largest) and len(rooms) > 1:
        lines = max(lines, halves(text), key=size_for)
    size = max(size_for(lines), smallest)
    pairs = zip(lines, rooms, strict=False)
    return [shortened(words, size, room + 0.01) for words, room in pairs], size


class LabelSpace:
    """What is already drawn, indexed by a coarse grid, so that labels can keep clear of it."""

    def __init__(self, within: View, cell: float) -> None:
        self.within = within
        self._cell = cell
        self._taken: defaultdict[Cell, list[tuple[float, float, float, float]]] = defaultdict(list)
        self._lines: defaultdict[Cell, list[tuple[Point, Point]]] = defaultdict(list)

    def _cells(self, area: View) -> Iterator[Cell]:
        rows = range(int(area.y // self._cell), int(area.bottom // self._cell) + 1)
        columns = range(int(area.x // self._cell), int(area.right // self._cell) + 1)
        return product(columns, rows)

    def take(self, area: View) -> None:
        edges = area.x, area.y, area.right, area.bottom
        for cell in self._cells(area):
            self._taken[cell].append(edges)

    def cross(self, *course: Point) -> None:
        """Note a line, which a label avoids if it can."""
        for start, end in pairwise(course):
            if seen := clipped(start, end, self.within):
                steps = int(3 * dist(*seen) / self._cell) + 1
                points = (along(*seen, step / steps) for step in range(steps + 1))
                for cell in {(int(x // self._cell), int(y // self._cell)) for x, y in points}:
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

    def claim(self, choices: Iterable[View], most_crossings: int = ANY_CROSSINGS) -> View | None:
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
