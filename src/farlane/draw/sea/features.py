"""The sea's features, with their marks and names."""

from collections import defaultdict

from farlane.draw import symbols
from farlane.draw.geometry import hex_centre
from farlane.draw.ink import Ink, Pen
from farlane.draw.marks import marks_of
from farlane.draw.scene import square
from farlane.draw.sea import emblems
from farlane.draw.shapes import Shape, dot
from farlane.draw.void import names
from farlane.draw.void.detail import Detail, Level
from farlane.draw.window import Window
from farlane.rules.sea.waters import is_charted
from farlane.world.chart import Place
from farlane.world.hexes import Spot

_MARK_SLOTS = ((-23, -21), (32, -1), (0, 35))


def dots(window: Window, detail: Detail) -> list[Shape]:
    ink, pen = Ink(), Pen("dots", max(window.pixel, min(30, 2.6 * window.pixel)))
    corners = window.game.records.corners(Place, detail.box)
    ink.draw(pen, *(dot(hex_centre(Spot(x, y))) for x, y, _, _ in corners))
    return ink.shapes()


def features(window: Window, detail: Detail, places: list[Place]) -> list[Shape]:
    # Like emblems share an ink, so that each one's shading lies over its own ground.
    inks: defaultdict[tuple[str, str], Ink] = defaultdict(Ink)
    ink, far = Ink(), detail.level is Level.FAR
    size = min(26, 5.5 * window.pixel) if far else 12.5
    for place in places:
        at, (x, y) = detail.anchor(place.spot), hex_centre(place.spot)
        emblems.emblem(inks[place.kind, emblems.tint_of(place)], at, size, place, fine=not far)
        if not (is_charted(place) or window.overlay.players):
            emblems.unfound(ink, at, size * 1.45)
        if place.zone != "none":
            symbols.zone(ink, at, size * 1.7, place.zone)
        window.space.take(square(at, size * 1.2))
        marks = marks_of(place, window.overlay, {}, small=not far)
        for mark, (across, down) in zip(marks, _MARK_SLOTS, strict=False):
            mark(ink, (x + across, y + down), 7)
    if not far:
        names.in_hexes(window, detail, places, set())
    return [each for layer in (*inks.values(), ink) for each in layer.shapes()]
