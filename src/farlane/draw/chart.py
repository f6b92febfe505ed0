"""A window on a chart, for the screen."""

from farlane.draw.kinds import kind_of
from farlane.draw.scene import Overlay, View
from farlane.draw.shapes import drawing, plain, written
from farlane.draw.window import Window
from farlane.rules.game import Game


def draw_window(
    game: Game, view: View, pixels_per_unit: float, overlay: Overlay, backdrop_href: str = ""
) -> str:
    """One ``<svg>`` element, with as much detail as can be read at that scale."""
    window = Window(game, view, pixels_per_unit, overlay, backdrop_href=backdrop_href)
    shapes = kind_of(window.chart).paint(window)
    label = f"Chart of {plain(window.chart.name)}"
    return written(drawing("chart", view, shapes, role="img", aria_label=label))
