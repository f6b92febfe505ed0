"""The places of a sector, and their marks."""

from zlib import crc32

from farlane.draw import symbols
from farlane.draw.geometry import hex_centre
from farlane.draw.ink import Ink, Pen
from farlane.draw.marks import marks_of, pirate_haunts
from farlane.draw.scene import square
from farlane.draw.shapes import Shape, dot
from farlane.draw.void.detail import Detail, Level
from farlane.draw.window import Window
from farlane.world.chart import Place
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
    haunts = pirate_haunts(window, detail.box)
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
