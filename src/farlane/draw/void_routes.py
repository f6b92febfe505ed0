"""Draw a void sector's routes, and how far the ship's drive can reach."""

from collections.abc import Sequence
from itertools import groupby
from math import dist
from typing import NamedTuple

from farlane.draw import geometry
from farlane.draw.geometry import ROW, Point, View
from farlane.draw.hex_grid import Detail, Level
from farlane.draw.labels import ASCENT, width_of
from farlane.draw.legend import HEX_SWATCH, LEFT, MIDDLE, RIGHT, LegendKey, key, stroke_key
from farlane.draw.svg import Ink, Pen, Shape, circle, line, placed, polygon
from farlane.draw.symbols import ring_of
from farlane.draw.travel import DASHES, TOO_LONG, risk_of, route_pen, throw_at, throw_words
from farlane.draw.window import Window
from farlane.rules.engine.game import Game
from farlane.rules.travel.drives import FoldDrive, TransitDrive, drive_of
from farlane.world.chart import Place, Route, WormholePair
from farlane.world.hexes import Spot, distance, neighbours, within

_BOW = 29
_STEPS = 12
_KEY_WEIGHT = 1.5

_PAIR = Pen("pair", 1, (9, 3))


class RoutePaths:
    """The line that a route or a planned leg takes between two hexes."""

    def __init__(self, window: Window, detail: Detail, places: list[Place]) -> None:
        self._window, self._detail = window, detail
        self._occupied = {place.spot for place in places}

    def between(self, a: Spot, b: Spot) -> list[Point]:
        """Straight, unless it would run through a third place and seem to stop there."""
        start, end = self._window.span(a, b, self._detail.anchor, self._detail.symbol_size * 1.9)
        on_chart = all(map(self._window.chart.box.holds, (a, b)))
        if not (on_chart and self._blocked(a, b)):
            return [start, end]
        # To the same side in both directions, so that a planned leg lies on its route.
        (x, y), (x2, y2) = geometry.hex_centre(min(a, b)), geometry.hex_centre(max(a, b))
        aside = geometry.towards((0, 0), (y2 - y, x - x2), _BOW)
        return [_bowed(start, end, aside, step / _STEPS) for step in range(_STEPS + 1)]

    def _blocked(self, a: Spot, b: Spot) -> bool:
        hexes, start, end = distance(a, b), geometry.hex_centre(a), geometry.hex_centre(b)
        passed = (geometry.along(start, end, step / hexes) for step in range(1, hexes))
        return any(
            (spot := geometry.hex_under(point)) in self._occupied
            and dist(geometry.hex_centre(spot), point) < 12
            for point in passed
        )


def _bowed(start: Point, end: Point, aside: Point, share: float) -> Point:
    (x, y), swell = geometry.along(start, end, share), 4 * share * (1 - share)
    return x + aside[0] * swell, y + aside[1] * swell


def _hash_mark(ink: Ink, a: Point, b: Point, length: float, weight: float) -> None:
    """The short stroke that shows a route between neighbouring hexes."""
    middle = geometry.midpoint(a, b)
    ends = geometry.towards(middle, a, length / 2), geometry.towards(middle, b, length / 2)
    ink.draw(Pen("hash", weight), line(*ends))


def _recorded_bead(ink: Ink, course: Sequence[Point], weight: float) -> None:
    """The mark in the middle of a route that the crew recorded."""
    middle = geometry.middle_of(course)
    ink.draw(Pen("recorded-bead", weight), polygon(placed(ring_of(4, 3.2), middle, weight)))


def route_lines(
    window: Window, detail: Detail, places: list[Place], routes: list[Route], paths: RoutePaths
) -> list[Shape]:
    ink, beads = Ink(), Ink()
    short = {(min(r.a, r.b), max(r.a, r.b)) for r in routes if distance(r.a, r.b) == 1}
    if not window.game.book.transit.only_marked_routes:
        occupied = {place.spot for place in places}
        short.update((a, b) for a in occupied for b in neighbours(a)[1:4] if b in occupied)
    far = detail.level is Level.FAR
    length, weight = (22, detail.weight * 0.8) if far else (8, detail.weight * 1.15)
    for a, b in sorted(short):
        start, end = geometry.hex_centre(a), geometry.hex_centre(b)
        _hash_mark(ink, start, end, length, weight)
        if not far:
            window.space.take(geometry.square(geometry.towards(start, end, ROW / 2), length / 2))
    for route in routes:
        course = paths.between(route.a, route.b)
        if distance(route.a, route.b) > 1:
            _route(window, ink, route, course, detail.weight)
        if route.recorded:
            _recorded_bead(beads, course, detail.weight)
    return [*ink.shapes(), *beads.shapes()]


def _route(window: Window, ink: Ink, route: Route, course: Sequence[Point], weight: float) -> None:
    box = window.chart.box
    pen = route_pen(distance(route.a, route.b), window.game.book).times(weight)
    if not (box.holds(route.a) and box.holds(route.b)):
        course = geometry.clipped(course[0], course[-1], geometry.hex_area(box).grown(6)) or ()
    if not course:
        return
    ink.draw(pen, line(*course))
    for spot, end in ((route.a, course[0]), (route.b, course[-1])):
        if not box.holds(spot):
            ink.draw(Pen(f"{pen.classes} exit", weight), circle(end, weight * 1.7))
    if pen.classes != TOO_LONG.classes:
        window.space.cross(*course)


