"""What a sector's legend says."""

from farlane.draw import symbols
from farlane.draw.ink import Ink, Pen
from farlane.draw.keys import LEFT, MIDDLE, RIGHT, Key, key, stroke_key, territory_keys
from farlane.draw.risks import TOO_LONG, route_pen, throw_at, throw_words
from farlane.draw.scene import Overlay
from farlane.draw.shapes import line, placed, polygon
from farlane.draw.void.lanes import hash_mark, recorded_bead
from farlane.draw.void.reach import PAIR, Band, bands_of, mouth
from farlane.rules.drives import Transit, drive_of
from farlane.rules.game import Game

_WEIGHT = 1.5
_HEX = polygon(placed(symbols.ring_of(6, 1, turn=0.5236), MIDDLE, 12))


def keys(game: Game, overlay: Overlay) -> list[Key]:
    return [
        key("Hot stars: O, B, A", lambda ink: _stars(ink, "B", "A")),
        key("Suns: F, G", lambda ink: _stars(ink, "F", "G")),
        key("Cool stars: K, M", lambda ink: _stars(ink, "K", "M")),
        key("Several stars", lambda ink: symbols.stars(ink, (-1, 1), 6.5, ("G", "M"), False)),
        key("Nebula", _nebula),
        key("Anomaly", lambda ink: symbols.anomaly(ink, MIDDLE, 7)),
        key("Wormhole", lambda ink: symbols.wormhole(ink, MIDDLE, 7)),
        *territory_keys(overlay, _territory),
        *_routes(game),
        *(_reach(game) if overlay.shows("reach") else []),
    ]


def _stars(ink: Ink, larger: str, smaller: str) -> None:
    symbols.stars(ink, (-8, 0), 5.5, (larger,), glow=False)
    symbols.stars(ink, (8, 0), 5.5, (smaller,), glow=False)


def _nebula(ink: Ink) -> None:
    symbols.cloud(ink, MIDDLE, 11, "")
    symbols.nebula(ink, MIDDLE, 7)


def _territory(ink: Ink) -> None:
    ink.draw(Pen("wash-2 border-2", 1.3), _HEX)


def _hash(ink: Ink) -> None:
    ink.draw(Pen("grid", 1), line((0, -10), (0, 10)))
    hash_mark(ink, LEFT, RIGHT, 12, 2)


def _recorded(ink: Ink) -> None:
    ink.draw(Pen("route unsafe", _WEIGHT), line(LEFT, RIGHT))
    recorded_bead(ink, (LEFT, RIGHT), _WEIGHT)


def _routes(game: Game) -> list[Key]:
    rules = game.book.transit
    lengths = range(2, min(rules.reach, max(len(rules.route_throws), 2)) + 1)
    words = {hexes: throw_words(throw_at(rules.route_throws, hexes)) for hexes in (1, *lengths)}
    longer = [
        stroke_key(
            f"Route of {hexes}{'+' if hexes == lengths[-1] < rules.reach else ''} hexes: "
            + words[hexes],
            route_pen(hexes, game.book).times(_WEIGHT),
        )
        for hexes in lengths
    ]
    return [
        key(f"Route of 1 hex: {words[1]}", _hash),
        *longer,
        stroke_key("Route too long for a transit", TOO_LONG.times(_WEIGHT)),
        key("Route recorded by the crew", _recorded),
    ]


def _reach(game: Game) -> list[Key]:
    drive = drive_of(game)
    pair = stroke_key("Known wormhole pair", PAIR.times(_WEIGHT))
    if drive.reach is None:
        untried = f"Untried wormhole: {throw_words(game.book.wormhole.untried_throw)}"
        return [key(untried, lambda ink: mouth(ink, MIDDLE, 9, _WEIGHT)), pair]
    kind = "Blind leg" if drive.name == Transit.name else "Fold"
    return [*(_band(kind, band) for band in bands_of(game)), pair]


def _band(kind: str, band: Band) -> Key:
    shapes = [Pen(f"band-{band.risk}").path(_HEX), band.pen.times(_WEIGHT).path(_HEX)]
    return Key(f"{kind} of {band.label}", shapes)
