"""Roll a jump network: its shape, its names, and a line or two about each point."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from math import isqrt

from farlane import limits
from farlane.dice.source import Ask, Source
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rulebook.phrases import WORDING, fill_braces
from farlane.wording import capitalised, folded
from farlane.world.chart import Chart, Place, Route
from farlane.world.draft import Draft
from farlane.world.hexes import Spot
from farlane.world.paths import breadth_first, cluster_of
from farlane.worldgen.network_layout import framed

_UNIT = 100  # the least gap between two points
_FURTHEST = 150  # from the point that a new one grows from
_LONGEST_JUMP = 190
_TRIES = 7
_STEPS = [
    Spot(x, y)
    for x in range(-_FURTHEST, _FURTHEST + 1, 5)
    for y in range(-_FURTHEST, _FURTHEST + 1, 5)
    if _UNIT**2 <= x * x + y * y <= _FURTHEST**2
]
_SHAPE = Ask("network.shape", "The shape of the network")

Link = tuple[int, int]

_FEWEST_POINTS = 2

_SCALE = 0.88 / _UNIT
_CROSSROADS = 4  # jumps
_NAME_TRIES = 6


def roll_network(points: int, book: Rulebook, source: Source) -> Draft:
    if not _FEWEST_POINTS <= points <= limits.JUMP_POINTS:
        raise Refusal(
            f"A jump network can have from {_FEWEST_POINTS} to {limits.JUMP_POINTS:,} points, "
            f"not {points:,}."
        )
    facts = source.roll_on(_SHAPE, book.table("network.shape")).facts
    scattered, links = _grow(points, _NetworkShape(facts), source)
    spots, columns, rows = framed([(x * _SCALE, y * _SCALE) for x, y in scattered])
    wild = _share_of(points, _percent_fact(facts, "uncivilised", 20), source)
    jumps = Counter(point for link in links for point in link)
    writer = _PointWriter(book, source)
    places = [
        Place(
            id=point + 1,
            name=writer.name("network.wild-name" if point in wild else "network.name"),
            kind="point",
            spot=spot,
            civilised=point not in wild,
            description=writer.description(point in wild, jumps[point]),
        )
        for point, spot in enumerate(spots)
    ]
    return Draft(
        chart=Chart(name=writer.name("network.chart"), kind="jump", columns=columns, rows=rows),
        places=places,
        routes=[Route(id=n, a=spots[a], b=spots[b]) for n, (a, b) in enumerate(links, 1)],
    )


class _NetworkShape:
    """A region's usual number of points, and three chances in 100."""

    def __init__(self, facts: Mapping[str, object]) -> None:
        self.region = max(1, _percent_fact(facts, "region", 8))
        self.loops = _percent_fact(facts, "loops", 60)  # that a spare jump within a region is used
        self.gates = _percent_fact(facts, "gates", 15)  # the same, between regions
        self.dead_ends = _percent_fact(facts, "dead_ends", 35)  # that a loose end is left loose


def _percent_fact(facts: Mapping[str, object], key: str, usual: int) -> int:
    value = facts.get(key, usual)
    if not isinstance(value, int | float) or not 0 <= value <= 100:
        raise Refusal(f"In the table network.shape, “{key}” must be a number from 0 to 100.")
    return round(value)


