"""Kill Farlane in the middle of its work, again and again, and check the campaign after each.

    PYTHONPATH=tests python -m support.killing actions=5000 migrations=500 seats=4500

Each kind of work is a script of steps. It is first played with no kill, and the campaign is noted
after each step. After a kill, every row of every table must be as it was after the last step that
was acknowledged, or after the one that was under way.
"""

import gc
import json
import os
import shutil
import signal
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from functools import partial
from hashlib import sha256
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import farlane
from farlane.campaign import database
from farlane.campaign.actions import money
from farlane.campaign.backups import backups_of
from farlane.campaign.database import FORMAT_VERSION, connect, format_of, open_database
from farlane.campaign.file import open_campaign
from farlane.campaign.folder import CampaignFolder
from farlane.web.player_server import PlayerServer
from support import released

LONG = "A long entry, so that the write spans pages. " * 40
OLD_CAMPAIGNS = ("fight-move", "sea-sail", "trip-leg", "imported-swn")
PAGE, UNSTAMPED = 4096, "seed, revision, last_id"
COMMIT_SECONDS = 0.003  # to begin with

already_read = {}


def earn(file):
    with open_campaign(file) as campaign, campaign.acting() as act:
        money.transact(act, "Wages", credits=1000)


ACTIONS = (
    earn,
    lambda file: farlane.open(file).write(LONG * 3),
    lambda file: farlane.open(file).add("member", "Ida"),
    lambda file: farlane.open(file).undo(),
    lambda file: farlane.open(file).redo(),
    lambda file: farlane.open(file).wait(3),
    lambda file: farlane.open(file).turn(auto=True),
    lambda file: farlane.open(file).undo(),
    lambda file: farlane.open(file).borrow(5, "Fuel"),
    earn,
)
POSTS = (
    ("notebook", {"text": LONG}),
    ("note", {"text": "Owes the cook a favour."}),
    ("add-item", {"name": "Lantern"}),
    ("sheet", {"f.luck": "6"}),
    ("throw-score", {"score": "savvy"}),
    ("throw", {"faces": "6 5"}),
    ("notebook", {"text": "We were here."}),
)


class Actions:
    """The victim takes each step itself, and acknowledges it with a byte down a pipe."""

    def __init__(self, steps):
        self.steps = steps

    def rehearse(self, file):
        for step in self.steps:
            step(file)
            yield

    def victim(self, file, first, pipe):
        for step in self.steps[first:]:
            step(file)
            os.write(pipe, b".")

    def acknowledgements(self, first, pipe):
        return iter(lambda: pipe.read(1), b"")


class SeatPosts:
    """The victim is the players' server. Its acknowledgement is a whole answer of 200."""

    steps = POSTS

    def rehearse(self, file):
        server = PlayerServer(any_port=True)
        try:
            yield from self._post(self._share(server, file), 0)
        finally:
            server.stop()

    def victim(self, file, first, pipe):
        os.write(pipe, f"{self._share(PlayerServer(any_port=True), file)}\n".encode())

    def acknowledgements(self, first, pipe):
        with suppress(ConnectionError, HTTPException):
            yield from self._post(pipe.readline().decode().strip(), first)

    def _share(self, server, file):
        server.start(file, "127.0.0.1")
        return farlane.open(file).seats().seats[0].link

    def _post(self, link, first):
        address = urlsplit(link)
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        with closing(HTTPConnection("127.0.0.1", address.port)) as phone:
            phone.request("GET", f"{address.path}revision")
            seen = phone.getresponse().read().decode()
            for action, fields in self.steps[first:]:
                body = urlencode({"revision": seen, **fields})
                phone.request("POST", f"{address.path}do/{action}", body, form)
                answer = phone.getresponse()
                said = answer.read()
                assert answer.status == 200, said
                seen = json.loads(said)["revision"]
                yield


def contents(file):
    """A digest of all that is stored but the stamp, which is random. None if it is damaged."""
    with suppress(farlane.Refusal), open_database(file, file.name) as db:
        # The stamp is on the file's second page. The same bytes elsewhere need no second reading.
        data = memoryview(file.read_bytes())
        digest = sha256(data[:PAGE])
        digest.update(data[2 * PAGE :])
        key = digest.digest(), db.execute(f"SELECT {UNSTAMPED} FROM campaign").fetchone()
        if key not in already_read:
            already_read[key] = read_everything(db)
        return already_read[key]
    return None


def read_everything(db):
    if db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
        return None
    digest = sha256(repr(format_of(db)).encode())
    tables = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND rootpage ORDER BY 1"
    for table, sql in db.execute(tables).fetchall():
        columns = UNSTAMPED if table == "campaign" else "*"
        digest.update(repr((sql, *db.execute(f"SELECT {columns} FROM {table}"))).encode())
    return digest.hexdigest()


def connect_and_tell_of_commits(pipe, path, mode):
    db = connect(path, mode)
    db.set_trace_callback(lambda sql: sql == "COMMIT" and db.total_changes and os.write(pipe, b"."))
    return db


class Stage(NamedTuple):
    """A campaign before a step, or after the last."""

    copy: Path
    contents: str
    seconds: float  # that the step before it took


