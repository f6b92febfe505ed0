"""Factions: their territories, names and plans, and which systems are core."""

from collections.abc import Iterator
from math import isqrt

from msgspec import structs

from farlane.dice.source import Source
from farlane.rulebook.book import Rulebook
from farlane.world.chart import COLOURS, Chart, Faction, Place
from farlane.world.hexes import Box, Spot, distance, neighbours
from farlane.world.paths import reachable
from farlane.world.systems import System
from farlane.worldgen.chance import ROLLING
from farlane.worldgen.hooks import REACH, FactionAt, SummaryAt, with_article
from farlane.worldgen.names import Namer
from farlane.worldgen.tagged_tables import TableRoller, Tags

_PLANS = ("aim", "quarrel", "secret")


def roll_territories(box: Box, book: Rulebook, source: Source) -> list[list[Spot]]:
    """Each is connected, and starts with its capital. They grow by turns until they meet."""
    lands = [[capital] for capital in _capitals(box, book.sector.hexes_per_faction, source)]
    claimed = {land[0] for land in lands}

    def free(spot: Spot) -> list[Spot]:
        return [near for near in neighbours(spot) if box.holds(near) and near not in claimed]

    for land in lands:
        land += free(land[0])
        claimed.update(land)
    sizes = [source.roll(ROLLING, book.sector.territory) for _ in lands]
    edges = [[near for spot in land for near in free(spot)] for land in lands]
    plots = list(zip(lands, sizes, edges, strict=True))
    while growing := [(land, edge) for land, size, edge in plots if edge and len(land) < size]:
        for land, edge in growing:
            # A hex is on the edge once for each claimed neighbour, which keeps borders compact.
            spot = edge.pop(source.pick(ROLLING, range(len(edge))))
            if spot not in claimed:
                claimed.add(spot)
                land.append(spot)
                edge += free(spot)
    return lands


def _capitals(box: Box, hexes_each: int, source: Source) -> Iterator[Spot]:
    """One in each cell of a grid, clear of the cell's edge where there is room."""
    side = isqrt(hexes_each)
    for rows in _strips(box.bottom, side):
        for columns in _strips(box.right, side):
            yield Spot(source.pick(ROLLING, columns), source.pick(ROLLING, rows))


def _strips(length: int, side: int) -> list[range]:
    number = max(1, (length + side // 2) // side)
    whole = [range(1 + length * n // number, 1 + length * (n + 1) // number) for n in range(number)]
    return [strip[1:-1] or strip for strip in whole]


def is_core(system: System, chart: Chart, faction_at: FactionAt, book: Rulebook) -> bool:
    """Its hex and all its neighbours on the chart are one faction's, and it is long settled."""
    society, faction = system.society, faction_at(system.spot)
    if not faction or not society or society.generations < book.sector.core_generations:
        return False
    holders = (faction_at(near) for near in neighbours(system.spot) if chart.box.holds(near))
    return all(holder and holder.id == faction.id for holder in holders)


def ownership_tags(place: Place, owner: Faction | None) -> Tags:
    if owner is None:
        return frozenset({"unclaimed"})
    capital = owner.territory[0] == place.spot and not place.imported
    return frozenset({"claimed", *(["capital"] if capital else [])})


def roll_faction(
    id: int, land: list[Spot], capital: str, culture: str, roller: TableRoller, namer: Namer
) -> Faction:
    kind = roller.deal("faction.kind")
    name = namer.from_pattern(kind, culture, {"capital": capital})
    slots = {**namer.slots(culture), "capital": capital, "name": with_article(name)}
    about = roller.fill(str(kind.facts.get("about", "{Name} is ruled from {capital}.")), slots)
    description = f"{about} {roller.deal_text('faction.manner', kind.tags, slots)}"
    return Faction(
        id=id, name=name, culture=culture, description=description, territory=tuple(land)
    )


def coloured(faction: Faction, faction_at: FactionAt) -> Faction:
    """In a colour that none of the factions it touches has."""
    touching = (faction_at(near) for spot in faction.territory for near in neighbours(spot))
    taken = {other.colour for other in touching if other}
    colours = [(faction.id - 1 + step) % COLOURS + 1 for step in range(COLOURS)]
    return structs.replace(faction, colour=next((c for c in colours if c not in taken), colours[0]))


class FactionPlanner:
    """Rolls a faction's aim, quarrel and secret, from the places in and near its territory."""

    def __init__(self, faction: Faction, summary_at: SummaryAt, faction_at: FactionAt) -> None:
        self._faction, self._summary_at, self._faction_at = faction, summary_at, faction_at
        land = faction.territory
        self._beyond = reachable(land, neighbours, REACH)[len(set(land)) :]  # nearest first
        self._worlds = [o for o in map(summary_at, land) if o and "settled" in o.tags]

    def planned(self, roller: TableRoller, namer: Namer) -> Faction:
        """With a new aim, quarrel and secret, but for any that the user wrote."""
        faction = self._faction
        names = self._names(roller)
        kind = roller.table("faction.kind").row_for(faction.name)
        tags: Tags = frozenset(f"has-{slot}" for slot in names).union(kind.tags if kind else ())
        slots = {**namer.slots(faction.culture), **names}
        plans = {}
        for key in _PLANS:
            table, before = f"faction.{key}", getattr(faction, key)
            was_rolled = roller.mark_text_used(table, before)
            if (was_rolled or not before) and roller.table(table).fitting(tags).rows:
                plans[key] = roller.deal_text(table, tags, slots)
        return structs.replace(faction, **plans)

    def _names(self, roller: TableRoller) -> dict[str, str]:
        names = {"name": with_article(self._faction.name)}
        outside = [o for o in map(self._summary_at, self._beyond) if o]
        free = [o for o in outside if not self._faction_at(o.spot)]
        nearby = [*filter(None, map(self._summary_at, self._faction.territory)), *outside]
        choices = {
            "capital": self._worlds[:1],
            "holding": self._worlds[1:],
            "prize": [o for o in free if "settled" in o.tags][:3],
            "nebula": [o for o in nearby if "nebula-hex" in o.tags][:1],
            "wormhole": [o for o in nearby if "wormhole" in o.tags][:1],
        }
        if rival := next(filter(None, map(self._faction_at, self._beyond)), None):
            names["rival"] = with_article(rival.name)
            held = (o for o in outside if (f := self._faction_at(o.spot)) and f.id == rival.id)
            choices["theirs"] = theirs = [o for o in held if "settled" in o.tags][:1]
            if theirs and self._worlds[1:]:
                there = theirs[0].spot
                choices["border"] = [min(self._worlds[1:], key=lambda o: distance(o.spot, there))]
        picked = {s: roller.source.pick(ROLLING, found) for s, found in choices.items() if found}
        return names | {slot: place.name for slot, place in picked.items()}