def _share_of(points: int, percent: int, source: Source) -> set[int]:
    """That share of the points, but never the first, so that there is always a port."""
    others = sorted(range(1, points), key=lambda _: source.pick(_SHAPE, range(10**6)))
    return set(others[: (points * percent + 50) // 100])


class _PointWriter:
    """Deals from each table like a deck, so that a row seldom comes twice before all have."""

    def __init__(self, book: Rulebook, source: Source) -> None:
        self._book, self._source = book, source
        self._dealt: dict[str, set[int]] = defaultdict(set)
        self._names: Counter[str] = Counter()

    def description(self, wild: bool, jumps: int) -> str:
        if wild:
            tables = "network.wilderness", "network.find"
        else:
            role = "dead-end" if jumps == 1 else "crossroads" if jumps >= _CROSSROADS else "news"
            tables = "network.port", f"network.{role}"
        return " ".join(map(self._deal, tables))[: limits.TEXT_CHARACTERS]

    def name(self, table: str) -> str:
        """Once the table runs short of new names, the old ones are numbered."""
        for _ in range(_NAME_TRIES):
            stem = self._deal(table)[: limits.NAME_CHARACTERS - 10].strip() or "Point"
            if not self._names[folded(stem)]:
                break
        name = stem
        while self._names[folded(name)]:
            self._names[folded(stem)] += 1
            name = f"{stem} {self._names[folded(stem)]}"
        self._names[folded(name)] += 1
        return name

    def _deal(self, name: str) -> str:
        table, dealt = self._book.table(name), self._dealt[name]
        for _ in range(2 * len(table.rows)):
            row = self._source.roll_on(WORDING, table)
            if row.low not in dealt:
                break
        else:
            dealt.clear()
        dealt.add(row.low)
        if len(dealt) * 8 > len(table.rows) * 7:
            dealt.clear()
        return capitalised(fill_braces(row.result, self._book, self._source))


class _PointGrid:
    """Points, filed by the cells of a grid so that those near a spot are quickly found."""

    def __init__(self) -> None:
        self.spots: list[Spot] = []
        self._cells: dict[tuple[int, int], list[int]] = defaultdict(list)

    def add(self, spot: Spot) -> None:
        self._cells[spot.x // _LONGEST_JUMP, spot.y // _LONGEST_JUMP].append(len(self.spots))
        self.spots.append(spot)

    def near(self, spot: Spot, reach: int) -> Iterator[int]:
        column, row = spot.x // _LONGEST_JUMP, spot.y // _LONGEST_JUMP
        for cell in ((column + i, row + j) for i in (0, -1, 1) for j in (0, -1, 1)):
            for point in self._cells.get(cell, ()):
                if _squared(spot, self.spots[point]) < reach * reach:
                    yield point


def _grow(points: int, shape: _NetworkShape, source: Source) -> tuple[list[Spot], list[Link]]:
    """Scatter the points, and choose jumps between them that never cross."""
    grid = _scatter(points, source)
    possible = list(_possible_jumps(grid))
    region = _regions(points, possible, shape.region, source)
    # Jumps within a region come first, so that regions hang together by few gates.
    ordered = sorted(possible, key=lambda j: (region[j[0]] != region[j[1]], _percent(source)))
    tree, spare = _spanning(points, ordered)
    degree = Counter(point for link in tree for point in link)
    ends = [point for point in range(points) if degree[point] == 1]
    loose = {point for point in ends if _percent(source) < shape.dead_ends}
    free = [link for link in spare if loose.isdisjoint(link)]
    chances = {(a, b): shape.loops if region[a] == region[b] else shape.gates for a, b in free}
    loops = [link for link in free if _percent(source) < chances[link]]
    fewest = (free or spare)[: max(1, points // 8) if shape.loops else 0]
    return grid.spots, sorted(_with_a_dead_end(tree, loops if len(loops) > len(fewest) else fewest))


def _percent(source: Source) -> int:
    return source.pick(_SHAPE, range(100))


def _squared(a: Spot, b: Spot) -> int:
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2


def _scatter(points: int, source: Source) -> _PointGrid:
    """Outwards from the middle, in a ragged oval that is wider than it is tall."""
    grid = _PointGrid()
    grid.add(Spot(0, 0))
    offers: list[tuple[int, Spot]] = []
    while len(grid.spots) < points:
        parent = grid.spots[-1]
        for _ in range(_TRIES):
            step = source.pick(_SHAPE, _STEPS)
            spot = Spot(parent.x + step.x, parent.y + step.y)
            heapq.heappush(offers, (isqrt(spot.x**2 + 3 * spot.y**2) + _percent(source), spot))
        while offers and any(True for _ in grid.near(offers[0][1], _UNIT)):
            heapq.heappop(offers)
        edge = None if offers else max(grid.spots)
        grid.add(Spot(edge.x + _UNIT, edge.y) if edge else heapq.heappop(offers)[1])
    return grid


def _possible_jumps(grid: _PointGrid) -> Iterator[Link]:
    """Pairs with no point in the circle between them: these never cross, and join everything."""
    for a, here in enumerate(grid.spots):
        near = {b: _squared(here, grid.spots[b]) for b in grid.near(here, _LONGEST_JUMP) if b != a}
        for b, length in near.items():
            detours = (near[c] + _squared(grid.spots[c], grid.spots[b]) for c in near if c != b)
            if a < b and all(detour > length for detour in detours):
                yield a, b


def _regions(points: int, links: list[Link], usual: int, source: Source) -> dict[int, int]:
    """Each point belongs to the nearest of a few capitals."""
    neighbours = defaultdict(list)
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)
    capitals = [source.pick(_SHAPE, range(points)) for _ in range(points // usual + 1)]
    region: dict[int, int] = {}
    for point, before, _ in breadth_first(capitals, neighbours.__getitem__):
        region[point] = region.get(before, point)
    return region


def _spanning(points: int, links: list[Link]) -> tuple[list[Link], list[Link]]:
    """The earliest links that join everything up, and the rest."""
    parents = {point: point for point in range(points)}
    tree: list[Link] = []
    spare: list[Link] = []
    for a, b in links:
        one, other = cluster_of(parents, a), cluster_of(parents, b)
        (spare if one == other else tree).append((a, b))
        parents[one] = other
    return tree, spare


def _with_a_dead_end(tree: list[Link], loops: list[Link]) -> list[Link]:
    """Leave out the loops at the loose end that has fewest."""
    degree = Counter(point for link in tree for point in link)
    looped = Counter(point for link in loops for point in link)
    end = min((point for point in degree if degree[point] == 1), key=looped.__getitem__)
    return tree + [link for link in loops if end not in link]
