"""Factions' names, set in spaced capitals in a clear part of their territory."""

from collections.abc import Callable, Iterator, Sequence
from math import dist, sqrt
from statistics import fmean
from typing import NamedTuple

from farlane.draw.geometry import Point, View
from farlane.draw.labels import ASCENT, halves, shortened, width_of
from farlane.draw.svg import Shape, one_line, shape
from farlane.draw.window import Window
from farlane.world.chart import Faction

_MOST_ON_SCREEN = 36
# Positions tried, shared among the names: more for each when there are few.
_TRIES = 2400
_TRACKING = 0.14
_LEADING = 1.2
_PAD = 0.25
_LONGEST_LINE = 18  # ems
_GREEK_CAPITALS = str.maketrans("ΆΈΉΊΌΎΏ", "ΑΕΗΙΟΥΩ")  # which take no accents
_NUDGES = ((0, 0), (0, 0.25), (0, -0.25), (0.43, 0), (-0.43, 0), (0.43, 0.25), (-0.43, 0.25))


class Territory(NamedTuple):
    faction: Faction
    points: Sequence[Point]  # spread over the part of the territory that shows
    covers: Callable[[Point], bool]


class _NameLayout(NamedTuple):
    lines: list[str]
    size: float

    def areas(self, middles: list[Point]) -> Iterator[View]:
        ems = max(width_of(words) + _TRACKING * len(words) for words in self.lines)
        width = self.size * (ems + 2 * _PAD)
        height = self.size * (_LEADING * len(self.lines) + 2 * _PAD)
        return (View(x - width / 2, y - height / 2, width, height) for x, y in middles)


def has_room_for_name(window: Window, points: int, spacing: float) -> bool:
    return sqrt(points) * spacing * window.scale >= 44


def faction_names(window: Window, territories: list[Territory], spacing: float) -> list[Shape]:
    """Largest first. ``spacing`` is the usual distance between a territory's points."""
    large = [each for each in territories if has_room_for_name(window, len(each.points), spacing)]
    large.sort(key=lambda territory: -len(territory.points))
    named = large[: _MOST_ON_SCREEN if window.on_screen else None]
    tries = min(420, max(63, _TRIES // max(len(named), 1)))
    return [text for territory in named for text in _place_name(window, territory, spacing, tries)]


def _place_name(window: Window, territory: Territory, spacing: float, tries: int) -> list[Shape]:
    """Wholly inside the border if it can be, and otherwise wherever there is room."""
    breadth = spacing * len(territory.points) ** 0.5 * window.scale
    middles = _middles(territory.points, spacing, tries)
    pixels = min(18 * window.growth**2, max(11, breadth / 18))
    layouts = _layouts(territory.faction.name, pixels, window.pixel)
    for layout in layouts:
        areas = layout.areas(middles)
        inside = (area for area in areas if all(map(territory.covers, _edge_points(area))))
        if area := window.space.claim(inside, most_crossings=0):
            return _name_shapes(territory.faction, layout, area)
    layout = layouts[-1]
    free = filter(window.space.is_free, layout.areas(middles))
    choices = sorted(free, key=lambda area: -sum(map(territory.covers, _edge_points(area))))
    area = window.space.claim(choices, most_crossings=0) or window.space.claim(choices)
    return _name_shapes(territory.faction, layout, area) if area else []


def _edge_points(area: View) -> Iterator[Point]:
    for share in (0, 1, 0.5, 0.25, 0.75):
        yield from ((area.x + share * area.width, y) for y in (area.y, area.bottom))


def _layouts(name: str, pixels: float, pixel: float) -> list[_NameLayout]:
    """Sizes and line breaks, best first."""
    name = one_line(name).upper().translate(_GREEK_CAPITALS)
    stacked = [shortened(words, 1, _LONGEST_LINE) for words in halves(name)]
    breaks = [[name], stacked] if len(stacked) > 1 and width_of(name) < _LONGEST_LINE else [stacked]
    sizes = (pixels, (2 * pixels + 9.5) / 3, (pixels + 19) / 3, 9.5)
    return [_NameLayout(lines, size * pixel) for size in sizes for lines in breaks]


def _middles(points: Sequence[Point], spacing: float, most: int) -> list[Point]:
    """From the centre of the territory outwards."""
    sample = points[:: len(points) * len(_NUDGES) // most + 1]
    centre = fmean(x for x, _ in sample), fmean(y for _, y in sample)
    nudged = [(x + dx * spacing, y + dy * spacing) for x, y in sample for dx, dy in _NUDGES]
    return sorted(nudged, key=lambda point: dist(point, centre))


def _name_shapes(faction: Faction, layout: _NameLayout, area: View) -> list[Shape]:
    return [
        shape(
            "text",
            f"realm realm-{faction.colour}",
            text=words,
            x=area.x + area.width / 2,
            y=area.y + layout.size * (_PAD + ASCENT + 0.16 + row * _LEADING),
            font_size=layout.size,
            letter_spacing=layout.size * _TRACKING,
            text_anchor="middle",
        )
        for row, words in enumerate(layout.lines)
    ]
