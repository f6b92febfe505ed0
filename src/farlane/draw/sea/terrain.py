"""The sea's terrain and fog, and the edge of planetary space."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import groupby, pairwise
from math import cos, sin
from zlib import crc32

from farlane.draw.geometry import COLUMN, ROW, Loop, Point, hex_centre, inset, loops_round, midpoint
from farlane.draw.hex_grid import Detail, Level
from farlane.draw.sea import icons
from farlane.draw.svg import Ink, Pen, Shape, line, placed, polygon
from farlane.draw.window import Window
from farlane.world.hexes import Spot
from farlane.world.sea import SeaHex, Terrain
from farlane.worldgen.sea.sea_map import planetary_space

PLANETARY_EDGE = Pen("planetary", 1.7, (9, 4, 0.1, 4))

# Once lines are this many units thick, hexes are too small for terrain marks.
_FAINTEST = 4.6


def _rounded(loop: Loop) -> str:
    """A shoreline: a curve through the middle of each edge."""
    middles = list(map(midpoint, loop, loop[1:] + loop[:1]))
    pairs = zip(loop, middles, strict=True)
    curves = (f"{x:.0f} {y:.0f} {to_x:.1f} {to_y:.1f}" for (x, y), (to_x, to_y) in pairs)
    return f"{line(middles[-1])}Q{' '.join(curves)}z"


def terrain_shapes(detail: Detail, hexes: list[SeaHex], occupied: set[Spot]) -> list[Shape]:
    ink, regions = Ink(), defaultdict(list)
    for each in hexes:
        regions[each.terrain].append(each.spot)
    ink.draw(Pen("waters"), *map(polygon, loops_round(each.spot for each in hexes)))
    few = detail.level is Level.FAR
    for name in sorted(set(regions) - {"space"}):
        for loop in loops_round(regions[name]):
            ink.draw(Pen(f"shore tint-{name}", detail.weight * 0.6), _rounded(inset(loop, 2)))
            if not few:
                ink.draw(Pen(f"ripple-{name}", detail.weight * 0.45), _rounded(inset(loop, 6)))
    weight = detail.weight * 0.8 if few else max(1, detail.weight * 0.62)
    for each in hexes if detail.textures and detail.weight < _FAINTEST else ():
        terrain_marks(ink, hex_centre(each.spot), each.terrain, weight, few, each.spot in occupied)
    return ink.shapes()


def distant_terrain(hexes: list[SeaHex]) -> list[Shape]:
    """Each run of like hexes down a column is one stroke."""
    ink = Ink()
    ordered = enumerate(sorted(hexes, key=lambda each: each.spot))
    runs = groupby(ordered, lambda at: (at[1].spot.x, at[1].spot.y - at[0], at[1].terrain))
    for (_, _, name), run in runs:
        spots = [each.spot for _, each in run]
        x, y = hex_centre(spots[0])
        ink.draw(Pen(f"run run-{name}", COLUMN), f"M{x} {y - ROW / 2:.0f}v{ROW * len(spots):.0f}")
    return ink.shapes()


def hatch(ink: Ink, at: Point, weight: float, size: float = 1) -> None:
    """Level lines across a hex, which join up with its neighbours'."""
    for n in range(-2, 4):
        down = (n - 0.5) * ROW / 6
        half = 50 - abs(down) * 50 / ROW
        ink.draw(Pen("hachure", weight), line(*placed(((-half, down), (half, down)), at, size)))


def fog(window: Window, detail: Detail, hexes: list[SeaHex]) -> list[Shape]:
    """Whatever the crew has not seen is hatched, and veiled where the referee has mapped it."""
    ink, known = Ink(), {each.spot for each in hexes if each.fog != "unknown"}
    veiled = loops_round(each.spot for each in hexes if each.fog == "unknown")
    ink.draw(Pen("mist"), *map(polygon, veiled))
    for spot in detail.spots() if detail.textures else ():
        if spot not in known:
            hatch(ink, hex_centre(spot), 0.6 * window.pixel)
    for x, y in (hex_centre(each.spot) for each in hexes if each.fog == "visited"):
        icons.visited(ink, (x - 32, y), max(4.6, min(9, 3.4 * window.pixel)))
    return ink.shapes()


def planetary_edge(window: Window, detail: Detail) -> list[Shape]:
    """It is not drawn along the chart's own edge."""
    near = planetary_space(window.game, detail.box.grown(1))
    deep = [spot for spot in detail.spots() if spot not in near]
    inside = {corner for loop in loops_round(deep) for corner in loop}
    ink, pen = Ink(), PLANETARY_EDGE.times(max(1, 0.6 * window.pixel))
    for loop in loops_round(near):
        for on_edge, run in groupby([*loop, loop[0]], inside.__contains__):
            if on_edge and len(corners := list(run)) > 1:
                ink.draw(Pen("planetary-hem", pen.width * 4), line(*corners))
                ink.draw(pen, line(*corners))
    return ink.shapes()


_VARIANTS = 8  # arrangements of marks, so that neighbouring hexes differ
# A mark's offset from the hex's centre, and its outline from there.
TerrainMark = tuple[float, float, str]


