"""The links between wormholes, and the ship's track and course."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from farlane.draw import travel
from farlane.draw.geometry import Point, hex_centre, towards, trimmed
from farlane.draw.hex_grid import Detail, Level
from farlane.draw.svg import Ink, Pen, Shape, line, shape
from farlane.draw.window import Window
from farlane.rules.sea.navigation import is_wormhole_step
from farlane.world.chart import WormholePair
from farlane.world.hexes import Spot, distance

LINK = Pen("pair link", 1.1, (1, 5))
# Past this many links in sight, each is only a stub at its mouth.
_MOST_LINKS = 8


def _arc(one: Point, other: Point) -> str:
    """It bows the same way from either end."""
    a, b = sorted((one, other))
    across, down = towards((0, 0), (b[1] - a[1], a[0] - b[0]), dist(a, b) / 8)
    bend = f"{(a[0] + b[0]) / 2 + across:.1f} {(a[1] + b[1]) / 2 + down:.1f}"
    return f"{line(a)}Q{bend} {b[0]:.1f} {b[1]:.1f}"


def wormhole_links(window: Window, detail: Detail) -> list[Shape]:
    ink, pen = Ink(), LINK.times(max(1, window.pixel))
    pairs = window.game.records.inside(WormholePair, detail.box)
    for pair in pairs:
        a, b = trimmed(detail.anchor(pair.a), detail.anchor(pair.b), 18)
        chosen = window.overlay.selected in (pair.a, pair.b)
        if len(pairs) <= _MOST_LINKS or chosen:
            ink.draw(pen.times(1.8) if chosen else pen, _arc(a, b))
        elif detail.level is not Level.FAR:
            ink.draw(pen, line(a, towards(a, b, 40)), line(b, towards(b, a, 40)))
    return ink.shapes()


def _legs(spots: Sequence[Spot]) -> list[tuple[Point, Point]]:
    """Nothing is drawn where the ship goes by a wormhole."""
    return [(hex_centre(a), hex_centre(b)) for a, b in pairwise(spots) if distance(a, b) == 1]


def track_and_course(window: Window, detail: Detail) -> list[Shape]:
    lines, arrows = Ink(), Ink()
    for leg in _legs(window.position.track):
        lines.draw(travel.TRACK.times(1.3 * window.pixel), line(*leg))
    weight = window.pixel * min(2.6, 1.5 + 1.5 * window.scale)
    for leg in _legs(window.overlay.path):
        course = trimmed(*leg, 13)
        travel.planned_leg(lines, course, weight, "safe")
        travel.arrow(arrows, course, weight * 2.3)
    for a, b in pairwise(window.overlay.path):
        if is_wormhole_step(a, b):
            passage = _arc(*trimmed(detail.anchor(a), detail.anchor(b), 18))
            lines.draw(Pen("plan", 0.9, (0.1, 2.6)).times(weight), passage)
    return [shape("g", "travels", [*lines.shapes(), *arrows.shapes()])]
