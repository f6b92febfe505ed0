"""The whole chart as a sheet to keep, print or hang on a wall."""

from base64 import b64encode
from collections.abc import Sequence
from importlib.resources import files
from typing import Literal

import msgspec

from farlane.draw.geometry import bounds
from farlane.draw.kinds import kind_of
from farlane.draw.legend import keys_of
from farlane.draw.scene import Overlay, Theme, View
from farlane.draw.shapes import plain
from farlane.draw.sheet import Sheet, chart_width, trim_height
from farlane.draw.tiles import Tile, bearings, index_of, tiles_of
from farlane.draw.window import Window
from farlane.rules.game import Game
from farlane.wording import count
from farlane.world.chart import Place
from farlane.world.draft import Progress, no_progress

MOST_PIXELS = 30_000_000
_PAPER_POINTS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
_PIXELS_PER_POINT = 1.8
_POSTER_WIDTH = 1100
_PLAIN = Overlay()


def render(
    game: Game,
    format: Literal["svg", "png", "pdf"],
    *,
    theme: Theme = "paper",
    paper: Literal["a4", "letter"] = "a4",
    overlay: Overlay = _PLAIN,
    backdrop: tuple[str, bytes] | None = None,
    progress: Progress = no_progress,
) -> bytes:
    """``backdrop`` is a picture's media type and data."""
    href = f"data:{backdrop[0]};base64,{b64encode(backdrop[1]).decode()}" if backdrop else ""
    press = _Press(game, theme, overlay, href)
    if format == "pdf":
        return press.pdf(paper, progress)
    progress(0, 1)
    made = press.svg() if format == "svg" else press.png()
    progress(1, 1)
    return made


class _Press:
    def __init__(self, game: Game, theme: Theme, overlay: Overlay, backdrop_href: str) -> None:
        self.game, self.theme, self.overlay, self.href = game, theme, overlay, backdrop_href
        self.chart = game.chart
        self.kind = kind_of(self.chart)
        self.whole = bounds(self.chart)
        self.keys = keys_of(game, overlay)
        self.readable = self.kind.readable_scale(game)

    def svg(self) -> bytes:
        sheet, zoom = self._poster()
        return self._whole_on(sheet, zoom).encode()

    def png(self) -> bytes:
        sheet, zoom = self._poster()
        width, height = sheet.page.width, sheet.page.height
        pixels = min(2 * zoom, 0.99 * (MOST_PIXELS / (width * height)) ** 0.5)
        picture = self._whole_on(sheet, min(zoom, pixels))
        return self._typeset([picture], width, height, "png", ppi=72 * pixels)

    def pdf(self, paper: str, progress: Progress) -> bytes:
        width, height = sorted(
            _PAPER_POINTS[paper], reverse=self.whole.width > 1.25 * self.whole.height
        )
        size = width * _PIXELS_PER_POINT, height * _PIXELS_PER_POINT
        first, other = Sheet(*size, self.keys), Sheet(*size)
        tiles = []
        if first.scale_for(self.whole) < self.readable * 0.9:
            room = other.area.width / self.readable, other.area.height / self.readable
            tiles = tiles_of(self.whole, *room)
        steps = len(tiles) + 2
        progress(0, steps)
        pages = [self._whole_on(first, 1, tiles)]
        for tile in tiles:
            progress(len(pages), steps)
            subtitle = " · ".join(filter(None, (f"Sheet {tile.label}", bearings(tile, tiles))))
            shapes = self.kind.paint(self._window(tile.view, other.scale_for(tile.view)))
            pages.append(other.written(self.chart.name, subtitle, tile.view, shapes, self.theme))
        made = self._typeset(pages, width, height, "pdf")
        progress(steps, steps)
        return made

    def _poster(self) -> tuple[Sheet, float]:
        """A sheet of the chart's own shape, and how much to enlarge it so that all can be read."""
        room = chart_width(_POSTER_WIDTH)
        height = min(room * self.whole.height / self.whole.width, 2 * room)
        height += trim_height(_POSTER_WIDTH, len(self.keys))
        sheet = Sheet(_POSTER_WIDTH, height, self.keys)
        return sheet, max(1, 1.25 * self.readable / sheet.scale_for(self.whole))

    def _window(self, view: View, scale: float) -> Window:
        return Window(
            self.game, view, scale, self.overlay, backdrop_href=self.href, on_screen=False
        )

    def _whole_on(self, sheet: Sheet, zoom: float, tiles: Sequence[Tile] = ()) -> str:
        window = self._window(self.whole, sheet.scale_for(self.whole) * zoom)
        index = index_of(tiles, window)
        shapes = [*self.kind.paint(window), *index]
        return sheet.written(self.chart.name, self._facts(), self.whole, shapes, self.theme, zoom)

    def _facts(self) -> str:
        chart = self.chart
        places = len(self.game.records.corners(Place, chart.box.grown(1)))
        if not chart.hexed:
            return f"A jump network of {count(places, 'point')}"
        return f"{chart.columns} × {chart.rows} hexes · {count(places, 'place')}"

    def _typeset(
        self,
        sheets: list[str],
        width: float,
        height: float,
        format: Literal["png", "pdf"],
        ppi: float | None = None,
    ) -> bytes:
        import typst

        job = {"title": plain(self.chart.name), "width": width, "height": height, "sheets": sheets}
        return typst.compile(
            (files("farlane.draw") / "templates" / "sheets.typ").read_bytes(),
            format=format,
            ppi=ppi,
            ignore_system_fonts=True,
            sys_inputs={"job": msgspec.json.encode(job).decode()},
        )
