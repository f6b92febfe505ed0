"""Currents are joined into flowing chains, without dice."""

from collections.abc import Sequence
from itertools import pairwise

from farlane.world.hexes import Spot, neighbours
from farlane.world.sea import SeaHex
from farlane.worldgen.sea.sea_map import SeaMap

_FEEDERS = {"none": 0, "current": 1, "confluence": 2}


def downstream(found: SeaHex | None) -> Spot | None:
    if found and found.onward and found.flow is not None:
        return neighbours(found.spot)[found.flow]
    return None


def feeders(waters: SeaMap, spot: Spot) -> list[Spot]:
    return [each for each in waters.beside(spot) if downstream(waters.hex(each)) == spot]


def _kind(waters: SeaMap, spot: Spot) -> str:
    found = waters.hex(spot)
    return found.current if found else "none"


def lacking(waters: SeaMap, spot: Spot) -> int:
    """The links that a hex still needs: a current has one at least, and two feed a confluence."""
    kind = _kind(waters, spot)
    if kind == "none" or (kind == "current" and downstream(waters.hex(spot))):
        return 0
    return max(0, _FEEDERS[kind] - len(feeders(waters, spot)))


def _link(waters: SeaMap, source: Spot, mouth: Spot) -> None:
    heading = neighbours(source).index(mouth)
    kind = "confluence" if _kind(waters, source) == "confluence" else "current"
    waters.change(source, current=kind, flow=heading, onward=True)
    meeting = len(feeders(waters, mouth)) > 1 or _kind(waters, mouth) == "confluence"
    last = waters.change(mouth, current="confluence" if meeting else "current")
    if not last.onward:
        waters.change(mouth, flow=_outflow(waters, mouth))


def _outflow(waters: SeaMap, spot: Spot) -> int:
    """Where a chain ends, it flows on as nearly as it can the way that its feeders did."""
    inflows = [neighbours(feeder).index(spot) for feeder in feeders(waters, spot)]

    def turning(heading: int) -> int:
        return sum(min((heading - each) % 6, (each - heading) % 6) ** 2 for each in inflows)

    return min(range(6), key=turning)


def _can_feed(waters: SeaMap, source: Spot, mouth: Spot) -> bool:
    """Whether a chain ends at ``source``, and could run on into ``mouth`` without a loop."""
    if _kind(waters, source) == "none" or downstream(waters.hex(source)):
        return False
    if len(feeders(waters, mouth)) >= _FEEDERS[_kind(waters, mouth)]:
        return False
    passed: set[Spot] = set()
    at: Spot | None = mouth
    while at and at != source and at not in passed:
        passed.add(at)
        at = downstream(waters.hex(at))
    return at != source


def _round(waters: SeaMap, spot: Spot) -> list[Spot]:
    """The neighbours, from a side that varies, so that currents favour no heading."""
    near = waters.beside(spot)
    first = (spot.x * 5 + spot.y * 3) % (len(near) or 1)
    return near[first:] + near[:first]


def _join(waters: SeaMap, spot: Spot) -> None:
    if _kind(waters, spot) == "none":
        return
    # A neighbour that needs a link has first call on one.
    for other in sorted(_round(waters, spot), key=lambda other: -lacking(waters, other)):
        ways = [(other, spot), (spot, other)]
        for source, mouth in ways[:: -1 if _kind(waters, other) == "confluence" else 1]:
            if _can_feed(waters, source, mouth):
                _link(waters, source, mouth)


def _continue(waters: SeaMap, spot: Spot, into: Spot) -> None:
    if _kind(waters, spot) == "confluence":
        _link(waters, into, spot)
    else:
        _link(waters, spot, into)


def _open_beside(waters: SeaMap, spot: Spot) -> int:
    return sum(not waters.is_settled(each) for each in waters.beside(spot))


def join_up(waters: SeaMap, spot: Spot) -> None:
    """Call when a hex has been settled. It continues a current whose last open neighbour it was."""
    _join(waters, spot)
    near = [other for other in _round(waters, spot) if _kind(waters, other) != "none"]
    for other in near:
        if _kind(waters, spot) == "none" and lacking(waters, other) > _open_beside(waters, other):
            _continue(waters, other, spot)
            _join(waters, spot)
    for each in (spot, *near):
        mend(waters, each)


def mend(waters: SeaMap, spot: Spot) -> None:
    """A current that is walled in is continued by a settled neighbour."""
    if not lacking(waters, spot) or _open_beside(waters, spot):
        return
    _join(waters, spot)
    for other in _round(waters, spot):
        if lacking(waters, spot) and _kind(waters, other) == "none":
            _continue(waters, spot, other)
    if lacking(waters, spot):
        # Every neighbour has a current of its own, or the chart has no room for one.
        waters.change(spot, current="current")
    if lacking(waters, spot) and (near := _round(waters, spot)):
        _link(waters, spot, near[0])
    elif lacking(waters, spot):
        waters.change(spot, current="none", flow=None)


def lay(waters: SeaMap, chain: Sequence[Spot]) -> None:
    """The referee's own current, which flows in the order given."""
    cut = [downstream(waters.hex(spot)) for spot in chain[:-1]]
    if downstream(waters.hex(chain[-1])) in chain:
        waters.change(chain[-1], onward=False)
    for source, mouth in pairwise(chain):
        _link(waters, source, mouth)
    tidy(waters, [*chain, *filter(None, cut)])


def erase(waters: SeaMap, spots: Sequence[Spot]) -> None:
    for spot in spots:
        for feeder in feeders(waters, spot):
            waters.change(feeder, onward=False)
        if waters.hex(spot):
            waters.change(spot, current="none", flow=None, onward=False)
    tidy(waters, [other for spot in spots for other in waters.beside(spot)])


def tidy(waters: SeaMap, spots: Sequence[Spot]) -> None:
    """After an edit, a confluence with one feeder is a current, and a stump of one hex goes."""
    for spot in spots:
        found = waters.hex(spot)
        if found and found.flow is not None and lacking(waters, spot):
            waters.change(spot, current="current")
            if lacking(waters, spot):
                waters.change(spot, current="none", flow=None)
