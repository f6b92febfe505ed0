"""What differs, on the play screen, between the kinds of chart."""

from typing import Any, Protocol

from farlane.rules.engine.game import Game
from farlane.web.chart_kinds import jump, sea, void
from farlane.web.forms import Form
from farlane.world.chart import ChartKind, Place
from farlane.world.hexes import Spot


class ChartPages(Protocol):
    # The folder with its ways.html, and any of place, ship, drive, chart, now and tools.html.
    TEMPLATES: str
    LAYERS: dict[str, str]
    PLACE_KINDS: list[str]
    ROUTES: bool  # whether places are joined by routes
    LINKING: str  # what the link tool does
    TOOLS: list[tuple[str, str]]

    def about(self, game: Game, query: Form, spot: Spot, place: Place | None) -> dict[str, Any]:
        """What its templates need to show the selected spot, and the ways there."""

    def ship(self, game: Game) -> dict[str, Any]:
        """What its templates need on the Ship tab."""


_KINDS: dict[ChartKind, ChartPages] = {"void": void, "jump": jump, "aether": sea}


def chart_pages(game: Game) -> ChartPages:
    return _KINDS[game.chart.kind]
