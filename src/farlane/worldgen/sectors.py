"""Roll a whole void sector from a seed: its hexes, factions, systems and routes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import cast

from msgspec import structs

from farlane.dice.seeded import Seeded
from farlane.dice.source import Source
from farlane.rulebook.book import Rulebook
from farlane.world.chart import Chart, Faction, Place, PlaceKind, Route, check_size
from farlane.world.draft import Progress, no_progress
from farlane.world.hexes import Spot, distance, from_slant, neighbours, slant, span, steps_within
from farlane.world.paths import reachable
from farlane.world.records import Record
from farlane.world.systems import System
from farlane.worldgen.chance import happens, shuffled
from farlane.worldgen.descriptions import PHENOMENA, PhenomenonWriter
from farlane.worldgen.factions import (
    FactionPlanner,
    coloured,
    culture_in,
    is_core,
    ownership_tags,
    roll_faction,
    roll_territories,
)
from farlane.worldgen.hooks import HookWriter, PlaceSummary, Vicinity, summarise_place
from farlane.worldgen.known_facts import Site, imported_facts
from farlane.worldgen.names import Namer
from farlane.worldgen.network_layout import cross
from farlane.worldgen.systems import begin_system, finish_system, synced_place
from farlane.worldgen.tagged_tables import TableRoller

# Places are rolled a square at a time, so that the rows dealt lately are the ones nearby.
NEIGHBOURHOOD = 10


def by_neighbourhood(spot: Spot) -> tuple[int, int, Spot]:
    return (spot.x - 1) // NEIGHBOURHOOD, (spot.y - 1) // NEIGHBOURHOOD, spot


class SectorBuilder:
    """Every place is begun before any is finished, so that hooks can speak of neighbours."""

    def __init__(
        self, chart: Chart, teller: TableRoller, namer: Namer, progress: Progress, places: int
    ) -> None:
        self._chart, self._teller, self._namer, self._progress = chart, teller, namer, progress
        self._done, self._total = 0, 2 * places
        self._begun: dict[int, tuple[Place, str, System | None]] = {}
        self.outlines: dict[Spot, PlaceSummary] = {}
        self.owners: dict[Spot, Faction] = {}

    def claim(self, factions: Iterable[Faction]) -> None:
        for faction in factions:
            for spot in faction.territory:
                self.owners.setdefault(spot, faction)

    def begin(self, place: Place, culture: str, given: System | None = None) -> None:
        """``given`` holds, under lock, whatever an imported system must have."""
        heart = None
        if place.kind == "system":
            heart = begin_system(self._site(place, culture, drafted=given is not None), given)
            place = synced_place(place, None, heart, self._teller)
        self._begun[place.id] = place, culture, heart
        self.outlines[place.spot] = summarise_place(place, heart, self._teller)
        self._tick()

    def places(self) -> list[Place]:
        places = [
            PhenomenonWriter(self._site(place, culture), self._near(place)).told(afresh=True)
            if place.kind in PHENOMENA
            else place
            for place, culture, _ in self._begun.values()
        ]
        return sorted(places, key=lambda place: place.id)

    def systems(self) -> Iterator[System]:
        for place, culture, heart in self._begun.values():
            if heart:
                site = self._site(place, culture)
                system = HookWriter(finish_system(heart, site), site, self._near(place)).system()
                core = is_core(system, self._chart, self.owners.get, self._teller.book)
                yield structs.replace(system, core=core)
            self._tick()

    def _site(self, place: Place, culture: str, *, drafted: bool = False) -> Site:
        return Site(
            place=place,
            culture=culture,
            teller=self._teller,
            namer=self._namer,
            tags=ownership_tags(place, self.owners.get(place.spot)),
            known=imported_facts(place, self._teller, drafted=drafted),
        )

    def _near(self, place: Place) -> Vicinity:
        return Vicinity(place.spot, self.outlines.get, self.owners.get)

    def _tick(self) -> None:
        self._done += 1
        self._progress(self._done, self._total)


Pair = tuple[Spot, Spot]

LONGEST = 3
# A short cut is worth charting only if the way round takes this many legs or more.
DETOUR = 4


class RouteRoller:
    """Joins the clusters of adjacent places, by short routes first, then adds some short cuts."""

    def __init__(self, kinds: Mapping[Spot, PlaceKind], book: Rulebook, source: Source) -> None:
        self._kinds, self._rules, self._source = kinds, book.sector, source
        self._links = {spot: [n for n in neighbours(spot) if n in kinds] for spot in kinds}
        self._leaders = {spot: spot for spot in kinds}
        self._drawn: defaultdict[Spot, list[Pair]] = defaultdict(list)
        self.adjacent = [(a, b) for a, near in self._links.items() for b in near if a < b]
        for a, b in self.adjacent:
            self._leaders[self._leader(a)] = self._leader(b)

    def long(self) -> Iterator[Pair]:
        stars = {
            spot: None
            for spot, kind in self._kinds.items()
            if kind == "system" and not happens(self._rules.gap_percent, self._source)
        }
        for length in range(2, LONGEST + 1):
            for a, b in shuffled(self._clear_lines(stars, length), self._source):
                if self._wanted(a, b) and not self._crosses(a, b):
                    self._chart(a, b)
                    yield a, b

    def _clear_lines(self, stars: Mapping[Spot, None], length: int) -> Iterator[Pair]:
        for a in stars:
            row = slant(a)
            for (across, down), passed in _lines(length):
                b = from_slant(a.x + across, row + down)
                if b in stars and not any(
                    from_slant(a.x + x, row + y) in self._kinds for x, y in passed
                ):
                    yield a, b

    def _wanted(self, a: Spot, b: Spot) -> bool:
        if self._leader(a) != self._leader(b):
            return True
        return happens(self._rules.shortcut_percent, self._source) and not self._near(a, b)

    def _near(self, a: Spot, b: Spot) -> bool:
        near_a = reachable([a], self._links.__getitem__, DETOUR // 2)
        return not set(near_a).isdisjoint(
            reachable([b], self._links.__getitem__, (DETOUR - 1) // 2)
        )

    def _crosses(self, a: Spot, b: Spot) -> bool:
        return any(_cross(a, b, *other) for cell in _cells(a, b) for other in self._drawn[cell])

    def _chart(self, a: Spot, b: Spot) -> None:
        self._links[a].append(b)
        self._links[b].append(a)
        self._leaders[self._leader(a)] = self._leader(b)
        for cell in _cells(a, b):
            self._drawn[cell].append((a, b))

    def _leader(self, spot: Spot) -> Spot:
        leaders = self._leaders
        while leaders[spot] != spot:
            leaders[spot] = leaders[leaders[spot]]
            spot = leaders[spot]
        return spot


@cache
def _lines(length: int) -> list[tuple[tuple[int, int], list[tuple[int, int]]]]:
    """Each step of this length, one way only, with the hexes that it cuts through."""
    return [
        (step, [over for over in steps_within(length - 1) if _on_the_way(over, step)])
        for step in steps_within(length)
        if span(*step) == length and step > (0, 0)
    ]


def _on_the_way(over: tuple[int, int], step: tuple[int, int]) -> bool:
    (x, y), (across, down) = over, step
    between = span(x, y) + span(across - x, down - y) == span(across, down)
    # Whether the line comes nearer than half a hex to the centre.
    return between and 3 * (x * down - y * across) ** 2 < across**2 + across * down + down**2


def _cells(a: Spot, b: Spot) -> list[Spot]:
    """The squares of a coarse grid that a route may touch."""
    xs = range(min(a.x, b.x) // 4, max(a.x, b.x) // 4 + 1)
    ys = range(min(a.y, b.y) // 4, (max(a.y, b.y) + 1) // 4 + 1)
    return [Spot(x, y) for x in xs for y in ys]


def _cross(*ends: Spot) -> bool:
    return cross(*((spot.x, slant(spot)) for spot in ends))


# A smaller chart has only the wormholes that the dice give it.
ROOM_FOR_WORMHOLES = 36
# The wormholes that every chart is owed are farther apart than a transit, or they would be no use.
WORMHOLE_GAP = 4


def roll_sector(
    columns: int, rows: int, book: Rulebook, seed: str, progress: Progress = no_progress
) -> Iterator[Record]:
    """The Chart, then Factions, Places, Systems and Routes."""
    check_size(columns, rows)
    teller = TableRoller(book, Seeded(seed, "sector"))
    namer = Namer(teller)
    name = namer.name("sector.name", teller.draw("names.culture").text)
    chart = Chart(name=name, kind="void", columns=columns, rows=rows)
    yield chart
    lands = roll_territories(chart.box, book, teller.source)
    kinds = _roll_hexes(chart, [land[0] for land in lands], teller)
    wormholes = _roll_wormholes(chart, kinds, teller)
    survey = SectorBuilder(chart, teller, namer, progress, len(kinds))
    factions, capitals = _roll_factions(lands, survey, teller, namer)
    ids = {spot: id for id, spot in enumerate(sorted(kinds), 1)}
    for spot in sorted(kinds, key=by_neighbourhood):
        kind, owner = kinds[spot], survey.owners.get(spot)
        culture = culture_in(owner, spot, teller)
        name = capitals.get(spot) or namer.name(f"names.{kind}", culture)
        wormhole = spot in wormholes
        place = Place(
            id=ids[spot], name=name, kind=kind, spot=spot, civilised=False, wormhole=wormhole
        )
        survey.begin(place, culture)
    for faction in factions:
        yield FactionPlanner(faction, survey.outlines.get, survey.owners.get).planned(teller, namer)
    yield from survey.places()
    yield from survey.systems()
    lanes = RouteRoller(kinds, book, Seeded(seed, "routes"))
    pairs = [*(lanes.adjacent if book.transit.only_marked_routes else ()), *lanes.long()]
    yield from (Route(id=id, a=a, b=b) for id, (a, b) in enumerate(pairs, 1))


def _roll_hexes(chart: Chart, capitals: list[Spot], teller: TableRoller) -> dict[Spot, PlaceKind]:
    kinds: dict[Spot, PlaceKind] = dict.fromkeys(capitals, "system")
    for spot in _hexes(chart):
        kind = teller.draw("sector.hex").text.lower()
        if kind in ("system", "nebula", "anomaly"):
            kinds.setdefault(spot, cast(PlaceKind, kind))
    return kinds


def _hexes(chart: Chart) -> Iterator[Spot]:
    return (Spot(x, y) for x in range(1, chart.columns + 1) for y in range(1, chart.rows + 1))


def _roll_wormholes(chart: Chart, kinds: dict[Spot, PlaceKind], teller: TableRoller) -> set[Spot]:
    """If the dice give too few, anomalies become wormholes, and then empty hexes do."""
    rules, source = teller.book.sector, teller.source
    anomalies = [spot for spot, kind in kinds.items() if kind == "anomaly"]
    wormholes = {spot for spot in anomalies if happens(rules.wormhole_percent, source)}
    if len(wormholes) < rules.least_wormholes and chart.columns * chart.rows >= ROOM_FOR_WORMHOLES:
        empty = (spot for spot in _hexes(chart) if spot not in kinds)
        spare = shuffled(anomalies, source) + shuffled(empty, source)
        for gap in (WORMHOLE_GAP, 1):
            for spot in spare:
                wanted = len(wormholes) < rules.least_wormholes
                if wanted and all(distance(spot, other) >= gap for other in wormholes):
                    kinds[spot] = "anomaly"
                    wormholes.add(spot)
    return wormholes


def _roll_factions(
    lands: list[list[Spot]], survey: SectorBuilder, teller: TableRoller, namer: Namer
) -> tuple[list[Faction], dict[Spot, str]]:
    factions, capitals = [], {}
    for id, land in enumerate(lands, 1):
        culture = teller.deal("names.culture").text
        capital = capitals[land[0]] = namer.word(culture)
        faction = roll_faction(id, land, capital, culture, teller, namer)
        factions.append(coloured(faction, survey.owners.get))
        survey.claim(factions[-1:])
    return factions, capitals
