"""What the benchmarks share."""

import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from farlane.campaign.create import NewCampaign, create_campaign
from farlane.rulebook.standard_pack import standard

# The benchmarks start the app, and drive a browser, just as the tests do.
sys.path.append(str(Path(__file__).parents[1] / "tests"))

_SCRATCH = TemporaryDirectory()
SCRATCH = Path(_SCRATCH.name)


@cache
def rolled_sector(side: int) -> Path:
    """Made once in a run. Copy it before changing it."""
    path = SCRATCH / f"sector-{side}.farlane"
    create_campaign(path, NewCampaign(book=standard(), size=f"{side}x{side}", seed="1"))
    return path


def seconds_each(*works: Callable[[], object], runs: int) -> list[float]:
    """The median time of each. They take turns, so that a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(runs):
        for work, taken in zip(works, times, strict=True):
            began = time.perf_counter()
            work()
            taken.append(time.perf_counter() - began)
    return [median(taken) for taken in times]


def peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def at_most(what: str, ratio: float, limit: float) -> bool:
    print(f"{what}: {ratio:.2f} times (target: at most {limit:g}){' MISSED' * (ratio > limit)}")
    return ratio <= limit
