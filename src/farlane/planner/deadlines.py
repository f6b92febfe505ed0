"""The deadlines that a route is weighed against."""

from typing import NamedTuple

from farlane import limits
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.world.hexes import Spot
from farlane.world.threads import Thread

_ASSUMED = {
    "void": "The crew flies on after a mishap if it can, and a trip that ends early is late. "
    "Pirates, customs and healing on the way are not counted.",
    "jump": "The travel event is played by default tactics. "
    "Pirates, customs and healing on the way are not counted.",
    "aether": "Only wind and weather are counted, and today is the first day. "
    "A ship that is blown off course is late, except on a voyage that seldom escapes a storm.",
}


class Deadline(NamedTuple):
    title: str  # of its thread, if it has one
    within: int  # days, as a route on this kind of chart counts them


def checked_days(within: int) -> int:
    if not 0 <= within <= limits.DAYS_AHEAD:
        raise Refusal(f"A deadline can be 0 to {limits.DAYS_AHEAD:,} days away, not {within:,}.")
    return within


def days_allowed(game: Game, thread: Thread) -> int:
    """A voyage counts the day on which it sets out, so at sea a deadline allows one more."""
    first_day = game.clock.day - (game.chart.kind == "aether")
    return min(thread.deadline - first_day, limits.DAYS_AHEAD)


def deadlines_at(game: Game, spot: Spot) -> list[Deadline]:
    """Of the open threads that lead there, the nearest first."""
    there, today = {place.id for place in game.places_at(spot)}, game.clock.day
    return [
        Deadline(thread.name, days_allowed(game, thread))
        for thread in game.open_threads
        if thread.destination in there and thread.deadline >= max(today, 1)
    ]


def nearest_deadline(game: Game, spot: Spot) -> int:
    if not (found := deadlines_at(game, spot)):
        raise Refusal(
            f"No open thread has a deadline at {game.name_at(spot)}. "
            "Say how many days there are, with --within."
        )
    return found[0].within


def what_is_assumed(game: Game, exact: bool = True) -> str:
    words = _ASSUMED[game.chart.kind]
    if game.grounded and game.chart.kind != "aether":
        return f"No route is in time until the ship can fly: {game.grounded}."
    tangled = "These rules are too tangled to work out exactly, so chances are from trial trips."
    return words if exact else f"{words} {tangled}"
