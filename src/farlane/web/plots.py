"""Scales for the odds lab's plots."""

from collections.abc import Iterable
from math import ceil, floor, log10

from farlane.odds.fortunes import Fortunes

_MOST_STEPS = 5


def worth_marks(runs: Iterable[Fortunes]) -> list[int]:
    """Round numbers, evenly spaced, that take in 0 and every spread."""
    spreads = [spread for run in runs for spread in run.net_worth]
    low, high = min(0, *(s.low for s in spreads)), max(1, *(s.high for s in spreads))
    least = max(1, (high - low) / _MOST_STEPS)
    power: int = 10 ** floor(log10(least))
    step = next(n * power for n in (1, 2, 5, 10) if n * power >= least)
    return [n * step for n in range(floor(low / step), ceil(high / step) + 1)]
