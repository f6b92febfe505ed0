"""Kill a writer again and again, and check the campaign after each. Run as a script: FILE KILLS."""

import json
import os
import signal
import sys
import time
from pathlib import Path
from random import Random

from farlane.campaign.actions import journal, money
from farlane.campaign.file import open_campaign


def earn_forever(file, acknowledge):
    while True:
        with open_campaign(file) as campaign, campaign.acting() as act:
            journal.write(act, "A long entry, so that the write spans pages. " * 200)
            money.transact(act, "Wages", credits=1)
        os.write(acknowledge, b".")


def standing(file):
    """Credits, and the three other things that each action adds one to."""
    with open_campaign(file) as campaign, campaign.reading() as game:
        counts = "SELECT sum(kind = 'ledger'), sum(kind = 'prose') FROM records"
        return game.company.credits, campaign.revision, *campaign.db.execute(counts).fetchone()


def kill_once(file, delay):
    """Returns how many actions were acknowledged."""
    ours, theirs = os.pipe()
    if not (child := os.fork()):
        try:
            earn_forever(file, theirs)
        finally:
            os._exit(1)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as acknowledgements:
        first = acknowledgements.read(1)
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        return len(first + acknowledgements.readall())


def main(file, kills):
    random, tally = Random(1), dict.fromkeys(("acknowledged", "lost", "torn", "mid_write"), 0)
    before = standing(file)
    for _ in range(kills):
        acknowledged = kill_once(file, random.uniform(0, 0.015))
        tally["mid_write"] += Path(f"{file}-journal").exists()
        after = standing(file)
        gains = {now - then for now, then in zip(after, before, strict=True)}
        tally["acknowledged"] += acknowledged
        tally["lost"] += max(0, acknowledged - min(gains))
        tally["torn"] += len(gains) > 1
        before = after
    print(json.dumps(tally))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
