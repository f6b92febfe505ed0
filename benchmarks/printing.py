"""The peak memory of printing a long book and the largest map, over every process."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import urljoin

import httpx2 as httpx
from bench import SCRATCH, rolled_sector

import farlane
from support.serving import serving

_SECONDS_BETWEEN_SAMPLES = 0.05


def megabytes_in_use() -> float:
    """The resident memory of all the processes that this one started, and of theirs."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss=,comm="], text=True)
    rows = [line.split(maxsplit=3) for line in listing.splitlines()]
    family, kilobytes = [str(os.getpid())], 0
    for parent in family:
        for pid, its_parent, resident, name in rows:
            if its_parent == parent and Path(name).name != "ps":
                family.append(pid)
                kilobytes += int(resident)
    return kilobytes * 1024 / 1e6


def peaks_under(what: str, work: Callable[[], object], limit: int) -> bool:
    began, peak = time.perf_counter(), 0.0
    with ThreadPoolExecutor() as pool:
        running = pool.submit(work)
        while not running.done():
            peak = max(peak, megabytes_in_use())
            time.sleep(_SECONDS_BETWEEN_SAMPLES)
        running.result()
    took = time.perf_counter() - began
    print(
        f"{what}: {peak:.0f} MB, {took:.0f} s (target: under {limit}){' MISSED' * (peak >= limit)}"
    )
    return peak < limit


def by_command(*words: object) -> None:
    command = [sys.executable, "-m", "farlane", *map(str, words), "-o", SCRATCH / "printed.pdf"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def from_the_app(path: Path, format: str) -> None:
    """As the Share page does: ask for the referee's copy, follow the job, and download it."""
    with serving(path) as (address,), httpx.Client(follow_redirects=True, timeout=60) as browser:
        play = str(browser.get(address).url)
        browser.headers["Origin"] = urljoin(play, "/").rstrip("/")
        browser.get(urljoin(play, "share")).raise_for_status()
        form = {"format": format, "audience": "referee", "layer": "factions"}
        news = browser.post(urljoin(play, "export"), data=form).raise_for_status().json()
        while "download" not in news:
            news = browser.get(urljoin(play, news["job"])).raise_for_status().json()
        assert browser.get(urljoin(play, news["download"])).content.startswith(b"%PDF")


def long_book() -> Path:
    """The project ships no published sector, so without one a rolled sector stands in."""
    marches = Path(os.environ.get("FARLANE_SAMPLES", ""), "Spinward Marches.tab")
    if not marches.is_file():
        print("FARLANE_SAMPLES names no folder with the Spinward Marches, so 32 × 32 is rolled.")
        return rolled_sector(32)
    farlane.new(path := SCRATCH / "printing.farlane", from_=marches, start="Regina", seed=1)
    return path


def main() -> bool:
    book, largest = long_book(), rolled_sector(300)
    cases = [
        ("The book, by command", partial(by_command, "export", book, "--format=book"), 500),
        ("The book, from the app", partial(from_the_app, book, "book"), 500),
        ("A PDF map of 300 × 300, by command", partial(by_command, "map", largest), 1000),
    ]
    met = [peaks_under(*case) for case in cases]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
