"""What each kind of chart must be able to draw."""

from typing import Protocol

from farlane.draw.jump import network
from farlane.draw.keys import Key
from farlane.draw.scene import Overlay
from farlane.draw.sea import chart as sea
from farlane.draw.shapes import Shape
from farlane.draw.void import sector
from farlane.draw.window import Window
from farlane.rules.game import Game
from farlane.world.chart import Chart, ChartKind


class Kind(Protocol):
    def paint(self, window: Window) -> list[Shape]:
        """Everything in the window, lowest first."""

    def keys(self, game: Game, overlay: Overlay) -> list[Key]:
        """What the legend says of this kind's own symbols."""

    def voyage_keys(self, game: Game, overlay: Overlay) -> list[Key]:
        """And of the ship, its track and its plan."""

    def subtitle(self, game: Game) -> str:
        """A line to print under the chart's name."""

    def readable_scale(self, game: Game) -> float:
        """The least pixels to a unit at which every name can be printed."""


_KINDS: dict[ChartKind, Kind] = {"void": sector, "jump": network, "aether": sea}


def kind_of(chart: Chart) -> Kind:
    return _KINDS[chart.kind]
