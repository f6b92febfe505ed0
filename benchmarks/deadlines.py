"""Routes across the Spinward Marches with a deadline, against the same routes without."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path

from bench import SCRATCH, at_most, rolled_sector, seconds_each

import farlane
from farlane.odds.on_time import trips

LIMIT = 2
DEADLINES = (100, 200, 300, 500)


def chart() -> tuple[Path, str, str]:
    """The project ships no published sector, so without one a rolled sector stands in."""
    sample = Path(os.environ.get("FARLANE_SAMPLES", ""), "Spinward Marches.tab")
    if sample.is_file():
        path = SCRATCH / "marches.farlane"
        run("new", path, "--from", sample, "--seed", 1)
        return path, "Regina", "Mora"
    print("FARLANE_SAMPLES names no folder with the Spinward Marches, so 32 × 32 is rolled.")
    path = rolled_sector(32)
    hexes = sorted(place.hex for place in farlane.open(path).places())
    return path, hexes[len(hexes) // 4], hexes[-len(hexes) // 4]


def run(*words: object) -> None:
    command = [sys.executable, "-m", "farlane", *map(str, words)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def compare(what: str, plain, timed, runs: int) -> bool:
    """By the slowest of the deadlines."""
    without, *others = seconds_each(plain, *(partial(timed, d) for d in DEADLINES), runs=runs)
    words = f"{what}, {max(others) * 1000:.0f} ms against {without * 1000:.0f} ms"
    return at_most(words, max(others) / without, LIMIT)


def main() -> bool:
    path, start, goal = chart()
    route = partial(farlane.open(path).route, start, goal)
    offered, command = partial(route, compare=True), partial(run, "route", path, start, goal)

    def unprepared(days: int) -> None:
        trips._CHAINS.clear()
        offered(within=days)

    on_time = partial(route, prefer="on-time")
    met = [
        compare("The safest route", route, lambda days: route(within=days), 15),
        compare("The routes on offer", offered, lambda days: offered(within=days), 9),
        compare("The likeliest route", route, lambda days: on_time(within=days), 15),
        compare(
            "The command, with --prefer on-time",
            command,
            lambda days: command("--within", days, "--prefer", "on-time"),
            5,
        ),
        compare("The first time for a ship", offered, unprepared, 9),
    ]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
