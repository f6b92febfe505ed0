"""The drawings in a PDF: the chart and its legend, the cover, and a system's diagram."""

from collections.abc import Iterator, Sequence
from math import ceil, cos, dist, sin, tau

from farlane.draw import symbols, travel
from farlane.draw.chart import legend_keys
from farlane.draw.export import PIXELS_PER_POINT, Tile, tile_index
from farlane.draw.geometry import COLUMN, ROW, Point, View, centre, square, trimmed
from farlane.draw.legend import SWATCH
from farlane.draw.printed_chart import PrintedChart
from farlane.draw.styles import stylesheet
from farlane.draw.svg import Ink, Pen, Shape, circle, line, shape, svg_element, svg_file, text_shape
from farlane.draw.system import body_symbol, world
from farlane.draw.window import Overlay, Window
from farlane.formats.export_source import ExportSource
from farlane.publish.pdf.place_summaries import all_routes
from farlane.publish.pdf.typesetter import Data, Typesetter
from farlane.rules.engine.game import Game
from farlane.world.chart import Chart, Place
from farlane.world.systems import Orbit, System

_EDGE_NUMBERS = 6  # points

_COVER_RADIUS = 200

# A system's diagram.
_WIDTH = 400
_STARS_WIDTH = 72
_WIDEST_STEP = 62
_MOST_IN_A_ROW = 12
_AXIS = 42
_MOONS_BELOW = 30
_MOON_STEP = 9
_MOONS_ABREAST = 3


class ChartDrawings:
    """Draws the chart into files for a template. Scales are in points to a unit of the chart."""

    def __init__(
        self, source: ExportSource, typesetter: Typesetter, *, plain: bool = False
    ) -> None:
        """A ``plain`` chart has no glows or halos, which are most of a long PDF's size."""
        self._game, self._typesetter, self._plain = source.game, typesetter, plain
        self._style = stylesheet("paper")
        self.printed = PrintedChart(source.game, source.region)
        self.overlay = source.overlay
        self.whole, self.subtitle = self.printed.view, self.printed.subtitle
        self.readable = self.printed.readable / PIXELS_PER_POINT

    def add_file(self, view: View, shapes: Sequence[Shape]) -> str:
        return self._typesetter.add_file(svg_file(view, shapes, self._style))

    def chart(self, view: View, scale: float, overlay: Overlay | None = None) -> Data:
        window = self._window(view, scale, overlay or self.overlay)
        return {"file": self.add_file(view, [self._painted(window)]), "width": view.width * scale}

    def overview(self, view: View, scale: float, tiles: Sequence[Tile] = ()) -> Data:
        """Hexes too small for their own numbers get them along the edges."""
        chart, width = self._game.chart, view.width * scale
        window = self._window(view, scale, self.overlay)
        index = tile_index(tiles, window)
        shapes = [self._painted(window), *index]
        if chart.hexed and scale < self.readable * 0.9:
            size = _EDGE_NUMBERS / scale
            inner = svg_element("", view, shapes, **view._asdict())
            shapes = [inner, *_edge_numbers(chart, view, size)]
            left = 1.7 * size
            above = left * max(view.height / view.width, 0.7)
            view = View(view.x - left, view.y - above, view.width + left, view.height + above)
        return {"file": self.add_file(view, shapes), "width": width}

    def _window(self, view: View, scale: float, overlay: Overlay) -> Window:
        pixels, href = scale * PIXELS_PER_POINT, self._typesetter.backdrop_href
        return Window(self.printed.game, view, pixels, overlay, backdrop_href=href, on_screen=False)

    def _painted(self, window: Window) -> Shape:
        return shape("g", "spare" if self._plain else "", self.printed.paint(window))

    def legend(self) -> list[Data]:
        keys = legend_keys(self._game, self.overlay)
        return [{"label": label, "file": self.add_file(SWATCH, shapes)} for label, shapes in keys]


def _edge_numbers(chart: Chart, view: View, size: float) -> Iterator[Shape]:
    step, inside = ceil(1.8 * size / COLUMN), view.grown(-size / 2)
    for x in range(step, chart.columns + 1, step):
        if inside.x <= COLUMN * x <= inside.right:
            yield text_shape("caption", (COLUMN * x, view.y - size / 5), f"{x:02}", size)
    for y in range(step, chart.rows + 1, step):
        if inside.y <= ROW * y <= inside.bottom:
            at = view.x - size / 8, ROW * y + size / 3
            yield text_shape("caption", at, f"{y:02}", size, "end")


