"""Factions: their territories, names and plans, and which systems are core."""

from collections.abc import Collection, Iterator
from functools import cached_property
from math import isqrt
from typing import get_args

from msgspec import structs

from farlane.dice.source import Source
from farlane.references import ids_in, keys_in, styled, with_references
from farlane.rulebook.book import Rulebook
from farlane.world.chart import COLOURS, ChangeKind, Chart, Faction, Place
from farlane.world.hexes import Box, Spot, distance, neighbours
from farlane.world.paths import reachable
from farlane.world.systems import System
from farlane.worldgen.chance import ROLLING
from farlane.worldgen.hooks import REACH, FactionAt, PlaceSummary, SummaryAt
from farlane.worldgen.names import Namer
from farlane.worldgen.table_roller import TableRoller
from farlane.worldgen.tagged_tables import TaggedRow, Tags, typed_row

_PLANS = ("aim", "quarrel", "secret")
_PRIZE_CHOICES = 3  # the nearest unclaimed worlds, one of which a faction may want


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
    capital = owner.capital == place.id
    return frozenset({"claimed", *(["capital"] if capital else [])})


def roll_faction(
    id: int, land: list[Spot], capital: Place, culture: str, roller: TableRoller, namer: Namer
) -> Faction:
    kind = roller.deal("faction.kind")
    name = namer.from_pattern(kind, culture, {"capital": capital.ref})
    faction = Faction(id=id, name=name, culture=culture, capital=capital.id, territory=tuple(land))
    slots = {**namer.slots(culture), "capital": capital.ref, "name": styled(faction.ref, "t")}
    about = roller.fill(_about(kind), slots)
    description = f"{about} {roller.deal_text('faction.manner', kind.tags, slots)}"
    return structs.replace(faction, description=description)


def _about(kind: TaggedRow) -> str:
    return str(kind.facts.get("about", "{Name} is ruled from {capital}."))


def coloured(faction: Faction, faction_at: FactionAt) -> Faction:
    """In a colour that none of the factions it touches has."""
    touching = (faction_at(near) for spot in faction.territory for near in neighbours(spot))
    taken = {other.colour for other in touching if other}
    colours = [(faction.id - 1 + step) % COLOURS + 1 for step in range(COLOURS)]
    return structs.replace(faction, colour=next((c for c in colours if c not in taken), colours[0]))


def kind_tags(faction: Faction, roller: TableRoller) -> Tags:
    kind = roller.table("faction.kind").row_for(faction.name)
    return kind.tags if kind else frozenset()


def outcome_of(row: TaggedRow | None) -> ChangeKind:
    does = row.facts.get("does") if row else None
    return next((kind for kind in get_args(ChangeKind) if kind == does), "any")


def target_of(faction: Faction, otherwise: int = 0) -> int:
    """The last place that its aim names."""
    named = ids_in(faction.aim, Place.KIND)
    return named[-1] if named else otherwise or faction.capital


def aimed(faction: Faction, aim: str, row: TaggedRow | None) -> Faction:
    """With a new aim from that row, and an empty clock."""
    steps = int(row.number("steps", 6, 4, 8)) if row else 6
    faction = structs.replace(faction, aim=aim, steps=steps, progress=0, revealed=False)
    return structs.replace(faction, target=target_of(faction), outcome=outcome_of(row))


