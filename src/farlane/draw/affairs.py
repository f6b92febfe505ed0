"""What play leaves on the chart: closed ports, blockades, laid-up ships and members ashore."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from farlane.draw.geometry import Point, middle_of, square
from farlane.draw.svg import Ink, Pen, Shape, circle, line, placed, polygon
from farlane.draw.symbols import Mark
from farlane.draw.window import Overlay, Window
from farlane.rules.engine.game import Game
from farlane.world.chart import Place
from farlane.world.factions import Disruption
from farlane.world.hexes import Spot
from farlane.world.ship import LaidUpShip

_LOCK = ((-0.8, -0.1), (0.8, -0.1), (0.8, 1), (-0.8, 1))
_SHACKLE = ((-0.45, -0.1), (-0.45, -0.7), (-0.2, -1), (0.2, -1), (0.45, -0.7), (0.45, -0.1))
_FENCE = (
    *(((x, -0.85), (x, 0.85)) for x in (-0.55, 0.55)),
    *(((-1, y), (1, y)) for y in (-0.35, 0.35)),
)
_ANCHOR = (
    ((0, -1), (0, 1)),
    ((-0.45, -0.5), (0.45, -0.5)),
    ((-0.9, 0.2), (-0.55, 0.75), (0, 1), (0.55, 0.75), (0.9, 0.2)),
)
_SHOULDERS = ((-0.75, 1), (-0.6, 0.3), (0, 0.1), (0.6, 0.3), (0.75, 1))


def _strokes(ink: Ink, name: str, at: Point, size: float, *lines: Sequence[Point]) -> None:
    outlines = [line(*placed(each, at, size)) for each in lines]
    ink.draw(Pen("casing", size * 0.7), *outlines)
    ink.draw(Pen(name, size * 0.26), *outlines)


def closed(ink: Ink, at: Point, size: float) -> None:
    """A padlock."""
    _strokes(ink, "shackle", at, size, _SHACKLE)
    ink.draw(Pen("closed"), polygon(placed(_LOCK, at, size)))


def blockade(ink: Ink, at: Point, size: float) -> None:
    _strokes(ink, "blockade", at, size, *_FENCE)


def laid_up(ink: Ink, at: Point, size: float) -> None:
    _strokes(ink, "laid-up", at, size, *_ANCHOR)


def ashore(ink: Ink, at: Point, size: float) -> None:
    head = circle((at[0], at[1] - size * 0.55), size * 0.45)
    ink.draw(Pen("ashore"), head, polygon(placed(_SHOULDERS, at, size)))


_LABELS: dict[Mark, str] = {
    closed: "The port is closed",
    blockade: "Blockade",
    laid_up: "A ship is laid up here",
    ashore: "Crew ashore",
}


class Affairs(NamedTuple):
    marks: dict[Spot, list[Mark]]
    blockaded: list[tuple[Spot, Spot]]  # routes

    @property
    def labels(self) -> dict[Mark, str]:
        """Of the marks that are on the chart."""
        used = {mark for marks in self.marks.values() for mark in marks}
        return {m: text for m, text in _LABELS.items() if m in used or self._on_a_route(m)}

    def _on_a_route(self, mark: Mark) -> bool:
        return mark is blockade and bool(self.blockaded)


def affairs_of(game: Game, overlay: Overlay) -> Affairs:
    """A hidden closure or blockade is not in force, and so is drawn for no one."""
    affairs = Affairs({}, [])

    def spot_of(id: int) -> Spot | None:
        place = game.records.get(Place, id) if id else None
        return place.spot if place and not (place.hidden and overlay.players) else None

    def put(mark: Mark, spot: Spot | None) -> None:
        if spot and mark not in affairs.marks.setdefault(spot, []):
            affairs.marks[spot].append(mark)

    for each in game.known(Disruption):
        a, b = spot_of(each.place), spot_of(each.other)
        if each.kind == "close":
            put(closed, a)
        elif each.kind == "blockade" and a and b and game.chart.kind != "aether":
            affairs.blockaded.append((a, b))
        elif each.kind == "blockade":
            put(blockade, a)
            put(blockade, b)
    for ship in game.records.all(LaidUpShip):
        put(laid_up, spot_of(ship.place))
    for member in game.living:
        put(ashore, spot_of(member.ashore))
    return affairs


def blockades(
    window: Window, affairs: Affairs, between: Callable[[Spot, Spot], Sequence[Point]]
) -> list[Shape]:
    """Each stands half way along its route, whose line ``between`` gives."""
    ink, size = Ink(), window.pixel * min(9, 5 + 4 * window.scale)
    for a, b in affairs.blockaded:
        at = middle_of(between(a, b))
        blockade(ink, at, size)
        window.space.take(square(at, size))
    return ink.shapes()
