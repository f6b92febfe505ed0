"""Tell quickly whether a campaign has all that this release expects, or needs upgrading."""

import os
import sqlite3
from functools import cache
from zlib import crc32

from farlane.campaign.database import FORMAT_VERSION, format_of
from farlane.campaign.search import index as search_index
from farlane.rulebook.standard_pack import checksum
from farlane.rules.engine.procedures import HAPPENINGS, USUAL_CHECKLIST


@cache
def this_edition() -> int:
    """Changes with the standard rules, and with the list of automatic procedures."""
    keys = (*HAPPENINGS, *(chore.key for chore in USUAL_CHECKLIST))
    return crc32(" ".join(keys).encode(), checksum())


def start_campaign(db: sqlite3.Connection, seed: str, revision: int = 0, last_id: int = 0) -> None:
    row = (seed, revision, last_id, os.urandom(8).hex(), this_edition())
    db.execute("INSERT INTO campaign VALUES (?, ?, ?, ?, ?)", row)


def is_current(db: sqlite3.Connection) -> bool:
    if format_of(db) < FORMAT_VERSION or not search_index.exists(db):
        return False
    return bool(db.execute("SELECT edition FROM campaign").fetchone() == (this_edition(),))
