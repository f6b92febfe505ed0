"""Draw a window on any kind of chart for the screen, and its legend."""

from functools import partial
from typing import NamedTuple, Protocol

from farlane.draw import jump, void
from farlane.draw.geometry import View
from farlane.draw.legend import SWATCH, LegendKey, mark_keys, pin_keys
from farlane.draw.sea import chart as sea
from farlane.draw.svg import Shape, one_line, svg_element, to_svg
from farlane.draw.window import Overlay, Window
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.world.chart import Chart, ChartKind

_FURTHEST = 1e8


class ChartPainter(Protocol):
    """What the module for each kind of chart provides."""

    def paint(self, window: Window) -> list[Shape]:
        """Everything in the window, lowest first."""

    def keys(self, game: Game, overlay: Overlay) -> list[LegendKey]:
        """What the legend says of this kind's own symbols."""

    def voyage_keys(self, game: Game, overlay: Overlay) -> list[LegendKey]:
        """What the legend says of the ship, its track and its plan."""

    def subtitle(self, game: Game) -> str:
        """A line to print under the chart's name."""

    def readable_scale(self, game: Game) -> float:
        """The least pixels to a unit at which every name can be printed."""


_PAINTERS: dict[ChartKind, ChartPainter] = {"void": void, "jump": jump, "aether": sea}


def painter_of(chart: Chart) -> ChartPainter:
    return _PAINTERS[chart.kind]


def draw_window(
    game: Game, view: View, pixels_per_unit: float, overlay: Overlay, backdrop_href: str = ""
) -> str:
    """One ``<svg>`` element, with as much detail as can be read at that scale."""
    sizes = (view.width, view.height, pixels_per_unit)
    too_far = not all(abs(value) < _FURTHEST for value in (*view, *sizes))
    if too_far or min(sizes) <= 1 / _FURTHEST:
        raise Refusal("That view of the chart cannot be drawn. Zoom to fit, and try again.")
    window = Window(game, view, pixels_per_unit, overlay, backdrop_href=backdrop_href)
    shapes = painter_of(window.chart).paint(window)
    label = f"Chart of {one_line(window.chart.name)}"
    return to_svg(svg_element("chart", view, shapes, role="img", aria_label=label))


class LegendItem(NamedTuple):
    svg: str
    label: str


def draw_legend(game: Game, overlay: Overlay) -> list[LegendItem]:
    swatch = partial(
        svg_element, "chart", SWATCH, width=SWATCH.width, height=SWATCH.height, aria_hidden="true"
    )
    return [LegendItem(to_svg(swatch(key.shapes)), key.label) for key in legend_keys(game, overlay)]


def legend_keys(game: Game, overlay: Overlay) -> list[LegendKey]:
    painter = painter_of(game.chart)
    ship = painter.voyage_keys(game, overlay)
    return [*painter.keys(game, overlay), *mark_keys(overlay), *ship, *pin_keys(game, overlay)]
