"""The marks of each terrain, which tell it in grey as well as in colour."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from math import cos, sin
from zlib import crc32

from farlane.draw.ink import Ink, Pen
from farlane.draw.scene import Point
from farlane.world.sea import Terrain

_VARIANTS = 8
# A mark's offset from the hex's centre, and its outline from there.
Marks = list[tuple[float, float, str]]


def _scatter(
    variant: int, total: int, inner: float, outer: float
) -> list[tuple[float, float, float]]:
    """Points spread evenly over a ring, each with a number from 0 to 1 for its size."""
    spread = []
    for n in range(total):
        out = (inner**2 + (outer**2 - inner**2) * (n + 0.5) / total) ** 0.5
        turn = n * 2.39996 + variant * 0.83
        spread.append(
            (out * cos(turn), out * sin(turn) * 0.93, crc32(b"%d %d" % (variant, n)) % 100 / 99)
        )
    return spread


def _stars(variant: int, few: bool) -> Marks:
    stars = [] if few else _scatter(variant, 2, 22, 38)
    arms = ((x, y, 1 + 1.2 * size) for x, y, size in stars)
    return [(x - r, y, f"h{2 * r:.1f}m{-r:.1f} {-r:.1f}v{2 * r:.1f}") for x, y, r in arms]


def _cloud(x: float, y: float, size: float) -> tuple[float, float, str]:
    lobes = ((3.4, 4, -4.6), (4.6, 8.6, -1.2), (3.6, 5, 5.8))
    arcs = "".join(
        f"a{r * size:.1f} {r * size:.1f} 0 0 1 {a * size:.1f} {d * size:.1f}" for r, a, d in lobes
    )
    return x - 9 * size, y + 3 * size, f"{arcs}m{3 * size:.1f} {2.4 * size:.1f}h{-14 * size:.1f}"


def _clouds(variant: int, few: bool) -> Marks:
    if few:
        return [_cloud(0, 0, 2.5)]
    spots = ((-19, -15), (17, -18), (0, 3), (-19, 21), (21, 17))
    side = 1 if variant % 2 else -1
    return [_cloud(x * side, y, 0.85 + (variant + n) % 3 * 0.16) for n, (x, y) in enumerate(spots)]


def _rock(x: float, y: float, size: float, turn: float) -> tuple[float, float, str]:
    radii = (1, 0.78, 1.1, 0.7, 0.95, 0.8)
    ring = [
        (size * r * cos(turn + n * 1.047), size * r * sin(turn + n * 1.047))
        for n, r in enumerate(radii)
    ]
    sides = (f"{b[0] - a[0]:.1f} {b[1] - a[1]:.1f}" for a, b in pairwise(ring))
    return x + ring[0][0], y + ring[0][1], f"l{' '.join(sides)}z"


def _rocks(variant: int, few: bool) -> Marks:
    rocks = _scatter(variant, 3, 12, 28) if few else _scatter(variant, 10, 4, 37)
    return [_rock(x, y, (2 + 3.6 * size) + 6 * few, size * 9) for x, y, size in rocks]


def _stipple(variant: int, few: bool) -> Marks:
    return [
        (x + 3 * size, y - 3 * size, "h.1")
        for x, y, size in _scatter(variant, 12 if few else 56, 0, 38)
    ]


def _bolt(x: float, y: float, size: float) -> tuple[float, float, str]:
    steps = ((-6, 10), (4.2, -0.6), (-3, 9), (8, -12), (-4.4, 0.6), (4.4, -7))
    return (
        x + 2 * size,
        y - 9 * size,
        "l" + " ".join(f"{a * size:.1f} {d * size:.1f}" for a, d in steps) + "z",
    )


def _bolts(variant: int, few: bool) -> Marks:
    if few:
        return [_bolt(0, 0, 2.8)]
    rain = [(x + 3, y - 5, "l-6 10") for x, y, _ in _scatter(variant, 9, 26, 38)]
    return [_bolt(-12, -8, 1.15), _bolt(12, 8, 1.15), *rain]


_MARKS: dict[Terrain, tuple[Callable[[int, bool], Marks], float]] = {
    "space": (_stars, 0.7),
    "nebula": (_clouds, 1),
    "asteroids": (_rocks, 0.9),
    "dust": (_stipple, 1.7),
    "storm": (_bolts, 0.9),
}


def _under_a_feature(x: float, y: float) -> bool:
    """Its emblem, or the name below."""
    return x**2 + (y + 8) ** 2 < 20**2 or (abs(x) < 34 and 2 < y < 27)


@cache
def _marks(terrain: Terrain, variant: int, few: bool, occupied: bool) -> Marks:
    marks = _MARKS[terrain][0](variant, few)
    return [mark for mark in marks if not occupied or not _under_a_feature(*mark[:2])]


def engrave(
    ink: Ink, at: Point, terrain: Terrain, weight: float, few: bool = False, occupied: bool = False
) -> None:
    """``few`` marks are large, for a small hex. An ``occupied`` one has its middle left clear."""
    x, y = at
    marks = _marks(terrain, crc32(b"%d,%d" % (x, y)) % _VARIANTS, few, occupied)
    pen = Pen(f"cut cut-{terrain}", _MARKS[terrain][1] * weight)
    ink.draw(
        pen, *(f"M{x + across:.1f} {y + down:.1f}{outline}" for across, down, outline in marks)
    )
