"""The chance of being in time, against thousands of trips played by the real steps."""

import sys
from itertools import pairwise
from math import sqrt

import bench  # noqa: F401

from farlane.odds.on_time import trips
from support.trips import HARSH, flying_game, line, planner_to, share_delivered

TRIPS = 4000
MOST_ERRORS = 3.5  # standard errors
CREW = (2, 1, 0)
GRIM = 'story.tone = "grim"'
OWN_EVENT = """
[triggers.travel-event]
table = "own.event"

[tables."own.event"]
title = "Event"
dice = "1d3"
rows = [
    { roll = 1, result = "Fog", effects = ["days 1d6"] },
    { roll = 2, result = "Reef", trial = { skill = "piloting", failure.effects = ["hull -4d6"] } },
    { roll = 3, result = "Clear", text_only = true },
]
"""


def cases():
    """Each is a title, a game, its stops and the days allowed."""
    four, folds, jumps = line(4), line(3, 9), line(3)
    yield "Four blind transits", flying_game(four, crew=CREW), four, 52
    worn = flying_game(four, crew=(1,), hull=4, drive_damage=1, wait=3)
    yield "The same in a worn ship with one hand", worn, four, 52
    yield "Three folds", flying_game(folds, crew=CREW, drive="fold"), folds, 8
    harsh = flying_game(four, rules=HARSH, crew=CREW, parts=["Capacitor bank"], hull=12)
    yield "A harsh house table", harsh, four, 47
    network = flying_game(jumps, pairwise(jumps), kind="jump", rules=OWN_EVENT, hull=12)
    yield "A network's own travel event", network, jumps, 11
    usual = flying_game(jumps, pairwise(jumps), kind="jump", crew=CREW, rules=GRIM)
    yield "The standard travel event, in a grim tone", usual, jumps, 9


def main() -> bool:
    agreed, trips.BUDGET = True, 10**8  # so that even the harsh table is worked out exactly
    for title, game, stops, within in cases():
        planner = planner_to(game, stops[-1])
        route = planner.best("fastest")
        exact = planner.on_time_chance(route, within)
        played = share_delivered(game, route, within, TRIPS)
        errors = abs(played - exact) / sqrt(exact * (1 - exact) / TRIPS)
        print(f"{title}: {exact:.2%}; {played:.2%} of {TRIPS:,} played; {errors:.1f} errors apart")
        agreed &= errors <= MOST_ERRORS
    return agreed


if __name__ == "__main__":
    sys.exit(not main())
