"""A chart on its way into a new campaign, rolled or read from a file."""

from collections.abc import Callable

from msgspec import Struct

from farlane.world.chart import Chart, Faction, Place, Route
from farlane.world.systems import System

# Told how much is done, of how much. It may raise to cancel the work.
Progress = Callable[[int, int], None]


def no_progress(done: int, total: int) -> None:
    """For callers that show no progress."""


class Draft(Struct, kw_only=True):
    """Each list's records are numbered from 1."""

    chart: Chart
    places: list[Place] = []
    routes: list[Route] = []
    factions: list[Faction] = []
    # What a file says of its places' worlds. See worldgen/imported_worlds.py.
    systems: list[System] = []
    # What was read, and what could not be used, with line numbers.
    report: list[str] = []
