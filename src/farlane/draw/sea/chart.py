"""Draw a window on the sea, layer by layer, and its legend."""

from collections import defaultdict
from fractions import Fraction
from math import cos, dist, sin, tau

from farlane.draw import hex_grid, symbols, travel
from farlane.draw.affairs import affairs_of
from farlane.draw.faction_names import faction_names
from farlane.draw.geometry import ROW, Point, along, hex_centre, square
from farlane.draw.hex_grid import Detail, Level, selection
from farlane.draw.hex_grid import readable_scale as readable_scale
from farlane.draw.legend import MIDDLE, LegendKey, key, leg_key, stroke_key
from farlane.draw.sea import courses, currents, frame, icons, terrain
from farlane.draw.sea.courses import LINK
from farlane.draw.sea.currents import current_arrow
from farlane.draw.sea.frame import wind_arrow
from farlane.draw.sea.terrain import PLANETARY_EDGE, hatch, terrain_marks
from farlane.draw.svg import Ink, Pen, Shape, circle, dot, shape
from farlane.draw.symbols import marks_of
from farlane.draw.window import Overlay, Window
from farlane.rules.engine.game import Game
from farlane.wording import count
from farlane.world.chart import Place, is_charted, principal_first
from farlane.world.hexes import Spot
from farlane.world.sea import Sailing, SeaHex, Terrain
from farlane.worldgen.sea.mapping import TERRAINS

# Round a hex’s principal feature, for the first of any others.
_OTHER_SLOTS = ((-26, 3), (26, 3), (-19, -13), (19, -13))
_MARK_SLOTS = ((-23, -21), (32, -1), (-32, -1), (0, 35), (0, -35))
_BERTHS = 16  # round a hex’s symbol, for the ship


def subtitle(game: Game) -> str:
    chart, miles = game.chart, count(game.book.sea.star_miles, "star mile")
    return f"A chart of the Æther sea · {chart.columns} × {chart.rows} hexes, each {miles} across"


def paint(window: Window) -> list[Shape]:
    detail = Detail(window)
    # One hex more each way, so that shores and currents are cut off out of sight.
    hexes = window.game.records.inside(SeaHex, detail.box.grown(1))
    tints, held_areas = hex_grid.territories(window, detail)
    names_are_fixed = detail.level >= Level.MIDDLE
    ship = None if names_are_fixed else _ship(window, detail)
    pin_size = max(14, 6 * window.pixel)
    pins = travel.pins(window, detail.anchor, pin_size)
    if detail.level is Level.OVERVIEW:
        layers = [*terrain.distant_terrain(hexes), *tints, *_dots(window, detail)]
        layers += courses.track_and_course(window, detail)
        hex_grid.name_notable(window, detail)
    else:
        layers = _in_detail(window, detail, hexes, tints)
    # Far out, the names keep clear of the ship. Closer in, it keeps clear of them.
    ship = ship or _ship(window, detail)
    runs = travel.runs(window, detail.anchor, pin_size)
    letters = [*faction_names(window, held_areas, ROW), *window.names.shapes()]
    around = [*frame.border(window), *layers, *frame.rose_and_scale(window)]
    return [shape("g", "sea", [*around, *selection(window), *runs, *pins, *letters, ship])]


def _in_detail(
    window: Window, detail: Detail, hexes: list[SeaHex], tints: list[Shape]
) -> list[Shape]:
    places = window.game.records.inside(Place, detail.box)
    occupied = {place.spot for place in places}
    marks = _features(window, detail, places)
    if detail.level is Level.FAR:
        hex_grid.name_notable(window, detail)
        hex_grid.name_busiest(window, detail, places, [])
    return [
        *terrain.terrain_shapes(detail, hexes, occupied),
        *frame.rhumb_lines(window),
        *hex_grid.grid_lines(window, detail),
        *tints,
        *currents.current_lines(detail, hexes),
        *terrain.fog(window, detail, hexes),
        *terrain.planetary_edge(window, detail),
        *courses.wormhole_links(window, detail),
        *([hex_grid.hex_numbers(window, detail, occupied)] if detail.level is Level.CLOSE else []),
        *courses.track_and_course(window, detail),
        *marks,
    ]


def _ship(window: Window, detail: Detail) -> Shape:
    """Part of the way to the side of its hex, as it makes progress towards the next."""
    ink, sailing, spot = Ink(), window.game.the(Sailing), window.position.spot
    x, y = hex_centre(spot)
    size = max(14, 10 * window.pixel)
    if sailing.towards:
        share = 0.25 + float(Fraction(sailing.progress)) / 4
        x, y = along((x, y), hex_centre(sailing.towards), share)
    elif window.game.here:
        x, y = x + 14 + size * 0.8, y - 12 - size * 0.7
    x, y = _clear_of_names(window, (x, y), detail.anchor(spot), size)
    ink.glow("light-ship", (x, y), size * 2.2)
    icons.sailing_ship(ink, (x, y), size)
    window.space.take(square((x, y), size))
    return shape("g", "ship", ink.shapes())


