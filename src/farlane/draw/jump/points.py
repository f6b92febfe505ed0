"""The points of a network, with their marks and names."""

from collections import Counter

from farlane.draw import symbols
from farlane.draw.ink import Ink
from farlane.draw.jump.ground import Jump
from farlane.draw.marks import marks_of, pirate_haunts
from farlane.draw.scene import square
from farlane.draw.shapes import Shape, placed, shape
from farlane.draw.window import Window
from farlane.world.chart import Place
from farlane.world.hexes import Box, Spot

# With fewer pixels than this between points, small marks go, and names that would cross a jump.
CROWDED = 40
_MARK_SLOTS = ((-2.4, -1.6), (-2.9, 0.5), (-0.6, -2.9), (2.9, 0.5), (-1.9, 2.3))


def point_symbols(
    window: Window, box: Box, places: list[Place], size: float, room: float
) -> list[Shape]:
    ink = Ink()
    haunts = pirate_haunts(window, box)
    for place in places:
        symbols.place_symbol(ink, place.spot, size, place, glow=room > CROWDED)
        if place.zone != "none":
            symbols.zone(ink, place.spot, size * 1.9, place.zone)
        window.space.take(square(place.spot, size * 1.2))
        marks = marks_of(place, window.overlay, haunts, small=room > CROWDED)
        for mark, at in zip(marks, placed(_MARK_SLOTS, place.spot, size), strict=False):
            mark(ink, at, size * 0.8)
            window.space.take(square(at, size * 0.8))
    return ink.shapes()


def name_points(
    window: Window, places: list[Place], jumps: list[Jump], size: float, room: float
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
        crossings = 0 if room < CROWDED * 0.75 and place.spot not in notable else 99
        gap = size * (2.1 if ringed else 1.45)
        if not window.name_beside(place.spot, gap, name, letters, classes, crossings) and ringed:
            window.name_beside(place.spot, gap * 1.8, name, letters, classes)


def target(spot: Spot, reach: float) -> Shape:
    """What a click lands on."""
    hit = shape("circle", "hit", cx=spot.x, cy=spot.y, r=reach)
    return shape("g", "point", [hit], data_spot=f"{spot.x},{spot.y}")
