"""Roll a whole void sector from a seed: its hexes, factions, systems and routes."""

from collections.abc import Iterator
from typing import cast

from msgspec import structs

from farlane.dice.seeded import SeededSource
from farlane.rulebook.book import Rulebook
from farlane.world.chart import Chart, Faction, Place, PlaceKind, check_size
from farlane.world.draft import Progress, no_progress
from farlane.world.hexes import Spot, distance
from farlane.world.records import Record
from farlane.world.systems import System
from farlane.worldgen.chance import happens, shuffled
from farlane.worldgen.factions import (
    FactionPlanner,
    coloured,
    is_core,
    ownership_tags,
    roll_faction,
    roll_territories,
)
from farlane.worldgen.hooks import FactionAt, HookWriter, PlaceSummary, Vicinity, summarise_place
from farlane.worldgen.imported_facts import imported_facts
from farlane.worldgen.names import Namer
from farlane.worldgen.phenomena import PHENOMENA, PhenomenonWriter
from farlane.worldgen.sector_routes import roll_routes
from farlane.worldgen.sites import Site
from farlane.worldgen.systems import begin_system, finish_system, synced_place
from farlane.worldgen.table_roller import TableRoller

# Places are rolled a square at a time, so that the rows dealt lately are the ones nearby.
_NEIGHBOURHOOD = 10
# A smaller chart has only the wormholes that the dice give it.
_ROOM_FOR_WORMHOLES = 36
# Wormholes added to reach the least number lie farther apart than a transit, to be of use.
_WORMHOLE_GAP = 4


def by_neighbourhood(spot: Spot) -> tuple[int, int, Spot]:
    return (spot.x - 1) // _NEIGHBOURHOOD, (spot.y - 1) // _NEIGHBOURHOOD, spot


class SectorContext:
    """What a place's rolls need to know of the chart, whether it is new or in a campaign."""

    def __init__(self, chart: Chart, roller: TableRoller, namer: Namer, owners: FactionAt) -> None:
        self.chart, self.roller, self.namer, self.faction_at = chart, roller, namer, owners
        self.summaries: dict[Spot, PlaceSummary | None] = {}

    def summary_at(self, spot: Spot) -> PlaceSummary | None:
        return self.summaries.get(spot)

    def summarise(self, place: Place, system: System | None) -> None:
        """Let its neighbours' hooks know of it."""
        self.summaries[place.spot] = summarise_place(place, system, self.roller)

    def near(self, spot: Spot) -> Vicinity:
        return Vicinity(spot, self.summary_at, self.faction_at)

    def roll_culture(self, spot: Spot) -> str:
        """Most of a faction's worlds share its culture."""
        owner, chance = self.faction_at(spot), self.roller.book.sector.own_culture_percent
        if owner and owner.culture:
            is_capital = owner.territory[0] == spot
            if is_capital or happens(chance, self.roller.source):
                return owner.culture
        return self.roller.draw("names.culture").text

    def site(self, place: Place, culture: str, *, drafted: bool = False) -> Site:
        tags = ownership_tags(place, self.faction_at(place.spot))
        known = imported_facts(place, self.roller, drafted=drafted)
        return Site(place, culture, self.roller, self.namer, tags, known)

    def with_hooks_and_core(self, system: System, site: Site) -> System:
        system = HookWriter(system, site, self.near(system.spot)).refreshed()
        core = is_core(system, self.chart, self.faction_at, self.roller.book)
        return structs.replace(system, core=core)

    def with_plans(self, faction: Faction, *, reroll: bool = True) -> Faction:
        planner = FactionPlanner(faction, self.summary_at, self.faction_at, self.roller)
        return planner.planned(self.namer, reroll=reroll)


class SectorBuilder(SectorContext):
    """Every place is begun before any is finished, so that hooks can speak of neighbours."""

    def __init__(
        self, chart: Chart, roller: TableRoller, namer: Namer, progress: Progress, places: int
    ) -> None:
        self._owners: dict[Spot, Faction] = {}
        super().__init__(chart, roller, namer, self._owners.get)
        self._progress, self._done, self._total = progress, 0, 2 * places
        self._begun: dict[int, tuple[Place, str, System | None]] = {}

    def claim(self, *factions: Faction) -> None:
        for faction in factions:
            for spot in faction.territory:
                self._owners.setdefault(spot, faction)

    def begin(self, place: Place, culture: str, given: System | None = None) -> None:
        """``given`` holds, under lock, whatever an imported system must have."""
        begun = None
        if place.kind == "system":
            begun = begin_system(self.site(place, culture, drafted=given is not None), given)
            place = synced_place(place, None, begun, self.roller)
        self._begun[place.id] = place, culture, begun
        self.summarise(place, begun)
        self._tick()

    def places(self) -> list[Place]:
        places = []
        for place, culture, _ in self._begun.values():
            if place.kind in PHENOMENA:
                writer = PhenomenonWriter(self.site(place, culture), self.near(place.spot))
                place = writer.described(reroll=True)
            places.append(place)
        return sorted(places, key=lambda place: place.id)

    def systems(self) -> Iterator[System]:
        for place, culture, begun in self._begun.values():
            if begun:
                site = self.site(place, culture)
                yield self.with_hooks_and_core(finish_system(begun, site), site)
            self._tick()

    def _tick(self) -> None:
        self._done += 1
        self._progress(self._done, self._total)


