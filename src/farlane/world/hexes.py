"""Hex geometry: flat-topped, counted from 0101, with even columns half a hex lower."""

from collections.abc import Iterator
from typing import NamedTuple


class Spot(NamedTuple):
    """A hex's column and row or, on a jump network, a point's position on the drawing."""

    x: int
    y: int


class Box(NamedTuple):
    """A rectangle of spots, edges included."""

    left: int
    top: int
    right: int
    bottom: int

    def holds(self, spot: Spot) -> bool:
        return self.left <= spot.x <= self.right and self.top <= spot.y <= self.bottom

    def grown(self, margin: int) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)


def around(*spots: Spot) -> Box:
    if len(spots) == 1:
        return Box(*spots[0], *spots[0])  # by far the commonest, and in every path search
    xs, ys = [spot.x for spot in spots], [spot.y for spot in spots]
    return Box(min(xs), min(ys), max(xs), max(ys))


def slant(spot: Spot) -> int:
    """The row on a slanted grid, where a direction is the same step from every hex."""
    return spot.y - (spot.x + 1) // 2


def from_slant(column: int, slanted: int) -> Spot:
    return Spot(column, slanted + (column + 1) // 2)


def span(across: int, down: int) -> int:
    """The length in hexes of a step on the slanted grid."""
    return (abs(across) + abs(down) + abs(across + down)) // 2


def distance(a: Spot, b: Spot) -> int:
    return span(b.x - a.x, slant(b) - slant(a))


def gap(a: Spot, b: Spot) -> int:
    """For putting things in order of distance, on any kind of chart."""
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2


# Clockwise from north, on the slanted grid.
DIRECTIONS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


def neighbours(spot: Spot) -> list[Spot]:
    """Clockwise from north. Some may be off the chart."""
    slanted = slant(spot)
    return [from_slant(spot.x + across, slanted + down) for across, down in DIRECTIONS]


def steps_within(reach: int) -> Iterator[tuple[int, int]]:
    """Every slanted step of 1 to ``reach`` hexes."""
    for across in range(-reach, reach + 1):
        for down in range(-reach, reach + 1):
            if 0 < span(across, down) <= reach:
                yield across, down


def within(spot: Spot, reach: int) -> list[Spot]:
    """The hexes 1 to ``reach`` away. Some may be off the chart."""
    slanted = slant(spot)
    return [from_slant(spot.x + across, slanted + down) for across, down in steps_within(reach)]
