"""Roll a whole void sector from a seed."""

from collections.abc import Iterator
from typing import cast

from farlane.dice.seeded import Seeded
from farlane.rulebook.book import Rulebook
from farlane.rules.setting.chance import happens, shuffled
from farlane.rules.setting.factions import Council, coloured, found_faction
from farlane.rules.setting.lanes import Lanes
from farlane.rules.setting.names import Namer
from farlane.rules.setting.survey import Survey, by_neighbourhood
from farlane.rules.setting.teller import Teller
from farlane.rules.setting.territories import culture_in, roll_territories
from farlane.world.chart import Chart, Faction, Place, PlaceKind, Route, check_size
from farlane.world.draft import Progress, no_progress
from farlane.world.hexes import Spot, distance
from farlane.world.records import Record

# A smaller chart has only the wormholes that the dice give it.
ROOM_FOR_WORMHOLES = 36
# The wormholes that every chart is owed are farther apart than a transit, or they would be no use.
WORMHOLE_GAP = 4


def roll_sector(
    columns: int, rows: int, book: Rulebook, seed: str, progress: Progress = no_progress
) -> Iterator[Record]:
    """The Chart, then Factions, Places, Systems and Routes."""
    check_size(columns, rows)
    teller = Teller(book, Seeded(seed, "sector"))
    namer = Namer(teller)
    name = namer.name("sector.name", teller.draw("names.culture").text)
    chart = Chart(name=name, kind="void", columns=columns, rows=rows)
    yield chart
    lands = roll_territories(chart.box, book, teller.source)
    kinds = _roll_hexes(chart, [land[0] for land in lands], teller)
    wormholes = _roll_wormholes(chart, kinds, teller)
    survey = Survey(chart, teller, namer, progress, len(kinds))
    factions, capitals = _found_factions(lands, survey, teller, namer)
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
        yield Council(faction, survey.outlines.get, survey.owners.get).planned(teller, namer)
    yield from survey.places()
    yield from survey.systems()
    lanes = Lanes(kinds, book, Seeded(seed, "routes"))
    pairs = [*(lanes.adjacent if book.transit.only_marked_routes else ()), *lanes.long()]
    yield from (Route(id=id, a=a, b=b) for id, (a, b) in enumerate(pairs, 1))


def _roll_hexes(chart: Chart, capitals: list[Spot], teller: Teller) -> dict[Spot, PlaceKind]:
    kinds: dict[Spot, PlaceKind] = dict.fromkeys(capitals, "system")
    for spot in _hexes(chart):
        kind = teller.draw("sector.hex").text.lower()
        if kind in ("system", "nebula", "anomaly"):
            kinds.setdefault(spot, cast(PlaceKind, kind))
    return kinds


def _hexes(chart: Chart) -> Iterator[Spot]:
    return (Spot(x, y) for x in range(1, chart.columns + 1) for y in range(1, chart.rows + 1))


def _roll_wormholes(chart: Chart, kinds: dict[Spot, PlaceKind], teller: Teller) -> set[Spot]:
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


def _found_factions(
    lands: list[list[Spot]], survey: Survey, teller: Teller, namer: Namer
) -> tuple[list[Faction], dict[Spot, str]]:
    factions, capitals = [], {}
    for id, land in enumerate(lands, 1):
        culture = teller.deal("names.culture").text
        capital = capitals[land[0]] = namer.word(culture)
        faction = found_faction(id, land, capital, culture, teller, namer)
        factions.append(coloured(faction, survey.owners.get))
        survey.claim(factions[-1:])
    return factions, capitals
