"""A window on a sector, layer by layer."""

from farlane.draw import voyage
from farlane.draw.flight_keys import voyage_keys
from farlane.draw.geometry import ROW, hex_centre
from farlane.draw.ink import Pen
from farlane.draw.outlines import inset, loops_round
from farlane.draw.realms import realm_names
from farlane.draw.shapes import Shape, circle, polygon
from farlane.draw.void import ground, names, places
from farlane.draw.void.courses import Courses
from farlane.draw.void.detail import Detail, Level
from farlane.draw.void.keys import keys
from farlane.draw.void.lanes import lanes
from farlane.draw.void.reach import reach
from farlane.draw.window import Window
from farlane.rules.game import Game
from farlane.wording import count
from farlane.world.chart import Place, Route

__all__ = ["keys", "paint", "readable_scale", "subtitle", "voyage_keys"]


def subtitle(game: Game) -> str:
    chart = game.chart
    total = len(game.records.corners(Place, chart.box))
    return f"{chart.columns} × {chart.rows} hexes · {count(total, 'place')}"


def readable_scale(game: Game) -> float:
    return 0.8


def paint(window: Window) -> list[Shape]:
    """Whatever must stand in one place is drawn first, and labels take the room that is left."""
    detail = Detail(window)
    washes, holdings = ground.territories(window, detail)
    ship = _ship(window, detail)
    pins = voyage.pins(window, detail.anchor, max(14, 6 * window.pixel))
    if detail.level is Level.OVERVIEW:
        shown, routes = [], []
        stars = places.dots(window, detail)
    else:
        shown = window.game.records.inside(Place, detail.box)
        routes = window.game.records.crossing(Route, detail.box)
        stars = _stars(window, detail, shown)
    courses = Courses(window, detail, shown)
    lines = lanes(window, detail, shown, routes, courses)
    lines += voyage.travels(window, courses.between)
    if detail.level <= Level.FAR:
        names.notable(window, detail)
    bands = reach(window, detail)
    realms = realm_names(window, holdings, ROW)
    if detail.level is Level.FAR:
        names.of_the_chief(window, detail, shown, routes)
    below = [*ground.grid(window, detail), *washes, *places.clouds(shown, detail), *bands]
    if detail.level is Level.CLOSE:
        lines.append(ground.numbers(window, detail, {place.spot for place in shown}))
    letters = [*realms, *window.names.shapes()]
    return [*below, *selection(window), *lines, *stars, *pins, *letters, ship]


def _stars(window: Window, detail: Detail, shown: list[Place]) -> list[Shape]:
    shapes, crowded = places.place_symbols(window, detail, shown)
    if detail.level >= Level.MIDDLE:
        names.in_hexes(window, detail, shown, crowded)
    return shapes


def _ship(window: Window, detail: Detail) -> Shape:
    x, y = hex_centre(window.position.spot)
    if detail.level is Level.CLOSE:
        return voyage.ship(window, (x + 24, y - 25), 9.5)
    if detail.level is Level.MIDDLE:
        return voyage.ship(window, (x + 19, y - 26), 13)
    size = 7.5 * window.pixel
    return voyage.ship(window, (x + size * 1.1, y - size * 1.1), size)


def selection(window: Window) -> list[Shape]:
    spot = window.overlay.selected
    if spot is None:
        return []
    pen = Pen("selected", 1.6 * window.pixel)
    if window.scale < 0.15:
        return [pen.path(circle(hex_centre(spot), 7 * window.pixel))]
    return [pen.path(polygon(inset(loops_round([spot])[0], window.pixel)))]