class ReachBand(NamedTuple):
    first: int
    last: int
    throw: int
    risk: str

    @property
    def label(self) -> str:
        span = f"{self.first}–{self.last}" if self.last > self.first else str(self.first)
        hexes = "hex" if self.last == 1 else "hexes"
        return f"{span} {hexes}: {self.risk}, {throw_words(self.throw)}"

    @property
    def pen(self) -> Pen:
        return Pen(self.risk, 1, (9, 2.6) if self.risk == "unsafe" else DASHES[self.risk])


def _bands_of(game: Game) -> list[ReachBand]:
    """A fold's risk grows with distance. A transit's one band is that of a blind leg."""
    drive = drive_of(game)
    book, dice = game.book, drive.rules.dice
    throws = book.fold.throws if isinstance(drive, FoldDrive) else (book.transit.blind_throw,)
    runs = groupby(range(1, (drive.reach or 0) + 1), lambda hexes: throw_at(throws, hexes))
    spans = [(throw, list(hexes)) for throw, hexes in runs]
    return [ReachBand(run[0], run[-1], throw, risk_of(throw, dice)) for throw, run in spans]


def reach_bands(window: Window, detail: Detail) -> list[Shape]:
    if not window.overlay.shows("reach"):
        return []
    ink = Ink()
    origin = window.overlay.selected or window.position.spot
    inner = list(map(polygon, geometry.loops_round([origin])))
    for band in _bands_of(window.game):
        spots = [spot for spot in within(origin, band.last) if window.chart.box.holds(spot)]
        outer = list(map(polygon, geometry.loops_round([origin, *spots])))
        ink.draw(Pen(f"band-{band.risk}"), *outer, *inner)
        ink.draw(band.pen.times(detail.weight * 1.1), *outer)
        inner = outer
        if detail.level > Level.OVERVIEW:
            rim = [spot for spot in spots if distance(origin, spot) == band.last]
            _label_band(window, band, rim)
    if "wormhole" in window.game.ship.drive_modes:
        radius = max(40, 5 * window.pixel)
        for place in window.game.records.inside(Place, detail.box):
            if place.wormhole:
                _wormhole_ring(ink, geometry.hex_centre(place.spot), radius, detail.weight * 1.2)
    for pair in window.game.records.crossing(WormholePair, detail.box):
        ends = window.span(pair.a, pair.b, detail.anchor, detail.symbol_size * 1.9)
        ink.draw(_PAIR.times(detail.weight), line(*ends))
    return ink.shapes()


def _label_band(window: Window, band: ReachBand, rim: list[Spot]) -> None:
    """Name the band in the highest of its outermost hexes that has room."""
    size = min(11, 6 + 8 * window.scale) * window.pixel
    name = band.risk if isinstance(drive_of(window.game), FoldDrive) else "blind leg"
    words = f"{name} {band.throw}+" if band.throw else name
    width = width_of(words, size)
    middles = sorted(map(geometry.hex_centre, rim), key=lambda point: point[1])
    choices = (View(x - width / 2, y - size / 2, width, size) for x, y in middles)
    if area := window.space.claim(choices):
        at = area.x + width / 2, area.y + size * ASCENT
        window.names.write(f"tag tag-{band.risk}", at, words, size)


def _wormhole_ring(ink: Ink, at: Point, radius: float, weight: float) -> None:
    ink.draw(Pen("pair", weight, (0.1, weight * 2.5)), circle(at, radius))


def _hash_key(ink: Ink) -> None:
    ink.draw(Pen("grid", 1), line((0, -10), (0, 10)))
    _hash_mark(ink, LEFT, RIGHT, 12, 2)


def _recorded_key(ink: Ink) -> None:
    ink.draw(Pen("route unsafe", _KEY_WEIGHT), line(LEFT, RIGHT))
    _recorded_bead(ink, (LEFT, RIGHT), _KEY_WEIGHT)


def route_keys(game: Game) -> list[LegendKey]:
    rules = game.book.transit
    lengths = range(2, min(rules.reach, max(len(rules.route_throws), 2)) + 1)
    keys = [key(f"Route of 1 hex: {throw_words(throw_at(rules.route_throws, 1))}", _hash_key)]
    for hexes in lengths:
        or_more = "+" if hexes == lengths[-1] < rules.reach else ""
        words = throw_words(throw_at(rules.route_throws, hexes))
        pen = route_pen(hexes, game.book).times(_KEY_WEIGHT)
        keys.append(stroke_key(f"Route of {hexes}{or_more} hexes: {words}", pen))
    too_long = stroke_key("Route too long for a transit", TOO_LONG.times(_KEY_WEIGHT))
    return [*keys, too_long, key("Route recorded by the crew", _recorded_key)]


def reach_keys(game: Game) -> list[LegendKey]:
    drive = drive_of(game)
    pair = stroke_key("Known wormhole pair", _PAIR.times(_KEY_WEIGHT))
    untried = f"Untried wormhole: {throw_words(game.book.wormhole.untried_throw)}"
    mouth = key(untried, lambda ink: _wormhole_ring(ink, MIDDLE, 9, _KEY_WEIGHT))
    mouths = [mouth] if "wormhole" in game.ship.drive_modes else []
    kind = "Blind leg" if drive.name == TransitDrive.name else "Fold"
    return [*(_band_key(kind, band) for band in _bands_of(game)), *mouths, pair]


def _band_key(kind: str, band: ReachBand) -> LegendKey:
    pens = Pen(f"band-{band.risk}"), band.pen.times(_KEY_WEIGHT)
    return LegendKey(f"{kind} of {band.label}", [pen.path(HEX_SWATCH) for pen in pens])
