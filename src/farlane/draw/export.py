"""The chart as an SVG or PNG file, or as pages to print, framed and with its legend."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.resources import files
from itertools import chain
from math import ceil
from typing import NamedTuple

from farlane.campaign.region import Region
from farlane.draw.chart import legend_keys
from farlane.draw.fonts import fonts_for
from farlane.draw.geometry import View
from farlane.draw.labels import fitted, shortened, width_of
from farlane.draw.legend import SWATCH, LegendKey
from farlane.draw.printed_chart import PrintedChart
from farlane.draw.styles import Theme, stylesheet
from farlane.draw.svg import (
    NAMESPACE,
    Shape,
    data_url,
    one_line,
    rectangle,
    shape,
    svg_element,
    text_shape,
    to_svg,
)
from farlane.draw.window import Overlay, Window
from farlane.rules.engine.game import Game
from farlane.unfinished_files import temporary_folder

PAPER_POINTS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
PIXELS_PER_POINT = 1.8
# What a sheet calls the backdrop, which is kept once however many sheets show it.
BACKDROP = "backdrop"

_FRAME = 36
_MARGIN = 56
_HEADING = 150
_KEY_WIDTH = 238
_KEY_HEIGHT = 25

# A share of the page's shorter side, so that whatever one page cuts is whole on the next.
_OVERLAP = 0.07

MOST_PIXELS = 24_000_000
_POSTER_WIDTH = 1100
# Glows and the halos round names are six sevenths of a PDF's size, so a longer one goes without,
# and leaves its empty hexes unnumbered.
_MOST_DETAILED_TILES = 24
_FACTIONS_ONLY = Overlay()

# Is given a sentence for the user, about something that could not be drawn.
Remark = Callable[[str], None]


def png_of(
    svg: str, *, points: tuple[float, float], ppi: float, remark: Remark, backdrop: bytes = b""
) -> bytes:
    """``points`` is its width and height."""
    import typst

    fonts = fonts_for(svg)
    for sentence in fonts.remarks:
        remark(sentence)
    with temporary_folder() as folder:
        main = folder / "picture.typ"
        main.write_bytes((files("farlane.draw") / "templates" / main.name).read_bytes())
        (folder / BACKDROP).write_bytes(backdrop)
        (folder / "picture.svg").write_text(svg, encoding="utf-8")
        return typst.compile(
            str(main),
            format="png",
            ppi=ppi,
            ignore_system_fonts=not fonts.computers_own,
            sys_inputs={"points": json.dumps(points)},
        )


def _margins_height(width: float, keys: int) -> float:
    """How much of a sheet's height is not chart."""
    return _HEADING + _MARGIN + (_key_rows(width, keys) * _KEY_HEIGHT + 22 if keys else 0)


