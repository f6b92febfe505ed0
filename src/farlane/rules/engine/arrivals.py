"""The one way for the ship to reach a place. It returns the steps that follow."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple, get_args

from farlane.rules.engine.game import Game
from farlane.rules.engine.registry import Registry
from farlane.rules.engine.steps import Steps
from farlane.world.hexes import Spot


class Arrival(NamedTuple):
    came_from: Spot  # the start of the leg or, at sea, of the course
    stopping: bool  # the trip ends here
    flown: bool = True  # the ship was not just put here


Follows = Callable[[Game, Arrival], Steps]
# In the order in which they are played.
Phase = Literal["deliveries", "landing", "border", "market", "news", "threads", "waiting"]
_FOLLOWS = Registry[Phase, Follows]()


def when_ship_arrives(phase: Phase) -> Callable[[Follows], Follows]:
    """Register the function that says which steps follow. The ship may be at no place."""
    return partial(_FOLLOWS.add, phase)


def port_to_put_in_at(game: Game, spot: Spot, place: int) -> int:
    """For ``Position.feature``: that place if it is one of several there and a port, or else 0."""
    places = game.places_at(spot)
    return place if places[1:] and any(p.id == place and p.civilised for p in places) else 0


def put_ship_at(game: Game, spot: Spot, place: int = 0) -> None:
    """With no trip. ``place`` is the id of the one that is meant, where the hex has several."""
    port = port_to_put_in_at(game, spot, place)
    game.change(
        game.position,
        spot=spot,
        feature=port,
        bound_for=port,
        orbit=None,
        in_space=False,
        signalling=False,
    )


def arrive(game: Game, arrival: Arrival, phases: tuple[Phase, ...] = get_args(Phase)) -> Steps:
    return [step for phase in phases for step in _FOLLOWS[phase](game, arrival)]
