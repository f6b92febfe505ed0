"""Search for the path with the best chance of arriving in time.

That chance is no sum over the legs, so a node keeps every path to it that no other beats outright.
Paths are taken up in the order of the best that they could still do, so the first to finish wins.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from farlane.odds.on_time.chain import LegRisk
from farlane.odds.on_time.trips import TripOdds
from farlane.planner.graphs import Graph, spot_of
from farlane.planner.search import NodePath

_MOST_PATHS = 100_000
# Where the order of the legs matters there are far more paths, and each is slow to judge.
_MOST_PATHS_IN_ORDER = 3000
_MOST_JUDGING = 1500  # a path costs the cube of the number of its legs with a throw

LegRisks = tuple[LegRisk, ...]


class OnTimeRequest(NamedTuple):
    graph: Graph
    risks: Sequence[int | None]  # as for ``PathSearch``
    stops: Sequence[int]  # the start, any waypoints and the goal
    avoid: Collection[int]
    odds: TripOdds
    within: int


class _Path(NamedTuple):
    """The best sorts first. A tie goes to the cleaner, and then to the quicker."""

    hope: float  # minus the best chance that it could have
    risk: int
    fewest_legs: int  # that it could have in all
    stops_left: int
    nodes: tuple[int, ...]
    exposure: int  # the number of its list of risks


def likely_paths(request: OnTimeRequest) -> list[NodePath]:
    """The best is among these, unless none has a chance or the search ran past its budget."""
    found = list(_Search(request, in_order=False).contenders())
    if found and request.odds.order_matters:
        found += _Search(request, in_order=True).contenders()
    return found


class _Search:
    """Unless ``in_order``, paths that have the same legs in another order count as one."""

    def __init__(self, request: OnTimeRequest, in_order: bool) -> None:
        self._graph, self._risks, stops, avoid, self._odds, self._within = request
        self._avoid, self._in_order = frozenset(avoid), in_order
        # By the number of stops left: the next one, and the fewest legs from there to the goal.
        ahead = [(a, b) for a, b in pairwise(stops) if a != b][::-1]
        self._next, self._beyond = [stops[-1], *(b for _, b in ahead)], [0, 0]
        for a, b in ahead:
            self._beyond.append(self._beyond[-1] + max(1, self._graph.fewest_legs(a, b)))
        self._frontier = [_Path(-1, 0, 0, len(ahead), (stops[0],), 0)]
        self._onward = self._graph.shortcut(self._ranks())
        self._exposures: list[LegRisks] = []
        self._number = cache(self._new_number)
        self._number(())
        self._fewest = cache(self._fewest_legs_from)
        self._longer = cache(self._with_a_leg)
        self._hope = cache(self._best_chance)
        self._no_worse = cache(lambda a, b: _fits_in(self._exposures[a], self._exposures[b]))
        # By node and stops left: the legs and the exposure of each path that was worth keeping.
        self._kept: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)

    def contenders(self) -> Iterator[NodePath]:
        """Whole paths, until no other could do better than one of them."""
        best, judged, work = 0.0, set[int](), 0
        for _ in range(_MOST_PATHS_IN_ORDER if self._in_order else _MOST_PATHS):
            if not self._frontier or work > _MOST_JUDGING:
                return
            path = heappop(self._frontier)
            if -path.hope < best:
                return
            if path.stops_left:
                self._extend(path)
            elif path.exposure not in judged:
                yield NodePath(path.risk, path.nodes)
                if not self._in_order:
                    return
                judged.add(path.exposure)
                risks = self._exposures[path.exposure]
                work += sum(each.trouble > 0 for each in risks) ** 3
                best = max(best, self._odds.chance(risks, self._within))
                if best == -path.hope:
                    return

    def _extend(self, path: _Path) -> None:
        _, risk, _, left, nodes, exposure = path
        node, legs, stop = nodes[-1], len(nodes), self._next[left]
        at_a_stop = legs == 1 or node in self._next
        for to, kind in self._onward(node, node if at_a_stop else nodes[-2]):
            if (more := self._risks[kind]) is None or to in self._avoid:
                continue
            then_left = left - (to == stop)
            after = self._longer(exposure, kind, *((to, legs) if self._in_order else ()))
            if not then_left:
                total, hope = legs, self._hope(exposure, legs, kind)
            elif self._keep(to, then_left, legs, after):
                total = legs + self._fewest(to, then_left)
                hope = self._hope(after, total)
            else:
                continue
            if hope:
                longer = _Path(-hope, risk + more, total, then_left, (*nodes, to), after)
                heappush(self._frontier, longer)

    def _keep(self, node: int, left: int, legs: int, exposure: int) -> bool:
        """Not if an earlier path came here as quickly, by legs that are each no riskier."""
        kept = self._kept[node, left]
        for their_legs, theirs in kept:
            if their_legs <= legs and self._no_worse(theirs, exposure):
                return False
        kept.append((legs, exposure))
        return True

    def _with_a_leg(self, exposure: int, kind: int, to: int = 0, number: int = 0) -> int:
        leg, before = self._graph.legs[kind], self._exposures[exposure]
        if self._in_order:
            return self._number((*before, self._odds.leg_risk(leg, spot_of(to), number)))
        if not (risk := self._odds.leg_risk_anywhere(leg)).trouble:
            return exposure
        return self._number(tuple(sorted((*before, risk), key=lambda each: each.trouble)))

    def _best_chance(self, exposure: int, legs: int, last: int | None = None) -> float:
        """If every other leg is safe. ``last`` is the kind of the last leg, where that is known."""
        troubles = [risk.trouble for risk in self._exposures[exposure]]
        on_the_last = 0 if last is None else self._odds.trouble(self._graph.legs[last])
        return self._odds.at_best(troubles, on_the_last, legs, self._within)

    def _fewest_legs_from(self, node: int, left: int) -> int:
        return max(1, self._graph.fewest_legs(node, self._next[left])) + self._beyond[left]

    def _ranks(self) -> list[int | None]:
        """Of each kind of leg, from the least chance of trouble."""
        troubles = [self._odds.trouble(leg) for leg in self._graph.legs]
        pairs = zip(self._risks, troubles, strict=True)
        return [None if risk is None else sorted(troubles).index(each) for risk, each in pairs]

    def _new_number(self, risks: LegRisks) -> int:
        self._exposures.append(risks)
        return len(self._exposures) - 1


def _fits_in(ours: LegRisks, theirs: LegRisks) -> bool:
    """Whether each of our risks can be matched, in order, with one of theirs that is as bad."""
    rest = iter(theirs)
    return all(
        any(a.trouble <= b.trouble and (a.stop == b.stop or not a.trouble) for b in rest)
        for a in ours
    )