def _scatter(
    variant: int, total: int, inner: float, outer: float
) -> list[tuple[float, float, float]]:
    """Points spread evenly over a ring, each with a number from 0 to 1 for its size."""
    spread = []
    for n in range(total):
        out = (inner**2 + (outer**2 - inner**2) * (n + 0.5) / total) ** 0.5
        turn = n * 2.39996 + variant * 0.83
        size = crc32(b"%d %d" % (variant, n)) % 100 / 99
        spread.append((out * cos(turn), out * sin(turn) * 0.93, size))
    return spread


def _stars(variant: int, few: bool) -> list[TerrainMark]:
    stars = [] if few else _scatter(variant, 2, 22, 38)
    arms = ((x, y, 1 + 1.2 * size) for x, y, size in stars)
    return [(x - r, y, f"h{2 * r:.1f}m{-r:.1f} {-r:.1f}v{2 * r:.1f}") for x, y, r in arms]


def _cloud(x: float, y: float, size: float) -> TerrainMark:
    lobes = ((3.4, 4, -4.6), (4.6, 8.6, -1.2), (3.6, 5, 5.8))
    arcs = "".join(
        f"a{r * size:.1f} {r * size:.1f} 0 0 1 {a * size:.1f} {d * size:.1f}" for r, a, d in lobes
    )
    return x - 9 * size, y + 3 * size, f"{arcs}m{3 * size:.1f} {2.4 * size:.1f}h{-14 * size:.1f}"


def _clouds(variant: int, few: bool) -> list[TerrainMark]:
    if few:
        return [_cloud(0, 0, 2.5)]
    spots = ((-19, -15), (17, -18), (0, 3), (-19, 21), (21, 17))
    side = 1 if variant % 2 else -1
    return [_cloud(x * side, y, 0.85 + (variant + n) % 3 * 0.16) for n, (x, y) in enumerate(spots)]


def _rock(x: float, y: float, size: float, turn: float) -> TerrainMark:
    radii = (1, 0.78, 1.1, 0.7, 0.95, 0.8)
    corners = [(size * radius, turn + n * 1.047) for n, radius in enumerate(radii)]
    ring = [(out * cos(angle), out * sin(angle)) for out, angle in corners]
    sides = (f"{b[0] - a[0]:.1f} {b[1] - a[1]:.1f}" for a, b in pairwise(ring))
    return x + ring[0][0], y + ring[0][1], f"l{' '.join(sides)}z"


def _rocks(variant: int, few: bool) -> list[TerrainMark]:
    rocks = _scatter(variant, 3, 12, 28) if few else _scatter(variant, 10, 4, 37)
    return [_rock(x, y, (2 + 3.6 * size) + (6 if few else 0), size * 9) for x, y, size in rocks]


def _stipple(variant: int, few: bool) -> list[TerrainMark]:
    grains = _scatter(variant, 12 if few else 56, 0, 38)
    return [(x + 3 * size, y - 3 * size, "h.1") for x, y, size in grains]


def _bolt(x: float, y: float, size: float) -> TerrainMark:
    steps = ((-6, 10), (4.2, -0.6), (-3, 9), (8, -12), (-4.4, 0.6), (4.4, -7))
    sides = " ".join(f"{a * size:.1f} {d * size:.1f}" for a, d in steps)
    return x + 2 * size, y - 9 * size, f"l{sides}z"


def _bolts(variant: int, few: bool) -> list[TerrainMark]:
    if few:
        return [_bolt(0, 0, 2.8)]
    rain = [(x + 3, y - 5, "l-6 10") for x, y, _ in _scatter(variant, 9, 26, 38)]
    return [_bolt(-12, -8, 1.15), _bolt(12, 8, 1.15), *rain]


# Each terrain has its own marks and line weight, so that it is not told by colour alone.
_MARKS: dict[Terrain, tuple[Callable[[int, bool], list[TerrainMark]], float]] = {
    "space": (_stars, 0.7),
    "nebula": (_clouds, 1),
    "asteroids": (_rocks, 0.9),
    "dust": (_stipple, 1.7),
    "storm": (_bolts, 0.9),
}


def _under_a_feature(x: float, y: float) -> bool:
    """Under its icon, or under the name below that."""
    return x**2 + (y + 8) ** 2 < 20**2 or (abs(x) < 34 and 2 < y < 27)


@cache
def _marks(terrain: Terrain, variant: int, few: bool, occupied: bool) -> list[TerrainMark]:
    marks = _MARKS[terrain][0](variant, few)
    return [mark for mark in marks if not occupied or not _under_a_feature(*mark[:2])]


def terrain_marks(
    ink: Ink, at: Point, terrain: Terrain, weight: float, few: bool = False, occupied: bool = False
) -> None:
    """``few`` marks are large, for a small hex. An ``occupied`` one has its middle left clear."""
    x, y = at
    marks = _marks(terrain, crc32(b"%d,%d" % (x, y)) % _VARIANTS, few, occupied)
    pen = Pen(f"cut cut-{terrain}", _MARKS[terrain][1] * weight)
    ink.draw(pen, *(f"M{x + dx:.1f} {y + dy:.1f}{outline}" for dx, dy, outline in marks))
