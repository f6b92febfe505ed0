"""Join the hexes that have currents into flowing chains, without dice."""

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


def feeders(sea_map: SeaMap, spot: Spot) -> list[Spot]:
    return [each for each in sea_map.beside(spot) if downstream(sea_map.hex(each)) == spot]


def _kind(sea_map: SeaMap, spot: Spot) -> str:
    found = sea_map.hex(spot)
    return found.current if found else "none"


def _links_needed(sea_map: SeaMap, spot: Spot) -> int:
    """The links that a hex still needs: a current has one at least, and two feed a confluence."""
    kind = _kind(sea_map, spot)
    if kind == "none" or (kind == "current" and downstream(sea_map.hex(spot))):
        return 0
    return max(0, _FEEDERS[kind] - len(feeders(sea_map, spot)))


def _link(sea_map: SeaMap, source: Spot, into: Spot) -> None:
    heading = neighbours(source).index(into)
    kind = "confluence" if _kind(sea_map, source) == "confluence" else "current"
    sea_map.change(source, current=kind, flow=heading, onward=True)
    meeting = len(feeders(sea_map, into)) > 1 or _kind(sea_map, into) == "confluence"
    last = sea_map.change(into, current="confluence" if meeting else "current")
    if not last.onward:
        sea_map.change(into, flow=_outflow(sea_map, into))


def _outflow(sea_map: SeaMap, spot: Spot) -> int:
    """Where a chain ends, it flows on as nearly as it can the way that its feeders did."""
    inflows = [neighbours(feeder).index(spot) for feeder in feeders(sea_map, spot)]

    def turning(heading: int) -> int:
        return sum(min((heading - each) % 6, (each - heading) % 6) ** 2 for each in inflows)

    return min(range(6), key=turning)


def _can_feed(sea_map: SeaMap, source: Spot, into: Spot) -> bool:
    """Whether a chain ends at ``source``, and could run on into ``into`` without a loop."""
    if _kind(sea_map, source) == "none" or downstream(sea_map.hex(source)):
        return False
    if len(feeders(sea_map, into)) >= _FEEDERS[_kind(sea_map, into)]:
        return False
    passed: set[Spot] = set()
    at: Spot | None = into
    while at and at != source and at not in passed:
        passed.add(at)
        at = downstream(sea_map.hex(at))
    return at != source


def _sides(sea_map: SeaMap, spot: Spot) -> list[Spot]:
    """The neighbours, from a side that varies, so that currents favour no heading."""
    near = sea_map.beside(spot)
    first = (spot.x * 5 + spot.y * 3) % (len(near) or 1)
    return near[first:] + near[:first]


def _join(sea_map: SeaMap, spot: Spot) -> None:
    if _kind(sea_map, spot) == "none":
        return
    # A neighbour that needs a link has first call on one.
    for other in sorted(_sides(sea_map, spot), key=lambda other: -_links_needed(sea_map, other)):
        ways = [(other, spot), (spot, other)]
        for source, into in ways[:: -1 if _kind(sea_map, other) == "confluence" else 1]:
            if _can_feed(sea_map, source, into):
                _link(sea_map, source, into)


def _continue(sea_map: SeaMap, spot: Spot, into: Spot) -> None:
    if _kind(sea_map, spot) == "confluence":
        _link(sea_map, into, spot)
    else:
        _link(sea_map, spot, into)


def _unrolled_beside(sea_map: SeaMap, spot: Spot) -> int:
    return sum(not sea_map.is_settled(each) for each in sea_map.beside(spot))


def join_up(sea_map: SeaMap, spot: Spot) -> None:
    """Call when a hex has been settled. It continues a current whose last open neighbour it was."""
    _join(sea_map, spot)
    near = [other for other in _sides(sea_map, spot) if _kind(sea_map, other) != "none"]
    for other in near:
        free = _kind(sea_map, spot) == "none"
        if free and _links_needed(sea_map, other) > _unrolled_beside(sea_map, other):
            _continue(sea_map, other, spot)
            _join(sea_map, spot)
    for each in (spot, *near):
        mend(sea_map, each)


def mend(sea_map: SeaMap, spot: Spot) -> None:
    """A current that is walled in is continued by a settled neighbour."""
    if not _links_needed(sea_map, spot) or _unrolled_beside(sea_map, spot):
        return
    _join(sea_map, spot)
    for other in _sides(sea_map, spot):
        if _links_needed(sea_map, spot) and _kind(sea_map, other) == "none":
            _continue(sea_map, spot, other)
    if _links_needed(sea_map, spot):
        # Every neighbour has a current of its own, or the chart has no room for one.
        sea_map.change(spot, current="current")
    if _links_needed(sea_map, spot) and (near := _sides(sea_map, spot)):
        _link(sea_map, spot, near[0])
    elif _links_needed(sea_map, spot):
        sea_map.change(spot, current="none", flow=None)


def lay(sea_map: SeaMap, chain: Sequence[Spot]) -> None:
    """The referee's own current, which flows in the order given."""
    cut = [downstream(sea_map.hex(spot)) for spot in chain[:-1]]
    if downstream(sea_map.hex(chain[-1])) in chain:
        sea_map.change(chain[-1], onward=False)
    for source, into in pairwise(chain):
        _link(sea_map, source, into)
    _tidy(sea_map, [*chain, *filter(None, cut)])


def erase(sea_map: SeaMap, spots: Sequence[Spot]) -> None:
    for spot in spots:
        for feeder in feeders(sea_map, spot):
            sea_map.change(feeder, onward=False)
        if sea_map.hex(spot):
            sea_map.change(spot, current="none", flow=None, onward=False)
    _tidy(sea_map, [other for spot in spots for other in sea_map.beside(spot)])


def _tidy(sea_map: SeaMap, spots: Sequence[Spot]) -> None:
    """After an edit, a confluence with one feeder is a current, and a stump of one hex goes."""
    for spot in spots:
        found = sea_map.hex(spot)
        if found and found.flow is not None and _links_needed(sea_map, spot):
            sea_map.change(spot, current="current")
            if _links_needed(sea_map, spot):
                sea_map.change(spot, current="none", flow=None)
