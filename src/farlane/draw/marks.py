"""The small marks that stand beside a place."""

from collections.abc import Callable
from functools import partial

from farlane.draw.ink import Ink, Pen
from farlane.draw.scene import Overlay, Point
from farlane.draw.shapes import circle, line, placed, polygon
from farlane.draw.symbols import wormhole
from farlane.draw.window import Window
from farlane.world.chart import Place
from farlane.world.hexes import Box, Spot
from farlane.world.systems import System

Mark = Callable[[Ink, Point, float], None]

_PAGE = ((-0.65, -0.85), (0.25, -0.85), (0.65, -0.45), (0.65, 0.85), (-0.65, 0.85))
_FLAG = ((-0.6, 1), (-0.6, -1), (1, -0.4), (-0.6, 0.2))
_SQUARE = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def note(ink: Ink, at: Point, size: float) -> None:
    rules = (line(*placed(((-0.28, y), (0.28, y)), at, size)) for y in (-0.1, 0.35))
    ink.draw(Pen("note", size * 0.16), polygon(placed(_PAGE, at, size)), *rules)


def blacklist(ink: Ink, at: Point, size: float) -> None:
    bar = line(*placed(((-0.6, 0.6), (0.6, -0.6)), at, size))
    ink.draw(Pen("blacklist", size * 0.26), circle(at, size * 0.87), bar)


def hidden(ink: Ink, at: Point, size: float) -> None:
    """An eye, struck through."""
    eye = polygon(
        placed(((-1.1, 0), (-0.4, -0.6), (0.4, -0.6), (1.1, 0), (0.4, 0.6), (-0.4, 0.6)), at, size)
    )
    ink.draw(Pen("note", size * 0.18), eye, line(*placed(((-0.9, 0.9), (0.9, -0.9)), at, size)))


def pirates(ink: Ink, at: Point, size: float, base: bool = False) -> None:
    """A pennant, which is solid and stands on a plinth where they have a base."""
    pen = Pen("pirate-base" if base else "pirates", size * 0.2)
    ink.draw(pen, line(*placed(_FLAG, at, size)))
    if base:
        ink.draw(pen, polygon(placed(((-1, 1), (-1, 0.7), (0.3, 0.7), (0.3, 1)), at, size)))


def tech(ink: Ink, at: Point, size: float, level: int) -> None:
    grade = "low" if level < 4 else "common" if level == 4 else "high"
    ink.draw(Pen(f"tech tech-{grade}", size * 0.14), polygon(placed(_SQUARE, at, size * 0.92)))
    ink.write(f"figure figure-{grade}", (at[0], at[1] + size * 0.55), str(level), size * 1.55)


def pirate_haunts(window: Window, box: Box) -> dict[Spot, bool]:
    """Where there are pirates, and whether they have a base there."""
    if not window.overlay.shows("pirates"):
        return {}
    systems = window.game.records.inside(System, box)
    return {
        system.spot: bool(system.pirates.bases)
        for system in systems
        if system.pirates.present or system.pirates.bases
    }


def marks_of(place: Place, overlay: Overlay, haunts: dict[Spot, bool], small: bool) -> list[Mark]:
    """The layers asked for come first. The rest are drawn only if ``small`` marks are."""
    marks: list[Mark] = [hidden] if place.hidden else []
    if overlay.shows("tech") and place.tech_level is not None:
        marks.append(partial(tech, level=place.tech_level))
    if place.spot in haunts:
        marks.append(partial(pirates, base=haunts[place.spot]))
    if small and place.blacklisted:
        marks.append(blacklist)
    if small and place.wormhole and place.kind not in ("anomaly", "wormhole"):
        marks.append(wormhole)
    if small and any(not written.secret for written in place.notes):
        marks.append(note)
    return marks
