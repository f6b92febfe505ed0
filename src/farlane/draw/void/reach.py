"""How far the drive can go, and at what risk."""

from itertools import groupby
from typing import NamedTuple

from farlane.draw.geometry import hex_centre, trimmed
from farlane.draw.ink import Ink, Pen
from farlane.draw.outlines import loops_round
from farlane.draw.risks import DASHES, risk_of, throw_at, throw_words
from farlane.draw.scene import Point
from farlane.draw.shapes import Shape, circle, line, polygon
from farlane.draw.void.detail import Detail
from farlane.draw.window import Window
from farlane.rules.drives import Fold, drive_of
from farlane.rules.game import Game
from farlane.world.chart import Place, WormholePair
from farlane.world.hexes import within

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
        return Pen(self.risk, 1, DASHES[self.risk])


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
    if drive_of(window.game).reach is None:
        _mouths(window, detail, ink)
    for pair in window.game.records.crossing(WormholePair, detail.box):
        ends = trimmed(detail.anchor(pair.a), detail.anchor(pair.b), detail.symbol * 1.9)
        ink.draw(PAIR.times(detail.weight), line(*ends))
    return ink.shapes()


def mouth(ink: Ink, at: Point, radius: float, weight: float) -> None:
    ink.draw(Pen("pair", weight, (0.1, weight * 2.5)), circle(at, radius))


def _mouths(window: Window, detail: Detail, ink: Ink) -> None:
    for place in window.game.records.inside(Place, detail.box):
        if place.wormhole:
            mouth(ink, hex_centre(place.spot), max(40, 5 * window.pixel), detail.weight * 1.2)
