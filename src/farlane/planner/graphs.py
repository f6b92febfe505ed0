"""A chart as a graph, whose links are found when the search asks for them.

A node is one whole number, and a link names its kind of leg by its place in ``legs``.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from math import inf

from farlane.rules.travel.drives import Drive, JumpDrive, RangedDrive, WormholeDrive
from farlane.rules.travel.legs import Leg, wormhole_leg
from farlane.world.chart import Place, Route, WormholePair
from farlane.world.hexes import Box, Spot, from_slant, span, steps_within, within

# Room for any row. A power of two would give a whole row of nodes one slot in a hash table.
_STRIDE = 2**21 + 181
_MIDDLE = _STRIDE // 2
_BLOCK = 5  # the chart is read in blocks of 2**5 hexes a side

# The links from a node, for a search that came to it from another.
Onward = Callable[[int, int], Iterable[tuple[int, int]]]


def node_at(spot: Spot) -> int:
    return _node(*spot)


def _node(x: int, y: int) -> int:
    """The column, and the row on the slanted grid."""
    return x * _STRIDE + y - (x + 1) // 2 + _MIDDLE


def spot_of(node: int) -> Spot:
    return from_slant(node // _STRIDE, node % _STRIDE - _MIDDLE)


class Graph(ABC):
    legs: Sequence[Leg]

    @abstractmethod
    def links(self, node: int) -> Mapping[int, int]:
        """Each node one leg away, with the kind of that leg."""

    def shortcut(self, costs: Sequence[int | None]) -> Onward:
        """For a search with these costs, which need not be told of links that cannot help it."""
        return lambda node, before: self.links(node).items()

    def fewest_legs(self, node: int, goal: int) -> int:
        """Never more than the truth."""
        return 0


def graph_of(drive: Drive, stops: Collection[Spot]) -> Graph:
    """``stops`` are spots that the user asked for, which may be empty hexes."""
    if isinstance(drive, RangedDrive):
        return _HexGraph(drive, stops)
    return _WormholeGraph(drive) if isinstance(drive, WormholeDrive) else _JumpGraph(drive)


class _HexGraph(Graph):
    def __init__(self, drive: RangedDrive, stops: Collection[Spot]) -> None:
        self._drive = drive
        self._reach = drive.reach
        kinds = {
            (hexes, marked, places): drive.leg_over(hexes, marked, places)
            for hexes in range(1, drive.reach + 1)
            for marked in (False, True)
            for places in (False, True)
        }
        self.legs = list(dict.fromkeys(kinds.values()))
        kind = {key: self.legs.index(leg) for key, leg in kinds.items()}
        lengths = {x * _STRIDE + y: span(x, y) for x, y in steps_within(drive.reach)}
        self._steps = {step: kind[hexes, False, True] for step, hexes in lengths.items()}
        self._marked = {step: kind[hexes, True, True] for step, hexes in lengths.items()}
        self._places: set[int] = set()
        self._blocks: set[tuple[int, int]] = set()
        # Marked routes, and legs to or from an empty hex, in place of the usual for their length.
        self._own: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self._empty = {node_at(spot) for spot in stops if not drive.game.place_at(spot)}
        for node in self._empty:
            self._link_empty_hex(node)

    def links(self, node: int) -> Mapping[int, int]:
        return dict(self._along(node, self._steps.items()))

    def _along(self, node: int, steps: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        column, slanted = divmod(node, _STRIDE)
        block = column >> _BLOCK, slanted - _MIDDLE + (column + 1) // 2 >> _BLOCK
        if block not in self._blocks:
            self._read(block)
        places = self._places
        links = [(to, kind) for step, kind in steps if (to := node + step) in places]
        if node in self._own:
            links += self._own[node].items()
        return links

    def shortcut(self, costs: Sequence[int | None]) -> Onward:
        """Most hexes in reach of a node were in reach of the one before it, at no greater cost."""
        steps, price = self._steps, [inf if cost is None else cost for cost in costs]
        if any(price[self._marked[step]] > price[kind] for step, kind in steps.items()):
            return super().shortcut(costs)  # a house rule has made routes worse than going blind

        @cache
        def worth_trying(last: int) -> list[tuple[int, int]]:
            earlier = {step - last: price[kind] for step, kind in steps.items() if last}
            return [(s, kind) for s, kind in steps.items() if price[kind] < earlier.get(s, inf)]

        def onward(node: int, before: int) -> Iterable[tuple[int, int]]:
            if node in self._empty:
                return self.links(node).items()
            return self._along(node, worth_trying(0 if before in self._empty else node - before))

        return onward

    def fewest_legs(self, node: int, goal: int) -> int:
        hexes = span(node // _STRIDE - goal // _STRIDE, node % _STRIDE - goal % _STRIDE)
        return -(-hexes // self._reach)

    def _read(self, block: tuple[int, int]) -> None:
        self._blocks.add(block)
        left, top, side = block[0] << _BLOCK, block[1] << _BLOCK, (1 << _BLOCK) - 1
        box, records = Box(left, top, left + side, top + side), self._drive.game.records
        near = records.corners(Place, box.grown(self._reach))
        self._places.update([_node(x, y) for x, y, _, _ in near])
        for x, y, x2, y2 in records.corners(Route, box):
            a, b = _node(x, y), _node(x2, y2)
            if b - a in self._marked and a in self._places and b in self._places:
                self._own[a][b] = self._own[b][a] = self._marked[b - a]

    def _link_empty_hex(self, node: int) -> None:
        spot = spot_of(node)
        others = [to for to in within(spot, self._reach) if node_at(to) in self._empty]
        for to in (*self._drive.onward(spot), *others):
            if leg := self._drive.leg(spot, to):
                other = node_at(to)
                self._own[node][other] = self._own[other][node] = self.legs.index(leg)


class _WormholeGraph(Graph):
    def __init__(self, drive: WormholeDrive) -> None:
        game = drive.game
        self.legs = [wormhole_leg(known, game.book) for known in (False, True)]
        self._mouths = [node_at(place.spot) for place in game.records.flagged(Place, "wormhole")]
        pairs = [(node_at(pair.a), node_at(pair.b)) for pair in game.records.all(WormholePair)]
        self._known = {*pairs, *((b, a) for a, b in pairs)}

    def links(self, node: int) -> Mapping[int, int]:
        others = self._mouths if node in self._mouths else ()
        return {to: (node, to) in self._known for to in others if to != node}


class _JumpGraph(Graph):
    legs = (JumpDrive.LEG,)

    def __init__(self, drive: Drive) -> None:
        self._drive = drive

    def links(self, node: int) -> Mapping[int, int]:
        return dict.fromkeys(map(node_at, self._drive.onward(spot_of(node))), 0)