class Trial:
    def __init__(self, work, file):
        self.work, self.file = work, file
        start = self._keep(0)
        with open_database(file, file.name) as db:
            self.is_old = format_of(db) < FORMAT_VERSION
        cold, self.stages = self._rehearse(start), self._rehearse(start)
        digests = [stage.contents for stage in self.stages]
        assert digests == [stage.contents for stage in cold], "The script must repeat exactly."
        assert len(set(digests) - {None}) == len(digests), "Each step must change something."
        self.seconds = [min(a.seconds, b.seconds) for a, b in zip(cold, self.stages, strict=True)]
        self.pace = {"step": 1.0, "commit": 1.0}
        gc.freeze()  # or each victim would copy the memory that it shares

    def _keep(self, number):
        return Path(shutil.copy(self.file, f"{self.file.parent}.{number}"))

    def _reset(self, copy):
        shutil.rmtree(self.file.parent)
        self.file.parent.mkdir()
        shutil.copy(copy, self.file)

    def _rehearse(self, start):
        self._reset(start)
        stages, began = [Stage(start, contents(self.file), 0)], time.monotonic()
        for _ in self.work.rehearse(self.file):
            seconds = time.monotonic() - began
            stages.append(Stage(self._keep(len(stages)), contents(self.file), seconds))
            began = time.monotonic()
        return stages

    def kill_during(self, step, random, earliest=0.0):
        """The step before it is acknowledged first, if there is one.

        Half of the kills come at any moment of the step, and half at any moment of its commit.
        """
        first, aim = max(0, step - 1), random.choice(["step", "commit"])
        self._reset(self.stages[first].copy)
        victim, pipe, commits = self._start_victim(first)
        seconds = self.seconds[step + 1] * random.uniform(earliest, 1)
        if aim == "commit":
            seconds = COMMIT_SECONDS * random.random()

        def kill():
            for _ in range(step - first + 1 if aim == "commit" else 0):
                commits.read(1)
            time.sleep(seconds * self.pace[aim])
            os.kill(victim, signal.SIGKILL)

        with pipe, commits:
            acknowledgements, killer = self.work.acknowledgements(first, pipe), Thread(target=kill)
            if step:
                next(acknowledgements)
            killer.start()
            done = step + sum(1 for _ in acknowledgements)
            killer.join()
        assert os.waitstatus_to_exitcode(os.waitpid(victim, 0)[1]) == -signal.SIGKILL
        # However busy the computer is, about one kill in six comes just after the step.
        self.pace[aim] *= 0.82 if done > step else 1.04
        return Counter(kills=1, acknowledged=done - first, **self._findings(done))

    def _start_victim(self, first):
        """It is forked, so that it has nothing to import."""
        (pipe, their_pipe), (commits, their_commits) = os.pipe(), os.pipe()
        if not (victim := os.fork()):
            try:
                database.connect = partial(connect_and_tell_of_commits, their_commits)
                self.work.victim(self.file, first, their_pipe)
                time.sleep(600)
            finally:
                os._exit(1)
        os.close(their_pipe)
        os.close(their_commits)
        return victim, os.fdopen(pipe, "rb", buffering=0), os.fdopen(commits, "rb", buffering=0)

    def _findings(self, done):
        journal = Path(f"{self.file}-journal")
        in_transaction = journal.exists()
        # SQLite fills in a journal's header just before it begins to overwrite the campaign.
        hot = in_transaction and any(journal.read_bytes()[:8])
        left_files = self._has_leftovers()
        digests, found = [stage.contents for stage in self.stages], contents(self.file)
        CampaignFolder(self.file.parent).clear_leftovers()
        return {
            "left_a_journal": in_transaction,
            "left_a_hot_journal": hot,
            "left_unfinished_files": left_files,
            "lost": found in digests[:done],
            "torn": found not in digests[: done + 2],
            "not_cleared": self._has_leftovers(),
            "bad_backup": not self._is_backed_up(changed=found != digests[0]),
        }

    def _has_leftovers(self):
        return any(self.file.parent.rglob("*.unfinished*"))

    def _is_backed_up(self, changed):
        """An old file is changed only after a whole copy of it has been made."""
        copies = [contents(backup.path) for backup in backups_of(self.file)]
        return copies == [self.stages[0].contents] or not (copies or (self.is_old and changed))


def new_campaign(folder):
    folder.mkdir()
    return farlane.new(folder / "reach.farlane", size="5x5", seed=7)


def kill_actions(folder, kills, random):
    trial = Trial(Actions(ACTIONS), new_campaign(folder / "actions").path)
    for _ in range(kills):
        yield trial.kill_during(random.randrange(1, len(ACTIONS) - 1), random)


def kill_migrations(folder, kills, random):
    released.unpack(folder)
    trials = []
    for name in OLD_CAMPAIGNS[:kills]:
        (folder / name).mkdir()
        file = Path(shutil.copy(folder / f"{name}.farlane", folder / name))
        trials.append(Trial(Actions([earn] * 8), file))
    for _ in range(kills):
        # The first part of the time goes on reading the file, before anything is written.
        yield random.choice(trials).kill_during(0, random, earliest=0.4)


def kill_seats(folder, kills, random):
    campaign = new_campaign(folder / "seats")
    campaign.seats(give=campaign.crew().members[0].name, keep=True)
    trial = Trial(SeatPosts(), campaign.path)
    for _ in range(kills):
        yield trial.kill_during(random.randrange(1, len(POSTS) - 1), random)


KINDS = {"actions": kill_actions, "migrations": kill_migrations, "seats": kill_seats}


def main(wishes):
    """Prints a line of JSON for each kind, and its tally so far on standard error."""
    for kind, kills in (wish.split("=") for wish in wishes):
        with TemporaryDirectory() as folder:
            os.environ["FARLANE_STATE"] = f"{folder}/state"
            tally = Counter()
            for findings in KINDS[kind](Path(folder), int(kills), Random(1)):
                tally.update({key: int(value) for key, value in findings.items()})
                if tally["kills"] % 50 == 0:
                    print(kind, dict(tally), file=sys.stderr)
            print(json.dumps({"kind": kind, **tally}), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
