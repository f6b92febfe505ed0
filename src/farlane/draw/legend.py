"""The legend: only what applies to this chart, its ship's drive and the layers shown."""

from functools import partial
from typing import NamedTuple

from farlane.draw import marks, symbols, voyage
from farlane.draw.keys import MIDDLE, SWATCH, Key, key
from farlane.draw.kinds import kind_of
from farlane.draw.scene import Overlay
from farlane.draw.shapes import drawing, written
from farlane.rules.game import Game


class LegendItem(NamedTuple):
    svg: str
    label: str


def draw_legend(game: Game, overlay: Overlay) -> list[LegendItem]:
    swatch = partial(
        drawing, "chart", SWATCH, width=SWATCH.width, height=SWATCH.height, aria_hidden="true"
    )
    return [LegendItem(written(swatch(shapes)), label) for label, shapes in keys_of(game, overlay)]


def keys_of(game: Game, overlay: Overlay) -> list[Key]:
    kind = kind_of(game.chart)
    ship = kind.voyage_keys(game, overlay)
    return [*kind.keys(game, overlay), *_marks(overlay), *ship, *_pins(overlay)]


def _marks(overlay: Overlay) -> list[Key]:
    keys = [
        key("Amber zone", lambda ink: symbols.zone(ink, (0, 3), 12, "amber")),
        key("Red zone", lambda ink: symbols.zone(ink, (0, 3), 12, "red")),
        key("The crew is blacklisted", lambda ink: marks.blacklist(ink, MIDDLE, 7)),
        key("Has notes", lambda ink: marks.note(ink, MIDDLE, 7)),
    ]
    if not overlay.players:
        keys.append(key("Hidden from the players", lambda ink: marks.hidden(ink, MIDDLE, 7)))
    if overlay.shows("tech"):
        keys.append(key("Tech level", lambda ink: marks.tech(ink, MIDDLE, 7.5, 4)))
    if overlay.shows("pirates"):
        keys.append(key("Pirates", lambda ink: marks.pirates(ink, MIDDLE, 7)))
        keys.append(key("Pirate base", lambda ink: marks.pirates(ink, MIDDLE, 7, base=True)))
    return keys


def _pins(overlay: Overlay) -> list[Key]:
    keys = []
    if overlay.via:
        keys.append(key("Waypoint", lambda ink: voyage.via_mark(ink, MIDDLE, 10)))
    if overlay.avoid:
        keys.append(key("Avoided", lambda ink: voyage.avoid_mark(ink, MIDDLE, 10)))
    return keys
