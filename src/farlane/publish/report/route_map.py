"""The route that was flown, on the part of the chart that it crosses."""

from collections.abc import Sequence

from farlane.draw.chart import painter_of
from farlane.draw.export import BACKDROP, Remark, png_of
from farlane.draw.geometry import View, bounds, centre
from farlane.draw.styles import Theme, stylesheet
from farlane.draw.svg import Shape, data_url, one_line, rectangle, svg_element, svg_file, to_svg
from farlane.draw.window import Overlay, Window
from farlane.formats.export_source import ExportSource
from farlane.publish.files import backdrop_of
from farlane.rules.engine.game import Game
from farlane.world.hexes import Spot
from farlane.world.ship import Position

# Between a phone's width and a desktop's, so that names can be read on both.
_PIXELS = 600
_MARGIN = 90
_FLATTEST, _TALLEST = 0.62, 1.15
# The route is drawn as a planned one is, but with no leg marked as risky.
_FLOWN = """
.chart .travels path { stroke-dasharray: none; }
.chart .travels .plan-perilous { stroke: %s; }
.chart .route, .chart .jump, .chart .hash { stroke-opacity: 0.4; }
"""
_GOLD = {"screen": "#f2c66d", "paper": "#a86a00"}


class _GameWithShipAt(Game):
    """The game with its ship where these turns left it."""

    def __init__(self, game: Game, spot: Spot) -> None:
        super().__init__(game.records, game.book)
        self._spot = spot

    @property
    def position(self) -> Position:
        return Position(spot=self._spot)


def map_style(theme: Theme) -> str:
    return stylesheet(theme) + _FLOWN % _GOLD[theme]


class RouteMap:
    def __init__(self, source: ExportSource, path: Sequence[Spot]) -> None:
        game = source.game
        self._path = tuple(path) or (game.position.spot,)
        self._game = _GameWithShipAt(game, self._path[-1])
        self._backdrop = backdrop_of(source)
        self._view = self._cropped()
        self.shape = self._view.width / self._view.height

    def svg(self) -> str:
        """For a page that has ``map_style`` in its stylesheet."""
        href = data_url(*self._backdrop) if self._backdrop else ""
        label = f"The route of {one_line(self._game.ship.name)}"
        chart = svg_element("chart", self._view, self._shapes(href), role="img", aria_label=label)
        return to_svg(chart)

    def png(self, remark: Remark) -> bytes:
        view, backdrop = self._view, self._backdrop
        svg = svg_file(view, self._shapes(BACKDROP if backdrop else ""), map_style("screen"))
        points = _PIXELS, _PIXELS * view.height / view.width
        data = backdrop[1] if backdrop else b""
        return png_of(svg, points=points, backdrop=data, ppi=168, remark=remark)

    def _shapes(self, href: str) -> list[Shape]:
        view, overlay = self._view, Overlay(path=self._path, players=True)
        scale = _PIXELS / view.width
        window = Window(self._game, view, scale, overlay, backdrop_href=href, on_screen=False)
        ground = rectangle("ground", view.grown(view.width))
        return [ground, *painter_of(window.chart).paint(window)]

    def _cropped(self) -> View:
        game, chart = self._game, self._game.chart
        whole, readable = bounds(chart), painter_of(chart).readable_scale(game)
        xs, ys = zip(*(centre(chart, spot) for spot in self._path), strict=True)
        margin = 2 * _MARGIN / readable
        width = max(max(xs) - min(xs) + margin, min(whole.width, 0.85 * _PIXELS / readable))
        height = max(max(ys) - min(ys) + margin, width * _FLATTEST)
        width = max(width, height / _TALLEST)
        left, top = (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2
        return View(left, top, width, height).slid_into(whole)
