"""The deadlines that a route is weighed against."""

from typing import NamedTuple

from farlane import limits
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.world.hexes import Spot

IN_SPACE = (
    "The crew flies on after a mishap if it can, and a trip that ends early is late. "
    "Pirates and customs are not counted."
)
AT_SEA = (
    "It counts wind and weather, and today as the first day. "
    "Encounters, hunger and harm to the Hull are not counted."
)


class Deadline(NamedTuple):
    title: str  # of its thread, if it has one
    within: int  # days, as a route on this kind of chart counts them


def checked_days(within: int) -> int:
    if not 0 <= within <= limits.DAYS_AHEAD:
        raise Refusal(f"A deadline can be 0 to {limits.DAYS_AHEAD:,} days away, not {within:,}.")
    return within


def deadlines_at(game: Game, spot: Spot) -> list[Deadline]:
    """Of the open threads that lead there, the nearest first.

    A voyage counts the day on which it sets out, so at sea a deadline allows one more.
    """
    place, today = game.place_at(spot), game.clock.day
    first_day = today - (game.chart.kind == "aether")
    return [
        Deadline(thread.name, min(thread.deadline - first_day, limits.DAYS_AHEAD))
        for thread in game.open_threads
        if place and thread.destination == place.id and thread.deadline >= max(today, 1)
    ]


def nearest_deadline(game: Game, spot: Spot) -> int:
    if not (found := deadlines_at(game, spot)):
        raise Refusal(
            f"No open thread has a deadline at {game.name_at(spot)}. "
            "Say how many days there are, with --within."
        )
    return found[0].within


def what_is_assumed(game: Game) -> str:
    return AT_SEA if game.chart.kind == "aether" else IN_SPACE
