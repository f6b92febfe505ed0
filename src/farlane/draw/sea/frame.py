"""What lies round the chart: its chequered border, the wind rose, rhumb lines and the scale."""

from math import cos, pi, sin

from farlane.draw import geometry
from farlane.draw.geometry import COLUMN, ROW, SEA_BORDER, SEA_FOOT, Point, View
from farlane.draw.svg import Ink, Pen, Shape, circle, line, placed, polygon, svg_element, to_svg
from farlane.draw.window import Window
from farlane.rules.sea.status import todays_wind
from farlane.world.sea import POINTS

_BAND = 6
_ROSE = 50
_ARROW = ((0, -1.02), (0.26, -0.52), (0.07, -0.6), (0.07, 0.62), (0.2, 0.98), (0, 0.86))
_WIND_ARROW = geometry.mirrored(_ARROW)


def _corners(area: View) -> str:
    left, top, right, bottom = area.x, area.y, area.right, area.bottom
    return polygon(((left, top), (right, top), (right, bottom), (left, bottom)))


def border(window: Window) -> list[Shape]:
    ink, weight = Ink(), max(1, 0.8 * window.pixel)
    inner = geometry.hex_area(window.chart.box).grown(SEA_BORDER - 2 * _BAND - 8)
    inner = inner._replace(height=inner.height + SEA_FOOT)
    ink.draw(Pen("vellum"), _corners(inner.grown(2 * _BAND)))
    ink.draw(Pen("neat", weight), _corners(inner), _corners(inner.grown(_BAND)))
    ink.draw(Pen("neat", weight * 1.8), _corners(inner.grown(2 * _BAND)))
    if window.scale > 0.2:
        chequer = Pen("neat chequer", _BAND, (COLUMN / 2, COLUMN / 2))
        ink.draw(chequer, _corners(inner.grown(_BAND / 2)))
    return ink.shapes()


def _rose_at(window: Window) -> Point:
    area = geometry.hex_area(window.chart.box)
    return area.x + area.width / 2, area.bottom + SEA_FOOT / 2 + 8


def rhumb_lines(window: Window) -> list[Shape]:
    """Decorative lines, which spread from the rose and from a point in the far corner."""
    ink, area = Ink(), geometry.hex_area(window.chart.box)
    sheet = area._replace(height=area.height + SEA_FOOT).shared_with(window.view)
    reach = area.width + area.height
    for x, y in (_rose_at(window), (area.right - area.width / 5, area.y + area.height / 4)):
        for n in range(24):
            end = x + reach * sin(n * pi / 12), y - reach * cos(n * pi / 12)
            if seen := geometry.clipped((x, y), end, sheet):
                ink.draw(Pen("rhumb", 0.7 * window.pixel), line(*seen))
    return ink.shapes()


def _wind_rose(ink: Ink, at: Point, size: float, downwind: int | None) -> None:
    """Six points, one for each heading. The arrow flies with the wind."""
    ink.draw(Pen("vellum neat", size * 0.02), circle(at, size * 0.8), circle(at, size * 0.72))
    for first, length, rank in ((0.5, 0.62, "lesser"), (0, 1, "chief")):
        for heading in (first + n for n in range(6)):
            for side, tone in ((-1, "rose-light"), (1, "rose-dark")):
                half = geometry.turned(((0, 0), (0, -length), (0.15 * side, -0.26)), heading)
                ink.draw(Pen(f"{tone} {rank}", size * 0.015), polygon(placed(half, at, size)))
    if downwind is not None:
        wind_arrow(ink, at, size, downwind)


def draw_rose(downwind: int | None) -> str:
    """On its own, as an ``<svg>`` element."""
    ink = Ink("rose")
    _wind_rose(ink, (0, 0), _ROSE, downwind)
    view = geometry.square((0, 0), _ROSE + 3)
    return to_svg(svg_element("chart", view, ink.shapes(), aria_hidden="true"))


def wind_arrow(ink: Ink, at: Point, size: float, downwind: int) -> None:
    outline = placed(geometry.turned(_WIND_ARROW, downwind), at, size)
    ink.draw(Pen("wind", size * 0.035), polygon(outline))


def rose_and_scale(window: Window) -> list[Shape]:
    ink, (x, y) = Ink(), _rose_at(window)
    wind, area = todays_wind(window.game), geometry.hex_area(window.chart.box)
    _wind_rose(ink, (x, y), _ROSE, wind.downwind if wind else None)
    for heading, point in enumerate(POINTS):
        out = _ROSE + (9 if heading % 3 == 0 else 14)
        ((across, down),) = geometry.turned(((0, -out),), heading)
        ink.write("legend-words", (x + across, y + down + 4), point, 12)
    if area.width > 660:
        left = x + _ROSE + 36
        ink.write("legend-words minor", (left, y - 16), f"Day {window.game.clock.day}", 17, "start")
        weather = wind.words if wind else "Weather not yet rolled"
        ink.write("legend-words", (left, y + 7), weather, 20, "start")
    if area.width > 580:
        _scale_bar(ink, (x - _ROSE - 50 - 2 * ROW, y - 8), window.game.book.sea.star_miles)
    return ink.shapes()


def _scale_bar(ink: Ink, at: Point, miles: int) -> None:
    x, y = at
    ink.draw(Pen("neat", 1), _corners(View(x, y - 3, 2 * ROW, 6)))
    ink.draw(Pen("neat chequer", 6, (ROW / 2, ROW / 2)), line((x, y), (x + 2 * ROW, y)))
    for hexes in range(3):
        ink.write("legend-words", (x + hexes * ROW, y - 10), f"{hexes * miles:,}", 14)
    ink.write("legend-words minor", (x + ROW, y + 23), "Star miles", 16)
