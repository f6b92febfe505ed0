"""The cheapest path, searched from both ends, since wormholes defeat any guess at what is left."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from math import inf

from farlane.world.hexes import Spot

# The steps from a spot, or else those into it, each with its other end and its cost.
Steps = Callable[[Spot, bool], Iterable[tuple[Spot, float]]]


class _Front:
    def __init__(self, origin: Spot, outwards: bool) -> None:
        self.outwards = outwards
        self.costs = {origin: 0.0}
        self.before: dict[Spot, Spot] = {}
        self.waiting = [(0.0, origin)]

    def grow(self, steps: Steps) -> list[Spot]:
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


def shortest(start: Spot, goal: Spot, steps: Steps) -> tuple[Spot, ...] | None:
    out, back = _Front(start, True), _Front(goal, False)
    least, meeting = (0.0 if start == goal else inf), start
    while out.waiting and back.waiting and out.waiting[0][0] + back.waiting[0][0] < least:
        for spot in min(out, back, key=lambda front: len(front.costs)).grow(steps):
            if (cost := out.costs.get(spot, inf) + back.costs.get(spot, inf)) < least:
                least, meeting = cost, spot
    return None if least == inf else (*out.trail(meeting)[::-1], *back.trail(meeting)[1:])
