"""Searches through any graph: nearest first, and by cost. ``onward`` gives a node's neighbours.

Seeded campaigns depend on the order of the results, ties included. The route planner has a
tuned search of its own.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import groupby, islice
from math import inf
from typing import TypeVar

from farlane.world.hexes import Spot

Node = TypeVar("Node", bound=Hashable)
Onward = Callable[[Node], Iterable[Node]]
Path = tuple[Spot, ...]
# The steps out of a spot (if True) or into it, each with its other end and its cost.
CostedSteps = Callable[[Spot, bool], Iterable[tuple[Spot, float]]]


def breadth_first(
    starts: Iterable[Node], onward: Onward[Node], most_steps: float = inf
) -> Iterator[tuple[Node, Node, int]]:
    """Each node once, nearest first, with the node before it and its steps from a start."""
    queue = [(start, start, 0) for start in dict.fromkeys(starts)]
    seen = {start for start, _, _ in queue}
    yield from queue
    for before, _, steps in queue:
        if steps >= most_steps:
            return
        for node in onward(before):
            if node not in seen:
                seen.add(node)
                queue.append(found := (node, before, steps + 1))
                yield found


def reachable(starts: Iterable[Node], onward: Onward[Node], most_steps: float = inf) -> list[Node]:
    """The starts, and then the rest, nearest first."""
    return [node for node, _, _ in breadth_first(starts, onward, most_steps)]


def connected_parts(nodes: Iterable[Node], onward: Onward[Node]) -> Iterator[list[Node]]:
    seen: set[Node] = set()
    for node in nodes:
        if node not in seen:
            part = reachable([node], onward)
            seen.update(part)
            yield part


def cluster_of(parents: dict[Node, Node], node: Node) -> Node:
    """The one node that stands for all those joined to this one (union-find)."""
    while parents[node] != node:
        parents[node] = parents[parents[node]]
        node = parents[node]
    return node


def paths_by_length(
    start: Spot, onward: Onward[Spot], most_steps: float = inf
) -> Iterator[list[Path]]:
    """A shortest path to each spot one step away, then to each spot two away, and so on."""
    paths: dict[Spot, Path] = {start: (start,)}
    others = islice(breadth_first([start], onward, most_steps), 1, None)
    for _, ring in groupby(others, key=lambda found: found[2]):
        paths = {spot: (*paths[before], spot) for spot, before, _ in ring}
        yield list(paths.values())


def cheapest_paths(
    start: Node, onward: Onward[Node], cost_to_enter: Callable[[Node], int]
) -> dict[Node, tuple[Node, ...]]:
    """For each node, the nodes entered on the way to it. A tie goes to the path found first."""
    paths: dict[Node, tuple[Node, ...]] = {}
    waiting: list[tuple[Node, ...]] = [()]
    while waiting:
        path = min(waiting, key=lambda path: sum(map(cost_to_enter, path)))
        waiting.remove(path)
        if (end := path[-1] if path else start) not in paths:
            paths[end] = path
            waiting += [(*path, node) for node in onward(end)]
    return paths


def cheapest_path(start: Spot, goal: Spot, steps: CostedSteps) -> Path | None:
    """Searched from both ends, since wormholes spoil any estimate of the distance left."""
    out, back = _Front(start, True), _Front(goal, False)
    least, meeting = (0.0 if start == goal else inf), start
    while out.waiting and back.waiting and out.waiting[0][0] + back.waiting[0][0] < least:
        for spot in min(out, back, key=lambda front: len(front.costs)).grow(steps):
            if (cost := out.costs.get(spot, inf) + back.costs.get(spot, inf)) < least:
                least, meeting = cost, spot
    return None if least == inf else (*out.trail(meeting)[::-1], *back.trail(meeting)[1:])


class _Front:
    """One end of a search from both ends."""

    def __init__(self, origin: Spot, outwards: bool) -> None:
        self.outwards = outwards
        self.costs = {origin: 0.0}
        self.before: dict[Spot, Spot] = {}
        self.waiting = [(0.0, origin)]

    def grow(self, steps: CostedSteps) -> list[Spot]:
        """Settle the nearest spot, and give those that it brings nearer."""
        cost, spot = heappop(self.waiting)
        nearer = []
        for to, more in steps(spot, self.outwards) if cost == self.costs[spot] else ():
            if cost + more < self.costs.get(to, inf):
                self.costs[to], self.before[to] = cost + more, spot
                heappush(self.waiting, (cost + more, to))
                nearer.append(to)
        return nearer

    def trail(self, spot: Spot) -> list[Spot]:
        trail = [spot]
        while trail[-1] in self.before:
            trail.append(self.before[trail[-1]])
        return trail
