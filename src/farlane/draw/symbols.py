"""The symbols for places, and the small marks beside them. ``size`` is about the radius."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from math import cos, pi, sin
from zlib import crc32

from farlane.draw.geometry import Point
from farlane.draw.svg import Ink, Pen, circle, line, placed, polygon
from farlane.draw.window import Overlay, Window
from farlane.world.chart import Place
from farlane.world.hexes import Box, Spot
from farlane.world.systems import System

# Hotter stars are drawn larger, so that the class is not told by colour alone.
STAR_SIZES = {"o": 1.2, "b": 1.15, "a": 1.05, "f": 0.95, "g": 0.87, "k": 0.76, "m": 0.64}
_OTHER_SIZES = {"d": 0.45, "l": 0.5, "unknown": 0.8}
_GIANT = re.compile(r"(?<![IV])I(?:II|I|a|b|ab)?$")
_NOT_A_WORD = r"(?:[iv]*|i[ab]+|[de])(?![a-z])"  # what can follow a class's letter
# The first that fits counts. A user may have typed words in place of a spectral type.
_CLASSES = (
    ("l", rf"^(?:bd|[lty]){_NOT_A_WORD}|\bbrown\b"),
    ("d", r"^(?:d[abcfgkmoqvxz]{0,2}|bh|ns|psr)(?![a-z])|(?: d|vii)$"),
    ("d", r"white dwarf|black hole|neutron|pulsar"),
    *((letter, f"^{letter}{_NOT_A_WORD}") for letter in STAR_SIZES),
    ("b", r"\bblue\b"),
    ("g", r"\b(?:yellow|golden)\b"),
    ("k", r"\borange\b"),
    ("m", r"\bred\b"),
    ("a", r"\bwhite\b"),
)
_COMPANIONS = ((1.0, -0.62), (-1.0, -0.62), (1.15, 0.42))

Mark = Callable[[Ink, Point, float], None]

_PAGE = ((-0.65, -0.85), (0.25, -0.85), (0.65, -0.45), (0.65, 0.85), (-0.65, 0.85))
_FLAG = ((-0.6, 1), (-0.6, -1), (1, -0.4), (-0.6, 0.2))
_EYE = ((-1.1, 0), (-0.4, -0.6), (0.4, -0.6), (1.1, 0), (0.4, 0.6), (-0.4, 0.6))
_SQUARE = ((-1, -1), (1, -1), (1, 1), (-1, 1))


@lru_cache(maxsize=1000)
def star_class(spectrum: str) -> str:
    """``g`` for G2 V or Yellow; ``d`` for any dead star, and ``l`` for any brown dwarf."""
    spectrum = spectrum.strip().lower()
    return next((found for found, form in _CLASSES if re.search(form, spectrum)), "unknown")


def star_size(spectrum: str) -> float:
    return 1.25 if _GIANT.search(spectrum) else (STAR_SIZES | _OTHER_SIZES)[star_class(spectrum)]


def ring_of(corners: int, *radii: float, turn: float = 0) -> list[Point]:
    """Corners round the origin, clockwise from the top, taking the radii in rotation."""
    angles = [(radii[at % len(radii)], 2 * pi * at / corners + turn) for at in range(corners)]
    return [(radius * sin(angle), -radius * cos(angle)) for radius, angle in angles]


def stars(ink: Ink, at: Point, size: float, spectra: tuple[str, ...], glow: bool = True) -> None:
    first, *others = spectra or ("",)
    radius = size * star_size(first)
    ink.draw(Pen(f"star star-{star_class(first)}", size * 0.11), circle(at, radius))
    if glow:
        ink.glow(f"light-{star_class(first)}", at, radius * 3.3)
        ink.highlight(at, radius * 1.25)
    offsets = placed(_COMPANIONS, at, radius * 0.85 + size * 0.5)
    for spectrum, beside in zip(others, offsets, strict=False):
        pen = Pen(f"star star-{star_class(spectrum)}", size * 0.11)
        ink.draw(pen, circle(beside, size * (0.16 + 0.2 * star_size(spectrum))))


def cloud(ink: Ink, at: Point, size: float, seed: str) -> None:
    """A nebula's glow: puffs along a bent streak, whose shape follows from ``seed``."""
    bits = crc32(seed.encode())
    turn, bend = bits % 63 / 10, ((bits >> 8) % 9 - 4) / 7
    ink.glow("cloud-deep", at, size * 1.25)
    for puff, along in enumerate((-0.8, -0.5, -0.2, 0.15, 0.45, 0.75)):
        aside = bend * along * along + ((bits >> 4 * puff & 7) - 3.5) / 14
        offset = along * cos(turn) - aside * sin(turn), along * sin(turn) + aside * cos(turn)
        radius = size * (0.72 - abs(along) * 0.4 + (bits >> 3 * puff & 3) / 20)
        warm = (along < 0) == bool(bits & 64)
        ink.glow("cloud-warm" if warm else "cloud-cool", placed([offset], at, size)[0], radius)


