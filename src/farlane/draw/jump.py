"""Draw a jump network: its backdrop, territories, jumps and named points."""

from collections import Counter
from functools import partial
from math import ceil, dist, floor, hypot, sqrt
from statistics import median

from farlane.draw import symbols, travel
from farlane.draw.affairs import Affairs, affairs_of, blockades
from farlane.draw.faction_names import Territory, faction_names
from farlane.draw.geometry import Point, View, bounds, square, towards, trimmed
from farlane.draw.labels import ANY_CROSSINGS
from farlane.draw.legend import MIDDLE, LegendKey, key, stroke_key, territory_keys
from farlane.draw.legend import voyage_keys as voyage_keys
from farlane.draw.svg import Ink, Pen, Shape, circle, dot, line, placed, rectangle, shape
from farlane.draw.symbols import marks_of, pirate_spots, ring_of
from farlane.draw.window import Overlay, Window
from farlane.rules.engine.game import Game
from farlane.wording import count
from farlane.world.chart import POINT_SPACING, Faction, Place, Route
from farlane.world.hexes import Box, Spot

Link = tuple[Spot, Spot]

_HALO = POINT_SPACING * 0.8

_ROUND_ABOUT = [(x * _HALO / 2, y * _HALO / 2) for x in (-1, 0, 1) for y in (-1, 0, 1)]

# With fewer pixels than this between points, small marks go, and names that would cross a jump.
_CROWDED = 40
_MARK_SLOTS = ((-2.4, -1.6), (-2.9, 0.5), (-0.6, -2.9), (2.9, 0.5), (-1.9, 2.3))

# With more points than this in the window, a screen gets an overview that cannot be clicked.
_MOST_POINTS = 500


def paint(window: Window) -> list[Shape]:
    view = window.view.grown(20 * window.pixel)
    box = Box(floor(view.x), floor(view.y), ceil(view.right), ceil(view.bottom))
    spots = [Spot(x, y) for x, y, _, _ in window.game.records.corners(Place, box)]
    few = len(spots) <= _MOST_POINTS
    # Among many points, a jump with neither end in view is not missed.
    jumps = (_jumps_across if few else _jumps_from)(window.game, box)
    room = _spacing(view.shared_with(window.whole), len(spots), jumps) * window.scale
    overview = room < 18 or (window.on_screen and not few)
    size = window.pixel * (2.5 if overview else min(7.5 * window.growth, max(3.4, room / 13)))
    halos, held_areas = _territories(window, box, jumps)
    ship = _ship(window, size)
    marks = [*travel.pins(window, lambda spot: spot, size * 2.2), *_selection(window, size)]
    courses = travel.track_and_plan(window, lambda a, b: trimmed(a, b, size * 1.8))
    affairs = affairs_of(window.game, window.overlay)
    courses += blockades(window, affairs, lambda a, b: (a, b))
    if overview:
        places = list(filter(None, map(window.game.place_at, sorted(window.notable))))
        body = [*_overview(window, spots, jumps, room), *courses]
    else:
        places = window.game.records.inside(Place, box)
        body = [*_jump_lines(window, jumps, size), *courses]
        body += _point_symbols(window, box, places, size, room, affairs)
    _name_points(window, places, jumps, size, room)
    runs = travel.runs(window, lambda spot: spot, size * 2.2)
    letters = [*faction_names(window, held_areas, POINT_SPACING), *window.names.shapes()]
    layers = [*_backdrop(window), *halos, *body, *runs, *marks, *letters, ship]
    if window.on_screen and few:
        layers += [_click_target(spot, min(22, room * 0.4) * window.pixel) for spot in spots]
    return [shape("g", "pictured" if window.backdrop_href else "", layers)]


def _ship(window: Window, size: float) -> Shape:
    x, y = window.position.spot
    badge = max(size * 1.2, 7.5 * window.pixel)
    offset = (size + badge) * 0.85
    return travel.ship(window, (x + offset, y - offset), badge)


def _overview(window: Window, spots: list[Spot], jumps: list[Link], room: float) -> list[Shape]:
    lines = Pen("jump", min(0.7, room / 16) * window.pixel)
    dots = Pen("dots", max(1.2, min(4, room / 5)) * window.pixel)
    return lines.draw(f"M{a.x} {a.y} {b.x} {b.y}" for a, b in jumps) + dots.draw(map(dot, spots))


def _jump_lines(window: Window, jumps: list[Link], size: float) -> list[Shape]:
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


def _backdrop(window: Window) -> list[Shape]:
    width, height = window.chart.columns, window.chart.rows
    href = window.backdrop_href
    if not href:
        return _rings_and_spokes(window, width, height)
    picture = shape("image", href=href, width=width, height=height, preserveAspectRatio="none")
    return [picture, rectangle("veil", View(0, 0, width, height))]


def _rings_and_spokes(window: Window, width: float, height: float) -> list[Shape]:
    """They show where the drawing ends, and that an empty one is being dragged."""
    middle, radius = (width / 2, height / 2), hypot(width, height) / 2
    rings = (circle(middle, radius * ring / 7) for ring in range(1, 7))
    spokes = placed(ring_of(24, 1), middle, radius)
    lines = (line(towards(middle, end, radius / 7), end) for end in spokes)
    net = Pen("graticule", window.pixel * 0.8).path("".join([*rings, *lines]))
    area = window.whole.grown(-window.pixel)
    return [
        rectangle("field", area),
        shape("clipPath", children=[rectangle("", area)], id="chart-edge"),
        shape("g", children=[net], clip_path="url(#chart-edge)"),
        rectangle("graticule", area, stroke_width=window.pixel),
    ]


