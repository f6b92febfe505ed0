"""The entries of a legend, each drawn by the code that draws the real thing."""

from collections.abc import Callable
from typing import NamedTuple
from zlib import crc32

from farlane.draw.ink import Ink, Pen
from farlane.draw.scene import Overlay, View
from farlane.draw.shapes import Shape, line

SWATCH = View(-18, -12, 36, 24)
MIDDLE, LEFT, RIGHT = (0, 0), (-16, 0), (16, 0)


class Key(NamedTuple):
    label: str
    shapes: list[Shape]


def key(label: str, draw: Callable[[Ink], None]) -> Key:
    ink = Ink(f"key{crc32(label.encode()):x}")
    draw(ink)
    return Key(label, ink.shapes())


def stroke_key(label: str, pen: Pen) -> Key:
    return Key(label, [pen.path(line(LEFT, RIGHT))])


def territory_keys(overlay: Overlay, draw: Callable[[Ink], None]) -> list[Key]:
    return [key("Faction territory", draw)] if overlay.shows("factions") else []
