"""What the sea's legend says."""

from functools import partial

from farlane.draw import symbols, voyage
from farlane.draw.ink import Ink, Pen
from farlane.draw.keys import LEFT, MIDDLE, RIGHT, Key, key, stroke_key
from farlane.draw.scene import Overlay
from farlane.draw.sea import emblems
from farlane.draw.sea.engraving import engrave
from farlane.draw.sea.ground import REACH, hachure
from farlane.draw.sea.ornaments import wind_arrow
from farlane.draw.sea.streams import LINK, stream
from farlane.draw.shapes import circle, shape
from farlane.rules.game import Game
from farlane.rules.sea.mapping import TERRAINS
from farlane.world.sea import Terrain


def keys(game: Game, overlay: Overlay) -> list[Key]:
    unfound = key("Not yet found by the crew", lambda ink: emblems.unfound(ink, MIDDLE, 10))
    return [
        *(_terrain(game, terrain) for terrain in TERRAINS),
        key("Planet", lambda ink: emblems.planet(ink, MIDDLE, 8, "ocean")),
        key("Starbase", lambda ink: emblems.starbase(ink, MIDDLE, 9)),
        key("Lair", lambda ink: emblems.lair(ink, MIDDLE, 9)),
        key("Derelict", lambda ink: emblems.derelict(ink, MIDDLE, 10)),
        key("Wormhole", lambda ink: symbols.wormhole(ink, MIDDLE, 7)),
        stroke_key("Where a wormhole leads", LINK.times(1.3)),
        key("Current", lambda ink: stream(ink, (-12, 0), MIDDLE, (12, 0), 1.5, 1.3)),
        stroke_key("Edge of planetary space", REACH),
        key("Unknown: hatched. Seen: clear", lambda ink: hachure(ink, MIDDLE, 1, 0.28)),
        key("Visited", lambda ink: emblems.visited(ink, MIDDLE, 7)),
        *([] if overlay.players else [unfound]),
        key("Today’s wind", lambda ink: wind_arrow(ink, MIDDLE, 14, 1)),
    ]


def _terrain(game: Game, terrain: Terrain) -> Key:
    percent = game.book.sea.terrain_percent.get(terrain, 100)
    effect = {100: "", 50: ": half rate"}.get(percent, f": {percent}% of the rate")
    ink = Ink()
    ink.draw(
        Pen("waters grid" if terrain == "space" else f"shore tint-{terrain}", 2.5),
        circle(MIDDLE, 43),
    )
    engrave(ink, MIDDLE, terrain, 3.4, few=terrain != "space")
    name = "Open space" if terrain == "space" else terrain.capitalize()
    return Key(name + effect, [shape("g", "", ink.shapes(), transform="scale(0.27)")])


def voyage_keys(game: Game, overlay: Overlay) -> list[Key]:
    course = partial(voyage.planned_leg, course=(LEFT, RIGHT), weight=2.4, risk="safe")
    return [
        key("The ship", lambda ink: emblems.sailing_ship(ink, MIDDLE, 11)),
        *([stroke_key("Its track", voyage.TRACK)] if len(game.position.track) > 1 else []),
        *([key("Plotted course", course)] if overlay.path else []),
    ]
