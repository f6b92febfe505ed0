"""The best runs from Regina, against planning a route from Regina to Mora."""

import os
from pathlib import Path

from bench import SCRATCH, at_most, seconds_each

import farlane


def main() -> bool:
    marches = Path(os.environ.get("FARLANE_SAMPLES", ""), "Spinward Marches.tab")
    if not marches.exists():
        print("Skipped: FARLANE_SAMPLES does not name a folder with the Spinward Marches.")
        return True
    campaign = farlane.new(SCRATCH / "runs.farlane", from_=marches, start="Regina", seed=1)
    campaign.earn(200, "Savings")
    assert campaign.runs()
    route, runs = seconds_each(
        lambda: campaign.route("Regina", "Mora", compare=True), campaign.runs, runs=15
    )
    print(f"The route takes {route * 1000:.0f} ms, and the runs {runs * 1000:.0f} ms.")
    return at_most("The best runs", runs / route, 1)
