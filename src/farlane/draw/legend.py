"""The entries of a legend, each drawn by the code that draws the real thing."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from zlib import crc32

from farlane.draw import symbols, travel
from farlane.draw.affairs import affairs_of
from farlane.draw.geometry import View
from farlane.draw.svg import Ink, Pen, Shape, line, placed, polygon
from farlane.draw.travel import leg_risk, throw_words
from farlane.draw.window import Overlay
from farlane.rules.engine.game import Game

SWATCH = View(-18, -12, 36, 24)
MIDDLE, LEFT, RIGHT = (0, 0), (-16, 0), (16, 0)
HEX_SWATCH = polygon(placed(symbols.ring_of(6, 1, turn=0.5236), MIDDLE, 12))
_PLANNED = "Planned leg", "Planned route"


class LegendKey(NamedTuple):
    label: str
    shapes: list[Shape]


def key(label: str, draw: Callable[[Ink], None]) -> LegendKey:
    ink = Ink(f"key{crc32(label.encode()):x}")
    draw(ink)
    return LegendKey(label, ink.shapes())


def stroke_key(label: str, pen: Pen) -> LegendKey:
    return LegendKey(label, [pen.path(line(LEFT, RIGHT))])


def territory_keys(overlay: Overlay, draw: Callable[[Ink], None]) -> list[LegendKey]:
    return [key("Faction territory", draw)] if overlay.shows("factions") else []


def voyage_keys(game: Game, overlay: Overlay) -> list[LegendKey]:
    position = game.position
    label = "The ship, between ports" if position.in_space else "The ship"
    keys = [key(label, lambda ink: travel.ship_badge(ink, MIDDLE, 8, position.in_space))]
    if len(position.track) > 1:
        keys.append(stroke_key("Its latest trip", travel.TRACK))
    drive = travel.drive_for(game, overlay)
    legs = filter(None, drive.legs_along(overlay.path))
    kinds = {(leg.throw or 0, leg_risk(leg, drive)) for leg in legs}
    leg, route = ("Leg to fly", "The trip under way") if overlay.under_way else _PLANNED
    for throw, risk in sorted(kinds, key=lambda kind: (kind[0] > 0, -kind[0], kind[1])):
        keys.append(leg_key(f"{leg}: {throw_words(throw)}" if game.chart.hexed else route, risk))
    return keys


def leg_key(label: str, risk: str) -> LegendKey:
    return key(label, lambda ink: travel.planned_leg(ink, (LEFT, RIGHT), 2.4, risk))


def mark_keys(overlay: Overlay) -> list[LegendKey]:
    keys = [
        key("Amber zone", lambda ink: symbols.zone(ink, (0, 3), 12, "amber")),
        key("Red zone", lambda ink: symbols.zone(ink, (0, 3), 12, "red")),
        key("The crew is blacklisted", lambda ink: symbols.blacklist(ink, MIDDLE, 7)),
        key("Has notes", lambda ink: symbols.note(ink, MIDDLE, 7)),
    ]
    if not overlay.players:
        keys.append(key("Hidden from the players", lambda ink: symbols.hidden(ink, MIDDLE, 7)))
    if overlay.shows("tech"):
        keys.append(key("Tech level", lambda ink: symbols.tech(ink, MIDDLE, 7.5, 4)))
    if overlay.shows("pirates"):
        keys.append(key("Pirates", lambda ink: symbols.pirates(ink, MIDDLE, 7)))
        keys.append(key("Pirate base", lambda ink: symbols.pirates(ink, MIDDLE, 7, base=True)))
    return keys


def pin_keys(game: Game, overlay: Overlay) -> list[LegendKey]:
    labels = {False: "A thread leads here", True: "A thread with a deadline"}
    keys = [
        key(labels[timed], partial(travel.thread_mark, at=MIDDLE, size=9, timed=timed))
        for timed in sorted(set(travel.thread_pins(game).values()))
    ]
    for mark, label in affairs_of(game, overlay).labels.items():
        keys.append(_mark_key(label, mark))
    if overlay.shows("runs"):
        keys.append(key("A best run’s profit a day", _price_tag))
    if overlay.via:
        keys.append(key("Waypoint", lambda ink: travel.via_mark(ink, MIDDLE, 10)))
    if overlay.avoid:
        keys.append(key("Avoided", lambda ink: travel.avoid_mark(ink, MIDDLE, 10)))
    return keys


def _mark_key(label: str, mark: symbols.Mark) -> LegendKey:
    return key(label, lambda ink: mark(ink, MIDDLE, 8))


def _price_tag(ink: Ink) -> None:
    travel.run_mark(ink, MIDDLE, 11, "+2")
