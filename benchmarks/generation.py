"""Ten times the hexes must take at most twelve times the time and the memory to roll."""

import sys
import time
import tracemalloc
from collections import deque

from farlane.rulebook.standard_pack import standard
from farlane.worldgen.sectors import roll_sector

SMALL, LARGE = (25, 40), (100, 100)
MOST_GROWTH = 12


def roll(size: tuple[int, int], seed: str) -> None:
    deque(roll_sector(*size, standard(), seed), maxlen=0)


def seconds(size: tuple[int, int], runs: int) -> float:
    started = time.process_time()
    for run in range(runs):
        roll(size, f"benchmark {run}")
    return (time.process_time() - started) / runs


def megabytes(size: tuple[int, int]) -> float:
    tracemalloc.start()
    roll(size, "benchmark 0")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> bool:
    print(f"10 × 10, with reading the tables: {seconds((10, 10), 1):.2f} s")
    times = seconds(SMALL, 5), seconds(LARGE, 1)
    memories = megabytes(SMALL), megabytes(LARGE)
    for (columns, rows), taken, memory in zip((SMALL, LARGE), times, memories, strict=True):
        print(f"{columns} × {rows}: {taken:.2f} s, {memory:.1f} MB")
    growth = times[1] / times[0], memories[1] / memories[0]
    print(f"Ten times the hexes: {growth[0]:.1f} times the time, {growth[1]:.1f} times the memory")
    print(f"The target is {MOST_GROWTH} times at most.")
    return max(growth) <= MOST_GROWTH


if __name__ == "__main__":
    sys.exit(not main())
