"""A window on the sea, layer by layer."""

from fractions import Fraction

from farlane.draw import voyage
from farlane.draw.geometry import ROW, hex_centre
from farlane.draw.ink import Ink
from farlane.draw.realms import realm_names
from farlane.draw.scene import square
from farlane.draw.sea import emblems, features, ground, ornaments, streams
from farlane.draw.sea.keys import keys, voyage_keys
from farlane.draw.shapes import Shape, shape
from farlane.draw.void import ground as hexagons
from farlane.draw.void import names
from farlane.draw.void.detail import Detail, Level
from farlane.draw.void.sector import readable_scale, selection
from farlane.draw.window import Window
from farlane.rules.game import Game
from farlane.wording import count
from farlane.world.chart import Place
from farlane.world.sea import Sailing, SeaHex

__all__ = ["keys", "paint", "readable_scale", "subtitle", "voyage_keys"]


def subtitle(game: Game) -> str:
    chart, miles = game.chart, count(game.book.sea.star_miles, "star mile")
    return f"A chart of the Æther sea · {chart.columns} × {chart.rows} hexes, each {miles} across"


def paint(window: Window) -> list[Shape]:
    detail = Detail(window)
    # One hex more each way, so that shores and currents are cut off out of sight.
    hexes = window.game.records.inside(SeaHex, detail.box.grown(1))
    washes, holdings = hexagons.territories(window, detail)
    ship = _ship(window, detail)
    pins = voyage.pins(window, detail.anchor, max(14, 6 * window.pixel))
    if detail.level is Level.OVERVIEW:
        layers = [*ground.distant_terrain(hexes), *washes, *features.dots(window, detail)]
        layers += streams.travels(window, detail)
        names.notable(window, detail)
    else:
        layers = _in_detail(window, detail, hexes, washes)
    letters = [*realm_names(window, holdings, ROW), *window.names.shapes()]
    around = [*ornaments.border(window), *layers, *ornaments.cartouche(window)]
    return [shape("g", "sea", [*around, *selection(window), *pins, *letters, ship])]


def _in_detail(
    window: Window, detail: Detail, hexes: list[SeaHex], washes: list[Shape]
) -> list[Shape]:
    places = window.game.records.inside(Place, detail.box)
    occupied = {place.spot for place in places}
    marks = features.features(window, detail, places)
    if detail.level is Level.FAR:
        names.notable(window, detail)
        names.of_the_chief(window, detail, places, [])
    return [
        *ground.terrain(detail, hexes, occupied),
        *ornaments.rhumbs(window),
        *hexagons.lines(window, detail),
        *washes,
        *streams.currents(detail, hexes),
        *ground.fog(window, detail, hexes),
        *ground.planetary_edge(window, detail),
        *streams.links(window, detail),
        *([hexagons.numbers(window, detail, occupied)] if detail.level is Level.CLOSE else []),
        *streams.travels(window, detail),
        *marks,
    ]


def _ship(window: Window, detail: Detail) -> Shape:
    """Part of the way to the side of its hex, as it makes progress towards the next."""
    ink, sailing, spot = Ink(), window.game.the(Sailing), window.position.spot
    x, y = hex_centre(spot)
    size = max(14, 10 * window.pixel)
    if sailing.towards:
        (x2, y2), share = hex_centre(sailing.towards), 0.25 + float(Fraction(sailing.progress)) / 4
        x, y = x + (x2 - x) * share, y + (y2 - y) * share
    elif window.game.here:
        x, y = x + 14 + size * 0.8, y - 12 - size * 0.7
    ink.glow("light-ship", (x, y), size * 2.2)
    emblems.sailing_ship(ink, (x, y), size)
    window.space.take(square((x, y), size))
    return shape("g", "ship", ink.shapes())