def nebula(ink: Ink, at: Point, size: float, grains: int = 22) -> None:
    """A cloud of dots, which shows in black and white too."""
    for grain in range(grains):
        out, turn = ((grain + 0.4) / grains) ** 0.5, grain * 2.39996
        x, y = 2 * out * cos(turn), 1.15 * out * sin(turn)
        (spot,) = placed([(x, y - 0.16 * x)], at, size)
        ink.draw(Pen("nebula"), circle(spot, size * (1 - 0.57 * out) / grains**0.5))


def anomaly(ink: Ink, at: Point, size: float) -> None:
    ink.draw(Pen("anomaly", size * 0.15), polygon(placed(ring_of(8, 1.3, 0.42), at, size)))


def wormhole(ink: Ink, at: Point, size: float) -> None:
    for arm in range(3):
        turns = [(0.14 + step * 0.1, arm * 2 * pi / 3 + step * 0.36) for step in range(12)]
        spiral = [(radius * cos(angle), radius * sin(angle)) for radius, angle in turns]
        ink.draw(Pen("wormhole", size * 0.17), line(*placed(spiral, at, size)))


def point(ink: Ink, at: Point, size: float, civilised: bool, glow: bool = False) -> None:
    if civilised:
        if glow:
            ink.glow("light-g", at, size * 2.8)
        ink.draw(Pen("port-ring", size * 0.16), circle(at, size))
        ink.draw(Pen("port"), circle(at, size * 0.58))
    else:
        ink.draw(Pen("wild", size * 0.2), circle(at, size * 0.62))


def zone(ink: Ink, at: Point, size: float, warning: str) -> None:
    """An arch over a symbol, open below for the name: broken for amber, doubled for red."""
    if warning == "none":
        return
    pen = Pen(f"zone-{warning}", 0.075, (0.2, 0.2) if warning == "amber" else ()).times(size)
    for radius in (size,) if warning == "amber" else (size, size * 0.84):
        left, right = placed(((-0.87, 0.5), (0.87, 0.5)), at, radius)
        ink.draw(pen, f"{line(left)}A{radius:.1f} {radius:.1f} 0 1 1 {right[0]:.1f} {right[1]:.1f}")


def distant_symbol(ink: Ink, at: Point, size: float, place: Place) -> None:
    """For when a symbol is a few pixels across."""
    if place.kind == "nebula":
        nebula(ink, at, size * 0.8, grains=5)
    elif place.kind == "anomaly" and place.wormhole:
        ink.draw(Pen("wormhole", size * 0.3), circle(at, size * 0.8))
    else:
        place_symbol(ink, at, size, place, glow=False)


def place_symbol(ink: Ink, at: Point, size: float, place: Place, glow: bool = True) -> None:
    match place.kind:
        case "system":
            stars(ink, at, size, place.stars, glow)
        case "nebula":
            nebula(ink, at, size)
        case "anomaly":
            (wormhole if place.wormhole else anomaly)(ink, at, size)
        case "point":
            point(ink, at, size, place.civilised, glow)


def note(ink: Ink, at: Point, size: float) -> None:
    rules = (line(*placed(((-0.28, y), (0.28, y)), at, size)) for y in (-0.1, 0.35))
    ink.draw(Pen("note", size * 0.16), polygon(placed(_PAGE, at, size)), *rules)


def blacklist(ink: Ink, at: Point, size: float) -> None:
    bar = line(*placed(((-0.6, 0.6), (0.6, -0.6)), at, size))
    ink.draw(Pen("blacklist", size * 0.26), circle(at, size * 0.87), bar)


def hidden(ink: Ink, at: Point, size: float) -> None:
    """An eye, struck through."""
    eye = polygon(placed(_EYE, at, size))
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


def pirate_spots(window: Window, box: Box) -> dict[Spot, bool]:
    """Where there are pirates, and whether they have a base there."""
    if not window.overlay.shows("pirates"):
        return {}
    systems = window.game.records.inside(System, box)
    infested = (system for system in systems if system.pirates.present or system.pirates.bases)
    return {system.spot: bool(system.pirates.bases) for system in infested}


def marks_of(
    place: Place, overlay: Overlay, pirates_at: dict[Spot, bool], affairs: list[Mark], small: bool
) -> list[Mark]:
    """The layers asked for come first, then its ``affairs``. The rest need ``small`` marks."""
    marks: list[Mark] = [hidden] if place.hidden else []
    if overlay.shows("tech") and place.tech_level is not None:
        marks.append(partial(tech, level=place.tech_level))
    if place.spot in pirates_at:
        marks.append(partial(pirates, base=pirates_at[place.spot]))
    marks += affairs
    if small and place.blacklisted:
        marks.append(blacklist)
    if small and place.wormhole and place.kind not in ("anomaly", "wormhole"):
        marks.append(wormhole)
    if small and any(not written.secret for written in place.notes):
        marks.append(note)
    return marks
