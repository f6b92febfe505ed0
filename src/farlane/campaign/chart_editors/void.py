"""Editing a void sector."""

from collections.abc import Collection

from farlane.campaign.chart_editors import jump
from farlane.campaign.file import Act
from farlane.world.chart import Place
from farlane.world.hexes import Spot
from farlane.world.systems import System
from farlane.worldgen.system_editor import refresh_cores, refresh_hooks, reroll_place, roll_place

link = jump.link
resize = jump.resize


def new_place(act: Act, wanted: Place) -> Place:
    return roll_place(act.game, wanted.spot, wanted.kind, act.source, wanted.name)


def place_changed(act: Act, before: Place, after: Place) -> None:
    if after.kind == before.kind:
        jump.place_changed(act, before, after)
    else:
        _change_kind(act, after, retell=after.description == before.description)


def _change_kind(act: Act, place: Place, retell: bool) -> None:
    """A system that becomes a nebula loses its stars, and a nebula that becomes one gains some."""
    game = act.game
    if system := game.records.get(System, place.id):
        game.records.delete(system)
    if game.position.spot == place.spot:
        game.change(game.position, orbit=None)
    words = "" if retell else place.description
    game.change(place, description=words, stars=(), tech_level=None, civilised=False)
    rolled = reroll_place(game, place.id, act.source)
    game.change(rolled, description=words or rolled.description)
    refresh_hooks(game, [place.spot], act.source)


def chart_changed(act: Act, spots: Collection[Spot]) -> None:
    """Core systems follow from borders, and hooks must stay true of their neighbours."""
    refresh_cores(act.game, spots)
    refresh_hooks(act.game, spots, act.source)
