"""The chart and its legend as pictures that stand alone."""

from collections.abc import Sequence

from farlane.draw.geometry import bounds
from farlane.draw.keys import SWATCH
from farlane.draw.kinds import kind_of
from farlane.draw.legend import keys_of
from farlane.draw.scene import Overlay, View
from farlane.draw.shapes import Shape, drawing, shape, written
from farlane.draw.styles import stylesheet
from farlane.draw.tiles import Tile, index_of
from farlane.draw.window import Window
from farlane.formats.material import Material
from farlane.formats.printing.press import Data, Press

PIXELS_PER_POINT = 1.8


def picture(view: View, shapes: Sequence[Shape], style: str) -> str:
    parts = [shape("style", text=style), *shapes]
    size = {"width": view.width, "height": view.height}
    return written(drawing("chart", view, parts, xmlns="http://www.w3.org/2000/svg", **size))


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
        return self._press.keep(picture(view, shapes, self._style))

    def chart(
        self, view: View, scale: float, tiles: Sequence[Tile] = (), overlay: Overlay | None = None
    ) -> Data:
        window = Window(
            self._game,
            view,
            scale * PIXELS_PER_POINT,
            overlay or self.overlay,
            backdrop_href=self._press.backdrop_href,
            on_screen=False,
        )
        index = index_of(tiles, window)
        shapes = [shape("g", "spare" * self._spare, self._kind.paint(window)), *index]
        return {"file": self.keep(view, shapes), "width": view.width * scale}

    def legend(self) -> list[Data]:
        keys = keys_of(self._game, self.overlay)
        return [{"label": label, "file": self.keep(SWATCH, shapes)} for label, shapes in keys]


def scale_to_fit(view: View, width: float, height: float) -> float:
    return min(width / view.width, height / view.height)


def slid_into(view: View, whole: View) -> View:
    """Moved to show no more than it must beyond the chart's edge."""
    x = _within(view.x, whole.x, whole.right - view.width)
    y = _within(view.y, whole.y, whole.bottom - view.height)
    return View(x, y, view.width, view.height)


def _within(value: float, least: float, most: float) -> float:
    return min(max(value, least), most) if least <= most else (least + most) / 2
