"""Twenty default turns must visit 5 ports, end 4 threads, and meet 3 people in 3 turns each."""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

import farlane

TURNS, SEEDS = 20, 20
TARGETS = {"ports visited": 5, "threads ended": 4, "people in three turns": 3}


def play(file: Path, chart: str, seed: int) -> tuple[int, int, int]:
    campaign = farlane.new(file, chart=chart, seed=seed)
    ports = {place.name for place in campaign.places() if place.civilised}
    visited, turns_of = set(), defaultdict(set)
    for turn in range(TURNS):
        after = campaign.turn(auto=True)
        visited.add(after.place)
        # Only the story counts: not an offer that was passed over, nor a line of bookkeeping.
        lines = (line for entry in after.entries for line in entry.lines)
        told = " ".join(line.text for line in lines if line.kind == "story" and not line.secret)
        for person in campaign.people():
            if person.name in told:
                turns_of[person.name].add(turn)
    ended = sum(thread.state != "open" for thread in campaign.threads(all=True))
    return len(visited & ports), ended, sum(len(turns) >= 3 for turns in turns_of.values())


def main() -> bool:
    met = True
    for chart in ("void", "jump", "aether"):
        with tempfile.TemporaryDirectory() as folder:
            runs = [play(Path(folder, f"{n}.farlane"), chart, n) for n in range(1, SEEDS + 1)]
        for (what, least), counts in zip(TARGETS.items(), zip(*runs, strict=True), strict=True):
            spread = f"{min(counts)} to {max(counts)}"
            print(f"{chart}, {what}: median {median(counts):g}, {spread} (target: {least})")
            met &= median(counts) >= least
    return met


if __name__ == "__main__":
    sys.exit(not main())
