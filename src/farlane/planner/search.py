"""Best paths through a graph, by length and by risk."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from heapq import heappop, heappush
from itertools import combinations
from math import gcd
from typing import NamedTuple

from farlane.planner.graphs import Graph

_DIGITS = 40
_PRECISE = Context(prec=_DIGITS + 10)

# A leg that is never clean outweighs any number of others.
HOPELESS = 10 ** (_DIGITS + 12)
# More than the length of any route, and more than the risk of any route.
_ALL_LEGS = 1 << 30
_ALL_RISK = HOPELESS * _ALL_LEGS
_LINK_BUDGET = 500_000
_WEIGHTED_SEARCHES = 3


class NodePath(NamedTuple):
    risk: int
    nodes: tuple[int, ...]
    length: int = 0  # in the unit of the graph's ``lengths``, which is usually the leg
    kinds: tuple[int, ...] = ()  # of its legs. With none, they are what the graph's ``links`` give


class PathSearch:
    """``risks`` has one entry for each of the graph's kinds of leg; None bars that kind."""

    def __init__(self, graph: Graph, risks: Sequence[int | None], avoid: Collection[int]) -> None:
        self._graph = graph
        self._risks, self._lengths = risks, graph.lengths
        self._avoid = frozenset(avoid)
        self.reached: Collection[int] = ()  # by the last search that found no path

    def safest(self, start: int, goal: int) -> NodePath | None:
        return self._cheapest(start, goal, per_leg=1, per_risk=_ALL_LEGS, steered=False)

    def fastest(self, start: int, goal: int) -> NodePath | None:
        return self._cheapest(start, goal, per_leg=_ALL_RISK, per_risk=1)

    def _cheapest(
        self, start: int, goal: int, per_leg: int, per_risk: int, steered: bool = True
    ) -> NodePath | None:
        """A*, or plain Dijkstra where legs count for too little to steer by."""
        costs = [
            None if risk is None else per_leg * length + per_risk * risk
            for risk, length in zip(self._risks, self._lengths, strict=True)
        ]
        links, least_length = self._graph.shortcut(costs), self._graph.least_length
        best, came_from = {start: 0}, {start: (start, 0)}
        settled = set(self._avoid)
        frontier = [(0, start)]
        while frontier:
            node = heappop(frontier)[1]
            if node == goal:
                return self._path_back(came_from, start, goal)
            if node in settled:
                continue
            settled.add(node)
            so_far = best[node]
            for to, kind in links(node, came_from[node][0]):
                if to in settled or (cost := costs[kind]) is None:
                    continue
                cost += so_far
                if to not in best or cost < best[to]:
                    best[to], came_from[to] = cost, (node, kind)
                    rest = per_leg * least_length(to, goal) if steered else 0
                    heappush(frontier, (cost + rest, to))
        self.reached = best.keys()
        return None

    def _path_back(self, came_from: dict[int, tuple[int, int]], start: int, goal: int) -> NodePath:
        nodes, kinds = [goal], []
        while nodes[-1] != start:
            node, kind = came_from[nodes[-1]]
            nodes.append(node)
            kinds.append(kind)
        risk = sum(self._risks[kind] or 0 for kind in kinds)
        length = sum(self._lengths[kind] for kind in kinds)
        return NodePath(risk, tuple(reversed(nodes)), length, tuple(reversed(kinds)))

    def trade_offs(self, start: int, goal: int) -> list[NodePath]:
        """Paths that no other beats on both length and risk, fastest first."""
        fastest = self.fastest(start, goal)
        safest = self.safest(start, goal) if fastest and fastest.risk else fastest
        if fastest is None or safest is None:
            return []
        between = self._every_trade_off(fastest, safest)
        if between is None:
            between = self._some_trade_offs(fastest, safest, _WEIGHTED_SEARCHES)
        return unbeaten([fastest, *between, safest])

    def _every_trade_off(self, fastest: NodePath, safest: NodePath) -> list[NodePath] | None:
        """The safest path of each length in turn, or None if that is too much work."""
        start, goal = fastest.nodes[0], fastest.nodes[-1]
        least = dict.fromkeys(self._avoid, -1)
        # By length and node: the risk so far, the path before the last leg, and that leg's kind.
        layers: dict[int, dict[int, tuple[int, NodePath, int]]] = defaultdict(dict)
        paths, found, work = [NodePath(0, (start,))], [], 0
        for length in range(1, safest.length):
            least.update((path.nodes[-1], path.risk) for path in paths)
            to_beat = least.get(goal, fastest.risk)
            for path in paths:
                for to, kind in self._graph.every_link(path.nodes[-1]):
                    work += 1
                    if (risk := self._risks[kind]) is None:
                        continue
                    risk += path.risk
                    if risk < to_beat and risk < least.get(to, _ALL_RISK):
                        layer = layers[path.length + self._lengths[kind]]
                        if to not in layer or risk < layer[to][0]:
                            layer[to] = risk, path, kind
            if work > _LINK_BUDGET:
                return None
            paths = [
                NodePath(risk, (*path.nodes, to), length, (*path.kinds, kind))
                for to, (risk, path, kind) in sorted(layers.pop(length, {}).items())
                if risk < least.get(to, _ALL_RISK)
                and length + self._graph.least_length(to, goal) < safest.length
            ]
            found += [path for path in paths if path.nodes[-1] == goal]
        return found

    def _some_trade_offs(self, fast: NodePath, safe: NodePath, searches: int) -> list[NodePath]:
        """Price risk so that two known paths tie; anything cheaper lies between them."""
        if searches < 1 or safe.length - fast.length < 2:
            return []
        start, goal = fast.nodes[0], fast.nodes[-1]
        middle = self._cheapest(start, goal, fast.risk - safe.risk, safe.length - fast.length)
        if middle is None or not fast.length < middle.length < safe.length:
            return []
        # On a long trip only the safer end has chances worth weighing.
        return [middle, *self._some_trade_offs(middle, safe, searches - 1)]


def unbeaten(paths: list[NodePath]) -> list[NodePath]:
    """Those that are safer than every quicker one."""
    kept: list[NodePath] = []
    for path in sorted(paths, key=lambda path: (path.length, path.risk)):
        if not kept or path.risk < kept[-1].risk:
            kept.append(path)
    return kept


def risks(chances: Iterable[Fraction]) -> dict[Fraction, int]:
    """Minus the logarithm of each chance, as whole numbers whose sums tie when the products do.

    Products of floats depend on the order of the legs. So each chance is split into factors that
    share no divisor, and each factor has one fixed logarithm, of 40 digits.
    """
    distinct = set(chances)
    factors = _coprime({n for chance in distinct if chance for n in chance.as_integer_ratio()})
    logs = {
        factor: int(_PRECISE.scaleb(_PRECISE.ln(Decimal(factor)), _DIGITS)) for factor in factors
    }
    found = dict.fromkeys(distinct, HOPELESS)
    for chance in filter(None, distinct):
        found[chance] = _log(chance.denominator, logs) - _log(chance.numerator, logs)
    return found


def _coprime(numbers: set[int]) -> set[int]:
    """Numbers with no common divisor, of which each of ``numbers`` is a product."""
    while shared := next(((a, b) for a, b in combinations(numbers, 2) if gcd(a, b) > 1), None):
        common = gcd(*shared)
        numbers = numbers - set(shared) | {common, shared[0] // common, shared[1] // common}
    return numbers - {1}


def _log(number: int, logs: dict[int, int]) -> int:
    total = 0
    for factor, log in logs.items():
        while number % factor == 0:
            number //= factor
            total += log
    return total
