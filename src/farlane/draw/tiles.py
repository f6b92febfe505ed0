"""A chart too large for one page, cut into pages."""

from math import ceil
from typing import NamedTuple

from farlane.draw.scene import View
from farlane.draw.shapes import Shape, lettered, rectangle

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


def bearings(tile: Tile, tiles: list[Tile]) -> str:
    """Which sheets lie next to this one."""
    sides = {(0, -1): "above", (-1, 0): "left", (1, 0): "right", (0, 1): "below"}
    steps = ((other, (other.column - tile.column, other.row - tile.row)) for other in tiles)
    return " · ".join(f"{other.label} {sides[step]}" for other, step in steps if step in sides)


def index_of(tiles: list[Tile], pixel: float) -> list[Shape]:
    """The tiles' outlines and labels, to lay over the whole chart."""
    shapes = [rectangle("frame", tile.core, stroke_width=0.8 * pixel) for tile in tiles]
    for tile in tiles:
        size = min(22 * pixel, tile.core.width / 3.5)
        at = tile.core.x + size * 0.25, tile.core.y + size
        shapes.append(lettered("tag", at, tile.label, size, "start"))
    return shapes
