"""A jump network: named points and the jumps between them."""

from collections import Counter
from math import ceil, floor

from farlane.draw import symbols, voyage
from farlane.draw.geometry import trimmed
from farlane.draw.ink import Ink, Pen
from farlane.draw.keys import MIDDLE, Key, key, stroke_key, territory_keys
from farlane.draw.marks import marks_of, pirate_haunts
from farlane.draw.realms import Holding, realm_names
from farlane.draw.scene import Overlay, Point, View, square
from farlane.draw.shapes import Shape, circle, dot, line, placed, rectangle, shape
from farlane.draw.window import Window
from farlane.rules.game import Game
from farlane.world.chart import POINT_SPACING, Faction, Place, Route
from farlane.world.hexes import Box, Spot

# With more points than this in the window, a screen gets an overview.
MOST_POINTS = 600
_MARK_SLOTS = ((-2.3, -1.5), (-2.7, 0.6), (0, -2.8), (2.7, 0.6))


def readable_scale(game: Game) -> float:
    chart = game.chart
    points = len(game.records.corners(Place, chart.box.grown(1)))
    return float(70 / (chart.columns * chart.rows / max(points, 1)) ** 0.5)


def keys(game: Game, overlay: Overlay) -> list[Key]:
    return [
        key("Civilised", lambda ink: symbols.point(ink, MIDDLE, 6, True)),
        key(
            "(Uncivilised): no work, market or repairs",
            lambda ink: symbols.point(ink, MIDDLE, 6, False),
        ),
        stroke_key("Jump", Pen("jump", 1.5)),
        *territory_keys(overlay, lambda ink: ink.draw(Pen("halo-2", 20), line((-7, 0), (7, 0)))),
    ]


def paint(window: Window) -> list[Shape]:
    view = window.view.grown(20 * window.pixel)
    box = Box(floor(view.x), floor(view.y), ceil(view.right), ceil(view.bottom))
    spots = [Spot(x, y) for x, y, _, _ in window.game.records.corners(Place, box)]
    pixels = view.shared_with(window.space.within)
    room = (pixels.width * pixels.height / max(len(spots), 1)) ** 0.5 * window.scale
    overview = room < 22 or (window.on_screen and len(spots) > MOST_POINTS)
    size = window.pixel * (2.5 if overview else min(7.5, max(3.6, room / 13)))
    jumps = _jumps_in(window, box, overview)
    halos, holdings = _territories(window, box.grown(POINT_SPACING), jumps)
    courses = voyage.courses(window, _anchor, size * 1.7)
    x, y = window.position.spot
    badge = max(size * 1.2, 7.5 * window.pixel)
    ship = voyage.ship(window, (x + size * 0.8 + badge, y - size * 0.8 - badge), badge)
    if overview:
        ink = Ink()
        ink.draw(Pen("jump", 0.5 * window.pixel), *(line(a, b) for a, b in jumps))
        ink.draw(Pen("dots", max(1.6, min(4, room / 5)) * window.pixel), *map(dot, spots))
        body = [*ink.shapes(), *courses]
    else:
        body = [*_lines(window, jumps, size), *courses, *_points(window, box, jumps, size, room)]
    realms = realm_names(window, holdings, POINT_SPACING)
    marks = [*voyage.pins(window, _anchor, size * 2.2), *_selection(window, size)]
    layers = [*_backdrop(window), *halos, *body, *marks, *realms, *window.names.shapes(), ship]
    return [shape("g", "pictured" if window.backdrop_href else "", layers)]


def _anchor(spot: Spot) -> Point:
    return spot


def _backdrop(window: Window) -> list[Shape]:
    if not window.backdrop_href:
        return []
    width, height = window.chart.columns, window.chart.rows
    href = window.backdrop_href
    picture = shape("image", href=href, width=width, height=height, preserveAspectRatio="none")
    return [picture, rectangle("veil", View(0, 0, width, height))]


