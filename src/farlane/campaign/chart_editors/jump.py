"""Editing a jump network."""

from collections.abc import Collection

from msgspec import structs

from farlane import limits
from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.world.chart import Place, Route
from farlane.world.hexes import Spot, distance
from farlane.world.systems import System


def new_place(act: Act, wanted: Place) -> Place:
    """A name in parentheses is a point with no civilised planet."""
    game = act.game
    points = len(game.records.corners(Place, game.chart.box))
    if points >= limits.JUMP_POINTS:
        raise Refusal(f"A network may have {limits.JUMP_POINTS:,} points at most.")
    name = wanted.name
    wild = name[:1] + name[-1:] == "()" and len(name) > 2
    if game.here is None and not wanted.hidden:
        game.change(game.position, spot=wanted.spot)
    name = (name[1:-1].strip() if wild else name) or f"Point {points + 1}"
    civilised = wanted.civilised and not wild
    return game.records.add(structs.replace(wanted, name=name, civilised=civilised))


def place_changed(act: Act, before: Place, after: Place) -> None:
    """A point may have a system, from the file that it was read from."""
    system = act.game.records.get(System, after.id)
    if system and after.wormhole != before.wormhole:
        act.game.change(system, wormhole=after.wormhole, locked=(*system.locked, "wormhole"))


def link(act: Act, a: Spot, b: Spot) -> None:
    game = act.game
    ends = f"{game.name_at(a)} and {game.name_at(b)}"
    places = game.place_at(a) and game.place_at(b)
    if not (places or (game.chart.hexed and game.chart.box.holds(a) and game.chart.box.holds(b))):
        raise Refusal("A route must have both its ends on the chart, and a jump joins two points.")
    if not (game.place_at(a) or game.place_at(b)):
        empty = f"{game.chart.label(a)} and {game.chart.label(b)} are both empty"
        raise Refusal(f"{empty}, and a route needs a place at one end at least. Add one first.")
    adjacent = game.chart.hexed and places and distance(a, b) == 1
    if game.route_between(a, b) or (adjacent and not game.book.transit.only_marked_routes):
        raise Refusal(f"{ends} already share a route.")
    game.records.add(Route(a=a, b=b))
    act.set_title(f"Link {ends}")


def chart_changed(act: Act, spots: Collection[Spot]) -> None:
    """Nothing on a network follows from its borders."""


def resize(act: Act, columns: int, rows: int) -> None:
    act.game.change(act.game.chart, columns=columns, rows=rows)