def roll_sector(
    columns: int, rows: int, book: Rulebook, seed: str, progress: Progress = no_progress
) -> Iterator[Record]:
    """The Chart, then Factions, Places, Systems and Routes."""
    check_size(columns, rows)
    roller = TableRoller(book, SeededSource(seed, "sector"))
    namer = Namer(roller)
    name = namer.name("sector.name", roller.draw("names.culture").text)
    chart = Chart(name=name, kind="void", columns=columns, rows=rows)
    yield chart
    lands = roll_territories(chart.box, book, roller.source)
    kinds = _roll_hexes(chart, [land[0] for land in lands], roller)
    wormholes = _roll_wormholes(chart, kinds, roller)
    builder = SectorBuilder(chart, roller, namer, progress, len(kinds))
    ids = {spot: id for id, spot in enumerate(sorted(kinds), 1)}
    factions, capitals = _roll_factions(lands, ids, builder)
    for spot in sorted(kinds, key=by_neighbourhood):
        kind, culture = kinds[spot], builder.roll_culture(spot)
        name = capitals.get(spot) or namer.name(f"names.{kind}", culture)
        wormhole = spot in wormholes
        place = Place(
            id=ids[spot], name=name, kind=kind, spot=spot, civilised=False, wormhole=wormhole
        )
        builder.begin(place, culture)
    yield from map(builder.with_plans, factions)
    yield from builder.places()
    yield from builder.systems()
    yield from roll_routes(kinds, book, SeededSource(seed, "routes"))


def _roll_hexes(chart: Chart, capitals: list[Spot], roller: TableRoller) -> dict[Spot, PlaceKind]:
    kinds: dict[Spot, PlaceKind] = dict.fromkeys(capitals, "system")
    for spot in _hexes(chart):
        kind = roller.draw("sector.hex").text.lower()
        if kind in ("system", "nebula", "anomaly"):
            kinds.setdefault(spot, cast(PlaceKind, kind))
    return kinds


def _hexes(chart: Chart) -> Iterator[Spot]:
    return (Spot(x, y) for x in range(1, chart.columns + 1) for y in range(1, chart.rows + 1))


def _roll_wormholes(chart: Chart, kinds: dict[Spot, PlaceKind], roller: TableRoller) -> set[Spot]:
    """If the dice give too few, anomalies become wormholes, and then empty hexes do."""
    rules, source = roller.book.sector, roller.source
    anomalies = [spot for spot, kind in kinds.items() if kind == "anomaly"]
    wormholes = {spot for spot in anomalies if happens(rules.wormhole_percent, source)}
    if len(wormholes) < rules.least_wormholes and chart.columns * chart.rows >= _ROOM_FOR_WORMHOLES:
        empty = (spot for spot in _hexes(chart) if spot not in kinds)
        spare = shuffled(anomalies, source) + shuffled(empty, source)
        for gap in (_WORMHOLE_GAP, 1):
            for spot in spare:
                wanted = len(wormholes) < rules.least_wormholes
                if wanted and all(distance(spot, other) >= gap for other in wormholes):
                    kinds[spot] = "anomaly"
                    wormholes.add(spot)
    return wormholes


def _roll_factions(
    lands: list[list[Spot]], ids: dict[Spot, int], builder: SectorBuilder
) -> tuple[list[Faction], dict[Spot, str]]:
    roller, namer = builder.roller, builder.namer
    factions, capitals = [], {}
    for id, land in enumerate(lands, 1):
        culture = roller.deal("names.culture").text
        name = capitals[land[0]] = namer.word(culture)
        capital = Place(id=ids[land[0]], name=name, kind="system", spot=land[0])
        faction = roll_faction(id, land, capital, culture, roller, namer)
        factions.append(coloured(faction, builder.faction_at))
        builder.claim(factions[-1])
    return factions, capitals
