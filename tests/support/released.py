"""Campaigns that release 0.1.0 played and saved, each with its export and what it told of it."""

import json
import re
import shutil
import tarfile
from pathlib import Path

# Each is named after the step that it waits on. Its secrets are marked Zzsecret.
WAITING = """
crew-succession deck-boarding deck-grudge deck-report deck-skirmish deck-step duel-step
event-apply event-attempt event-consult event-decide event-ruling fight-move fight-over
free-roll job-do job-find pirates-answer pirates-check pirates-hail pirates-raid pirates-visit
sea-dawn sea-ride-out sea-sail sea-strain sea-victual sea-watch trip-leg trip-regroup
trip-roll-destination turn-chore
""".split()  # noqa: SIM905
# What should be the referee's is marked Zzimported, and the user's open notes Zzopen.
SOURCES = {
    "imported-swn": "imported-swn.source.json",
    "imported-sheet": "imported-sheet.source.csv",
}
IMPORTED = list(SOURCES)


def archive_of(version):
    return Path(__file__).parents[1] / "fixtures" / f"format-{version}" / "played.tar.xz"


def read(name):
    with tarfile.open(archive_of(1)) as archive:
        return archive.extractfile(name).read()


def unpack(folder, version=1):
    with tarfile.open(archive_of(version)) as archive:
        for member in archive:
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


def marked_texts(source):
    return re.findall(r"[\w ]*Zzimported[\w ]*", source)


class Saved:
    def __init__(self, folder, scratch):
        self.folder, self._scratch = folder, scratch

    def campaign(self, name):
        """A copy to play on."""
        return Path(shutil.copy(self.folder / f"{name}.farlane", self._scratch))

    def told(self, name):
        return json.loads((self.folder / f"{name}.told.json").read_text("utf-8"))
