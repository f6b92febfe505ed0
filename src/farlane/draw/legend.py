"""The legend: only what applies to this chart, its ship's drive and the layers shown."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

from farlane.draw import marks, symbols, voyage
from farlane.draw.keys import LEFT, MIDDLE, RIGHT, SWATCH, Key, key, stroke_key
from farlane.draw.kinds import kind_of
from farlane.draw.risks import risk_of, throw_words
from farlane.draw.scene import Overlay
from farlane.draw.shapes import drawing, written
from farlane.rules.drives import drive_of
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
    own = kind_of(game.chart).keys(game, overlay)
    return [*own, *_marks(overlay), *_voyage(game, overlay)]


def _marks(overlay: Overlay) -> list[Key]:
    keys = [
        key("Amber zone", lambda ink: symbols.zone(ink, (0, 3), 12, "amber")),
        key("Red zone", lambda ink: symbols.zone(ink, (0, 3), 12, "red")),
        key("The crew is blacklisted", lambda ink: marks.blacklist(ink, MIDDLE, 7)),
        key("Has notes", lambda ink: marks.note(ink, MIDDLE, 7)),
    ]
    if overlay.shows("tech"):
        keys.append(key("Tech level", lambda ink: marks.tech(ink, MIDDLE, 7.5, 4)))
    if overlay.shows("pirates"):
        keys.append(key("Pirates", lambda ink: marks.pirates(ink, MIDDLE, 7)))
        keys.append(key("Pirate base", lambda ink: marks.pirates(ink, MIDDLE, 7, base=True)))
    return keys


def _voyage(game: Game, overlay: Overlay) -> list[Key]:
    position = game.position
    where = ", between ports" if position.in_space else ""
    keys = [
        key(f"The ship{where}", lambda ink: voyage.ship_badge(ink, MIDDLE, 8, position.in_space))
    ]
    if len(position.track) > 1:
        keys.append(stroke_key("Its latest trip", voyage.TRACK))
    keys += _planned(game, overlay)
    if overlay.via:
        keys.append(key("Waypoint", lambda ink: voyage.via_mark(ink, MIDDLE, 10)))
    if overlay.avoid:
        keys.append(key("Avoided", lambda ink: voyage.avoid_mark(ink, MIDDLE, 10)))
    return keys


def _planned(game: Game, overlay: Overlay) -> list[Key]:
    drive = drive_of(game)
    legs = filter(None, (drive.leg(a, b) for a, b in pairwise(overlay.path)))
    throws = sorted({leg.throw or 0 for leg in legs}, key=lambda throw: (throw > 0, -throw))
    draw = partial(voyage.planned_leg, course=(LEFT, RIGHT), weight=2.4)
    return [
        key(
            f"Planned leg: {throw_words(throw)}" if game.chart.hexed else "Planned route",
            partial(draw, risk=risk_of(throw, drive.rules.dice)),
        )
        for throw in throws
    ]
