"""A chart as a graph, whose links are found when the search asks for them.

A node is one whole number, and a link names its kind of leg by its place in ``legs``.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from math import inf

from farlane.rules.travel.drives import (
    BothModes,
    Drive,
    JumpDrive,
    RangedDrive,
    WormholeDrive,
    safety,
)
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

    @property
    def lengths(self) -> Sequence[int]:
        """How long each kind of leg takes, in any unit."""
        return [1] * len(self.legs)

    def every_link(self, node: int) -> Iterable[tuple[int, int]]:
        """As ``links``, with each kind of leg where there are two to the same node."""
        return self.links(node).items()

    def shortcut(self, costs: Sequence[int | None]) -> Onward:
        """For a search with these costs, which need not be told of links that cannot help it."""
        return lambda node, before: self.every_link(node)

    def least_length(self, node: int, goal: int) -> int:
        """Never more than the truth."""
        return self.fewest_legs(node, goal)

    def fewest_legs(self, node: int, goal: int) -> int:
        """Never more than the truth."""
        return 0


def graph_of(drive: Drive, stops: Collection[Spot], by_legs: bool = False) -> Graph:
    """``stops`` are spots that the user asked for, which may be empty hexes.

    ``by_legs`` makes every leg as long as any other, as it is for fuel.
    """
    if isinstance(drive, BothModes):
        return _MixedGraph(drive, stops, by_legs)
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
        mouths = game.records.flagged(Place, "wormhole")
        self.mouths = dict.fromkeys(node_at(place.spot) for place in mouths)
        pairs = [(node_at(pair.a), node_at(pair.b)) for pair in game.records.all(WormholePair)]
        self._known = {*pairs, *((b, a) for a, b in pairs)}

    def links(self, node: int) -> Mapping[int, int]:
        others = self.mouths if node in self.mouths else ()
        return {to: (node, to) in self._known for to in others if to != node}


class _MixedGraph(Graph):
    """The legs of a fold, and after them those of a wormhole."""

    def __init__(self, drive: BothModes, stops: Collection[Spot], by_legs: bool) -> None:
        self._folds, self._wormholes = _HexGraph(drive.fold, stops), _WormholeGraph(drive.wormhole)
        self.legs = [*self._folds.legs, *self._wormholes.legs]
        self._fold_length, self._wormhole_length = (
            1 if by_legs else max(1, mode.rules.days + mode.recharge_days)
            for mode in (drive.fold, drive.wormhole)
        )
        self._by_wormhole = cache(self._least_by_wormhole)

    @property
    def lengths(self) -> Sequence[int]:
        return [self._fold_length if leg.hexes else self._wormhole_length for leg in self.legs]

    def links(self, node: int) -> Mapping[int, int]:
        """By the safer mode."""
        return dict(sorted(self.every_link(node), key=lambda link: safety(self.legs[link[1]])))

    def every_link(self, node: int) -> Iterable[tuple[int, int]]:
        return [*self._folds.links(node).items(), *self._passages(node)]

    def shortcut(self, costs: Sequence[int | None]) -> Onward:
        folds, mouths = self._folds.shortcut(costs), self._wormholes.mouths

        def onward(node: int, before: int) -> Iterable[tuple[int, int]]:
            # A wormhole may have come from anywhere, so it rules out no fold.
            return self.every_link(node) if node in mouths else folds(node, before)

        return onward

    def _passages(self, node: int) -> list[tuple[int, int]]:
        first = len(self._folds.legs)
        return [(to, first + kind) for to, kind in self._wormholes.links(node).items()]

    def least_length(self, node: int, goal: int) -> int:
        return min(self._by_fold(node, goal), self._by_wormhole(goal))

    def _by_fold(self, node: int, goal: int) -> int:
        return self._fold_length * self._folds.fewest_legs(node, goal)

    def _least_by_wormhole(self, goal: int) -> int:
        onward = (self._by_fold(mouth, goal) for mouth in self._wormholes.mouths)
        return self._wormhole_length + min(onward, default=_STRIDE)


class _JumpGraph(Graph):
    legs = (JumpDrive.LEG,)

    def __init__(self, drive: Drive) -> None:
        self._drive = drive

    def links(self, node: int) -> Mapping[int, int]:
        return dict.fromkeys(map(node_at, self._drive.onward(spot_of(node))), 0)
