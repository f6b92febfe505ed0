"""Draw a void sector: its stars, nebulae and anomalies, and its legend."""

from zlib import crc32

from farlane.draw import hex_grid, symbols, travel
from farlane.draw.affairs import Affairs, affairs_of, blockades
from farlane.draw.faction_names import faction_names
from farlane.draw.geometry import ROW, hex_centre, square
from farlane.draw.hex_grid import Detail, Level, selection
from farlane.draw.hex_grid import readable_scale as readable_scale
from farlane.draw.legend import HEX_SWATCH, MIDDLE, LegendKey, key, territory_keys
from farlane.draw.legend import voyage_keys as voyage_keys
from farlane.draw.svg import Ink, Pen, Shape, dot
from farlane.draw.symbols import marks_of, pirate_spots
from farlane.draw.void_routes import RoutePaths, reach_bands, reach_keys, route_keys, route_lines
from farlane.draw.window import Overlay, Window
from farlane.rules.engine.game import Game
from farlane.wording import count
from farlane.world.chart import Place, Route
from farlane.world.hexes import Spot

# From the hex's centre, clear of the symbol, the name, the hash marks and each other.
_MARK_SLOTS = ((-30, -5), (30, -5), (-22, -25), (-8, 30), (8, 30))


def subtitle(game: Game) -> str:
    chart = game.chart
    total = len(game.records.corners(Place, chart.box))
    return f"{chart.columns} × {chart.rows} hexes · {count(total, 'place')}"


def paint(window: Window) -> list[Shape]:
    """Whatever must stand in one place is drawn first, and labels take the room that is left."""
    detail = Detail(window)
    tints, held_areas = hex_grid.territories(window, detail)
    ship = _ship(window, detail)
    pin_size = max(14, 6 * window.pixel)
    pins = travel.pins(window, detail.anchor, pin_size)
    affairs = affairs_of(window.game, window.overlay)
    if detail.level is Level.OVERVIEW:
        shown, routes = [], []
        stars = _dots(window, detail)
    else:
        shown = window.game.records.inside(Place, detail.box)
        routes = window.game.records.crossing(Route, detail.box)
        stars = _named_places(window, detail, shown, affairs)
    paths = RoutePaths(window, detail, shown)
    lines = route_lines(window, detail, shown, routes, paths)
    lines += travel.track_and_plan(window, paths.between)
    lines += blockades(window, affairs, paths.between)
    if detail.level <= Level.FAR:
        hex_grid.name_notable(window, detail)
    bands = reach_bands(window, detail)
    factions = faction_names(window, held_areas, ROW)
    if detail.level is Level.FAR:
        hex_grid.name_busiest(window, detail, shown, routes)
    runs = travel.runs(window, detail.anchor, pin_size)
    below = [*hex_grid.grid(window, detail), *tints, *_clouds(shown, detail), *bands]
    if detail.level is Level.CLOSE:
        lines.append(hex_grid.hex_numbers(window, detail, {place.spot for place in shown}))
    letters = [*factions, *window.names.shapes()]
    return [*below, *selection(window), *lines, *stars, *runs, *pins, *letters, ship]


def _ship(window: Window, detail: Detail) -> Shape:
    x, y = hex_centre(window.position.spot)
    if detail.level is Level.CLOSE:
        return travel.ship(window, (x + 24, y - 25), 9.5)
    if detail.level is Level.MIDDLE:
        return travel.ship(window, (x + 19, y - 26), 13)
    size = 7.5 * window.pixel
    return travel.ship(window, (x + size * 1.1, y - size * 1.1), size)


def _dots(window: Window, detail: Detail) -> list[Shape]:
    """Dots vary in size and brightness, so that they look like stars and not a lattice."""
    ink = Ink()
    size = max(1.15 * window.pixel, min(26, 2.6 * window.pixel))
    bright, dim, faint = Pen("dots", size), Pen("dots-dim", size), Pen("dots-dim", size * 0.7)
    pens = (bright, dim, dim, faint, faint)
    for x, y, _, _ in window.game.records.corners(Place, detail.box):
        ink.draw(pens[crc32(b"%d,%d" % (x, y)) % len(pens)], dot(hex_centre(Spot(x, y))))
    return ink.shapes()


def _clouds(places: list[Place], detail: Detail) -> list[Shape]:
    ink = Ink()
    for place in places:
        if place.kind == "nebula" and not detail.glows:
            ink.glow("cloud-deep", hex_centre(place.spot), 80)
        elif place.kind == "nebula":
            symbols.cloud(ink, hex_centre(place.spot), 58, str(place.spot))
    return ink.shapes()


def _named_places(
    window: Window, detail: Detail, places: list[Place], affairs: Affairs
) -> list[Shape]:
    """Symbols, marks and names. A hex is crowded if some of its marks stand under the name."""
    ink, crowded = Ink(), set()
    far, close = detail.level is Level.FAR, detail.level is Level.CLOSE
    pirates_at = pirate_spots(window, detail.box)
    size = 7 if close else min(20, 5.2 * window.pixel) if far else 10
    for place in places:
        at = detail.anchor(place.spot)
        if far:
            symbols.distant_symbol(ink, at, detail.symbol_size, place)
        else:
            symbols.place_symbol(ink, at, detail.symbol_size, place, detail.glows)
        symbols.zone(ink, at, 24 if far else 17, place.zone)
        window.space.take(square(at, detail.symbol_size * (1.1 if far else 2)))
        x, y = hex_centre(place.spot)
        marks = marks_of(
            place, window.overlay, pirates_at, affairs.marks.get(place.spot, []), small=close
        )
        for mark, (across, down) in zip(marks, _MARK_SLOTS, strict=False):
            mark(ink, (x + across, y + down), size)
            window.space.take(square((x + across, y + down), size))
            if down > 0:
                crowded.add(place.spot)
    if not far:
        hex_grid.name_all(window, detail, places, crowded)
    return ink.shapes()


def keys(game: Game, overlay: Overlay) -> list[LegendKey]:
    return [
        key("Hot stars: O, B, A", lambda ink: _two_stars(ink, "B", "A")),
        key("Suns: F, G", lambda ink: _two_stars(ink, "F", "G")),
        key("Cool stars: K, M", lambda ink: _two_stars(ink, "K", "M")),
        key("Several stars", lambda ink: symbols.stars(ink, (-1, 1), 6.5, ("G", "M"), False)),
        key("Nebula", _nebula),
        key("Anomaly", lambda ink: symbols.anomaly(ink, MIDDLE, 7)),
        key("Wormhole", lambda ink: symbols.wormhole(ink, MIDDLE, 7)),
        *territory_keys(overlay, lambda ink: ink.draw(Pen("wash-2 border-2", 1.3), HEX_SWATCH)),
        *route_keys(game),
        *(reach_keys(game) if overlay.shows("reach") else []),
    ]


def _two_stars(ink: Ink, larger: str, smaller: str) -> None:
    symbols.stars(ink, (-8, 0), 5.5, (larger,), glow=False)
    symbols.stars(ink, (8, 0), 5.5, (smaller,), glow=False)


def _nebula(ink: Ink) -> None:
    symbols.cloud(ink, MIDDLE, 11, "")
    symbols.nebula(ink, MIDDLE, 7)
