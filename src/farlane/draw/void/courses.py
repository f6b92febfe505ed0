"""The line that a route or a leg takes across a sector."""

from math import dist

from farlane.draw.geometry import hex_centre, hex_under, towards
from farlane.draw.scene import Point
from farlane.draw.void.detail import Detail
from farlane.draw.window import Window
from farlane.world.chart import Place
from farlane.world.hexes import Spot, distance

_BOW = 29
_STEPS = 12


class Courses:
    def __init__(self, window: Window, detail: Detail, places: list[Place]) -> None:
        self._window, self._detail = window, detail
        self._occupied = {place.spot for place in places}

    def between(self, a: Spot, b: Spot) -> list[Point]:
        """Straight, unless it would run through a third place and seem to stop there."""
        start, end = self._window.span(a, b, self._detail.anchor, self._detail.symbol * 1.9)
        on_chart = all(map(self._window.chart.box.holds, (a, b)))
        if not (on_chart and self._blocked(a, b)):
            return [start, end]
        # To the same side in both directions, so that a planned leg lies on its route.
        (x, y), (x2, y2) = hex_centre(min(a, b)), hex_centre(max(a, b))
        aside = towards((0, 0), (y2 - y, x - x2), _BOW)
        return [_along(start, end, aside, step / _STEPS) for step in range(_STEPS + 1)]

    def _blocked(self, a: Spot, b: Spot) -> bool:
        hexes, start, end = distance(a, b), hex_centre(a), hex_centre(b)
        passed = (_along(start, end, (0, 0), step / hexes) for step in range(1, hexes))
        return any(
            (spot := hex_under(point)) in self._occupied and dist(hex_centre(spot), point) < 12
            for point in passed
        )


def _along(start: Point, end: Point, aside: Point, share: float) -> Point:
    swell = 4 * share * (1 - share)
    return (
        start[0] + (end[0] - start[0]) * share + aside[0] * swell,
        start[1] + (end[1] - start[1]) * share + aside[1] * swell,
    )
