"""Pair up wormhole mouths, without dice. One with no partner on the chart is given a new one."""

from farlane.dice.source import Source
from farlane.world.chart import Place, WormholePair
from farlane.world.hexes import Spot, distance, within
from farlane.world.sea import Sea
from farlane.worldgen.sea.features import roll_feature
from farlane.worldgen.sea.sea_map import SeaMap

# Nearer mouths than this are paired only when there is no other way.
_WORTH_PASSING = 3


def pair(sea_map: SeaMap, a: Spot, b: Spot) -> WormholePair:
    """The crew learns where it leads by going through."""
    return sea_map.atlas.records.add(WormholePair(a=a, b=b, hidden=True))


def _is_lone(sea_map: SeaMap, spot: Spot) -> bool:
    return bool(sea_map.mouth(spot)) and not sea_map.pair_at(spot)


def pair_or_wait(sea_map: SeaMap, spot: Spot) -> None:
    """A newly rolled mouth is paired with one that was waiting, or else waits itself."""
    sea = sea_map.atlas.the(Sea)
    waiting = [each for each in sea.lone_mouths if _is_lone(sea_map, each)]
    if far := [each for each in waiting if distance(each, spot) >= _WORTH_PASSING]:
        pair(sea_map, far[0], spot)
        waiting.remove(far[0])
    else:
        waiting.append(spot)
    sea_map.atlas.change(sea, lone_mouths=tuple(waiting))


def lone_mouths(sea_map: SeaMap) -> list[Spot]:
    records = sea_map.atlas.records
    paired = {end for each in records.all(WormholePair) for end in (each.a, each.b)}
    return [place.spot for place in records.flagged(Place, "wormhole") if place.spot not in paired]


def partnered(sea_map: SeaMap, spot: Spot, source: Source) -> WormholePair | None:
    """None only on a chart with no room for another mouth."""
    return sea_map.pair_at(spot) or _partner(sea_map, spot, lone_mouths(sea_map), source)


def pair_the_rest(sea_map: SeaMap, source: Source) -> None:
    """For a chart that is finished."""
    lone = lone_mouths(sea_map)
    while lone:
        spot = lone.pop(0)
        if found := _partner(sea_map, spot, lone, source):
            lone = [each for each in lone if each != found.b]
    sea_map.atlas.change(sea_map.atlas.the(Sea), lone_mouths=())


def _partner(sea_map: SeaMap, spot: Spot, lone: list[Spot], source: Source) -> WormholePair | None:
    if others := [each for each in lone if each != spot]:
        return pair(sea_map, spot, max(others, key=lambda other: distance(spot, other)))
    for site in _across_from(sea_map, spot):
        if not sea_map.mouth(site):
            place = sea_map.place(site) or roll_feature(sea_map.atlas, site, "wormhole", source)
            sea_map.save(place, wormhole=True)
            return pair(sea_map, spot, site)
    return None


def _across_from(sea_map: SeaMap, spot: Spot) -> list[Spot]:
    """Hexes half the chart away, those that are empty and unknown to the crew first."""
    columns, rows = sea_map.box.right, sea_map.box.bottom
    far = Spot((spot.x - 1 + columns // 2) % columns + 1, (spot.y - 1 + rows // 2) % rows + 1)
    near = [each for each in (far, *within(far, 4)) if sea_map.box.holds(each) and each != spot]
    near.sort(key=lambda at: (bool(sea_map.place(at)), sea_map.is_known(at), distance(at, far)))
    return near