def _key_rows(width: float, keys: int) -> int:
    return ceil(keys / ((width - 2 * _MARGIN) // _KEY_WIDTH))


class FramedPage:
    """A page with a title, a window on the chart and the legend."""

    def __init__(self, width: float, height: float, keys: Sequence[LegendKey] = ()) -> None:
        self.page = View(0, 0, width, height)
        self.keys = keys
        room = height - _margins_height(width, len(keys))
        self.area = View(_MARGIN, _HEADING, width - 2 * _MARGIN, room)

    def scale_for(self, view: View) -> float:
        return view.scale_to_fit(self.area.width, self.area.height)

    def svg(
        self,
        title: str,
        subtitle: str,
        view: View,
        chart: list[Shape],
        theme: Theme,
        zoom: float = 1,
    ) -> str:
        scale = self.scale_for(view)
        width, height = view.width * scale, view.height * scale
        x = self.area.x + (self.area.width - width) / 2
        y = self.area.y + (self.area.height - height) / 2
        shapes = [
            shape("title", text=title),
            shape("style", text=stylesheet(theme)),
            rectangle("ground", self.page),
            rectangle("frame", self.page.grown(-_FRAME), stroke_width=2),
            rectangle("frame", self.page.grown(-_FRAME - 5), stroke_width=0.6),
            *self._heading(title, subtitle),
            svg_element("", view, chart, x=x, y=y, width=width, height=height),
            *self._legend(),
        ]
        size = {"width": self.page.width * zoom, "height": self.page.height * zoom}
        return to_svg(svg_element("chart", self.page, shapes, xmlns=NAMESPACE, **size))

    def _heading(self, title: str, subtitle: str) -> list[Shape]:
        middle = self.page.width / 2
        (words,), size = fitted(one_line(title), [self.area.width * 0.95], 44, 14)
        heading = text_shape("title", (middle, 98), words, size)
        below = shortened(one_line(subtitle), 15, self.area.width)
        return [heading, text_shape("caption", (middle, 126), below, 15), self._rule(142)]

    def _rule(self, y: float) -> Shape:
        outline = f"M{self.area.x} {y:.1f}h{self.area.width:.1f}"
        return shape("path", "frame", d=outline, stroke_width=0.6)

    def _legend(self) -> list[Shape]:
        if not self.keys:
            return []
        rows = _key_rows(self.page.width, len(self.keys))
        step = self.area.width / ceil(len(self.keys) / rows)
        entries = [self._rule(self.area.bottom + 8)]
        for at, (label, swatch) in enumerate(self.keys):
            x = self.area.x + at // rows * step + SWATCH.width / 2
            y = self.area.bottom + 34 + at % rows * _KEY_HEIGHT
            (words,), size = fitted(label, [step - SWATCH.width - 12], 13.5, 9)
            text = text_shape("", (SWATCH.right + 7, 4.5), words, size, "start")
            entries.append(shape("g", "", [*swatch, text], transform=f"translate({x:.1f} {y:.1f})"))
        return entries


class Tile(NamedTuple):
    """One page's part of a large chart. Its view is its core and an overlap."""

    column: int
    row: int
    core: View
    view: View

    @property
    def label(self) -> str:
        """A1 to Z9, then AA1."""
        letters, rest = "", self.column + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row + 1}"


def tiles_of(chart: PrintedChart, width: float, height: float) -> list[Tile]:
    """Equal tiles, in reading order, none larger than that many units. A region may skip some."""
    whole, overlap = chart.view, min(width, height) * _OVERLAP
    columns = ceil(whole.width / (width - 2 * overlap))
    rows = ceil(whole.height / (height - 2 * overlap))
    across, down = whole.width / columns, whole.height / rows
    cores = {
        (column, row): View(whole.x + column * across, whole.y + row * down, across, down)
        for row in range(rows)
        for column in range(columns)
    }
    tiles = (Tile(*at, core, core.grown(overlap)) for at, core in cores.items())
    return [tile for tile in tiles if chart.has_something_in(tile.core)]


def neighbour_labels(tile: Tile, tiles: list[Tile]) -> list[str]:
    """Which sheets lie next to this one."""
    sides = {(0, -1): "above", (-1, 0): "left", (1, 0): "right", (0, 1): "below"}
    steps = ((other, (other.column - tile.column, other.row - tile.row)) for other in tiles)
    return [f"{other.label} {sides[step]}" for other, step in steps if step in sides]


def tile_index(tiles: Sequence[Tile], window: Window) -> list[Shape]:
    """The tiles' outlines and labels, to lay over the whole chart. Names keep clear of them."""
    shapes = [rectangle("frame", tile.core, stroke_width=0.8 * window.pixel) for tile in tiles]
    for tile in tiles:
        x, y, width, _ = tile.core
        size = min(22 * window.pixel, width / 3.5)
        shapes.append(text_shape("tag", (x + size / 4, y + size), tile.label, size, "start"))
        window.space.take(View(x, y, width_of(tile.label, size) + size / 4, size * 1.1))
    return shapes


class Pages(NamedTuple):
    points: tuple[float, float]  # the width and height of each
    total: int
    svgs: Iterator[str]  # drawn as they are asked for. A backdrop is the file ``BACKDROP``


class ChartExport:
    def __init__(
        self,
        game: Game,
        *,
        region: Region | None = None,
        theme: Theme = "paper",
        overlay: Overlay = _FACTIONS_ONLY,
        backdrop: tuple[str, bytes] | None = None,
    ) -> None:
        """``backdrop`` is a picture's media type and data."""
        self.name, self.theme, self.backdrop = game.chart.name, theme, backdrop
        self.chart = PrintedChart(game, region)
        self.whole, self.readable = self.chart.view, self.chart.readable
        self.keys = legend_keys(game, overlay)
        href = BACKDROP if backdrop else ""
        self.window = partial(
            Window, self.chart.game, overlay=overlay, backdrop_href=href, on_screen=False
        )

    def svg(self) -> bytes:
        sheet, zoom = self._poster()
        window = self._whole_window(sheet, zoom)
        if self.backdrop:
            window.backdrop_href = data_url(*self.backdrop)
        return self._whole_on(sheet, window, zoom).encode()

    def png(self, remark: Remark = lambda _: None) -> bytes:
        sheet, zoom = self._poster()
        width, height = sheet.page.width, sheet.page.height
        pixels = min(2 * zoom, 0.99 * (MOST_PIXELS / (width * height)) ** 0.5)
        zoom = min(zoom, pixels)
        poster = self._whole_on(sheet, self._whole_window(sheet, zoom), zoom)
        _, picture = self.backdrop or ("", b"")
        return png_of(
            poster, points=(width, height), ppi=72 * pixels, remark=remark, backdrop=picture
        )

    def pages(self, paper: str) -> Pages:
        """The whole chart and then, if that is too small to read, a page for each tile."""
        landscape = self.whole.width > 1.25 * self.whole.height
        width, height = sorted(PAPER_POINTS[paper], reverse=landscape)
        size = width * PIXELS_PER_POINT, height * PIXELS_PER_POINT
        first, other = FramedPage(*size, self.keys), FramedPage(*size)
        tiles = []
        if first.scale_for(self.whole) < self.readable * 0.9:
            room = other.area.width / self.readable, other.area.height / self.readable
            tiles = tiles_of(self.chart, *room)
        overview = self._whole_on(first, self._whole_window(first, 1), 1, tiles)
        svgs = chain([overview], (self._tile_on(other, tile, tiles) for tile in tiles))
        return Pages((width, height), 1 + len(tiles), svgs)

    def _poster(self) -> tuple[FramedPage, float]:
        """A sheet of the chart's own shape, and how much to enlarge it so that all can be read."""
        room = _POSTER_WIDTH - 2 * _MARGIN
        height = min(room * self.whole.height / self.whole.width, 2 * room)
        height += _margins_height(_POSTER_WIDTH, len(self.keys))
        sheet = FramedPage(_POSTER_WIDTH, height, self.keys)
        return sheet, max(1, 1.25 * self.readable / sheet.scale_for(self.whole))

    def _whole_window(self, sheet: FramedPage, zoom: float) -> Window:
        return self.window(self.whole, sheet.scale_for(self.whole) * zoom)

    def _whole_on(
        self, sheet: FramedPage, window: Window, zoom: float, tiles: Sequence[Tile] = ()
    ) -> str:
        index = tile_index(tiles, window)
        shapes = [*self.chart.paint(window), *index]
        return sheet.svg(self.name, self.chart.subtitle, self.whole, shapes, self.theme, zoom)

    def _tile_on(self, sheet: FramedPage, tile: Tile, tiles: list[Tile]) -> str:
        shapes = self.chart.paint(self.window(tile.view, sheet.scale_for(tile.view)))
        if len(tiles) > _MOST_DETAILED_TILES:
            shapes = [shape("g", "spare", shapes)]
        subtitle = " · ".join([f"Sheet {tile.label}", *neighbour_labels(tile, tiles)])
        return sheet.svg(self.name, subtitle, tile.view, shapes, self.theme)