def _clear_of_names(window: Window, wanted: Point, anchor: Point, size: float) -> Point:
    """That point or, if it covers a name, the nearest one round the hex's symbol that does not."""
    (x, y), reach = anchor, size + 12
    turns = (step * tau / _BERTHS for step in range(_BERTHS))
    round_it = [(x + reach * cos(turn), y + reach * sin(turn)) for turn in turns]
    return min(
        [wanted, *round_it],
        key=lambda at: (window.captions_under(square(at, size)), dist(at, wanted)),
    )


def _dots(window: Window, detail: Detail) -> list[Shape]:
    pen = Pen("dots", max(window.pixel, min(30, 2.6 * window.pixel)))
    corners = window.game.records.corners(Place, detail.box)
    return pen.draw(dot(hex_centre(Spot(x, y))) for x, y, _, _ in corners)


def _features(window: Window, detail: Detail, places: list[Place]) -> list[Shape]:
    # Icons of one kind and tint share an ink, so that shading lies over its own fill.
    inks: defaultdict[tuple[str, str], Ink] = defaultdict(Ink)
    ink, far = Ink(), detail.level is Level.FAR
    size = min(26, 5.5 * window.pixel) if far else 12.5
    affairs = affairs_of(window.game, window.overlay).marks
    by_hex: defaultdict[Spot, list[Place]] = defaultdict(list)
    for place in places:
        by_hex[place.spot].append(place)
    hexes = list(map(principal_first, by_hex.values()))
    for place, *others in hexes:
        at, (x, y) = detail.anchor(place.spot), hex_centre(place.spot)
        for other, (across, down) in zip(others, _OTHER_SLOTS, strict=False):
            beside = at[0] + across, at[1] + down
            icons.feature_symbol(
                inks[other.kind, icons.tint_of(other)], beside, 7, other, fine=False
            )
            if not (is_charted(other) or window.overlay.players):
                icons.unfound(ink, beside, 10)
        icons.feature_symbol(inks[place.kind, icons.tint_of(place)], at, size, place, fine=not far)
        if not (is_charted(place) or window.overlay.players):
            icons.unfound(ink, at, size * 1.45)
        symbols.zone(ink, at, size * 1.7, place.zone)
        window.space.take(square(at, size * 1.2))
        marks = marks_of(place, window.overlay, {}, affairs.get(place.spot, []), small=not far)
        for mark, (across, down) in zip(marks, _MARK_SLOTS, strict=False):
            mark(ink, (x + across, y + down), max(7, min(16, 4.5 * window.pixel)))
    if not far:
        hex_grid.name_all(window, detail, [each[0] for each in hexes], set())
    return [each for layer in (*inks.values(), ink) for each in layer.shapes()]


def keys(game: Game, overlay: Overlay) -> list[LegendKey]:
    unfound = key("Not yet found by the crew", lambda ink: icons.unfound(ink, MIDDLE, 10))
    return [
        *(_terrain_key(game, terrain) for terrain in TERRAINS),
        key("Planet", lambda ink: icons.planet(ink, MIDDLE, 8, "ocean")),
        key("Starbase", lambda ink: icons.starbase(ink, MIDDLE, 9)),
        key("Lair", lambda ink: icons.lair(ink, MIDDLE, 9)),
        key("Derelict", lambda ink: icons.derelict(ink, MIDDLE, 10)),
        key("Wormhole", lambda ink: symbols.wormhole(ink, MIDDLE, 7)),
        stroke_key("Where a wormhole leads", LINK.times(1.3)),
        key("Current", lambda ink: current_arrow(ink, (-12, 0), MIDDLE, (12, 0), 1.5, 1.3)),
        stroke_key("Edge of planetary space", PLANETARY_EDGE),
        key("Unknown: hatched. Seen: clear", lambda ink: hatch(ink, MIDDLE, 1, 0.28)),
        key("Visited", lambda ink: icons.visited(ink, MIDDLE, 7)),
        *([] if overlay.players else [unfound]),
        key("Today’s wind", lambda ink: wind_arrow(ink, MIDDLE, 14, 1)),
    ]


def _terrain_key(game: Game, terrain: Terrain) -> LegendKey:
    percent = game.book.sea.terrain_percent.get(terrain, 100)
    effect = {100: "", 50: ": half rate"}.get(percent, f": {percent}% of the rate")
    ink = Ink()
    classes = "waters grid" if terrain == "space" else f"shore tint-{terrain}"
    ink.draw(Pen(classes, 2.5), circle(MIDDLE, 43))
    terrain_marks(ink, MIDDLE, terrain, 3.4, few=terrain != "space")
    name = "Open space" if terrain == "space" else terrain.capitalize()
    return LegendKey(name + effect, [shape("g", "", ink.shapes(), transform="scale(0.27)")])


def voyage_keys(game: Game, overlay: Overlay) -> list[LegendKey]:
    course = "The course being sailed" if overlay.under_way else "Plotted course"
    return [
        key("The ship", lambda ink: icons.sailing_ship(ink, MIDDLE, 11)),
        *([stroke_key("Its track", travel.TRACK)] if len(game.position.track) > 1 else []),
        *([leg_key(course, "safe")] if overlay.path else []),
    ]
