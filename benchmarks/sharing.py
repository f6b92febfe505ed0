"""A referee's action with eight seats connected over loopback, against none."""

import multiprocessing
import os
import shutil
import sys
import time
from random import Random
from statistics import mean

import httpx2 as httpx
from bench import SCRATCH, at_most, rolled_sector

import farlane
from support.serving import serving

PLAYERS = 8
ACTIONS = 40
SECONDS_BETWEEN_EDITS = 20
WINDOW = {"view": "0 0 900 1100 0.45"}


def watch(link, connected, redrawn, edited, seat):
    """What a seat's page does: ask each second, and on a change fetch the page and the chart.

    Its player saves their sheet every so often, which makes every other page redraw.
    """
    seen, random = None, Random(seat)
    time.sleep(seat / PLAYERS)
    with httpx.Client(base_url=link, timeout=30) as phone:
        while connected.wait():
            if (revision := phone.get("revision").text) != seen:
                seen = revision
                phone.get("").raise_for_status()
                phone.get("window", params=WINDOW).raise_for_status()
                redrawn.value += 1
            if random.random() < 1 / SECONDS_BETWEEN_EDITS:
                form = {"revision": seen, "f.calling": f"Cook {edited.value}"}
                phone.post("do/sheet", data=form).raise_for_status()
                edited.value += 1
            time.sleep(1)


def acting(referee, random):
    """Each time is from the click to the fresh page. The pauses are a quick referee's."""
    for _ in range(ACTIONS // 2):
        time.sleep(random.uniform(0.3, 1.5))
        form = {"revision": referee.get("revision").text, "what": "2d6"}
        began = time.perf_counter()
        referee.post("do/free-roll", data=form).raise_for_status()
        referee.get("").raise_for_status()
        yield time.perf_counter() - began


def main() -> bool:
    file = shutil.copy(rolled_sector(10), SCRATCH / "shared.farlane")
    os.environ["FARLANE_STATE"] = state = str(SCRATCH / "state")
    campaign, connected = farlane.open(file), multiprocessing.Event()
    redrawn, edited = multiprocessing.Value("i", 0), multiprocessing.Value("i", 0)
    while len(members := campaign.crew().members) < PLAYERS:
        campaign.add("member", f"Player {len(members)}")
    times = {False: [], True: []}
    with serving(file, "--share", "--share-host", "127.0.0.1", state=state) as (root, _):
        given = campaign.seats(give=[member.name for member in members]).seats
        seats = [(seat.link, connected, redrawn, edited, n) for n, seat in enumerate(given)]
        phones = [multiprocessing.Process(target=watch, args=seat, daemon=True) for seat in seats]
        for phone in phones:
            phone.start()
        with httpx.Client(base_url=f"{root}c/shared/", timeout=30) as referee:
            for number, watched in enumerate(
                (None, True, False, True, False)
            ):  # the first warms up
                connected.set() if watched is not False else connected.clear()
                time.sleep(2)
                times.get(watched, []).extend(acting(referee, Random((number + 1) // 2)))
        assert all(phone.is_alive() for phone in phones)
        for phone in phones:
            phone.terminate()
    alone, watched = mean(times[False]), mean(times[True])
    figures = (
        f"{alone * 1000:.0f} ms alone, {watched * 1000:.0f} ms with {PLAYERS} seats "
        f"({redrawn.value} pages redrawn, {edited.value} sheets saved)"
    )
    return at_most(figures, watched / alone, 1.5)


if __name__ == "__main__":
    sys.exit(not main())
