"""Wormholes are paired mouths. One that lacks a partner gets one without dice."""

from collections.abc import Iterator

from farlane.dice.source import Source
from farlane.world.chart import Place, WormholePair
from farlane.world.hexes import Spot, distance, within
from farlane.world.sea import Sea
from farlane.worldgen.sea.features import roll_feature
from farlane.worldgen.sea.sea_map import SeaMap

# Nearer mouths than this are paired only when there is no other way.
_WORTH_PASSING = 3


def pair(waters: SeaMap, a: Spot, b: Spot) -> WormholePair:
    """The crew learns where it leads by going through."""
    return waters.game.records.add(WormholePair(a=a, b=b, hidden=True))


def _is_lone(waters: SeaMap, spot: Spot) -> bool:
    place = waters.place(spot)
    return bool(place and place.wormhole) and not waters.pair_at(spot)


def pair_or_wait(waters: SeaMap, spot: Spot) -> None:
    """A newly rolled mouth is paired with one that was waiting, or else waits itself."""
    sea = waters.game.the(Sea)
    waiting = [each for each in sea.lone_mouths if _is_lone(waters, each)]
    if far := [each for each in waiting if distance(each, spot) >= _WORTH_PASSING]:
        pair(waters, far[0], spot)
        waiting.remove(far[0])
    else:
        waiting.append(spot)
    waters.game.change(sea, lone_mouths=tuple(waiting))


def lone_mouths(waters: SeaMap) -> list[Spot]:
    records = waters.game.records
    paired = {end for each in records.all(WormholePair) for end in (each.a, each.b)}
    return [place.spot for place in records.flagged(Place, "wormhole") if place.spot not in paired]


def partnered(waters: SeaMap, spot: Spot, source: Source) -> WormholePair | None:
    """None only on a chart with no room for another mouth."""
    return waters.pair_at(spot) or _partner(waters, spot, lone_mouths(waters), source)


def pair_the_rest(waters: SeaMap, source: Source) -> None:
    """For a chart that is finished."""
    lone = lone_mouths(waters)
    while lone:
        spot = lone.pop(0)
        if found := _partner(waters, spot, lone, source):
            lone = [each for each in lone if each != found.b]
    waters.game.change(waters.game.the(Sea), lone_mouths=())


def _partner(waters: SeaMap, spot: Spot, lone: list[Spot], source: Source) -> WormholePair | None:
    if others := [each for each in lone if each != spot]:
        return pair(waters, spot, max(others, key=lambda other: distance(spot, other)))
    for site in _across_from(waters, spot):
        place = waters.place(site)
        if not (place and place.wormhole):
            place = place or roll_feature(waters.game, site, "wormhole", source)
            waters.save(place, wormhole=True)
            return pair(waters, spot, site)
    return None


def _across_from(waters: SeaMap, spot: Spot) -> Iterator[Spot]:
    """Hexes half the chart away, those that are empty and unknown to the crew first."""
    columns, rows = waters.box.right, waters.box.bottom
    far = Spot((spot.x - 1 + columns // 2) % columns + 1, (spot.y - 1 + rows // 2) % rows + 1)
    near = [each for each in (far, *within(far, 4)) if waters.box.holds(each) and each != spot]
    return iter(
        sorted(
            near, key=lambda at: (bool(waters.place(at)), waters.is_known(at), distance(at, far))
        )
    )
