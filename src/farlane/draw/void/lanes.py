"""Hash marks between neighbours, and the longer routes."""

from collections.abc import Iterable, Sequence

from farlane.draw.geometry import ROW, clipped, hex_area, hex_centre, towards
from farlane.draw.ink import Ink, Pen
from farlane.draw.risks import TOO_LONG, route_pen
from farlane.draw.scene import Point, square
from farlane.draw.shapes import Shape, circle, line, placed, polygon
from farlane.draw.symbols import ring_of
from farlane.draw.void.courses import Courses
from farlane.draw.void.detail import Detail, Level
from farlane.draw.window import Window
from farlane.world.chart import Place, Route
from farlane.world.hexes import Spot, distance, neighbours


def hash_mark(ink: Ink, a: Point, b: Point, length: float, weight: float) -> None:
    middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    ends = towards(middle, a, length / 2), towards(middle, b, length / 2)
    ink.draw(Pen("hash", weight), line(*ends))


def recorded_bead(ink: Ink, course: Sequence[Point], weight: float) -> None:
    """The crew's own routes keep their risk's line, and wear a bead."""
    a, b = course[(len(course) - 1) // 2], course[len(course) // 2]
    middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    ink.draw(Pen("recorded-bead", weight), polygon(placed(ring_of(4, 3.2), middle, weight)))


def lanes(
    window: Window, detail: Detail, places: list[Place], routes: list[Route], courses: Courses
) -> list[Shape]:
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
        course = courses.between(route.a, route.b)
        if distance(route.a, route.b) > 1:
            _route(window, ink, route, course, detail.weight)
        if route.recorded:
            recorded_bead(beads, course, detail.weight)
    return [*ink.shapes(), *beads.shapes()]


def _adjacent(occupied: set[Spot]) -> Iterable[tuple[Spot, Spot]]:
    return ((a, b) for a in occupied for b in neighbours(a)[1:4] if b in occupied)


def _route(window: Window, ink: Ink, route: Route, course: Sequence[Point], weight: float) -> None:
    box = window.chart.box
    pen = route_pen(distance(route.a, route.b), window.game.book).times(weight)
    if not (box.holds(route.a) and box.holds(route.b)):
        course = clipped(course[0], course[-1], hex_area(box).grown(6)) or ()
    if not course:
        return
    ink.draw(pen, line(*course))
    for spot, end in ((route.a, course[0]), (route.b, course[-1])):
        if not box.holds(spot):
            ink.draw(Pen(f"{pen.classes} exit", weight), circle(end, weight * 1.7))
    if pen.classes != TOO_LONG.classes:
        window.space.cross(*course)
