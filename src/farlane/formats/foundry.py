"""A scene and roll tables for Foundry VTT."""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple
from urllib.parse import quote

import msgspec
from msgspec import structs

from farlane.dice.tables import Table
from farlane.draw.chart import painter_of
from farlane.draw.export import BACKDROP, MOST_PIXELS, Remark, png_of
from farlane.draw.geometry import COLUMN, RADIUS, ROW, View, bounds
from farlane.draw.styles import stylesheet
from farlane.draw.svg import rectangle, svg_file
from farlane.draw.window import Window
from farlane.file_names import Stems, safe_stem
from farlane.formats.export_source import Export, ExportSource
from farlane.formats.markdown import escaped, joined, table
from farlane.formats.tables.foundry import roll_table
from farlane.world.chart import Chart
from farlane.world.hexes import Spot

_GRIDLESS, _EVEN_COLUMNS = 0, 5
_SMALLEST_HEX, _LARGEST_HEX = 20, 160  # pixels; Foundry allows no smaller grid
_SMALLEST_NAMED_HEX = 60
_LONGEST_SIDE = 8192  # of a texture, on many graphics cards
# Foundry takes a scene with no version for a very old one, whose hexes are of another size.
_VERSION = {"_stats": {"coreVersion": "12.331"}}
_NOWHERE = Spot(-(10**5), -(10**5))


class _Canvas(NamedTuple):
    view: View
    width: int
    height: int
    grid_size: int


def foundry_folder(source: ExportSource) -> Export:
    chart, tables = source.game.chart, source.game.book.tables
    canvas, picture = _canvas(chart), f"{safe_stem(chart.name)}.png"
    source.progress(0, 1)
    remarks = list(_left_out(source, canvas))
    files = {
        "README.md": _readme(chart, canvas, picture).encode(),
        picture: _picture(source, canvas, remarks.append),
        "scene.json": _json(_scene(chart, canvas, picture)),
    }
    stems = Stems()
    for each in (each for each in tables.values() if _is_worth_exporting(each, chart)):
        files[f"tables/{stems.new(each.title)}.json"] = _json(roll_table(each, tables) | _VERSION)
    source.progress(1, 1)
    return Export(files, tuple(remarks))


def _canvas(chart: Chart) -> _Canvas:
    view = bounds(chart)
    if chart.hexed:
        width, height = COLUMN * chart.columns + RADIUS / 2, ROW * (chart.rows + 0.5)
        view = View(COLUMN - RADIUS, ROW / 2, width, height)
    most = min(
        _LARGEST_HEX / ROW,
        sqrt(MOST_PIXELS / (view.width * view.height)),
        _LONGEST_SIDE / max(view.width, view.height),
    )
    size = max(int(most * ROW + 1e-9) // 2 * 2, _SMALLEST_HEX) if chart.hexed else 100
    scale = size / ROW if chart.hexed else most
    across, down = (max(round(side * scale), 1) for side in (view.width, view.height))
    return _Canvas(view, across, down, size)


def _picture(source: ExportSource, canvas: _Canvas, remark: Remark) -> bytes:
    game, view = source.game, canvas.view
    _, backdrop = source.picture(game.chart.backdrop) or ("", b"")
    # Players look at a scene, so it has no pirates on it even for the referee.
    overlay = structs.replace(source.overlay, layers=frozenset(["factions"]))
    href = BACKDROP if backdrop else ""
    scale = canvas.height / view.height
    window = Window(game, view, scale, overlay, backdrop_href=href, on_screen=False)
    # In Foundry the ship is a token.
    window.position = structs.replace(window.position, spot=_NOWHERE, track=())
    shapes = [rectangle("ground", view.grown(ROW)), *painter_of(game.chart).paint(window)]
    points = canvas.width, canvas.height
    sheet = svg_file(view, shapes, stylesheet("screen"), points)
    return png_of(sheet, points=points, backdrop=backdrop, ppi=72, remark=remark)


def _json(document: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def _scene(chart: Chart, canvas: _Canvas, picture: str) -> dict[str, object]:
    return {
        "name": chart.name,
        "width": canvas.width,
        "height": canvas.height,
        "padding": 0,
        "background": {"src": f"farlane/{quote(picture)}"},
        "backgroundColor": "#0b1020",
        # The picture has its own grid lines.
        "grid": {
            "type": _EVEN_COLUMNS if chart.hexed else _GRIDLESS,
            "size": canvas.grid_size,
            "alpha": 0,
            "distance": 1,
            "units": "hex" if chart.hexed else "",
        },
        "tokenVision": False,
        **_VERSION,
    }


def _is_worth_exporting(each: Table, chart: Chart) -> bool:
    """Most standard tables are only scraps of names and sentences."""
    elsewhere = each.name.startswith("aether.") and chart.kind != "aether"
    worth_it = each.eventful or each.standing != "ours"
    return each.standing == "house" or (worth_it and not elsewhere)


def _readme(chart: Chart, canvas: _Canvas, picture: str) -> str:
    settings = {
        "Background image": escaped(picture),
        "Grid type": "Hexagonal Columns - Even" if chart.hexed else "Gridless",
        "Grid size": f"{canvas.grid_size} pixels",
        "Width and height": f"{canvas.width} × {canvas.height}",
        "Padding": "0",
    }
    text = joined(
        f"# {escaped(chart.name)} for Foundry VTT",
        "1. In Foundry's file browser, make a folder called `farlane` and upload the picture.\n"
        "2. Create a scene, right-click it, choose Import Data and pick `scene.json`.\n"
        "3. For each file in `tables` that you want, create a roll table and import it.",
        "To set the scene up by hand, or if its picture does not show:",
        table(["Setting", "Value"], settings.items()),
        "These files are written for versions 12 and 13, and have not been tried in Foundry.",
    )
    return f"{text}\n"


def _left_out(source: ExportSource, canvas: _Canvas) -> Iterator[str]:
    yield "The scene is only a picture. It has no notes, worlds, crew, ship or journal."
    if source.options.players:
        yield "The players' export has no roll tables."
    else:
        yield "The picture shows hidden places too. Export it for the players to leave them out."
        yield (
            "A row's effects, and its calls on other tables, are words for you to apply. "
            "Standard tables that only build names and sentences are left out."
        )
    if source.game.chart.hexed and canvas.grid_size < _SMALLEST_NAMED_HEX:
        yield f"On so large a chart a hex is {canvas.grid_size} pixels, too small for most names."
