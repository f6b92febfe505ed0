"""The one way for the ship to reach a place. It returns the steps that follow."""

from collections.abc import Callable
from typing import NamedTuple

from farlane.rules.engine.game import Game
from farlane.rules.engine.registry import Registry
from farlane.rules.engine.steps import Steps
from farlane.world.hexes import Spot


class Arrival(NamedTuple):
    came_from: Spot  # the start of the leg or, at sea, of the course
    stopping: bool  # the trip ends here
    flown: bool = True  # the ship was not just put here


Follows = Callable[[Game, Arrival], Steps]
_FOLLOWS = Registry[str, Follows]()


def when_ship_arrives(follows: Follows) -> Follows:
    """Register a function that says which steps follow. There may be no place where the ship is."""
    return _FOLLOWS.add(f"{follows.__module__}.{follows.__name__}", follows)


def arrive(game: Game, arrival: Arrival) -> Steps:
    # By name, so that their order does not depend on which module was imported first.
    return [step for _, follows in sorted(_FOLLOWS.items()) for step in follows(game, arrival)]
