"""Roll a whole void sector from a seed."""

from collections.abc import Iterator

from farlane.dice.seeded import Seeded
from farlane.rulebook.book import Rulebook
from farlane.rules.setting.imported import first_system
from farlane.rules.setting.lanes import Lanes
from farlane.rules.setting.territories import roll_territories
from farlane.world.chart import COLOURS, Chart, Faction, Place, PlaceKind, Route, check_size
from farlane.world.draft import Progress, no_progress
from farlane.world.hexes import Spot
from farlane.world.records import Record


def roll_sector(
    columns: int, rows: int, book: Rulebook, seed: str, progress: Progress = no_progress
) -> Iterator[Record]:
    check_size(columns, rows)
    source = Seeded(seed, "sector")

    def name() -> str:
        parts = ["ka", "lor", "ven", "ti", "mar", "os", "bel", "un", "dra", "shi", "po", "eth"]
        return "".join(parts[source.face(12) - 1] for _ in range(4)).title()

    chart = Chart(name=f"{name()} Reach", kind="void", columns=columns, rows=rows)
    yield chart
    lands = roll_territories(chart.box, book, source)
    for n, land in enumerate(lands, 1):
        yield Faction(id=n, name=f"{name()} League", colour=n % COLOURS + 1, territory=tuple(land))
    kinds: dict[Spot, PlaceKind] = {land[0]: "system" for land in lands}
    for spot in (Spot(x, y) for x in range(1, columns + 1) for y in range(1, rows + 1)):
        if (roll := source.face(100)) <= 40:
            kinds.setdefault(spot, "system" if roll < 33 else "nebula" if roll < 37 else "anomaly")
    places = [
        Place(id=n, name=name(), kind=kind, spot=spot, wormhole=kind == "anomaly")
        if kind != "system"
        else Place(id=n, name=name(), kind=kind, spot=spot, stars=("G2 V",), tech_level=4)
        for n, (spot, kind) in enumerate(kinds.items(), 1)
    ]
    yield from places
    yield from (first_system(place) for place in places if place.kind == "system")
    lanes = Lanes(kinds, book, source)
    pairs = [*(lanes.adjacent if book.transit.only_marked_routes else ()), *lanes.long()]
    yield from (Route(id=n, a=a, b=b) for n, (a, b) in enumerate(pairs, 1))
    progress(1, 1)