def cover_drawing(game: Game) -> tuple[View, list[Shape]]:
    """The chart as a constellation, inside a graduated ring."""
    ink, chart, places = _ring(), game.chart, game.records.all(Place)
    points = _fitted([centre(chart, place.spot) for place in places])
    at = {place.spot: point for place, point in zip(places, points, strict=True)}
    size = min(3.6, 26 / max(len(places), 1) ** 0.5)
    for route in all_routes(game, at):
        if route.a in at and route.b in at:
            ink.draw(Pen("berth", size / 5), line(*trimmed(at[route.a], at[route.b], size * 1.7)))
    for place in places:
        pen = Pen("port") if place.civilised else Pen("wild", size / 5)
        ink.draw(pen, circle(at[place.spot], size * (1 if place.civilised else 0.7)))
    if here := at.get(game.position.spot):
        ink.draw(Pen("berth", size / 4), circle(here, size * 2.2))
    return square((0, 0), _COVER_RADIUS + 2), ink.shapes()


def _ring() -> Ink:
    ink = Ink()
    ink.draw(Pen("grid", 0.4), *(circle((0, 0), _COVER_RADIUS * share) for share in (0.3, 0.6)))
    for degree in range(0, 360, 2):
        across, down = cos(degree * tau / 360), sin(degree * tau / 360)
        inner, outer = _COVER_RADIUS - (4 if degree % 10 else 9), _COVER_RADIUS
        tick = across * inner, down * inner
        ink.draw(Pen("frame", 0.4), line(tick, (across * outer, down * outer)))
        if degree % 30 == 0:
            start = across * _COVER_RADIUS * 0.3, down * _COVER_RADIUS * 0.3
            ink.draw(Pen("grid", 0.4), line(start, tick))
    ink.draw(Pen("frame", 1.1), circle((0, 0), _COVER_RADIUS))
    ink.draw(Pen("frame", 0.4), circle((0, 0), _COVER_RADIUS - 9))
    return ink


def _fitted(points: list[Point]) -> list[Point]:
    if not points:
        return []
    x, y = ((min(axis) + max(axis)) / 2 for axis in zip(*points, strict=True))
    scale = (_COVER_RADIUS - 22) / (max(dist((x, y), point) for point in points) or 1)
    return [((across - x) * scale, (down - y) * scale) for across, down in points]


def system_diagram(system: System, ship_orbit: int | None) -> tuple[View, list[Shape]]:
    """A strip one column wide, with the stars at the left and the orbits going outwards."""
    stars = Ink("system")
    symbols.stars(stars, (30, _AXIS), 17, tuple(star.spectrum for star in system.stars), glow=False)
    shapes, top = stars.shapes(), 0.0
    total = len(system.orbits)
    in_a_row = ceil(total / ceil(total / _MOST_IN_A_ROW))
    step = min(_WIDEST_STEP, (_WIDTH - _STARS_WIDTH) / in_a_row)
    for first in range(0, total, in_a_row):
        row = system.orbits[first : first + in_a_row]
        for at, orbit in enumerate(row):
            x, y = _STARS_WIDTH + (at + 0.5) * step, top + _AXIS
            shapes += _orbit(system, orbit, x, y, step)
            if orbit.number == ship_orbit:
                ink = Ink()
                travel.ship_badge(ink, (x + 15, y - 19), 7, in_space=False)
                shapes += ink.shapes()
        moons = max(len(orbit.moons) for orbit in row)
        top += _AXIS + _MOONS_BELOW + _MOON_STEP * ceil(moons / _MOONS_ABREAST)
    return View(0, 0, _WIDTH, top), shapes


def _orbit(system: System, orbit: Orbit, x: float, y: float, step: float) -> list[Shape]:
    under, over = Ink(), Ink()
    main = orbit.number == system.main_orbit
    bow = 150 / (orbit.number + 9)
    under.draw(Pen("orbit-line", 0.8), f"M{x - bow / 2:.1f} {y - 26}q{bow:.1f} 26 0 52")
    size = min(3.5 + 1.5 * min(max(orbit.body.scale, 1), 10), step * 0.31)
    if main:
        under.draw(Pen("berth", 1.2), circle((x, y), max(size, 10) + 4))
    label = x - bow / 2 - 1, y - 30
    over.write("notable" if main else "caption", label, str(orbit.number), 12.5)
    for at, moon in enumerate(orbit.moons):
        row, column = divmod(at, _MOONS_ABREAST)
        abreast = min(_MOONS_ABREAST, len(orbit.moons) - row * _MOONS_ABREAST)
        spot = x + (column - (abreast - 1) / 2) * _MOON_STEP, y + _MOONS_BELOW + row * _MOON_STEP
        world(over, moon, spot, min(2.2 + 0.45 * moon.scale, 4.2))
    if system.pirates.base_in(orbit.number):
        symbols.pirates(over, (x + 15, y + 17), 6, base=True)
    body = body_symbol(orbit.kind, orbit.body, (x, y), size).shapes()
    if orbit.kind == "belt":
        # It is drawn for an orbit that runs across the page.
        turned = f"translate({x:.1f} {y:.1f}) rotate(-90) scale(.66) translate({-x:.1f} {-y:.1f})"
        body = [shape("g", children=body, transform=turned)]
    return [*under.shapes(), *body, *over.shapes()]
