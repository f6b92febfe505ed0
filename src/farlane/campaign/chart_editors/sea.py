"""Editing the Æther sea's features."""

from collections.abc import Collection
from typing import cast

from msgspec import structs

from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.world.chart import Place, is_charted
from farlane.world.hexes import Box, Spot
from farlane.world.sea import Feature, SeaHex
from farlane.worldgen.sea import currents, wormholes
from farlane.worldgen.sea.features import LEARNED, TERRAIN, roll_feature, unlearned
from farlane.worldgen.sea.mapping import SeaMapper
from farlane.worldgen.sea.sea_map import SeaMap


def new_place(act: Act, wanted: Place) -> Place:
    """The crew knows of it, unless it is then marked as hidden or unexplored."""
    game = act.game
    place = roll_feature(game, wanted.spot, cast(Feature, wanted.kind), act.source, wanted.name)
    return SeaMap(game).save(place, unexplored=False)


def place_changed(act: Act, before: Place, after: Place) -> None:
    game = act.game
    if after.kind != before.kind:
        after = _as_new_kind(act, before, after)
    after = game.change(after, wormhole=after.wormhole or after.kind == "wormhole")
    mouths = [each for each in game.places_at(after.spot) if each.wormhole]
    if after.wormhole and (others := [each for each in mouths if each.id != after.id]):
        raise second_wormhole(others[0])
    if after.kind == "wormhole" and "wormhole" in after.withheld:
        # There is nothing else to it.
        rest = tuple(fact for fact in after.withheld if fact != "wormhole")
        after = game.change(after, hidden=True, withheld=rest)
    if after.visited and not before.visited:
        learned = unlearned(after.kind)
        game.change(after, withheld=tuple(fact for fact in after.withheld if fact not in learned))
    if not mouths and (pair := SeaMap(game).pair_at(after.spot)):
        game.records.delete(pair)


def second_wormhole(mouth: Place) -> Refusal:
    return Refusal(f"A hex has one wormhole at most, and this one has {mouth.name}’s.")


def _as_new_kind(act: Act, before: Place, after: Place) -> Place:
    """It keeps its name, its notes and the user's own fields."""
    rolled = roll_feature(act.game, after.spot, cast(Feature, after.kind), act.source, after.name)
    old = (TERRAIN, *LEARNED.get(before.kind, ()))
    withheld = tuple(fact for fact in after.withheld if fact not in unlearned(before.kind))
    return structs.replace(
        after,
        description=(rolled if after.description == before.description else after).description,
        civilised=rolled.civilised,
        wormhole=after.wormhole and before.kind != "wormhole",
        fields=rolled.fields | {k: v for k, v in after.fields.items() if k not in old},
        withheld=withheld if after.visited else (*withheld, *rolled.withheld),
    )


def link(act: Act, a: Spot, b: Spot) -> None:
    """Pair two wormholes, in place of any partners that they had."""
    game, sea_map = act.game, SeaMap(act.game)
    mouths = [place for spot in (a, b) if (place := sea_map.mouth(spot))]
    if len(mouths) < 2:
        raise Refusal("The sea has no routes, and only wormholes are linked. Choose two of them.")
    for spot in (a, b):
        if old := sea_map.pair_at(spot):
            game.records.delete(old)
    game.change(wormholes.pair(sea_map, a, b), hidden=not all(map(is_charted, mouths)))
    act.set_title(f"Link {mouths[0].ref} and {mouths[1].ref}")


def chart_changed(act: Act, spots: Collection[Spot]) -> None:
    """Nothing on the sea follows from its borders."""


def resize(act: Act, columns: int, rows: int) -> None:
    """New hexes are unknown until they are explored or mapped."""
    game, box = act.game, Box(1, 1, columns, rows)
    cut = [each.spot for each in game.records.all(SeaHex) if not box.holds(each.spot)]
    sea_map = SeaMap(game)
    currents.erase(sea_map, cut)
    for found in filter(None, map(sea_map.hex, cut)):
        game.records.delete(found)
    game.change(game.chart, columns=columns, rows=rows)
    SeaMapper(game, act.source).after_resize()
