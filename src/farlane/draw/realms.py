"""Factions' names, set in spaced capitals in a clear part of their territory."""

from collections.abc import Iterator, Sequence
from math import dist
from statistics import fmean

from farlane.draw.lettering import ASCENT, halves, shortened, width_of
from farlane.draw.scene import Point, View
from farlane.draw.shapes import Shape, plain, shape
from farlane.draw.window import Window
from farlane.world.chart import Faction

MOST_NAMES = 60
_MOST_TRIES = 160
_TRACKING = 0.14
_LEADING = 1.2

# A faction, and points in the part of its territory that shows.
Holding = tuple[Faction, Sequence[Point]]


def realm_names(window: Window, holdings: list[Holding], grain: float) -> list[Shape]:
    """Largest first. Each point stands for ground ``grain`` across."""
    largest = sorted(holdings, key=lambda holding: -len(holding[1]))
    return [
        text
        for faction, points in largest[: MOST_NAMES if window.on_screen else None]
        if points
        for text in _named(window, faction, points, grain)
    ]


def _named(window: Window, faction: Faction, points: Sequence[Point], grain: float) -> list[Shape]:
    breadth = grain * len(points) ** 0.5
    if breadth * window.scale < 22:
        return []
    middles = list(_middles(points, grain))
    name = plain(faction.name).upper()
    largest = min(19, max(11, breadth * window.scale / 16))
    for pixels in (largest, (largest + 9.5) / 2, 9.5):
        size = pixels * window.pixel
        for lines in _settings(name, 1.3 * breadth / size):
            width = size * max(width_of(words) + _TRACKING * len(words) for words in lines)
            height = size * _LEADING * len(lines)
            choices = (View(x - width / 2, y - height / 2, width, height) for x, y in middles)
            if area := window.space.claim(choices):
                return _lettered(faction, lines, area, size)
    return []


def _settings(name: str, ems: float) -> list[list[str]]:
    """Ways to break a name into lines, best first."""
    two = [shortened(words, 1, 18) for words in halves(name)]
    return [[name], two] if len(two) > 1 and width_of(name) * 1.2 < min(ems, 24) else [two]


def _middles(points: Sequence[Point], grain: float) -> Iterator[Point]:
    sample = points[:: len(points) // _MOST_TRIES + 1]
    heart = fmean(x for x, _ in sample), fmean(y for _, y in sample)
    for x, y in sorted(sample, key=lambda point: dist(point, heart)):
        yield from ((x, y), (x, y + grain * 0.3), (x, y - grain * 0.3))


def _lettered(faction: Faction, lines: list[str], area: View, size: float) -> list[Shape]:
    return [
        shape(
            "text",
            f"realm realm-{faction.colour}",
            text=words,
            x=area.x + area.width / 2,
            y=area.y + size * (ASCENT + 0.16 + row * _LEADING),
            font_size=size,
            letter_spacing=size * _TRACKING,
            text_anchor="middle",
        )
        for row, words in enumerate(lines)
    ]
