"""Tell whether two files are of one campaign, whatever they are called and however old."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from farlane.campaign.database import connect


class Origin(NamedTuple):
    """What play, edits and undo never change."""

    seed: str
    first_entry: object
    first_lines: int
    format_version: int

    def matches(self, other: "Origin | None") -> bool:
        if other is None or other.seed != self.seed:
            return False
        # A migration may rewrite the journal, so across formats only its length is compared.
        if other.format_version != self.format_version:
            return other.first_lines == self.first_lines
        return other.first_entry == self.first_entry


def origin_of(path: Path) -> Origin | None:
    """Nothing if it cannot be read. Plain SQL, so that it reads any format and changes nothing."""
    if not path.is_file():
        return None
    try:
        with closing(connect(path, "ro")) as db:
            seed = db.execute("SELECT seed FROM campaign").fetchone()
            first_entry = db.execute("SELECT * FROM actions WHERE id = 0").fetchone()
            lines = "SELECT json_array_length(CAST(lines AS TEXT)) FROM actions WHERE id = 0"
            (first_lines,) = db.execute(lines).fetchone() or (0,)
            (version,) = db.execute("PRAGMA user_version").fetchone()
    except (sqlite3.Error, UnicodeDecodeError):
        return None
    return Origin(seed[0], first_entry, first_lines, version) if seed else None


def are_different_campaigns(one: Path, other: Path) -> bool:
    """False if either cannot be read."""
    first, second = origin_of(one), origin_of(other)
    return first is not None and second is not None and not first.matches(second)
