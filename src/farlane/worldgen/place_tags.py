"""What is true of a place, as the tags that rows ask for in their facts."""

from functools import partial

from farlane.wording import folded
from farlane.world.chart import Place
from farlane.world.systems import System
from farlane.worldgen.atlas import EditableAtlas
from farlane.worldgen.local_worlds import LocalWorlds
from farlane.worldgen.table_roller import roller_of
from farlane.worldgen.tagged_tables import Tags
from farlane.worldgen.traits import tags_of


def place_tags(atlas: EditableAtlas, place: Place | None) -> Tags:
    """Its main world's, with ``space`` or ``sea``, ``claimed`` and ``pirates``.

    A settled place with no system has those of the world that its brief gives it.
    """
    tags = {"sea" if atlas.chart.kind == "aether" else "space"}
    if place is None:
        return frozenset(tags)
    tags.add("claimed" if atlas.faction_at(place.spot) else "unclaimed")
    if system := atlas.records.get(System, place.id):
        kind = system.orbit(system.main_orbit).kind
        read = partial(tags_of, system.main_world, kind, roller_of(atlas))
        tags |= atlas.memo(("tags", place.id), read)
        tags |= {"pirates"} if system.pirates.present else set()
    elif world := LocalWorlds(atlas).at(place):
        tags |= world.tags
    return frozenset(tags)


def goods_of(atlas: EditableAtlas, place: Place | None) -> str:
    """What it trades in, as in the middle of a sentence."""
    world = place and LocalWorlds(atlas).at(place)
    trade = world.trade if world else ""
    # A trade such as "the beaches" is not something to carry.
    if not trade or trade.startswith(("the ", "a ")) or _is_a_service(atlas, trade):
        return "dry goods"
    return trade.partition(",")[0]


def _is_a_service(atlas: EditableAtlas, trade: str) -> bool:
    rows = atlas.book.table("society.trade").rows
    return any(row.facts.get("service") and folded(row.result) == folded(trade) for row in rows)
