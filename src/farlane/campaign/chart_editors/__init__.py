"""What differs, in editing, between the kinds of chart."""

from collections.abc import Collection
from typing import Protocol

from farlane.campaign.chart_editors import jump, sea, void
from farlane.campaign.file import Act
from farlane.rules.engine.game import Game
from farlane.world.chart import ChartKind, Place
from farlane.world.hexes import Spot


class ChartEditor(Protocol):
    def new_place(self, act: Act, wanted: Place) -> Place:
        """Save a place of this kind, in this spot, and roll whatever the chart rolls for one."""

    def place_changed(self, act: Act, before: Place, after: Place) -> None:
        """Bring into line whatever depends on a place that has been edited and saved."""

    def link(self, act: Act, a: Spot, b: Spot) -> None: ...

    def chart_changed(self, act: Act, spots: Collection[Spot]) -> None:
        """Places or borders have come or gone at these spots."""

    def resize(self, act: Act, columns: int, rows: int) -> None: ...


_EDITORS: dict[ChartKind, ChartEditor] = {"void": void, "jump": jump, "aether": sea}


def chart_editor_of(game: Game) -> ChartEditor:
    return _EDITORS[game.chart.kind]