class FactionPlanner:
    """Rolls a faction's aim, quarrel and secret, from the places in and near its territory."""

    def __init__(
        self, faction: Faction, summary_at: SummaryAt, faction_at: FactionAt, roller: TableRoller
    ) -> None:
        self._faction, self._faction_at, self._roller = faction, faction_at, roller
        land = faction.territory
        self._beyond = reachable(land, neighbours, REACH)[len(set(land)) :]  # nearest first
        self._inside = list(filter(None, map(summary_at, land)))
        self._outside = list(filter(None, map(summary_at, self._beyond)))
        settled = (each for each in self._inside if "settled" in each.tags)
        self._worlds = sorted(settled, key=lambda each: each.id != faction.capital)

    def planned(self, namer: Namer, *, reroll: bool) -> Faction:
        """With all rolled text replaced or, without ``reroll``, only what is no longer true."""
        faction, roller = self._with_a_capital(), self._roller
        stale = [key for key in _PLANS if self._needs_rolling(key, reroll)]
        if not stale:
            return faction
        names = self._names()
        tags = kind_tags(faction, roller).union(f"has-{slot}" for slot in names)
        slots = {**namer.slots(faction.culture), **names}
        plans = {}
        for key in stale:
            fits = roller.table(f"faction.{key}").fitting(tags).rows
            plans[key] = roller.deal_text(f"faction.{key}", tags, slots) if fits else ""
        faction = structs.replace(faction, **plans)
        if "aim" in plans:
            faction = aimed(faction, faction.aim, roller.table("faction.aim").row_for(faction.aim))
        return faction

    def _needs_rolling(self, key: str, reroll: bool) -> bool:
        """What the user wrote never does."""
        text = getattr(self._faction, key)
        row = self._roller.mark_text_used(f"faction.{key}", text)
        if reroll:
            return bool(row or not text or (key == "aim" and self._is_a_plan(text)))
        if not row:
            return False
        named, possible = set(keys_in(text)), self._possible
        slots = (slot for slot in possible if f"{{{slot}}}" in row.text.lower())
        return any(named.isdisjoint(possible[slot]) for slot in slots)

    def _is_a_plan(self, aim: str) -> bool:
        """An aim that was taken up in play, which has a table of its own."""
        return self._roller.table("faction.plan").row_for(aim) is not None

    @cached_property
    def _possible(self) -> dict[str, set[str]]:
        """For each slot, the keys of all that it could truly stand for."""
        rivals = {each.key for each in map(self._faction_at, self._beyond) if each}
        places = (self._places(None) | {"theirs": self._theirs(rivals)}).items()
        keys = {slot: {keys_in(each.name)[0] for each in found} for slot, found in places}
        return keys | {"rival": rivals, "border": keys["holding"]}

    def _with_a_capital(self) -> Faction:
        """One that has lost its capital is run from another of its worlds, if it has any."""
        faction = self._faction
        if not faction.capital or any(each.id == faction.capital for each in self._inside):
            return faction
        old, new = f"place.{faction.capital}", next(iter(self._worlds), None)
        seat = new.name if new else "its flagship"

        def moved(text: str, nowhere: str) -> str:
            return with_references(text, lambda r: str(r) if r.key != old else nowhere)

        kinds, own = self._roller.table("faction.kind").rows, faction.description
        rolled = any(typed_row(f"{_about(kind)} {{manner}}").matches(own) for kind in kinds)
        return structs.replace(
            faction,
            capital=new.id if new else 0,
            name=moved(faction.name, styled(seat, "n") if new else "Exiles"),
            description=moved(own, seat) if rolled else own,
        )

    def _places(self, most: int | None) -> dict[str, list[PlaceSummary]]:
        """Those that each slot may name, the likeliest first."""
        free = [each for each in self._outside if not self._faction_at(each.spot)]
        prizes = [each for each in free if "settled" in each.tags]
        nearby = [*self._inside, *self._outside]
        return {
            "capital": self._worlds[:1],
            "holding": self._worlds[1:],
            "prize": prizes if most is None else prizes[: _PRIZE_CHOICES * most],
            "nebula": [each for each in nearby if "nebula-hex" in each.tags][:most],
            "wormhole": [each for each in nearby if "wormhole" in each.tags][:most],
        }

    def _theirs(self, rivals: Collection[str]) -> list[PlaceSummary]:
        owned = ((each, self._faction_at(each.spot)) for each in self._outside)
        return [each for each, f in owned if f and f.key in rivals and "settled" in each.tags]

    def _names(self) -> dict[str, str]:
        names, choices = {"name": styled(self._faction.ref, "t")}, self._places(1)
        if rival := next(filter(None, map(self._faction_at, self._beyond)), None):
            names["rival"] = styled(rival.ref, "t")
            choices["theirs"] = theirs = self._theirs([rival.key])[:1]
            if theirs and self._worlds[1:]:
                there = theirs[0].spot
                choices["border"] = [min(self._worlds[1:], key=lambda o: distance(o.spot, there))]
        pick = self._roller.source.pick
        return names | {slot: pick(ROLLING, found).name for slot, found in choices.items() if found}
