"""Portraits of what fills an orbit. Each is drawn at a point, ``size`` in radius."""

from math import cos, sin
from zlib import crc32

from farlane.draw import symbols
from farlane.draw.ink import Ink, Pen
from farlane.draw.scene import Point
from farlane.draw.shapes import circle, line, placed, polygon
from farlane.wording import folded
from farlane.world.systems import Body, OrbitKind

# A terrain is free text, so a world is tinted by the first of these words that it holds.
_TINTS = {
    "lava": ("lava", "volcan", "molten", "magma", "scorch", "cinder", "ash"),
    "ice": ("ice", "icy", "glaci", "frozen", "snow", "tundra", "frost"),
    "ocean": ("ocean", "sea", "island", "archipel", "reef", "water"),
    "green": ("forest", "jungle", "swamp", "marsh", "grass", "wood", "wet", "farm", "savanna"),
    "desert": ("desert", "dune", "sand", "dust", "salt", "arid", "steppe", "badland", "canyon"),
    "toxic": ("acid", "toxic", "sulph", "tar", "fung", "corros"),
}
_GIANT_TINTS = {
    "ice": ("ice", "white"),
    "ocean": ("blue", "azure"),
    "lava": ("hot", "soot", "failed", "red", "glow"),
    "toxic": ("sulph", "yellow", "green"),
}


def tint_of(body: Body) -> str:
    return _first_tint(body.terrain, _TINTS) or "rock"


def _words(text: str) -> list[str]:
    return folded(text).replace("-", " ").split()


def _first_tint(text: str, tints: dict[str, tuple[str, ...]]) -> str | None:
    found = (tint for word in _words(text) for tint in tints if word.startswith(tints[tint]))
    return next(found, None)


def portrait(kind: OrbitKind, body: Body, at: Point, size: float) -> Ink:
    ink = Ink("system")
    match kind:
        case "gas giant":
            _giant(ink, body, at, size)
        case "belt":
            _belt(ink, body, at)
        case "deep-space station":
            _station(ink, at, 11)
        case "artificial world":
            _artificial(ink, at, max(size, 11))
        case "anomaly":
            wormhole = "wormhole" in folded(body.form)
            (symbols.wormhole if wormhole else symbols.anomaly)(ink, at, 10)
        case _:
            world(ink, body, at, size, cratered=kind == "dwarf")
    return ink


def _bits(body: Body) -> int:
    return crc32(body.name.encode(errors="replace"))


def _night(ink: Ink, at: Point, size: float) -> None:
    """The side away from the stars, which are at the top of the page."""
    size += 0.2
    left, right = placed(((-1, 0), (1, 0)), at, size)
    rim = f"A{size:.1f} {size:.1f} 0 0 0 {right[0]:.1f} {right[1]:.1f}"
    edge = f"A{size:.1f} {size * 0.5:.1f} 0 0 1 {left[0]:.1f} {left[1]:.1f}"
    ink.draw(Pen("night"), f"{line(left)}{rim}{edge}z")


def world(ink: Ink, body: Body, at: Point, size: float, cratered: bool = False) -> None:
    tint, bits = tint_of(body), _bits(body)
    ink.draw(Pen(f"world world-{tint}", 0.6), circle(at, size))
    patches = placed(symbols.ring_of(3, 0.45, 0.5, 0.4, turn=bits % 7), at, size)
    for patch, spot in enumerate(patches if size > 5 else ()):
        radii = [0.2 + (bits >> 2 * (patch + corner) & 7) / 24 for corner in range(7)]
        coast = _rounded(placed(symbols.ring_of(7, *radii, turn=patch), spot, size))
        ink.draw(Pen(f"land-{tint}"), circle(spot, size * radii[0] * 0.6) if cratered else coast)
    _night(ink, at, size)


def _rounded(corners: list[Point]) -> str:
    pairs = list(zip(corners, corners[1:] + corners[:1], strict=True))
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairs]
    curves = zip(corners, middles, strict=True)
    return line(middles[-1]) + "".join("Q" + line(*curve)[1:] for curve in curves) + "z"


def _giant(ink: Ink, body: Body, at: Point, size: float) -> None:
    tint = _first_tint(body.form, _GIANT_TINTS) or "giant"
    ink.draw(Pen(f"world world-{tint}", 0.6), circle(at, size))
    for top, bottom in ((-0.68, -0.52), (-0.3, -0.04), (0.16, 0.28), (0.48, 0.66)):
        edge = [((1 - y * y) ** 0.5, y) for y in (top, (top + bottom) / 2, bottom)]
        band = [*edge, *((-x, y) for x, y in reversed(edge))]
        ink.draw(Pen(f"land-{tint}"), polygon(placed(band, at, size)))
    _night(ink, at, size)
    if any(word.startswith("ring") for word in _words(body.form)):
        turns = [step / 10 for step in range(-9, 42)]
        ring = [(1.6 * cos(turn), 0.42 * sin(turn) - 0.3 * cos(turn)) for turn in turns]
        ink.draw(Pen("rings", size * 0.12), line(*placed(ring, at, size)))


def _belt(ink: Ink, body: Body, at: Point) -> None:
    for rock in range(26):
        bits = crc32(bytes([rock]), _bits(body))
        across = (rock - 12.5) * 3.1
        spot = at[0] + across, at[1] - across**2 / 260 + (bits % 15 - 7)
        outline = symbols.ring_of(5, 1, 0.75, 0.95, turn=bits % 6)
        ink.draw(
            Pen("world world-rock", 0.4),
            polygon(placed(outline, spot, 0.9 + (bits >> 8) % 8 / 3.2)),
        )


def _station(ink: Ink, at: Point, size: float) -> None:
    spokes = (line(at, end) for end in placed(symbols.ring_of(6, 1), at, size))
    ink.draw(Pen("habitat", 2.4), circle(at, size))
    ink.draw(Pen("girder", 1), *spokes)
    ink.draw(Pen("habitat", 2), circle(at, size * 0.22))


def _artificial(ink: Ink, at: Point, size: float) -> None:
    shell = placed(symbols.ring_of(6, 1), at, size)
    core = placed(symbols.ring_of(3, 0.58), at, size)
    ink.draw(Pen("habitat", 1.5), polygon(shell))
    struts = (line(core[n], shell[(2 * n + side) % 6]) for n in range(3) for side in (-1, 0, 1))
    ink.draw(Pen("girder", 0.8), polygon(core), *struts)
