"""The icons for the sea's features and the ship. ``size`` is about the radius."""

from math import cos, sin

from farlane.draw.geometry import Point, mirrored
from farlane.draw.svg import Ink, Pen, circle, line, placed, polygon
from farlane.draw.symbols import wormhole
from farlane.wording import folded
from farlane.world.chart import Place
from farlane.worldgen.sea.features import TERRAIN

_TINTS = {
    "desert": "desert",
    "ice": "ice",
    "water": "ocean",
    "forest/jungle": "green",
    "temperate": "toxic",
}
_HALF_KEEP = (
    (0, -1.05), (0.14, -1.05), (0.14, -0.85), (0.3, -0.85), (0.3, -1.05), (0.46, -1.05),
    (0.46, -0.2), (0.68, -0.2), (0.68, -0.45), (0.95, -0.45), (0.95, 0.5), (0.55, 0.8), (0, 1.05),
)  # fmt: skip
_GATE = ((-0.18, 0.5), (-0.18, 0.05), (0, -0.14), (0.18, 0.05), (0.18, 0.5))
_HALF_SKULL = (
    (0, -0.85), (0.45, -0.74), (0.76, -0.36), (0.76, 0.1), (0.42, 0.42), (0.4, 0.85), (0, 0.85),
)  # fmt: skip
_WRECK = ((-1.05, -0.05), (0.95, 0.55), (0.5, 0.8), (-0.1, 0.8), (-0.7, 0.5))
_SPARS = (((-0.1, 0.25), (0.3, -0.95)), ((-0.25, -0.7), (0.62, -0.35)), ((0.5, 0.4), (0.66, -0.02)))
_HULL = (
    (-1, 0.2), (-0.55, 0.2), (-0.5, 0.4), (0.6, 0.4), (1.15, 0.16), (0.66, 0.82), (-0.74, 0.82),
)  # fmt: skip
_SAILS = (
    ((-0.02, -1), (0.34, -0.72), (0.46, -0.25), (0.34, 0.22), (-0.02, 0.22), (0.08, -0.4)),
    ((-0.66, -0.66), (-0.32, -0.45), (-0.2, -0.15), (-0.28, 0.08), (-0.66, 0.08), (-0.56, -0.3)),
    ((0.5, -0.62), (1.05, 0.04), (0.58, 0.2)),
)


def tint_of(place: Place) -> str:
    return _TINTS.get(folded(place.fields.get(TERRAIN, "")), "lava")


def planet(ink: Ink, at: Point, size: float, tint: str, fine: bool = True) -> None:
    """A globe, with its night side hatched."""
    ink.draw(Pen(f"globe world-{tint}", size * 0.1), circle(at, size))
    if fine:
        for y in (n / 5 for n in range(-4, 5)):
            edge = (1 - y * y) ** 0.5
            stroke = (edge * 0.3 - y * 0.25, y), (edge, y)
            ink.draw(Pen("hatch", size * 0.075), line(*placed(stroke, at, size)))
        ink.draw(Pen("halo-line", size * 0.05), circle(at, size * 1.24))


def starbase(ink: Ink, at: Point, size: float) -> None:
    ink.draw(Pen("emblem", size * 0.08), polygon(placed(mirrored(_HALF_KEEP), at, size)))
    ink.draw(Pen("emblem-hole"), polygon(placed(_GATE, at, size)))


def lair(ink: Ink, at: Point, size: float) -> None:
    ink.draw(Pen("emblem peril", size * 0.08), polygon(placed(mirrored(_HALF_SKULL), at, size)))
    eyes = placed(((-0.33, -0.1), (0.33, -0.1)), at, size)
    outlines = (((x, 0.5), (x + 0.09, 0.5), (x + 0.09, 0.9), (x, 0.9)) for x in (-0.19, 0.1))
    teeth = (polygon(placed(outline, at, size)) for outline in outlines)
    ink.draw(Pen("emblem-hole"), *(circle(eye, size * 0.22) for eye in eyes), *teeth)


def derelict(ink: Ink, at: Point, size: float) -> None:
    ink.draw(Pen("emblem", size * 0.08), polygon(placed(_WRECK, at, size)))
    ink.draw(Pen("spar", size * 0.13), *(line(*placed(spar, at, size)) for spar in _SPARS))


def feature_symbol(ink: Ink, at: Point, size: float, place: Place, fine: bool) -> None:
    if place.kind == "planet":
        planet(ink, at, size * 0.92, tint_of(place), fine)
    elif place.kind == "wormhole":
        wormhole(ink, at, size * 0.95)
    else:
        {"starbase": starbase, "lair": lair}.get(place.kind, derelict)(ink, at, size)


def unfound(ink: Ink, at: Point, size: float) -> None:
    """A ring round a feature that the crew does not know of."""
    ink.draw(Pen("unfound", size * 0.08, (size * 0.2, size * 0.22)), circle(at, size))


def visited(ink: Ink, at: Point, size: float) -> None:
    """An anchor."""
    flukes = [(0.8 * cos(turn / 5), 0.15 + 0.8 * sin(turn / 5)) for turn in range(2, 15, 2)]
    strokes = (((0, -0.9), (0, 0.95)), ((-0.45, -0.45), (0.45, -0.45)), flukes)
    ink.draw(Pen("sounding", size * 0.22), *(line(*placed(each, at, size)) for each in strokes))


def sailing_ship(ink: Ink, at: Point, size: float) -> None:
    ink.draw(Pen("badge-adrift", size * 0.09), circle(at, size))
    for part in (_HULL, *_SAILS):
        ink.draw(Pen("hull-adrift"), polygon(placed(part, at, size * 0.68)))
