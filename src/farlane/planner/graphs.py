"""A chart as a graph, whose links are found when the search asks for them.

A node is one whole number, and a link names its kind of leg by its place in ``legs``.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Sequence

from farlane.rules.drives import Drive, Jump, RangedDrive, Wormhole
from farlane.rules.transit import Leg, wormhole_leg
from farlane.world.chart import Place, Route, WormholePair
from farlane.world.hexes import Box, Spot, from_slant, slant, span, steps_within, within

Link = tuple[int, int]

_BITS = 24
_MIDDLE = 1 << _BITS - 1
_MASK = (1 << _BITS) - 1
_BLOCK = 5  # the chart is read in blocks of 2**5 hexes a side


def node_at(spot: Spot) -> int:
    return (spot.x << _BITS) + slant(spot) + _MIDDLE


def spot_of(node: int) -> Spot:
    return from_slant(node >> _BITS, (node & _MASK) - _MIDDLE)


class Graph(ABC):
    legs: Sequence[Leg]

    @abstractmethod
    def links(self, node: int) -> list[Link]: ...

    def fewest_legs(self, node: int, goal: int) -> int:
        """Never more than the truth."""
        return 0


def graph_of(drive: Drive, stops: Collection[Spot]) -> Graph:
    """``stops`` are spots that the user asked for, which may be empty hexes."""
    if isinstance(drive, RangedDrive):
        return _HexGraph(drive, stops)
    return _WormholeGraph(drive) if isinstance(drive, Wormhole) else _JumpGraph(drive)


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
        self._kind = {key: self.legs.index(leg) for key, leg in kinds.items()}
        self._steps = [
            ((across << _BITS) + down, self._kind[span(across, down), False, True])
            for across, down in steps_within(drive.reach)
        ]
        self._places: set[int] = set()
        self._blocks: set[tuple[int, int]] = set()
        # Links that are not the usual one for their length: marked, or to or from an empty hex.
        self._unusual: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self._empty = {node_at(spot) for spot in stops if not drive.game.place_at(spot)}
        for node in self._empty:
            self._link_empty_hex(node)

    def links(self, node: int) -> list[Link]:
        column = node >> _BITS
        block = column >> _BLOCK, (node & _MASK) - _MIDDLE + (column + 1) // 2 >> _BLOCK
        if block not in self._blocks:
            self._read(block)
        places = self._places
        usual = [(node + step, kind) for step, kind in self._steps if node + step in places]
        if unusual := self._unusual.get(node):
            return list((dict(usual) | unusual).items())
        return usual

    def fewest_legs(self, node: int, goal: int) -> int:
        return -(-self._hexes(node, goal) // self._reach)

    @staticmethod
    def _hexes(a: int, b: int) -> int:
        return span((a >> _BITS) - (b >> _BITS), (a & _MASK) - (b & _MASK))

    def _read(self, block: tuple[int, int]) -> None:
        self._blocks.add(block)
        left, top, side = block[0] << _BLOCK, block[1] << _BLOCK, (1 << _BLOCK) - 1
        box, records = Box(left, top, left + side, top + side), self._drive.game.records
        near = records.corners(Place, box.grown(self._reach))
        self._places.update(node_at(Spot(x, y)) for x, y, _, _ in near)
        for x, y, x2, y2 in records.corners(Route, box):
            a, b = node_at(Spot(x, y)), node_at(Spot(x2, y2))
            hexes = self._hexes(a, b)
            if 0 < hexes <= self._reach and a in self._places and b in self._places:
                self._unusual[a][b] = self._unusual[b][a] = self._kind[hexes, True, True]

    def _link_empty_hex(self, node: int) -> None:
        spot = spot_of(node)
        others = [to for to in within(spot, self._reach) if node_at(to) in self._empty]
        for to in (*self._drive.onward(spot), *others):
            if leg := self._drive.leg(spot, to):
                other = node_at(to)
                self._unusual[node][other] = self._unusual[other][node] = self.legs.index(leg)


class _WormholeGraph(Graph):
    def __init__(self, drive: Wormhole) -> None:
        game = drive.game
        self.legs = [wormhole_leg(known, game.book) for known in (False, True)]
        self._mouths = [node_at(place.spot) for place in game.records.flagged(Place, "wormhole")]
        pairs = [(node_at(pair.a), node_at(pair.b)) for pair in game.records.all(WormholePair)]
        self._known = {*pairs, *((b, a) for a, b in pairs)}

    def links(self, node: int) -> list[Link]:
        if node not in self._mouths:
            return []
        return [(to, (node, to) in self._known) for to in self._mouths if to != node]


class _JumpGraph(Graph):
    legs = (Jump.LEG,)

    def __init__(self, drive: Drive) -> None:
        self._drive = drive

    def links(self, node: int) -> list[Link]:
        return [(node_at(spot), 0) for spot in self._drive.onward(spot_of(node))]
