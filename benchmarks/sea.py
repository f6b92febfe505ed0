"""Mapping must grow with the hexes and no faster, and a day's sail not at all."""

import sys
import time
import tracemalloc
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from farlane.campaign.actions import sea, travel
from farlane.campaign.create import NewCampaign, create_campaign
from farlane.campaign.file import open_campaign
from farlane.rulebook.standard_pack import standard
from farlane.world.hexes import Spot

SMALL, LARGE = "25x40", "100x100"
MOST_GROWTH = 12
MOST_DAY_RATIO = 1.3
DAYS = 40


def mapped(folder: Path, size: str, name: str) -> float:
    started = time.process_time()
    create_campaign(
        folder / name, NewCampaign(book=standard(), kind="aether", size=size, seed="benchmark")
    )
    return time.process_time() - started


def megabytes(folder: Path, size: str) -> float:
    tracemalloc.start()
    mapped(folder, size, f"traced {size}")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def a_days_sail(file: Path) -> float:
    """Into one hex and on to dawn, as an action of its own, with the lookout and the weather."""
    times = []
    with open_campaign(file) as campaign:
        for day in range(DAYS):
            with campaign.acting(tactics=True) as act:
                travel.move_ship(act, Spot(3 + day % 20, 5 + day % 30))
                sea.refit(act, "small merchant")
                sea.edit_sailing(act, {"rest-due": "no", "days-out": "0"})
                sea.set_weather(act, "fresh", "south")
                act.game.change(act.game.habits, modes={"sea-encounters": "off"})
            started = time.process_time()
            with campaign.acting(tactics=True) as act:
                sea.steer(act, 0)
            with campaign.acting(tactics=True) as act:
                sea.heave_to(act)
            times.append(time.process_time() - started)
    return median(times)


def main() -> bool:
    with TemporaryDirectory() as name:
        folder = Path(name)
        print(f"10 × 10, with reading the tables: {mapped(folder, '10x10', 'first'):.2f} s")
        times = [mapped(folder, size, size) for size in (SMALL, LARGE)]
        memories = [megabytes(folder, size) for size in (SMALL, LARGE)]
        days = [a_days_sail(folder / size) for size in (SMALL, LARGE)]
    for size, taken, memory, day in zip((SMALL, LARGE), times, memories, days, strict=True):
        print(
            f"{size}: mapped in {taken:.2f} s and {memory:.1f} MB; a day's sail, {day * 1e3:.1f} ms"
        )
    growth, day_ratio = (times[1] / times[0], memories[1] / memories[0]), days[1] / days[0]
    print(f"Ten times the hexes: {growth[0]:.1f} times the time, {growth[1]:.1f} times the memory")
    print(f"The target is {MOST_GROWTH} times at most.")
    print(
        f"A day's sail costs {day_ratio:.2f} times as much. The target is {MOST_DAY_RATIO} at most."
    )
    return max(growth) <= MOST_GROWTH and day_ratio <= MOST_DAY_RATIO


if __name__ == "__main__":
    sys.exit(not main())
