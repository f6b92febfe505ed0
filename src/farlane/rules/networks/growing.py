"""Scatter a network's points, and choose jumps between them that never cross."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

from farlane.dice.source import Ask, Source
from farlane.world.hexes import Spot

UNIT = 100  # the least gap between two points
_FURTHEST = 150  # from the point that a new one grows from
_LONGEST_JUMP = 190
_TRIES = 7
_STEPS = [
    Spot(x, y)
    for x in range(-_FURTHEST, _FURTHEST + 1, 5)
    for y in range(-_FURTHEST, _FURTHEST + 1, 5)
    if UNIT**2 <= x * x + y * y <= _FURTHEST**2
]
SHAPE = Ask("network.shape", "The shape of the network")

Link = tuple[int, int]


class Plan(NamedTuple):
    """A region's usual number of points, and three chances in 100."""

    region: int
    loops: int  # that a spare jump within a region is used
    gates: int  # the same, between regions
    dead_ends: int  # that a loose end is left loose


class _Sky:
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


def grow(points: int, plan: Plan, source: Source) -> tuple[list[Spot], list[Link]]:
    sky = _scatter(points, source)
    possible = list(_possible_jumps(sky))
    region = _regions(points, possible, plan.region, source)
    # Jumps within a region come first, so that regions hang together by few gates.
    ordered = sorted(possible, key=lambda j: (region[j[0]] != region[j[1]], _percent(source)))
    tree, spare = _spanning(points, ordered)
    degree = Counter(point for link in tree for point in link)
    ends = [point for point in range(points) if degree[point] == 1]
    loose = {point for point in ends if _percent(source) < plan.dead_ends}
    free = [link for link in spare if loose.isdisjoint(link)]
    loops = [
        (a, b)
        for a, b in free
        if _percent(source) < (plan.loops if region[a] == region[b] else plan.gates)
    ]
    fewest = (free or spare)[: max(1, points // 8) if plan.loops else 0]
    return sky.spots, sorted(_with_a_dead_end(tree, loops if len(loops) > len(fewest) else fewest))


def _percent(source: Source) -> int:
    return source.pick(SHAPE, range(100))


def _squared(a: Spot, b: Spot) -> int:
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2


def _scatter(points: int, source: Source) -> _Sky:
    """Outwards from the middle, in a ragged oval that is wider than it is tall."""
    sky = _Sky()
    sky.add(Spot(0, 0))
    offers: list[tuple[int, Spot]] = []
    while len(sky.spots) < points:
        parent = sky.spots[-1]
        for _ in range(_TRIES):
            step = source.pick(SHAPE, _STEPS)
            spot = Spot(parent.x + step.x, parent.y + step.y)
            heapq.heappush(offers, (isqrt(spot.x**2 + 3 * spot.y**2) + _percent(source), spot))
        while offers and any(True for _ in sky.near(offers[0][1], UNIT)):
            heapq.heappop(offers)
        edge = None if offers else max(sky.spots)
        sky.add(Spot(edge.x + UNIT, edge.y) if edge else heapq.heappop(offers)[1])
    return sky


def _possible_jumps(sky: _Sky) -> Iterator[Link]:
    """Pairs with no point in the circle between them: these never cross, and join everything."""
    for a, here in enumerate(sky.spots):
        near = {b: _squared(here, sky.spots[b]) for b in sky.near(here, _LONGEST_JUMP) if b != a}
        for b, length in near.items():
            if a < b and all(
                near[c] + _squared(sky.spots[c], sky.spots[b]) > length for c in near if c != b
            ):
                yield a, b


def _regions(points: int, links: list[Link], usual: int, source: Source) -> dict[int, int]:
    """Each point belongs to the nearest of a few capitals."""
    neighbours = defaultdict(list)
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)
    queue = [source.pick(SHAPE, range(points)) for _ in range(points // usual + 1)]
    region = {capital: capital for capital in queue}
    for point in queue:
        for neighbour in neighbours[point]:
            if neighbour not in region:
                region[neighbour] = region[point]
                queue.append(neighbour)
    return region


def _spanning(points: int, links: list[Link]) -> tuple[list[Link], list[Link]]:
    """The earliest links that join everything up, and the rest."""
    parent = list(range(points))

    def root(point: int) -> int:
        while parent[point] != point:
            parent[point] = parent[parent[point]]
            point = parent[point]
        return point

    tree: list[Link] = []
    spare: list[Link] = []
    for a, b in links:
        (spare if root(a) == root(b) else tree).append((a, b))
        parent[root(a)] = root(b)
    return tree, spare


def _with_a_dead_end(tree: list[Link], loops: list[Link]) -> list[Link]:
    """Leave out the loops at the loose end that has fewest."""
    degree = Counter(point for link in tree for point in link)
    looped = Counter(point for link in loops for point in link)
    end = min((point for point in degree if degree[point] == 1), key=looped.__getitem__)
    return tree + [link for link in loops if end not in link]
