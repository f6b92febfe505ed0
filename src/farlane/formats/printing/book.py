"""The whole campaign as a typeset book."""

from collections.abc import Iterator

from farlane.draw.tiles import Tile, bearings, tiles_of
from farlane.errors import Refusal
from farlane.formats.material import Export, Material
from farlane.formats.printing import crew
from farlane.formats.printing.cover import cover
from farlane.formats.printing.gazetteer import Gazetteer
from farlane.formats.printing.notes import remarks
from farlane.formats.printing.plates import Plates
from farlane.formats.printing.press import Data, Press
from farlane.wording import count
from farlane.world.chart import Place
from farlane.world.money import LedgerEntry

# A book of this many takes Typst about 1.4 GB.
MOST_PLACES = 600
MOST_SHEETS = 60
_MOST_LAVISH_PLACES = 120
_STEPS_PER_PLACE = 5  # one to write its entry, and the rest to typeset it
_PLACES_PER_TICK = 24
# In points: the page's margins, a chart page's heading, and a row of the legend.
_SIDE, _TOP, _FOOT = 48, 64, 54
_HEADING = 62
_LEGEND_ROW = 15
_REMEDY = "Print the map as a PDF, which has no such limit, and export the places as Markdown."


def book(material: Material) -> Export:
    game, press = material.game, Press(material)
    places = len(game.records.corners(Place, game.chart.box.grown(1)))
    if places > MOST_PLACES:
        raise Refusal(
            f"A book holds up to {MOST_PLACES} places, and this chart has {places:,}. {_REMEDY}"
        )
    plates = Plates(material, press, spare=places > _MOST_LAVISH_PLACES)
    legend = plates.legend()
    width, height = press.width - 2 * _SIDE, press.height - _TOP - _FOOT - _HEADING
    scale = plates.whole.scale_to_fit(width, height - _LEGEND_ROW * (len(legend) // 3 + 2))
    tiles = _tiles(plates, width, height) if scale < plates.readable * 0.9 else []
    gazetteer = Gazetteer(game, plates, tiles)
    steps = _STEPS_PER_PLACE * len(gazetteer.places) + 1
    entries: list[Data] = []
    for place, system in gazetteer.places:
        material.progress(len(entries), steps)
        entries.append(gazetteer.entry(place, system))
    lines = game.records.all(LedgerEntry)
    data = {
        "margins": {"x": _SIDE, "top": _TOP, "bottom": _FOOT},
        "subtitle": plates.subtitle,
        "cover": plates.keep(*cover(game)),
        "chart": plates.overview(plates.whole, scale, tiles),
        "legend": legend,
        "legend-row": _LEGEND_ROW,
        "remarks": remarks(game.chart),
        "sheets": [_sheet(plates, tile, tiles, width, height) for tile in tiles],
        "factions": gazetteer.factions(),
        "places": entries,
        "index": gazetteer.index(),
        "members": crew.members(game),
        "ship": crew.ship(game),
        "company": crew.company(game),
        "ledger": crew.ledger(lines, game.book.unit),
        "players": material.wishes.players,
    }
    estimates = _estimates(len(entries), steps)
    made = press.export(
        "book", data, _left_out(len(lines)), lambda: material.progress(next(estimates), steps)
    )
    material.progress(steps, steps)
    return made


def _estimates(done: float, steps: int) -> Iterator[int]:
    """Typst cannot tell how far it has got, so each tick covers a share of what is left."""
    share = min(0.5, _PLACES_PER_TICK / max(done, 1))
    while True:
        done += (steps - 1 - done) * share
        yield int(done)


def _tiles(plates: Plates, width: float, height: float) -> list[Tile]:
    tiles = tiles_of(plates.whole, width / plates.readable, height / plates.readable)
    if len(tiles) > MOST_SHEETS:
        raise Refusal(
            f"A book holds up to {MOST_SHEETS} pages of chart, and this one needs "
            f"{len(tiles):,}. {_REMEDY}"
        )
    return tiles


def _sheet(plates: Plates, tile: Tile, tiles: list[Tile], width: float, height: float) -> Data:
    view = tile.view.shared_with(plates.whole)
    chart = plates.chart(view, tile.view.scale_to_fit(width, height))
    return {"label": tile.label, "bearings": " · ".join(bearings(tile, tiles)), **chart}


def _left_out(ledger_lines: int) -> list[str]:
    older = ledger_lines - crew.MOST_LEDGER_LINES
    if older <= 0:
        return []
    return [
        f"The ledger has its latest {crew.MOST_LEDGER_LINES} lines, "
        f"and leaves out {count(older, 'older one')}."
    ]
