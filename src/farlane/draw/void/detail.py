"""How much of a sector is drawn, and how large, at each zoom."""

from enum import IntEnum

from farlane.draw.geometry import hex_centre, hexes_under
from farlane.draw.scene import Point
from farlane.draw.window import Window
from farlane.world.hexes import Spot


class Level(IntEnum):
    OVERVIEW = 0  # dots and territories
    FAR = 1  # symbols, routes and as many names as there is room for
    MIDDLE = 2  # every name, at its own hex
    CLOSE = 3  # everything


# The least pixels to a unit, and the most hexes that a screen is sent.
_NEEDS = (
    (Level.CLOSE, 0.72, 1500),
    (Level.MIDDLE, 0.42, 3000),
    (Level.FAR, 0.21, 7000),
    (Level.FAR, 0.13, 2000),
)
# Glows are an element each, so a screen of more hexes than this goes without.
_MOST_GLOWING = 420
# A symbol stands this far above its hex's centre, which leaves the widest part to the name.
LIFT = 9


class Detail:
    def __init__(self, window: Window) -> None:
        self.box = box = hexes_under(window.chart, window.view)
        self.columns = range(box.left, box.right + 1)
        self.rows = range(box.top, box.bottom + 1)
        hexes = len(self.columns) * len(self.rows)
        sent = hexes if window.on_screen else 0
        met = (level for level, scale, most in _NEEDS if window.scale >= scale and sent <= most)
        self.level = next(met, Level.OVERVIEW)
        self.glows = self.level >= Level.MIDDLE and sent <= _MOST_GLOWING
        self.hems = self.level >= Level.MIDDLE or (self.level is Level.FAR and hexes <= 2000)
        self.symbol = max(8, min(13, 2.9 * window.pixel))
        self.weight = max(min(1.7, 2.6 * window.pixel), 0.95 * window.pixel)

    def anchor(self, spot: Spot) -> Point:
        """Where a hex's symbol stands, and its routes meet."""
        x, y = hex_centre(spot)
        return x, y - (LIFT if self.level >= Level.MIDDLE else 0)
