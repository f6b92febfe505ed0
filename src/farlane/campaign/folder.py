"""The campaigns that the app offers: a folder of them, or one file."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from farlane.campaign.database import open_database
from farlane.errors import Refusal
from farlane.file_names import safe_stem
from farlane.unfinished_files import clear_leftovers, clear_temporary_folders

SUFFIX = ".farlane"


def usual_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("FARLANE_HOME") or user_data_path("Farlane", appauthor=False))


def backups_folder(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.stem}.backups")


class CampaignFolder:
    def __init__(self, folder: Path, only: Path | None = None) -> None:
        self.folder, self.only = folder, only
        self._made: list[Path] = []

    def files(self) -> list[Path]:
        """The latest played first. On one file, that and whatever was restored from it."""
        found = [self.only, *self._made] if self.only else self.folder.glob(f"*{SUFFIX}")
        return sorted((p for p in found if p.is_file()), key=lambda path: -path.stat().st_mtime)

    def clear_leftovers(self) -> None:
        """What a Farlane that was killed had not finished writing."""
        for folder in (self.folder, *self.folder.glob("*.backups")):
            clear_leftovers(folder)
        clear_temporary_folders()

    def find(self, name: str) -> Path:
        if path := next((path for path in self.files() if path.stem == name), None):
            return path
        raise Refusal(f"There is no campaign called “{name}”. It may have been moved or deleted.")

    def find_even_if_gone(self, name: str) -> Path | None:
        """Where that campaign is or was. The name comes from an address, so it builds no path."""
        if self.only:
            known = [self.only, *self._made]
        else:
            known = [backups.with_suffix(SUFFIX) for backups in self.folder.glob("*.backups")]
        return next((path for path in (*self.files(), *known) if path.stem == name), None)

    def free_path(self, title: str) -> Path:
        """One that no campaign, and no folder of backups, has in any letter case."""
        self.folder.mkdir(parents=True, exist_ok=True)
        name, taken = safe_stem(title), {path.stem.casefold() for path in self.folder.iterdir()}
        names = (name if number == 1 else f"{name} {number}" for number in count(1))
        free = next(each for each in names if each.casefold() not in taken)
        self._made.append(self.folder / f"{free}{SUFFIX}")
        return self._made[-1]

    @property
    def bin(self) -> "CampaignFolder":
        """Where deleted campaigns wait. Farlane never empties it."""
        return CampaignFolder(self.folder / "Deleted")

    def move(self, name: str, to: "CampaignFolder") -> Path:
        """With its backups, and with the journal that a crash may have left."""
        path = self.find(name)
        with suppress(Refusal), open_database(path, name):
            pass  # this plays the journal back, so that a kill below cannot part the two
        moved = to.free_path(path.stem)
        for ending in (".backups", f"{SUFFIX}-journal", SUFFIX):
            if (part := path.with_suffix(ending)).exists():
                part.rename(moved.with_suffix(ending))
        return moved
