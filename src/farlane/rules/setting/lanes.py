"""The charted routes of a rolled sector."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from farlane.dice.source import Source
from farlane.rulebook.book import Rulebook
from farlane.rules.networks.geometry import cross
from farlane.rules.setting.chance import happens, shuffled
from farlane.world.chart import PlaceKind
from farlane.world.hexes import Spot, from_slant, neighbours, slant, span, steps_within

Pair = tuple[Spot, Spot]

LONGEST = 3
# A short cut is worth charting only if the way round takes this many legs or more.
DETOUR = 4


class Lanes:
    """Joins the clusters of adjacent places, by short routes first, then adds some short cuts."""

    def __init__(self, kinds: Mapping[Spot, PlaceKind], book: Rulebook, source: Source) -> None:
        self._kinds, self._rules, self._source = kinds, book.sector, source
        self._links = {spot: [n for n in neighbours(spot) if n in kinds] for spot in kinds}
        self._leaders = {spot: spot for spot in kinds}
        self._drawn: defaultdict[Spot, list[Pair]] = defaultdict(list)
        self.adjacent = [(a, b) for a, near in self._links.items() for b in near if a < b]
        for a, b in self.adjacent:
            self._leaders[self._leader(a)] = self._leader(b)

    def long(self) -> Iterator[Pair]:
        stars = {
            spot: None
            for spot, kind in self._kinds.items()
            if kind == "system" and not happens(self._rules.gap_percent, self._source)
        }
        for length in range(2, LONGEST + 1):
            for a, b in shuffled(self._clear_lines(stars, length), self._source):
                if self._wanted(a, b) and not self._crosses(a, b):
                    self._chart(a, b)
                    yield a, b

    def _clear_lines(self, stars: Mapping[Spot, None], length: int) -> Iterator[Pair]:
        for a in stars:
            row = slant(a)
            for (across, down), passed in _lines(length):
                b = from_slant(a.x + across, row + down)
                if b in stars and not any(
                    from_slant(a.x + x, row + y) in self._kinds for x, y in passed
                ):
                    yield a, b

    def _wanted(self, a: Spot, b: Spot) -> bool:
        if self._leader(a) != self._leader(b):
            return True
        return happens(self._rules.shortcut_percent, self._source) and not self._near(a, b)

    def _near(self, a: Spot, b: Spot) -> bool:
        return not self._reached(a, DETOUR // 2).isdisjoint(self._reached(b, (DETOUR - 1) // 2))

    def _reached(self, start: Spot, legs: int) -> set[Spot]:
        reached = {start}
        for _ in range(legs):
            reached.update([there for here in reached for there in self._links[here]])
        return reached

    def _crosses(self, a: Spot, b: Spot) -> bool:
        return any(_cross(a, b, *other) for cell in _cells(a, b) for other in self._drawn[cell])

    def _chart(self, a: Spot, b: Spot) -> None:
        self._links[a].append(b)
        self._links[b].append(a)
        self._leaders[self._leader(a)] = self._leader(b)
        for cell in _cells(a, b):
            self._drawn[cell].append((a, b))

    def _leader(self, spot: Spot) -> Spot:
        leaders = self._leaders
        while leaders[spot] != spot:
            leaders[spot] = leaders[leaders[spot]]
            spot = leaders[spot]
        return spot


@cache
def _lines(length: int) -> list[tuple[tuple[int, int], list[tuple[int, int]]]]:
    """Each step of this length, one way only, with the hexes that it cuts through."""
    return [
        (step, [over for over in steps_within(length - 1) if _on_the_way(over, step)])
        for step in steps_within(length)
        if span(*step) == length and step > (0, 0)
    ]


def _on_the_way(over: tuple[int, int], step: tuple[int, int]) -> bool:
    (x, y), (across, down) = over, step
    between = span(x, y) + span(across - x, down - y) == span(across, down)
    # Whether the line comes nearer than half a hex to the centre.
    return between and 3 * (x * down - y * across) ** 2 < across**2 + across * down + down**2


def _cells(a: Spot, b: Spot) -> list[Spot]:
    """The squares of a coarse grid that a route may touch."""
    xs = range(min(a.x, b.x) // 4, max(a.x, b.x) // 4 + 1)
    ys = range(min(a.y, b.y) // 4, (max(a.y, b.y) + 1) // 4 + 1)
    return [Spot(x, y) for x in xs for y in ys]


def _cross(*ends: Spot) -> bool:
    return cross(*((spot.x, slant(spot)) for spot in ends))
