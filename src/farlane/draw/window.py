"""The part of a chart that is being drawn, its scale, and what is laid over it."""

from collections.abc import Callable

from msgspec import Struct

from farlane.draw.geometry import Point, View, bounds, clipped, trimmed
from farlane.draw.labels import (
    ANY_CROSSINGS,
    ASCENT,
    LEADING,
    LabelSpace,
    halves,
    shortened,
    width_of,
)
from farlane.draw.svg import Ink, one_line
from farlane.rules.engine.game import Game
from farlane.world.hexes import Spot

Anchor = Callable[[Spot], Point]

LONGEST_NAME = 15  # ems


class Overlay(Struct, frozen=True, kw_only=True):
    selected: Spot | None = None
    path: tuple[Spot, ...] = ()  # a planned route, start first
    under_way: bool = False  # the path is what is left of a trip that has begun
    drive: str = ""  # for the path, if not the ship's usual one
    avoid: tuple[Spot, ...] = ()
    via: tuple[Spot, ...] = ()
    layers: frozenset[str] = frozenset({"factions"})  # also "tech", "pirates", "reach" and "runs"
    players: bool = False  # draw nothing secret

    def shows(self, layer: str) -> bool:
        return layer in self.layers and not (self.players and layer == "pirates")


class Window:
    """One drawing of ``view``. It collects the names written, and the room that is taken."""

    def __init__(
        self,
        game: Game,
        view: View,
        pixels_per_unit: float,
        overlay: Overlay,
        *,
        backdrop_href: str = "",
        on_screen: bool = True,
    ) -> None:
        self.game = game
        self.chart = game.chart
        self.position = game.position
        self.view = view
        self.scale = pixels_per_unit
        self.pixel = 1 / pixels_per_unit  # one pixel, in drawing units
        self.overlay = overlay
        self.backdrop_href = backdrop_href
        # On screen the number of elements is capped, and points can be clicked.
        self.on_screen = on_screen
        # Paper is finer than a screen, and is read from further off, so labels may grow more.
        self.growth = 1 if on_screen else 1.5
        self.whole = bounds(self.chart)
        # A screen draws more than it shows, and a name beyond the chart's edge would be cut off.
        room = view.shared_with(self.whole) if on_screen else view
        self.space = LabelSpace(room, max(40 * self.pixel, 20, max(view.width, view.height) / 400))
        self.names = Ink()
        self._captions: dict[Spot, View] = {}

    def caption(self, spot: Spot, area: View) -> None:
        """Note where a spot's name is written, so that its lines start beyond it."""
        self._captions[spot] = area.grown(2)
        self.space.take(area)

    def captions_under(self, area: View) -> float:
        """How much of the places' names a mark there would cover."""
        shared = (area.shared_with(each.grown(-2)) for each in self._captions.values())
        return sum(each.width * each.height for each in shared)

    def span(self, a: Spot, b: Spot, anchor: Anchor, gap: float) -> tuple[Point, Point]:
        """The ends of a line between two spots, clear of their symbols and captions."""
        start, end = trimmed(anchor(a), anchor(b), gap)
        if a in self._captions and (hidden := clipped(start, end, self._captions[a])):
            start = hidden[1]
        if b in self._captions and (hidden := clipped(start, end, self._captions[b])):
            end = hidden[0]
        return start, end

    @property
    def notable(self) -> set[Spot]:
        """The spots that are named first when there is no room to name them all."""
        overlay = self.overlay
        selected = [overlay.selected] if overlay.selected else []
        return {self.position.spot, *selected, *overlay.path[-1:], *overlay.via}

    def name_beside(
        self,
        at: Point,
        gap: float,
        name: str,
        size: float,
        classes: str,
        most_crossings: int = ANY_CROSSINGS,
    ) -> bool:
        """Write a name on whichever side of a symbol is clear. With no room, it is left out."""
        name = one_line(name)
        lines = halves(name) if width_of(name) > LONGEST_NAME * 0.6 else [name]
        lines = [shortened(words, 1, LONGEST_NAME) for words in lines]
        pad = size * 0.12
        width = max(width_of(words, size) for words in lines) + 2 * pad
        choices = _sides(at, gap, width, size * LEADING * len(lines))
        area = self.space.claim(choices, most_crossings)
        if area is None:
            return False
        anchor = choices[area]
        x = {"start": area.x + pad, "middle": area.x + width / 2, "end": area.right - pad}[anchor]
        for row, words in enumerate(lines):
            baseline = area.y + size * (ASCENT + 0.04 + row * LEADING)
            self.names.write(classes, (x, baseline), words, size, anchor)
        return True


def _sides(at: Point, gap: float, width: float, height: float) -> dict[View, str]:
    """Where a label can go, best first, and how its text is anchored there."""
    x, y = at
    near = gap * 0.4
    corners = (
        (x - width / 2, y + gap, "middle"),
        (x + gap, y - height / 2, "start"),
        (x - gap - width, y - height / 2, "end"),
        (x - width / 2, y - gap - height, "middle"),
        (x + gap, y + near, "start"),
        (x + gap, y - near - height, "start"),
        (x - gap - width, y + near, "end"),
        (x - gap - width, y - near - height, "end"),
        (x - near, y + gap, "start"),
        (x + near - width, y + gap, "end"),
        (x - near, y - gap - height, "start"),
        (x + near - width, y - gap - height, "end"),
    )
    return {View(left, top, width, height): anchor for left, top, anchor in corners}
