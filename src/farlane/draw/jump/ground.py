"""What lies under a network: its backdrop and its territories."""

from functools import partial
from math import hypot

from farlane.draw.geometry import towards
from farlane.draw.ink import Ink, Pen
from farlane.draw.realms import Holding
from farlane.draw.scene import Point, View
from farlane.draw.shapes import Shape, circle, dot, line, placed, rectangle, shape
from farlane.draw.symbols import ring_of
from farlane.draw.window import Window
from farlane.world.chart import POINT_SPACING, Faction
from farlane.world.hexes import Box, Spot

Jump = tuple[Spot, Spot]

_HALO = POINT_SPACING * 0.8


def backdrop(window: Window) -> list[Shape]:
    width, height = window.chart.columns, window.chart.rows
    href = window.backdrop_href
    if not href:
        return _graticule(window, width, height)
    picture = shape("image", href=href, width=width, height=height, preserveAspectRatio="none")
    return [picture, rectangle("veil", View(0, 0, width, height))]


def _graticule(window: Window, width: float, height: float) -> list[Shape]:
    """Rings and spokes, which show where the drawing ends, and that an empty one moves."""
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


def halo(ink: Ink, outlines: list[str], colour: int, width: float) -> None:
    for share in (1, 0.8, 0.6):
        ink.draw(Pen(f"halo-{colour}", width * share), *outlines)


def territories(window: Window, box: Box, jumps: list[Jump]) -> tuple[list[Shape], list[Holding]]:
    """A halo round each point held, drawn out along the jumps between them."""
    if not window.overlay.shows("factions"):
        return [], []
    box = box.grown(POINT_SPACING)
    factions = window.game.records.crossing(Faction, box)
    holders = {spot: faction for faction in factions for spot in faction.territory}
    ink, holdings = Ink(), []
    for faction in factions:
        held = [spot for spot in faction.territory if box.holds(spot)]
        halo(ink, list(map(dot, held)), faction.colour, _HALO)
        squares = {_square_of((x + dx, y + dy)) for x, y in held for dx, dy in _ROUND_ABOUT}
        holdings.append(Holding(faction, held, partial(_among, squares)))
    for a, b in jumps:
        if (holder := holders.get(a)) and holder is holders.get(b):
            halo(ink, [line(a, b)], holder.colour, _HALO)
    return ink.shapes(), holdings


_ROUND_ABOUT = [(x * _HALO / 2, y * _HALO / 2) for x in (-1, 0, 1) for y in (-1, 0, 1)]


def _square_of(point: Point) -> Point:
    return point[0] // (_HALO / 2), point[1] // (_HALO / 2)


def _among(squares: set[Point], point: Point) -> bool:
    return _square_of(point) in squares
