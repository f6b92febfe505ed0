"""A window on a sector, layer by layer."""

from farlane.draw import voyage
from farlane.draw.geometry import ROW, hex_centre
from farlane.draw.ink import Pen
from farlane.draw.outlines import inset, loops_round
from farlane.draw.realms import realm_names
from farlane.draw.scene import square
from farlane.draw.shapes import Shape, circle, polygon
from farlane.draw.void import ground, places
from farlane.draw.void.detail import Detail, Level
from farlane.draw.void.keys import keys
from farlane.draw.void.lanes import lanes
from farlane.draw.void.reach import reach
from farlane.draw.window import Window
from farlane.rules.game import Game
from farlane.world.chart import Place

__all__ = ["keys", "paint", "readable_scale"]


def readable_scale(game: Game) -> float:
    return 0.8


def paint(window: Window) -> list[Shape]:
    detail = Detail(window)
    overview = detail.level is Level.OVERVIEW
    shown = [] if overview else window.game.records.inside(Place, detail.box.grown(1))
    washes, holdings = ground.territories(window, detail)
    below = [*ground.grid(window, detail), *washes, *places.clouds(shown, detail)]
    below += reach(window, detail)
    routes = [] if overview else lanes(window, detail, {place.spot for place in shown})
    courses = voyage.courses(window, detail.anchor, detail.symbol * 1.7)
    bodies = (
        places.dots(window, detail) if overview else places.place_symbols(window, detail, shown)
    )
    pins = voyage.pins(window, detail.anchor, max(17, 7 * window.pixel))
    ship = _ship(window, detail)
    if detail.level >= Level.MIDDLE:
        places.names_in_hexes(window, detail, shown)
    realms = realm_names(window, holdings, ROW)
    if detail.level is Level.FAR:
        places.names_that_fit(window, detail, shown)
    if detail.level is Level.CLOSE:
        below.append(ground.numbers(window, detail))
    names = [*realms, *window.names.shapes()]
    return [*below, *_selection(window), *routes, *courses, *bodies, *pins, *names, ship]


def _ship(window: Window, detail: Detail) -> Shape:
    x, y = hex_centre(window.position.spot)
    size = max(9.5, 7.5 * window.pixel)
    return voyage.ship(window, (x + max(23, size), y - max(25, size)), size)


def _selection(window: Window) -> list[Shape]:
    spot = window.overlay.selected
    if spot is None:
        return []
    pen = Pen("selected", 1.6 * window.pixel)
    if window.scale < 0.15:
        window.space.take(square(hex_centre(spot), 7 * window.pixel))
        return [pen.path(circle(hex_centre(spot), 7 * window.pixel))]
    return [pen.path(polygon(inset(loops_round([spot])[0], window.pixel)))]