def _halo(ink: Ink, outlines: list[str], colour: int, width: float) -> None:
    for share in (1, 0.8, 0.6):
        ink.draw(Pen(f"halo-{colour}", width * share), *outlines)


def _territories(
    window: Window, box: Box, jumps: list[Link]
) -> tuple[list[Shape], list[Territory]]:
    """A halo round each point held, drawn out along the jumps between them."""
    if not window.overlay.shows("factions"):
        return [], []
    box = box.grown(POINT_SPACING)
    factions = window.game.records.crossing(Faction, box)
    holders = {spot: faction for faction in factions for spot in faction.territory}
    ink, held_areas = Ink(), []
    for faction in factions:
        held = [spot for spot in faction.territory if box.holds(spot)]
        _halo(ink, list(map(dot, held)), faction.colour, _HALO)
        squares = {_square_of((x + dx, y + dy)) for x, y in held for dx, dy in _ROUND_ABOUT}
        held_areas.append(Territory(faction, held, partial(_among, squares)))
    for a, b in jumps:
        if (holder := holders.get(a)) and holder is holders.get(b):
            _halo(ink, [line(a, b)], holder.colour, _HALO)
    return ink.shapes(), held_areas


def _square_of(point: Point) -> Point:
    return point[0] // (_HALO / 2), point[1] // (_HALO / 2)


def _among(squares: set[Point], point: Point) -> bool:
    return _square_of(point) in squares


def _point_symbols(
    window: Window, box: Box, places: list[Place], size: float, room: float, affairs: Affairs
) -> list[Shape]:
    ink = Ink()
    pirates_at = pirate_spots(window, box)
    for place in places:
        symbols.place_symbol(ink, place.spot, size, place, glow=room > _CROWDED)
        symbols.zone(ink, place.spot, size * 1.9, place.zone)
        window.space.take(square(place.spot, size * 1.2))
        its_affairs = affairs.marks.get(place.spot, [])
        marks = marks_of(place, window.overlay, pirates_at, its_affairs, small=room > _CROWDED)
        for mark, at in zip(marks, placed(_MARK_SLOTS, place.spot, size), strict=False):
            mark(ink, at, size * 0.8)
            window.space.take(square(at, size * 0.8))
    return ink.shapes()


def _name_points(
    window: Window, places: list[Place], jumps: list[Link], size: float, room: float
) -> None:
    """The ship's and the plan's come first, then junctions, which have the fewest clear sides."""
    links, notable = Counter(end for jump in jumps for end in jump), window.notable
    letters = min(14 * window.growth, max(9.5, room / 7)) * window.pixel
    for place in sorted(places, key=lambda it: (it.spot not in notable, -links[it.spot])):
        name = place.name if place.civilised else f"({place.name})"
        classes = "name" if place.civilised else "name minor"
        if place.spot == window.position.spot:
            classes += " notable"
        ringed = place.zone != "none" or place.spot in notable
        crossings = 0 if room < _CROWDED * 0.75 and place.spot not in notable else ANY_CROSSINGS
        gap = size * (2.1 if ringed else 1.45)
        if not window.name_beside(place.spot, gap, name, letters, classes, crossings) and ringed:
            window.name_beside(place.spot, gap * 1.8, name, letters, classes)


def _click_target(spot: Spot, reach: float) -> Shape:
    hit = shape("circle", "hit", cx=spot.x, cy=spot.y, r=reach)
    return shape("g", "point", [hit], data_spot=f"{spot.x},{spot.y}")


def subtitle(game: Game) -> str:
    total = len(game.records.corners(Place, game.chart.box.grown(1)))
    return f"A jump network of {count(total, 'point')}"


def readable_scale(game: Game) -> float:
    box = game.chart.box.grown(1)
    total = len(game.records.corners(Place, box))
    return 85 / _spacing(bounds(game.chart), total, _jumps_from(game, box))


def _spacing(area: View, points: int, jumps: list[Link]) -> float:
    """The usual gap between points, which is less than an even spread's where they cluster."""
    even = sqrt(area.width * area.height / max(points, 1))
    return max(even / 3, min(even, median(dist(a, b) for a, b in jumps))) if jumps else even


def _jumps_from(game: Game, box: Box) -> list[Link]:
    return [(Spot(x, y), Spot(x2, y2)) for x, y, x2, y2 in game.records.corners(Route, box)]


def _jumps_across(game: Game, box: Box) -> list[Link]:
    return [(route.a, route.b) for route in game.records.crossing(Route, box)]


def keys(game: Game, overlay: Overlay) -> list[LegendKey]:
    return [
        key("Civilised", lambda ink: symbols.point(ink, MIDDLE, 6, civilised=True)),
        key("(No civilised planet)", lambda ink: symbols.point(ink, MIDDLE, 6, civilised=False)),
        stroke_key("Jump", Pen("jump", 1.5)),
        *territory_keys(overlay, lambda ink: _halo(ink, [line((-6, 0), (6, 0))], 2, 22)),
    ]
