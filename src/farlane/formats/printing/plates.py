"""The chart and its legend as pictures that stand alone."""

from collections.abc import Sequence
from math import ceil

from farlane.draw.geometry import COLUMN, ROW, bounds
from farlane.draw.keys import SWATCH
from farlane.draw.kinds import kind_of
from farlane.draw.legend import keys_of
from farlane.draw.scene import Overlay, View
from farlane.draw.shapes import Shape, drawing, lettered, shape, standalone
from farlane.draw.styles import stylesheet
from farlane.draw.tiles import Tile, index_of
from farlane.draw.typeset import PIXELS_PER_POINT
from farlane.draw.window import Window
from farlane.formats.material import Material
from farlane.formats.printing.press import Data, Press
from farlane.world.chart import Chart

_EDGE_NUMBERS = 6  # points


class Plates:
    """Scales are in points to a unit of the drawing."""

    def __init__(self, material: Material, press: Press, *, spare: bool = False) -> None:
        """A ``spare`` chart has no glows or halos, which are most of a long PDF's size."""
        self._game, self._press, self._spare = material.game, press, spare
        self._style = stylesheet("paper")
        self._kind = kind_of(self._game.chart)
        self.overlay = material.overlay
        self.whole = bounds(self._game.chart)
        self.subtitle = self._kind.subtitle(self._game)
        self.readable = self._kind.readable_scale(self._game) / PIXELS_PER_POINT

    def keep(self, view: View, shapes: Sequence[Shape]) -> str:
        return self._press.keep(standalone(view, shapes, self._style))

    def chart(self, view: View, scale: float, overlay: Overlay | None = None) -> Data:
        window = self._window(view, scale, overlay or self.overlay)
        return {"file": self.keep(view, [self._painted(window)]), "width": view.width * scale}

    def overview(self, view: View, scale: float, tiles: Sequence[Tile] = ()) -> Data:
        """Hexes too small for their own numbers get them along the edges."""
        chart, width = self._game.chart, view.width * scale
        window = self._window(view, scale, self.overlay)
        index = index_of(tiles, window)
        shapes = [self._painted(window), *index]
        if chart.hexed and scale < self.readable * 0.9:
            size = _EDGE_NUMBERS / scale
            shapes = [
                drawing("", view, shapes, **view._asdict()),
                *_edge_numbers(chart, view, size),
            ]
            left = 1.7 * size
            above = left * max(view.height / view.width, 0.7)
            view = View(view.x - left, view.y - above, view.width + left, view.height + above)
        return {"file": self.keep(view, shapes), "width": width}

    def _window(self, view: View, scale: float, overlay: Overlay) -> Window:
        pixels, href = scale * PIXELS_PER_POINT, self._press.backdrop_href
        return Window(self._game, view, pixels, overlay, backdrop_href=href, on_screen=False)

    def _painted(self, window: Window) -> Shape:
        return shape("g", "spare" * self._spare, self._kind.paint(window))

    def legend(self) -> list[Data]:
        keys = keys_of(self._game, self.overlay)
        return [{"label": label, "file": self.keep(SWATCH, shapes)} for label, shapes in keys]


def _edge_numbers(chart: Chart, view: View, size: float) -> list[Shape]:
    step, inside = ceil(1.8 * size / COLUMN), view.grown(-size / 2)
    across = (
        lettered("caption", (COLUMN * x, view.y - size / 5), f"{x:02}", size)
        for x in range(step, chart.columns + 1, step)
        if inside.x <= COLUMN * x <= inside.right
    )
    down = (
        lettered("caption", (view.x - size / 8, ROW * y + size / 3), f"{y:02}", size, "end")
        for y in range(step, chart.rows + 1, step)
        if inside.y <= ROW * y <= inside.bottom
    )
    return [*across, *down]
