"""A search of 10,000 journal entries, against the same search of 100."""

import sys
from functools import partial

from bench import SCRATCH, at_most, seconds_each

import farlane
from farlane.campaign.actions import journal, money
from farlane.campaign.file import open_campaign

_JOBS = ("Hauled ice", "Mended a pump", "Carried letters", "Towed a barge", "Sold old charts")


def journal_of(entries):
    """Every entry names one of ten places, and one in ten has prose after it."""
    campaign = farlane.new(SCRATCH / f"journal-{entries}.farlane", seed=1)
    places = [place.name for place in campaign.places()][:10]
    with open_campaign(campaign.path) as file:
        file.db.execute("PRAGMA synchronous = OFF")  # only to set the scene quickly
        for number in range(entries):
            place = places[number % len(places)]
            job = "Found a zeppelin" if number == 1 else _JOBS[number % len(_JOBS)]
            with file.acting() as act:
                money.transact(act, f"{job} for the harbour at {place}", credits=1000)
                if number % 10 == 0:
                    journal.write(act, f"It rained on the harbour at [[{place}]].")
                    act.set_title(f"{job} for the harbour", "play")
    campaign.set("place", places[3], name="Tromsø")
    return campaign


def main() -> bool:
    short, long = journal_of(100), journal_of(10_000)
    searches = {
        "a word in every entry": "harbour",
        "a word in one early entry": "zeppelin",
        "a word in none": "walrus",
        "a renamed place": "tromso",
        "two common words that never meet": "hauled barge",
    }
    met = []
    for what, words in searches.items():
        quick, slow = seconds_each(partial(short.find, words), partial(long.find, words), runs=31)
        met.append(at_most(f"{what}, {quick * 1000:.1f} and {slow * 1000:.1f} ms", slow / quick, 2))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
