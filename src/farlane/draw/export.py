"""The whole chart as a sheet to keep, print or hang on a wall."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from farlane.draw.geometry import bounds
from farlane.draw.kinds import kind_of
from farlane.draw.legend import keys_of
from farlane.draw.scene import Overlay, Theme
from farlane.draw.shapes import data_address, plain, shape
from farlane.draw.sheet import Sheet, chart_width, trim_height
from farlane.draw.tiles import Tile, bearings, index_of, tiles_of
from farlane.draw.typeset import BACKDROP, PAPER_POINTS, PIXELS_PER_POINT, typeset
from farlane.draw.window import Window
from farlane.rules.game import Game
from farlane.world.draft import Progress, no_progress

MOST_PIXELS = 24_000_000
_POSTER_WIDTH = 1100
# Glows and the halos round names are six sevenths of a PDF's size, so a longer one goes without,
# and leaves its empty hexes unnumbered.
_MOST_LAVISH_TILES = 24
_FACTIONS_ONLY = Overlay()


def render(
    game: Game,
    format: Literal["svg", "png", "pdf"],
    *,
    theme: Theme = "paper",
    paper: Literal["a4", "letter"] = "a4",
    overlay: Overlay = _FACTIONS_ONLY,
    backdrop: tuple[str, bytes] | None = None,
    progress: Progress = no_progress,
) -> bytes:
    """``backdrop`` is a picture's media type and data."""
    media_type, picture = backdrop or ("", b"")
    href = ""
    if picture:
        href = data_address(media_type, picture) if format == "svg" else BACKDROP
    press = _Press(game, theme, overlay, href, picture)
    if format == "pdf":
        return press.pdf(paper, progress)
    progress(0, 1)
    made = press.svg() if format == "svg" else press.png()
    progress(1, 1)
    return made


class _Press:
    def __init__(
        self, game: Game, theme: Theme, overlay: Overlay, href: str, picture: bytes
    ) -> None:
        self.name, self.theme = game.chart.name, theme
        self.kind = kind_of(game.chart)
        self.whole = bounds(game.chart)
        self.keys = keys_of(game, overlay)
        self.readable = self.kind.readable_scale(game)
        self.subtitle = self.kind.subtitle(game)
        self.window = partial(Window, game, overlay=overlay, backdrop_href=href, on_screen=False)
        self.typeset = partial(typeset, title=plain(self.name), backdrop=picture)

    def svg(self) -> bytes:
        return self._whole_on(*self._poster()).encode()

    def png(self) -> bytes:
        sheet, zoom = self._poster()
        width, height = sheet.page.width, sheet.page.height
        pixels = min(2 * zoom, 0.99 * (MOST_PIXELS / (width * height)) ** 0.5)
        poster = self._whole_on(sheet, min(zoom, pixels))
        return self.typeset([poster], "png", points=(width, height), ppi=72 * pixels)

    def pdf(self, paper: str, progress: Progress) -> bytes:
        landscape = self.whole.width > 1.25 * self.whole.height
        width, height = sorted(PAPER_POINTS[paper], reverse=landscape)
        size = width * PIXELS_PER_POINT, height * PIXELS_PER_POINT
        first, other = Sheet(*size, self.keys), Sheet(*size)
        tiles = []
        if first.scale_for(self.whole) < self.readable * 0.9:
            room = other.area.width / self.readable, other.area.height / self.readable
            tiles = tiles_of(self.whole, *room)
        # Typesetting cannot report its progress, and takes about a quarter of the time.
        steps = len(tiles) * 4 // 3 + 2
        progress(0, steps)
        pages = [self._whole_on(first, 1, tiles)]
        for tile in tiles:
            progress(len(pages), steps)
            pages.append(self._tile_on(other, tile, tiles))
        made = self.typeset(pages, "pdf", points=(width, height))
        progress(steps, steps)
        return made

    def _poster(self) -> tuple[Sheet, float]:
        """A sheet of the chart's own shape, and how much to enlarge it so that all can be read."""
        room = chart_width(_POSTER_WIDTH)
        height = min(room * self.whole.height / self.whole.width, 2 * room)
        height += trim_height(_POSTER_WIDTH, len(self.keys))
        sheet = Sheet(_POSTER_WIDTH, height, self.keys)
        return sheet, max(1, 1.25 * self.readable / sheet.scale_for(self.whole))

    def _whole_on(self, sheet: Sheet, zoom: float, tiles: Sequence[Tile] = ()) -> str:
        window = self.window(self.whole, sheet.scale_for(self.whole) * zoom)
        index = index_of(tiles, window)
        shapes = [*self.kind.paint(window), *index]
        return sheet.written(self.name, self.subtitle, self.whole, shapes, self.theme, zoom)

    def _tile_on(self, sheet: Sheet, tile: Tile, tiles: list[Tile]) -> str:
        shapes = self.kind.paint(self.window(tile.view, sheet.scale_for(tile.view)))
        if len(tiles) > _MOST_LAVISH_TILES:
            shapes = [shape("g", "spare", shapes)]
        subtitle = " · ".join([f"Sheet {tile.label}", *bearings(tile, tiles)])
        return sheet.written(self.name, subtitle, tile.view, shapes, self.theme)
