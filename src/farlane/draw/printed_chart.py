"""What is printed of the chart: all of it, or a region with the rest faded or left out."""

from functools import cached_property

from farlane.campaign.region import Region
from farlane.draw.chart import painter_of
from farlane.draw.geometry import RADIUS, View, bounds, centre, loops_round
from farlane.draw.svg import Pen, Shape, polygon, shape
from farlane.draw.window import Window
from farlane.rules.engine.game import Game
from farlane.wording import capitalised, count

# In pixels at the readable scale: room for the names at a region's edge, and the least that is
# shown, so that a small region is not enlarged out of proportion.
_NAME_ROOM = 70
_LEAST_SIDE = 440


class PrintedChart:
    def __init__(self, game: Game, region: Region | None = None) -> None:
        self._painter, self._region = painter_of(game.chart), region
        self.readable = self._painter.readable_scale(game)
        self.game = region.only_on(game) if region else game
        self.view = bounds(game.chart)
        self.subtitle = self._painter.subtitle(game)
        spots = region.hexes or region.places if region else ()
        self._points = [centre(game.chart, spot) for spot in spots]
        if region:
            self.view = self._view_round_points()
            places = sum(len(game.places_at(spot)) for spot in region.places)
            self.subtitle = f"{capitalised(region.title)} · {count(places, 'place')}"

    def _view_round_points(self) -> View:
        margin = 1.5 * RADIUS if self.game.chart.hexed else _NAME_ROOM / self.readable
        xs, ys = zip(*self._points, strict=True)
        least = _LEAST_SIDE / self.readable
        width, height = (max(least, max(axis) - min(axis) + 2 * margin) for axis in (xs, ys))
        x, y = (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2
        return View(x, y, width, height).slid_into(self.view).shared_with(self.view)

    def has_something_in(self, view: View) -> bool:
        return not self._region or any(map(view.holds, self._points))

    def paint(self, window: Window) -> list[Shape]:
        """``window`` is on ``self.game``."""
        return [*self._painter.paint(window), *self._fading(window)]

    def _fading(self, window: Window) -> list[Shape]:
        """Over the hexes outside the region, or they would pass for empty space."""
        if not self._outline:
            return []
        page = window.view.grown(RADIUS)
        left, top, right, bottom = page.x, page.y, page.right, page.bottom
        around = polygon([(left, top), (right, top), (right, bottom), (left, bottom)])
        return [
            shape("path", "beyond", d=around + self._outline, fill_rule="evenodd"),
            Pen("frame", 1.1 * window.pixel).path(self._outline),
        ]

    @cached_property
    def _outline(self) -> str:
        loops = loops_round(self._region.hexes if self._region else ())
        return "".join(map(polygon, loops))
