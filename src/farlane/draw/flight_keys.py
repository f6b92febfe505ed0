"""What the legend says of a ship in space."""

from functools import partial
from itertools import pairwise

from farlane.draw import voyage
from farlane.draw.keys import LEFT, MIDDLE, RIGHT, Key, key, stroke_key
from farlane.draw.risks import risk_of, throw_words
from farlane.draw.scene import Overlay
from farlane.rules.drives import drive_of
from farlane.rules.game import Game


def voyage_keys(game: Game, overlay: Overlay) -> list[Key]:
    position = game.position
    where = ", between ports" if position.in_space else ""
    keys = [
        key(f"The ship{where}", lambda ink: voyage.ship_badge(ink, MIDDLE, 8, position.in_space))
    ]
    if len(position.track) > 1:
        keys.append(stroke_key("Its latest trip", voyage.TRACK))
    return keys + _planned(game, overlay)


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
