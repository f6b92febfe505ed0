"""Roll the routes of a void sector, so that they join its places up and never cross."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, partial

from farlane.dice.source import Source
from farlane.rulebook.book import Rulebook
from farlane.world.chart import PlaceKind, Route
from farlane.world.hexes import Spot, from_slant, neighbours, slant, span, steps_within
from farlane.world.paths import cluster_of, reachable
from farlane.worldgen.chance import happens, shuffled
from farlane.worldgen.network_layout import cross

_LONGEST_ROUTE = 3
# A short cut is worth charting only if the way round takes this many legs or more.
_DETOUR = 4

_Pair = tuple[Spot, Spot]


def roll_routes(kinds: Mapping[Spot, PlaceKind], book: Rulebook, source: Source) -> list[Route]:
    """Adjacent places get a route only if the rules need one to be marked."""
    roller = _RouteRoller(kinds, book, source)
    pairs = [*(roller.adjacent if book.transit.only_marked_routes else ()), *roller.longer()]
    return [Route(id=id, a=a, b=b) for id, (a, b) in enumerate(pairs, 1)]


class _RouteRoller:
    """Joins the clusters of adjacent places, by short routes first, then adds some short cuts."""

    def __init__(self, kinds: Mapping[Spot, PlaceKind], book: Rulebook, source: Source) -> None:
        self._kinds, self._rules, self._source = kinds, book.sector, source
        self._links = {spot: [n for n in neighbours(spot) if n in kinds] for spot in kinds}
        self._parents = {spot: spot for spot in kinds}
        self._cluster = partial(cluster_of, self._parents)
        self._drawn: defaultdict[Spot, list[_Pair]] = defaultdict(list)
        self.adjacent = [(a, b) for a, near in self._links.items() for b in near if a < b]
        for a, b in self.adjacent:
            self._parents[self._cluster(a)] = self._cluster(b)

    def longer(self) -> Iterator[_Pair]:
        stars = {
            spot: None
            for spot, kind in self._kinds.items()
            if kind == "system" and not happens(self._rules.gap_percent, self._source)
        }
        for length in range(2, _LONGEST_ROUTE + 1):
            for a, b in shuffled(self._clear_lines(stars, length), self._source):
                if self._wanted(a, b) and not self._crosses(a, b):
                    self._chart(a, b)
                    yield a, b

    def _clear_lines(self, stars: Mapping[Spot, None], length: int) -> Iterator[_Pair]:
        for a in stars:
            row = slant(a)
            for (across, down), passed in _lines(length):
                b = from_slant(a.x + across, row + down)
                between = (from_slant(a.x + x, row + y) for x, y in passed)
                if b in stars and self._kinds.keys().isdisjoint(between):
                    yield a, b

    def _wanted(self, a: Spot, b: Spot) -> bool:
        if self._cluster(a) != self._cluster(b):
            return True
        lucky = happens(self._rules.shortcut_percent, self._source)
        return lucky and b not in reachable([a], self._links.__getitem__, _DETOUR - 1)

    def _crosses(self, a: Spot, b: Spot) -> bool:
        return any(_cross(a, b, *other) for cell in _cells(a, b) for other in self._drawn[cell])

    def _chart(self, a: Spot, b: Spot) -> None:
        self._links[a].append(b)
        self._links[b].append(a)
        self._parents[self._cluster(a)] = self._cluster(b)
        for cell in _cells(a, b):
            self._drawn[cell].append((a, b))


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
