"""How far the drive can go, and at what risk."""

from itertools import groupby
from typing import NamedTuple

from farlane.draw.geometry import hex_centre
from farlane.draw.ink import Ink, Pen
from farlane.draw.lettering import ASCENT, width_of
from farlane.draw.outlines import loops_round
from farlane.draw.risks import DASHES, risk_of, throw_at, throw_words
from farlane.draw.scene import Point, View
from farlane.draw.shapes import Shape, circle, line, polygon
from farlane.draw.void.detail import Detail, Level
from farlane.draw.window import Window
from farlane.rules.drives import Fold, drive_of
from farlane.rules.game import Game
from farlane.world.chart import Place, WormholePair
from farlane.world.hexes import Spot, distance, within

PAIR = Pen("pair", 1, (9, 3))


class Band(NamedTuple):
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


def bands_of(game: Game) -> list[Band]:
    """A fold's risk grows with distance. A transit's one band is that of a blind leg."""
    drive = drive_of(game)
    throws = game.book.fold.throws if drive.name == Fold.name else (game.book.transit.blind_throw,)
    runs = groupby(range(1, (drive.reach or 0) + 1), lambda hexes: throw_at(throws, hexes))
    spans = [(throw, list(hexes)) for throw, hexes in runs]
    return [Band(run[0], run[-1], throw, risk_of(throw, drive.rules.dice)) for throw, run in spans]


def reach(window: Window, detail: Detail) -> list[Shape]:
    if not window.overlay.shows("reach"):
        return []
    ink = Ink()
    origin = window.overlay.selected or window.position.spot
    inner = list(map(polygon, loops_round([origin])))
    for band in bands_of(window.game):
        spots = [spot for spot in within(origin, band.last) if window.chart.box.holds(spot)]
        outer = list(map(polygon, loops_round([origin, *spots])))
        ink.draw(Pen(f"band-{band.risk}"), *outer, *inner)
        ink.draw(band.pen.times(detail.weight * 1.1), *outer)
        inner = outer
        if detail.level > Level.OVERVIEW:
            _tag(window, band, [spot for spot in spots if distance(origin, spot) == band.last])
    if drive_of(window.game).reach is None:
        _mouths(window, detail, ink)
    for pair in window.game.records.crossing(WormholePair, detail.box):
        ends = window.span(pair.a, pair.b, detail.anchor, detail.symbol * 1.9)
        ink.draw(PAIR.times(detail.weight), line(*ends))
    return ink.shapes()


def _tag(window: Window, band: Band, rim: list[Spot]) -> None:
    """Name the band in the highest of its outermost hexes that has room."""
    size = min(11, 6 + 8 * window.scale) * window.pixel
    name = band.risk if drive_of(window.game).name == Fold.name else "blind leg"
    words = f"{name} {band.throw}+" if band.throw else name
    width = width_of(words, size)
    middles = sorted(map(hex_centre, rim), key=lambda point: point[1])
    if area := window.space.claim(
        View(x - width / 2, y - size / 2, width, size) for x, y in middles
    ):
        at = area.x + width / 2, area.y + size * ASCENT
        window.names.write(f"tag tag-{band.risk}", at, words, size)


def mouth(ink: Ink, at: Point, radius: float, weight: float) -> None:
    ink.draw(Pen("pair", weight, (0.1, weight * 2.5)), circle(at, radius))


def _mouths(window: Window, detail: Detail, ink: Ink) -> None:
    for place in window.game.records.inside(Place, detail.box):
        if place.wormhole:
            mouth(ink, hex_centre(place.spot), max(40, 5 * window.pixel), detail.weight * 1.2)
