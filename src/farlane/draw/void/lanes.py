"""Hash marks between neighbours, and the longer routes."""

from collections.abc import Iterable

from farlane.draw.geometry import ROW, clipped, hex_area, hex_centre, towards
from farlane.draw.ink import Ink, Pen
from farlane.draw.risks import TOO_LONG, route_pen
from farlane.draw.scene import Point, square
from farlane.draw.shapes import Shape, circle, line, placed, polygon
from farlane.draw.symbols import ring_of
from farlane.draw.void.detail import Detail, Level
from farlane.draw.window import Window
from farlane.world.chart import Place, Route
from farlane.world.hexes import Spot, distance, neighbours


def hash_mark(ink: Ink, a: Point, b: Point, length: float, weight: float) -> None:
    middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    ends = towards(middle, a, length / 2), towards(middle, b, length / 2)
    ink.draw(Pen("hash", weight), line(*ends))


def recorded_bead(ink: Ink, a: Point, b: Point, weight: float) -> None:
    """The crew's own routes keep their risk's line, and wear a bead."""
    middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    ink.draw(Pen("recorded-bead", weight), polygon(placed(ring_of(4, 3.2), middle, weight)))


def lanes(window: Window, detail: Detail, places: list[Place], routes: list[Route]) -> list[Shape]:
    ink, beads = Ink(), Ink()
    short = {(min(r.a, r.b), max(r.a, r.b)) for r in routes if distance(r.a, r.b) == 1}
    if not window.game.book.transit.only_marked_routes:
        short.update(_adjacent({place.spot for place in places}))
    far = detail.level is Level.FAR
    length, weight = (22, detail.weight * 0.8) if far else (8, detail.weight * 1.15)
    for a, b in sorted(short):
        hash_mark(ink, hex_centre(a), hex_centre(b), length, weight)
        if not far:
            window.space.take(square(towards(hex_centre(a), hex_centre(b), ROW / 2), length / 2))
    for route in routes:
        if distance(route.a, route.b) > 1:
            _route(window, detail, ink, route)
        if route.recorded:
            ends = window.span(route.a, route.b, detail.anchor, detail.symbol * 1.9)
            recorded_bead(beads, *ends, detail.weight)
    return [*ink.shapes(), *beads.shapes()]


def _adjacent(occupied: set[Spot]) -> Iterable[tuple[Spot, Spot]]:
    return ((a, b) for a in occupied for b in neighbours(a)[1:4] if b in occupied)


def _route(window: Window, detail: Detail, ink: Ink, route: Route) -> None:
    chart = window.chart
    pen = route_pen(distance(route.a, route.b), window.game.book).times(detail.weight)
    ends = window.span(route.a, route.b, detail.anchor, detail.symbol * 1.9)
    if seen := clipped(*ends, hex_area(chart.box).grown(6)):
        ink.draw(pen, line(*seen))
        if pen.classes != TOO_LONG.classes:
            window.space.cross(*seen)
        for spot, end in zip((route.a, route.b), seen, strict=True):
            if not chart.box.holds(spot):
                ink.draw(Pen(f"{pen.classes} exit", pen.width), circle(end, detail.weight * 1.7))
