"""Passing 30 days on 100 × 100, against 10 × 10."""

import shutil
import sys
from functools import partial

from bench import SCRATCH, at_most, rolled_sector, seconds_each

import farlane

_YEARS = 3


def campaign_on(side):
    return farlane.open(shutil.copy(rolled_sector(side), SCRATCH / f"month-{side}.farlane"))


def a_year(campaign):
    """Month by month, so that the months in which a clock fills are counted too."""
    for _ in range(12):
        campaign.wait(30)


def main() -> bool:
    small, large = campaign_on(10), campaign_on(100)
    years = (partial(a_year, campaign) for campaign in (small, large))
    quick, slow = (seconds / 12 for seconds in seconds_each(*years, runs=_YEARS))
    met = at_most(f"a month, {quick * 1000:.1f} and {slow * 1000:.1f} ms", slow / quick, 1.5)
    (listing,) = seconds_each(large.factions, runs=1)
    print(f"listing every faction of the large chart afterwards: {listing:.1f} s")
    (age,) = seconds_each(partial(large.wait, 1_000_000), runs=1)
    print(f"a million days on it: {age:.2f} s")
    return met


if __name__ == "__main__":
    sys.exit(not main())
