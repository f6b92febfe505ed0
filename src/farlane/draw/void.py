"""Draw a void sector: its stars, nebulae and anomalies, and its legend."""

from zlib import crc32

from farlane.draw import hex_grid, symbols, travel
from farlane.draw.faction_names import faction_names
from farlane.draw.geometry import ROW, hex_centre, square
from farlane.draw.hex_grid import Detail, Level, readable_scale, selection
from farlane.draw.legend import (
    LEFT,
    MIDDLE,
    RIGHT,
    LegendKey,
    key,
    stroke_key,
    territory_keys,
    voyage_keys,
)
from farlane.draw.svg import Ink, Pen, Shape, dot, line, placed, polygon
from farlane.draw.symbols import marks_of, pirate_spots
from farlane.draw.travel import TOO_LONG, route_pen, throw_at, throw_words
from farlane.draw.void_routes import (
    PAIR,
    ReachBand,
    RoutePaths,
    bands_of,
    hash_mark,
    reach_bands,
    recorded_bead,
    route_lines,
    wormhole_ring,
)
from farlane.draw.window import Overlay, Window
from farlane.rules.engine.game import Game
from farlane.rules.travel.drives import TransitDrive, drive_of
from farlane.wording import count
from farlane.world.chart import Place, Route
from farlane.world.hexes import Spot

# From the hex's centre, clear of the symbol, the name, the hash marks and each other.
_MARK_SLOTS = ((-30, -5), (30, -5), (-22, -25), (-8, 30), (8, 30))


def dots(window: Window, detail: Detail) -> list[Shape]:
    """Three sizes, scattered by position, make a field of stars of what would be a lattice."""
    ink = Ink()
    size = max(1.15 * window.pixel, min(26, 2.6 * window.pixel))
    bright, dim, faint = Pen("dots", size), Pen("dots-dim", size), Pen("dots-dim", size * 0.7)
    pens = (bright, dim, dim, faint, faint)
    for x, y, _, _ in window.game.records.corners(Place, detail.box):
        ink.draw(pens[crc32(b"%d,%d" % (x, y)) % len(pens)], dot(hex_centre(Spot(x, y))))
    return ink.shapes()


def clouds(places: list[Place], detail: Detail) -> list[Shape]:
    ink = Ink()
    for place in places:
        if place.kind == "nebula" and not detail.glows:
            ink.glow("cloud-deep", hex_centre(place.spot), 80)
        elif place.kind == "nebula":
            symbols.cloud(ink, hex_centre(place.spot), 58, str(place.spot))
    return ink.shapes()


def place_symbols(
    window: Window, detail: Detail, places: list[Place]
) -> tuple[list[Shape], set[Spot]]:
    """Also gives the hexes with so many marks that some stand under the name."""
    ink, crowded = Ink(), set()
    far, close = detail.level is Level.FAR, detail.level is Level.CLOSE
    haunts = pirate_spots(window, detail.box)
    size = 7 if close else min(20, 5.2 * window.pixel) if far else 10
    for place in places:
        at = detail.anchor(place.spot)
        if far:
            symbols.distant_symbol(ink, at, detail.symbol, place)
        else:
            symbols.place_symbol(ink, at, detail.symbol, place, detail.glows)
        if place.zone != "none":
            symbols.zone(ink, at, 24 if far else 17, place.zone)
        window.space.take(square(at, detail.symbol * (1.1 if far else 2)))
        x, y = hex_centre(place.spot)
        marks = marks_of(place, window.overlay, haunts, small=close)
        for mark, (across, down) in zip(marks, _MARK_SLOTS, strict=False):
            mark(ink, (x + across, y + down), size)
            window.space.take(square((x + across, y + down), size))
            if down > 0:
                crowded.add(place.spot)
    return ink.shapes(), crowded


_WEIGHT = 1.5
_HEX = polygon(placed(symbols.ring_of(6, 1, turn=0.5236), MIDDLE, 12))


def keys(game: Game, overlay: Overlay) -> list[LegendKey]:
    return [
        key("Hot stars: O, B, A", lambda ink: _two_stars(ink, "B", "A")),
        key("Suns: F, G", lambda ink: _two_stars(ink, "F", "G")),
        key("Cool stars: K, M", lambda ink: _two_stars(ink, "K", "M")),
        key("Several stars", lambda ink: symbols.stars(ink, (-1, 1), 6.5, ("G", "M"), False)),
        key("Nebula", _nebula),
        key("Anomaly", lambda ink: symbols.anomaly(ink, MIDDLE, 7)),
        key("Wormhole", lambda ink: symbols.wormhole(ink, MIDDLE, 7)),
        *territory_keys(overlay, _territory),
        *_route_keys(game),
        *(_reach_keys(game) if overlay.shows("reach") else []),
    ]


def _two_stars(ink: Ink, larger: str, smaller: str) -> None:
    symbols.stars(ink, (-8, 0), 5.5, (larger,), glow=False)
    symbols.stars(ink, (8, 0), 5.5, (smaller,), glow=False)


