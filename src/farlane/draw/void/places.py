"""The places of a sector, with their marks and names."""

from farlane.draw import symbols
from farlane.draw.geometry import hex_centre
from farlane.draw.ink import Ink, Pen
from farlane.draw.lettering import ASCENT, DESCENT, LEADING, fitted, shortened, width_of
from farlane.draw.marks import marks_of, pirate_haunts
from farlane.draw.scene import View, square
from farlane.draw.shapes import Shape, dot, plain
from farlane.draw.void.detail import Detail, Level
from farlane.draw.window import Window
from farlane.world.chart import Place
from farlane.world.hexes import Spot, neighbours

# From the hex's centre, clear of the symbol, the name, the hash marks and each other.
_MARK_SLOTS = ((-30, -5), (30, -5), (-22, -25), (22, -25))
_NAME_TOP = 4.5
_MOST_FAR_NAMES = 220


def dots(window: Window, detail: Detail) -> list[Shape]:
    """Three sizes, scattered by position, make a field of stars of what would be a lattice."""
    ink = Ink()
    size = max(1.1 * window.pixel, 22)
    pens = [Pen("dots", size * 1.1), Pen("dots-dim", size), Pen("dots-dim", size * 0.7)]
    outlines: list[list[str]] = [[], [], []]
    for x, y, _, _ in window.game.records.corners(Place, detail.box):
        outlines[min((x * x * 7 + y * y * 13 + x * y) % 11 // 3, 2)].append(
            dot(hex_centre(Spot(x, y)))
        )
    for pen, drawn in zip(pens, outlines, strict=True):
        ink.draw(pen, *drawn)
    return ink.shapes()


def clouds(places: list[Place], detail: Detail) -> list[Shape]:
    ink = Ink()
    for place in places:
        if place.kind == "nebula" and detail.level is Level.FAR:
            ink.glow("cloud-deep", hex_centre(place.spot), 80)
        elif place.kind == "nebula":
            symbols.cloud(ink, hex_centre(place.spot), 58, str(place.spot))
    return ink.shapes()


def place_symbols(window: Window, detail: Detail, places: list[Place]) -> list[Shape]:
    ink = Ink()
    far, close = detail.level is Level.FAR, detail.level is Level.CLOSE
    haunts = pirate_haunts(window, detail.box)
    for place in places:
        at = detail.anchor(place.spot)
        symbols.place_symbol(ink, at, detail.symbol, place, glow=not far)
        if place.zone != "none":
            symbols.zone(ink, at, 25 if far else 17.5, place.zone)
        window.space.take(square(at, detail.symbol * (1.05 if far else 2)))
        x, y = hex_centre(place.spot)
        size = 6 if close else min(17, 4.6 * window.pixel) if far else 8
        marks = marks_of(place, window.overlay, haunts, small=close)
        for mark, (across, down) in zip(marks, _MARK_SLOTS, strict=False):
            mark(ink, (x + across, y + down), size)
            window.space.take(square((x + across, y + down), size))
    return ink.shapes()


def _classes(window: Window, place: Place) -> str:
    style = "" if place.kind == "system" else " minor"
    return "name" + style + (" notable" if place.spot == window.position.spot else "")


def names_in_hexes(window: Window, detail: Detail, places: list[Place]) -> None:
    occupied = {place.spot for place in places}
    close = detail.level is Level.CLOSE
    largest = min(14, 19 * window.pixel) if close else max(14, min(21, 10.5 * window.pixel))
    smallest = min(9.5, 11 * window.pixel) if close else 7.4 * window.pixel
    for place in places:
        around = neighbours(place.spot)
        # Zoomed out, a name may lean into empty hexes on both sides rather than be cut short.
        roomy = not close and not occupied & {around[2], around[4]}
        rooms = (78, 58) if close else (124, 70) if roomy else (88, 62)
        lines, size = fitted(plain(place.name), rooms, largest, smallest)
        x, y = hex_centre(place.spot)
        for row, words in enumerate(lines):
            top, width = y + _NAME_TOP + row * size * LEADING, width_of(words, size)
            window.names.write(_classes(window, place), (x, top + size * ASCENT), words, size)
            window.space.take(View(x - width / 2, top, width, size * (ASCENT + DESCENT)))
        if close and len(lines) == 1 and place.stars and window.scale >= 0.95:
            size = min(8, 11 * window.pixel)
            spectra = shortened(plain(" · ".join(place.stars)), size, 58)
            window.names.write("spectrum", (x, y + 29), spectra, size)
            window.space.take(View(x - 29, y + 22, 58, 9))


def names_that_fit(window: Window, detail: Detail, places: list[Place]) -> None:
    """Zoomed far out, names keep a size that can be read, and those with no room wait."""
    size, gap = 9.5 * window.pixel, max(detail.symbol * 1.1, 4 * window.pixel)
    for place in places[: _MOST_FAR_NAMES if window.on_screen else None]:
        at = detail.anchor(place.spot)
        window.name_beside(at, gap, place.name, size, _classes(window, place), most_crossings=0)
