"""A chart too large for one page, cut into pages."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from farlane.draw.lettering import width_of
from farlane.draw.scene import View
from farlane.draw.shapes import Shape, lettered, rectangle
from farlane.draw.window import Window

# Of the pages' shorter side, so that whatever one page cuts is whole on the next.
_OVERLAP = 0.07


class Tile(NamedTuple):
    column: int
    row: int
    core: View
    view: View

    @property
    def label(self) -> str:
        """A1 to Z9, then AA1."""
        letters, rest = "", self.column + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row + 1}"


def tiles_of(whole: View, width: float, height: float) -> list[Tile]:
    """Equal tiles, in reading order, none larger than that many units."""
    overlap = min(width, height) * _OVERLAP
    columns = ceil(whole.width / (width - 2 * overlap))
    rows = ceil(whole.height / (height - 2 * overlap))
    across, down = whole.width / columns, whole.height / rows
    cores = {
        (column, row): View(whole.x + column * across, whole.y + row * down, across, down)
        for row in range(rows)
        for column in range(columns)
    }
    return [Tile(*at, core, core.grown(overlap)) for at, core in cores.items()]


def bearings(tile: Tile, tiles: list[Tile]) -> list[str]:
    """Which sheets lie next to this one."""
    sides = {(0, -1): "above", (-1, 0): "left", (1, 0): "right", (0, 1): "below"}
    steps = ((other, (other.column - tile.column, other.row - tile.row)) for other in tiles)
    return [f"{other.label} {sides[step]}" for other, step in steps if step in sides]


def index_of(tiles: Sequence[Tile], window: Window) -> list[Shape]:
    """The tiles' outlines and labels, to lay over the whole chart. Names keep clear of them."""
    shapes = [rectangle("frame", tile.core, stroke_width=0.8 * window.pixel) for tile in tiles]
    for tile in tiles:
        x, y, width, _ = tile.core
        size = min(22 * window.pixel, width / 3.5)
        shapes.append(lettered("tag", (x + size / 4, y + size), tile.label, size, "start"))
        window.space.take(View(x, y, width_of(tile.label, size) + size / 4, size * 1.1))
    return shapes
