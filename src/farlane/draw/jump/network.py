"""A window on a jump network, layer by layer."""

from math import ceil, dist, floor, sqrt
from statistics import median

from farlane.draw import symbols, voyage
from farlane.draw.flight_keys import voyage_keys as voyage_keys
from farlane.draw.geometry import bounds, trimmed
from farlane.draw.ink import Ink, Pen
from farlane.draw.jump import ground, points
from farlane.draw.jump.ground import Jump
from farlane.draw.keys import MIDDLE, Key, key, stroke_key, territory_keys
from farlane.draw.realms import realm_names
from farlane.draw.scene import Overlay, Point, View
from farlane.draw.shapes import Shape, circle, dot, line, shape
from farlane.draw.window import Window
from farlane.rules.game import Game
from farlane.wording import count
from farlane.world.chart import POINT_SPACING, Place, Route
from farlane.world.hexes import Box, Spot

# With more points than this in the window, a screen gets an overview that cannot be clicked.
MOST_POINTS = 500


def subtitle(game: Game) -> str:
    total = len(game.records.corners(Place, game.chart.box.grown(1)))
    return f"A jump network of {count(total, 'point')}"


def readable_scale(game: Game) -> float:
    box = game.chart.box.grown(1)
    total = len(game.records.corners(Place, box))
    return 85 / _spacing(bounds(game.chart), total, _jumps_from(game, box))


def _spacing(area: View, points: int, jumps: list[Jump]) -> float:
    """The usual gap between points, which is less than an even spread's where they cluster."""
    even = sqrt(area.width * area.height / max(points, 1))
    return max(even / 3, min(even, median(dist(a, b) for a, b in jumps))) if jumps else even


def _jumps_from(game: Game, box: Box) -> list[Jump]:
    return [(Spot(x, y), Spot(x2, y2)) for x, y, x2, y2 in game.records.corners(Route, box)]


def _jumps_across(game: Game, box: Box) -> list[Jump]:
    return [(route.a, route.b) for route in game.records.crossing(Route, box)]


def keys(game: Game, overlay: Overlay) -> list[Key]:
    return [
        key("Civilised", lambda ink: symbols.point(ink, MIDDLE, 6, civilised=True)),
        key("(No civilised planet)", lambda ink: symbols.point(ink, MIDDLE, 6, civilised=False)),
        stroke_key("Jump", Pen("jump", 1.5)),
        *territory_keys(overlay, lambda ink: ground.halo(ink, [line((-6, 0), (6, 0))], 2, 22)),
    ]


def paint(window: Window) -> list[Shape]:
    view = window.view.grown(20 * window.pixel)
    box = Box(floor(view.x), floor(view.y), ceil(view.right), ceil(view.bottom))
    spots = [Spot(x, y) for x, y, _, _ in window.game.records.corners(Place, box)]
    few = len(spots) <= MOST_POINTS
    # Among many points, a jump with neither end in view is not missed.
    jumps = (_jumps_across if few else _jumps_from)(window.game, box)
    room = _spacing(view.shared_with(window.whole), len(spots), jumps) * window.scale
    overview = room < 18 or (window.on_screen and not few)
    size = window.pixel * (2.5 if overview else min(7.5 * window.growth, max(3.4, room / 13)))
    halos, holdings = ground.territories(window, box, jumps)
    ship = _ship(window, size)
    marks = [*voyage.pins(window, _anchor, size * 2.2), *_selection(window, size)]
    courses = voyage.travels(window, lambda a, b: trimmed(a, b, size * 1.8))
    if overview:
        places = list(filter(None, map(window.game.place_at, sorted(window.notable))))
        body = [*_overview(window, spots, jumps, room), *courses]
    else:
        places = window.game.records.inside(Place, box)
        body = [*_lines(window, jumps, size), *courses]
        body += points.point_symbols(window, box, places, size, room)
    points.name_points(window, places, jumps, size, room)
    letters = [*realm_names(window, holdings, POINT_SPACING), *window.names.shapes()]
    layers = [*ground.backdrop(window), *halos, *body, *marks, *letters, ship]
    if window.on_screen and few:
        layers += [points.target(spot, min(22, room * 0.4) * window.pixel) for spot in spots]
    return [shape("g", "pictured" if window.backdrop_href else "", layers)]


def _anchor(spot: Spot) -> Point:
    return spot


def _ship(window: Window, size: float) -> Shape:
    x, y = window.position.spot
    badge = max(size * 1.2, 7.5 * window.pixel)
    offset = (size + badge) * 0.85
    return voyage.ship(window, (x + offset, y - offset), badge)


def _overview(window: Window, spots: list[Spot], jumps: list[Jump], room: float) -> list[Shape]:
    ink = Ink()
    lines = (f"M{a.x} {a.y} {b.x} {b.y}" for a, b in jumps)
    ink.draw(Pen("jump", min(0.7, room / 16) * window.pixel), *lines)
    ink.draw(Pen("dots", max(1.2, min(4, room / 5)) * window.pixel), *map(dot, spots))
    return ink.shapes()


def _lines(window: Window, jumps: list[Jump], size: float) -> list[Shape]:
    ink = Ink()
    outlines = [line(*trimmed(a, b, size * 1.5)) for a, b in jumps]
    if window.backdrop_href:
        ink.draw(Pen("casing", size * 0.6), *outlines)
    ink.draw(Pen("jump", size * 0.22), *outlines)
    for a, b in jumps:
        window.space.cross(a, b)
    return ink.shapes()


def _selection(window: Window, size: float) -> list[Shape]:
    spot = window.overlay.selected
    radius = max(size * 1.85, 7 * window.pixel)
    return [Pen("selected", 1.6 * window.pixel).path(circle(spot, radius))] if spot else []
