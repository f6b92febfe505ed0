"""The campaigns that the app offers: a folder of them, or one file."""

import os
import re
from itertools import count
from pathlib import Path

from farlane.errors import Refusal

SUFFIX = ".farlane"

_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)


def usual_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("FARLANE_HOME") or user_data_path("Farlane", appauthor=False))


def file_name(title: str) -> str:
    """A name that is safe on any system, and cannot steer a path."""
    name = " ".join(re.sub(r"[^\w '&,()-]", " ", title).split())[:60].strip() or "Untitled"
    return f"{name}_" if _WINDOWS_DEVICES.fullmatch(name) else name


class Shelf:
    def __init__(self, folder: Path, only: Path | None = None) -> None:
        self.folder, self.only = folder, only

    def files(self) -> list[Path]:
        """The latest played first."""
        if self.only:
            return [self.only]
        found = (path for path in self.folder.glob(f"*{SUFFIX}") if path.is_file())
        return sorted(found, key=lambda path: -path.stat().st_mtime)

    def find(self, name: str) -> Path:
        if path := next((path for path in self.files() if path.stem == name), None):
            return path
        raise Refusal(f"There is no campaign called “{name}”. It may have been moved or deleted.")

    def free_path(self, title: str) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        name, taken = file_name(title), {path.stem.casefold() for path in self.files()}
        names = (name if number == 1 else f"{name} {number}" for number in count(1))
        return self.folder / (next(n for n in names if n.casefold() not in taken) + SUFFIX)