def _nebula(ink: Ink) -> None:
    symbols.cloud(ink, MIDDLE, 11, "")
    symbols.nebula(ink, MIDDLE, 7)


def _territory(ink: Ink) -> None:
    ink.draw(Pen("wash-2 border-2", 1.3), _HEX)


def _hash(ink: Ink) -> None:
    ink.draw(Pen("grid", 1), line((0, -10), (0, 10)))
    hash_mark(ink, LEFT, RIGHT, 12, 2)


def _recorded(ink: Ink) -> None:
    ink.draw(Pen("route unsafe", _WEIGHT), line(LEFT, RIGHT))
    recorded_bead(ink, (LEFT, RIGHT), _WEIGHT)


def _route_keys(game: Game) -> list[LegendKey]:
    rules = game.book.transit
    lengths = range(2, min(rules.reach, max(len(rules.route_throws), 2)) + 1)
    words = {hexes: throw_words(throw_at(rules.route_throws, hexes)) for hexes in (1, *lengths)}
    longer = [
        stroke_key(
            f"Route of {hexes}{'+' if hexes == lengths[-1] < rules.reach else ''} hexes: "
            + words[hexes],
            route_pen(hexes, game.book).times(_WEIGHT),
        )
        for hexes in lengths
    ]
    return [
        key(f"Route of 1 hex: {words[1]}", _hash),
        *longer,
        stroke_key("Route too long for a transit", TOO_LONG.times(_WEIGHT)),
        key("Route recorded by the crew", _recorded),
    ]


def _reach_keys(game: Game) -> list[LegendKey]:
    drive = drive_of(game)
    pair = stroke_key("Known wormhole pair", PAIR.times(_WEIGHT))
    if drive.reach is None:
        untried = f"Untried wormhole: {throw_words(game.book.wormhole.untried_throw)}"
        return [key(untried, lambda ink: wormhole_ring(ink, MIDDLE, 9, _WEIGHT)), pair]
    kind = "Blind leg" if drive.name == TransitDrive.name else "Fold"
    return [*(_band_key(kind, band) for band in bands_of(game)), pair]


def _band_key(kind: str, band: ReachBand) -> LegendKey:
    shapes = [Pen(f"band-{band.risk}").path(_HEX), band.pen.times(_WEIGHT).path(_HEX)]
    return LegendKey(f"{kind} of {band.label}", shapes)


__all__ = ["keys", "paint", "readable_scale", "subtitle", "voyage_keys"]


def subtitle(game: Game) -> str:
    chart = game.chart
    total = len(game.records.corners(Place, chart.box))
    return f"{chart.columns} × {chart.rows} hexes · {count(total, 'place')}"


def paint(window: Window) -> list[Shape]:
    """Whatever must stand in one place is drawn first, and labels take the room that is left."""
    detail = Detail(window)
    washes, holdings = hex_grid.territories(window, detail)
    ship = _ship(window, detail)
    pins = travel.pins(window, detail.anchor, max(14, 6 * window.pixel))
    if detail.level is Level.OVERVIEW:
        shown, routes = [], []
        stars = dots(window, detail)
    else:
        shown = window.game.records.inside(Place, detail.box)
        routes = window.game.records.crossing(Route, detail.box)
        stars = _named_places(window, detail, shown)
    courses = RoutePaths(window, detail, shown)
    lines = route_lines(window, detail, shown, routes, courses)
    lines += travel.track_and_plan(window, courses.between)
    if detail.level <= Level.FAR:
        hex_grid.name_notable(window, detail)
    bands = reach_bands(window, detail)
    realms = faction_names(window, holdings, ROW)
    if detail.level is Level.FAR:
        hex_grid.name_busiest(window, detail, shown, routes)
    below = [*hex_grid.grid(window, detail), *washes, *clouds(shown, detail), *bands]
    if detail.level is Level.CLOSE:
        lines.append(hex_grid.hex_numbers(window, detail, {place.spot for place in shown}))
    letters = [*realms, *window.names.shapes()]
    return [*below, *selection(window), *lines, *stars, *pins, *letters, ship]


def _named_places(window: Window, detail: Detail, shown: list[Place]) -> list[Shape]:
    shapes, crowded = place_symbols(window, detail, shown)
    if detail.level >= Level.MIDDLE:
        hex_grid.name_all(window, detail, shown, crowded)
    return shapes


def _ship(window: Window, detail: Detail) -> Shape:
    x, y = hex_centre(window.position.spot)
    if detail.level is Level.CLOSE:
        return travel.ship(window, (x + 24, y - 25), 9.5)
    if detail.level is Level.MIDDLE:
        return travel.ship(window, (x + 19, y - 26), 13)
    size = 7.5 * window.pixel
    return travel.ship(window, (x + size * 1.1, y - size * 1.1), size)
