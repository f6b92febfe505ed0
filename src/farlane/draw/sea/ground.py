"""The waters themselves: terrain, fog and the edge of planetary space."""

from collections import defaultdict
from itertools import groupby

from farlane.draw.geometry import COLUMN, ROW, hex_centre
from farlane.draw.ink import Ink, Pen
from farlane.draw.outlines import Loop, inset, loops_round
from farlane.draw.sea import emblems
from farlane.draw.sea.engraving import engrave
from farlane.draw.shapes import Shape, line, polygon
from farlane.draw.void.detail import Detail, Level
from farlane.draw.window import Window
from farlane.rules.sea.waters import planetary_space
from farlane.world.hexes import Spot
from farlane.world.sea import SeaHex

REACH = Pen("planetary", 1.7, (9, 4, 0.1, 4))

# Hexes too small to engrave have lines this many units thick.
_FAINTEST = 4.6


def rounded(loop: Loop) -> str:
    """A shoreline: a curve through the middle of each edge."""
    ends = zip(loop, loop[1:] + loop[:1], strict=True)
    curves = (
        f"{a[0]:.0f} {a[1]:.0f} {(a[0] + b[0]) / 2:.1f} {(a[1] + b[1]) / 2:.1f}" for a, b in ends
    )
    (x, y), (x2, y2) = loop[-1], loop[0]
    return f"M{(x + x2) / 2:.1f} {(y + y2) / 2:.1f}Q{' '.join(curves)}z"


def terrain(detail: Detail, hexes: list[SeaHex], occupied: set[Spot]) -> list[Shape]:
    ink, regions = Ink(), defaultdict(list)
    for each in hexes:
        regions[each.terrain].append(each.spot)
    ink.draw(Pen("waters"), *map(polygon, loops_round(each.spot for each in hexes)))
    few = detail.level is Level.FAR
    for name in sorted(set(regions) - {"space"}):
        loops = loops_round(regions[name])
        ink.draw(
            Pen(f"shore tint-{name}", detail.weight * 0.6),
            *(rounded(inset(loop, 2)) for loop in loops),
        )
        if not few:
            ink.draw(
                Pen(f"ripple-{name}", detail.weight * 0.45),
                *(rounded(inset(loop, 6)) for loop in loops),
            )
    weight = detail.weight * 0.8 if few else max(1, detail.weight * 0.62)
    for each in hexes if detail.hems and detail.weight < _FAINTEST else ():
        engrave(ink, hex_centre(each.spot), each.terrain, weight, few, each.spot in occupied)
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


def hachure(ink: Ink, at: tuple[float, float], weight: float, size: float = 1) -> None:
    """Level lines across a hex, which join up with its neighbours'."""
    x, y = at
    for n in range(-2, 4):
        down = (n - 0.5) * ROW / 6
        half = 50 - abs(down) * 50 / ROW
        ink.draw(
            Pen("hachure", weight),
            line((x - half * size, y + down * size), (x + half * size, y + down * size)),
        )


def fog(window: Window, detail: Detail, hexes: list[SeaHex]) -> list[Shape]:
    """Whatever the crew has not seen is hatched, and veiled where the referee has mapped it."""
    ink, known = Ink(), {each.spot for each in hexes if each.fog != "unknown"}
    veiled = loops_round(each.spot for each in hexes if each.fog == "unknown")
    ink.draw(Pen("mist"), *map(polygon, veiled))
    for spot in (Spot(x, y) for x in detail.columns for y in detail.rows) if detail.hems else ():
        if spot not in known:
            hachure(ink, hex_centre(spot), 0.6 * window.pixel)
    for x, y in (hex_centre(each.spot) for each in hexes if each.fog == "visited"):
        emblems.visited(ink, (x - 32, y), max(4.6, min(9, 3.4 * window.pixel)))
    return ink.shapes()


def planetary_edge(window: Window, detail: Detail) -> list[Shape]:
    """It is not drawn along the chart's own edge."""
    near = planetary_space(window.game, detail.box.grown(1))
    deep = [Spot(x, y) for x in detail.columns for y in detail.rows if Spot(x, y) not in near]
    inside = {corner for loop in loops_round(deep) for corner in loop}
    ink, pen = Ink(), REACH.times(max(1, 0.6 * window.pixel))
    for loop in loops_round(near):
        for on_edge, run in groupby([*loop, loop[0]], inside.__contains__):
            if on_edge and len(corners := list(run)) > 1:
                ink.draw(
                    pen._replace(classes="planetary-hem", width=pen.width * 4, dashes=()),
                    line(*corners),
                )
                ink.draw(pen, line(*corners))
    return ink.shapes()