def _jumps_in(window: Window, box: Box, overview: bool) -> list[tuple[Spot, Spot]]:
    records = window.game.records
    if overview:
        return [(Spot(x, y), Spot(x2, y2)) for x, y, x2, y2 in records.corners(Route, box)]
    return [(route.a, route.b) for route in records.crossing(Route, box)]


def _lines(window: Window, jumps: list[tuple[Spot, Spot]], size: float) -> list[Shape]:
    ink = Ink()
    outlines = [line(*trimmed(a, b, size * 1.5)) for a, b in jumps]
    if window.backdrop_href:
        ink.draw(Pen("casing", size * 0.65), *outlines)
    ink.draw(Pen("jump", size * 0.22), *outlines)
    for a, b in jumps:
        window.space.cross(a, b)
    return ink.shapes()


def _points(
    window: Window, box: Box, jumps: list[tuple[Spot, Spot]], size: float, room: float
) -> list[Shape]:
    ink = Ink()
    places = window.game.records.inside(Place, box)
    haunts = pirate_haunts(window, box)
    for place in places:
        symbols.place_symbol(ink, place.spot, size, place)
        if place.zone != "none":
            symbols.zone(ink, place.spot, size * 1.8, place.zone)
        window.space.take(square(place.spot, size * 1.2))
        marks = marks_of(place, window.overlay, haunts, small=room > 45)
        for mark, at in zip(marks, placed(_MARK_SLOTS, place.spot, size), strict=False):
            mark(ink, at, size * 0.8)
            window.space.take(square(at, size * 0.8))
    _name(window, places, jumps, size, min(14, max(9.5, room / 7)) * window.pixel)
    reach = min(22, room * 0.4) * window.pixel
    return [*ink.shapes(), *(_target(place, reach) for place in places if window.on_screen)]


def _name(
    window: Window, places: list[Place], jumps: list[tuple[Spot, Spot]], size: float, type: float
) -> None:
    links, notable = Counter(end for jump in jumps for end in jump), window.notable
    for place in sorted(places, key=lambda it: (it.spot not in notable, -links[it.spot])):
        name = place.name if place.civilised else f"({place.name})"
        classes = "name" if place.civilised else "name minor"
        if place.spot == window.position.spot:
            classes += " notable"
        wide = place.zone != "none" or place.spot in notable
        window.name_beside(place.spot, size * (2 if wide else 1.45), name, type, classes)


def _target(place: Place, reach: float) -> Shape:
    x, y = place.spot
    hit = shape("circle", "hit", [shape("title", text=place.name)], cx=x, cy=y, r=reach)
    return shape("g", "point", [hit], data_spot=f"{x},{y}")


def _selection(window: Window, size: float) -> list[Shape]:
    spot = window.overlay.selected
    radius = max(size * 1.85, 7 * window.pixel)
    return [Pen("selected", 1.6 * window.pixel).path(circle(spot, radius))] if spot else []


def _territories(
    window: Window, box: Box, jumps: list[tuple[Spot, Spot]]
) -> tuple[list[Shape], list[Holding]]:
    """A halo round each point held, drawn out along the jumps between them."""
    if not window.overlay.shows("factions"):
        return [], []
    ink = Ink()
    factions = window.game.records.crossing(Faction, box)
    holders = {spot: faction for faction in factions for spot in faction.territory}
    holdings: list[Holding] = []
    for faction in factions:
        held = [spot for spot in faction.territory if box.holds(spot)]
        ink.draw(Pen(f"halo-{faction.colour}", POINT_SPACING * 0.55), *map(dot, held))
        holdings.append((faction, held))
    for a, b in jumps:
        if (holder := holders.get(a)) and holder is holders.get(b):
            ink.draw(Pen(f"halo-{holder.colour}", POINT_SPACING * 0.55), line(a, b))
    return ink.shapes(), holdings
