"""The sea's currents, as arrows from hex to hex."""

from farlane.draw.geometry import Point, along, hex_centre, turned
from farlane.draw.hex_grid import Detail, Level
from farlane.draw.svg import Ink, Pen, Shape, line, placed, shape
from farlane.world.hexes import Spot, neighbours
from farlane.world.sea import SeaHex, opposite

_BARB = ((-0.85, 0.7), (0, -0.6), (0.85, 0.7))


def _side(spot: Spot, heading: int, share: float = 0.5) -> Point:
    return along(hex_centre(spot), hex_centre(neighbours(spot)[heading]), share)


def current_arrow(
    ink: Ink, start: Point, bend: Point, end: Point, heading: float, weight: float
) -> None:
    curve = f"{line(start)}Q{bend[0]:.1f} {bend[1]:.1f} {end[0]:.1f} {end[1]:.1f}"
    ink.draw(Pen("stream-bed", min(weight * 8, 18)), curve)
    ink.draw(Pen("stream", weight * 0.9), curve)
    ink.draw(Pen("stream", weight * 1.1), line(*placed(turned(_BARB, heading), end, weight * 3.4)))


def current_lines(detail: Detail, hexes: list[SeaHex]) -> list[Shape]:
    """Each hex's piece runs from the side that feeds it to the side that it flows out by."""
    weight = detail.weight * (0.7 if detail.level is Level.FAR else 1)
    ink, flowing = Ink(), {each.spot: each for each in hexes if each.flow is not None}
    for spot, each in flowing.items():
        assert each.flow is not None
        fed = [
            _side(spot, side)
            for side, at in enumerate(neighbours(spot))
            if (other := flowing.get(at)) and other.onward and other.flow == opposite(side)
        ]
        end = _side(spot, each.flow, 0.5 if each.onward else 0.33)
        for start in fed or [_side(spot, each.flow, -0.33)]:
            current_arrow(ink, start, hex_centre(spot), end, each.flow, weight)
    for each in hexes:
        if each.current != "none" and each.flow is None:
            x, y = hex_centre(each.spot)
            ink.draw(Pen("stream", weight), f"M{x - 18} {y + 28:.1f}q4.5-6 9 0t9 0t9 0t9 0")
    return [shape("g", "currents", ink.shapes())]
