"""A window on a chart, for the screen."""

from farlane.draw.kinds import kind_of
from farlane.draw.scene import Overlay, View
from farlane.draw.shapes import drawing, plain, written
from farlane.draw.window import Window
from farlane.errors import Refusal
from farlane.rules.game import Game

_FURTHEST = 1e8


def draw_window(
    game: Game, view: View, pixels_per_unit: float, overlay: Overlay, backdrop_href: str = ""
) -> str:
    """One ``<svg>`` element, with as much detail as can be read at that scale."""
    sizes = (view.width, view.height, pixels_per_unit)
    if not (
        all(abs(value) < _FURTHEST for value in (*view, *sizes)) and min(sizes) > 1 / _FURTHEST
    ):
        raise Refusal("That view of the chart cannot be drawn. Zoom to fit, and try again.")
    window = Window(game, view, pixels_per_unit, overlay, backdrop_href=backdrop_href)
    shapes = kind_of(window.chart).paint(window)
    label = f"Chart of {plain(window.chart.name)}"
    return written(drawing("chart", view, shapes, role="img", aria_label=label))
