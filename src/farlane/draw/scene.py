"""What to draw: which part of the chart, and what is laid over it."""

from typing import Literal, NamedTuple

from msgspec import Struct

from farlane.world.hexes import Spot

Theme = Literal["screen", "paper"]
Point = tuple[float, float]


class View(NamedTuple):
    """A rectangle in drawing units."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def grown(self, margin: float) -> "View":
        return View(
            self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin
        )

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] <= self.right and self.y <= point[1] <= self.bottom

    def contains(self, other: "View") -> bool:
        return self.holds((other.x, other.y)) and self.holds((other.right, other.bottom))

    def shared_with(self, other: "View") -> "View":
        """The part in both, which has no area if they are apart."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return View(x, y, max(right - x, 0), max(bottom - y, 0))

    def scale_to_fit(self, width: float, height: float) -> float:
        return min(width / self.width, height / self.height)

    def slid_into(self, whole: "View") -> "View":
        """Moved to show no more than it must beyond the edge of ``whole``."""
        x = _within(self.x, whole.x, whole.right - self.width)
        y = _within(self.y, whole.y, whole.bottom - self.height)
        return View(x, y, self.width, self.height)


def _within(value: float, least: float, most: float) -> float:
    return min(max(value, least), most) if least <= most else (least + most) / 2


def square(middle: Point, radius: float) -> View:
    return View(middle[0] - radius, middle[1] - radius, 2 * radius, 2 * radius)


class Overlay(Struct, frozen=True, kw_only=True):
    selected: Spot | None = None
    path: tuple[Spot, ...] = ()  # a planned route, start first
    avoid: tuple[Spot, ...] = ()
    via: tuple[Spot, ...] = ()
    layers: frozenset[str] = frozenset({"factions"})  # also "tech", "pirates" and "reach"
    players: bool = False  # draw nothing secret

    def shows(self, layer: str) -> bool:
        return layer in self.layers and not (self.players and layer == "pirates")
