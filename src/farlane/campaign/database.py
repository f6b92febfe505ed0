"""A campaign's SQLite file: its tables, opening it, and its failures in words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from traceback import clear_frames
from urllib.parse import quote

import msgspec

from farlane.errors import Refusal

APPLICATION_ID = 0x46524C4E  # "FRLN"
FORMAT_VERSION = 2

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};

-- One row. The revision and the last id never rewind, not even on undo.
-- The stamp is new with each revision, so two copies that were played apart never share one.
-- Those of the latest revisions follow it, with spaces between, back to the last undo or redo.
-- The edition tells which release's new numbers, tables and procedures the campaign has.
CREATE TABLE campaign (
    seed TEXT NOT NULL, revision INTEGER NOT NULL, last_id INTEGER NOT NULL,
    stamp TEXT NOT NULL, edition INTEGER NOT NULL
);

-- The body is JSON. The other columns are copied from it, to find it by.
CREATE TABLE records (
    kind TEXT NOT NULL, id INTEGER NOT NULL,
    name TEXT, folded TEXT, x INTEGER, y INTEGER, x2 INTEGER, y2 INTEGER,
    body BLOB NOT NULL,
    UNIQUE (kind, id)
);
CREATE INDEX records_by_name ON records (kind, folded) WHERE folded IS NOT NULL;
CREATE INDEX records_by_corner ON records (kind, x, y, x2, y2) WHERE x IS NOT NULL;
CREATE INDEX records_by_far_corner ON records (kind, x2, y2, x, y) WHERE x2 != x OR y2 != y;

-- The journal. An action's id is the revision that it made. Those of one step are undone together.
-- Its writing is the passages that the user wrote in it.
CREATE TABLE actions (
    id INTEGER PRIMARY KEY, step INTEGER NOT NULL, undone INTEGER NOT NULL,
    title TEXT NOT NULL, day INTEGER NOT NULL, turn INTEGER NOT NULL,
    kind TEXT NOT NULL, lines BLOB NOT NULL, path BLOB NOT NULL, writing BLOB NOT NULL,
    facts BLOB NOT NULL
);
CREATE INDEX actions_by_step ON actions (undone, step);

-- Each record as it was on the other side of an action: before it or, while it is undone, after it.
-- A null body means that it did not exist.
CREATE TABLE changes (
    action INTEGER NOT NULL, kind TEXT NOT NULL, id INTEGER NOT NULL,
    name TEXT, folded TEXT, x INTEGER, y INTEGER, x2 INTEGER, y2 INTEGER,
    body BLOB,
    UNIQUE (action, kind, id)
);

CREATE TABLE pictures (key TEXT PRIMARY KEY, media_type TEXT NOT NULL, data BLOB NOT NULL);
"""

_WAIT_SECONDS = 10
_SPARE_BYTES = 2**17
_NO_CAMPAIGN = (
    "is not a Farlane campaign. To start one from a map, use it as the chart of a new one"
)
_DAMAGED = "is damaged or cut short. Restore one of its backups, from the app or with “backups”"
_READ_ONLY = "cannot be written, so nothing was changed. Copy it to a folder that you can write in"

_CAUSES = {
    sqlite3.SQLITE_NOTADB: _NO_CAMPAIGN,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_BUSY: "is busy with another change. Nothing was changed; try again",
    sqlite3.SQLITE_FULL: "cannot grow, as the disk is full. Nothing was changed; make some room",
    sqlite3.SQLITE_IOERR: "met a disk error, and nothing was changed. Check that the disk has room",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_READONLY_DBMOVED: "was moved or replaced, so this was not done. Open it again",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that you may read and write in its folder",
}


@contextmanager
def faults_as_refusals(name: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        clear_frames(error.__traceback__)  # a half-read query in one would keep the file locked
        # Python gives no code for text in the file that is not text.
        unreadable = sqlite3.SQLITE_CORRUPT if isinstance(error, sqlite3.OperationalError) else 0
        code = getattr(error, "sqlite_errorcode", unreadable)
        cause = _CAUSES.get(code) or _CAUSES.get(code & 0xFF)
        if cause is None:
            raise
        raise Refusal(f"{name} {cause}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        clear_frames(error.__traceback__)
        raise Refusal(f"{name} {_DAMAGED}.") from None


def file_address(path: PurePath) -> str:
    """``as_uri`` makes a network drive's server the host, and SQLite refuses any host."""
    text = path.as_posix()
    return f"file://{quote(os.fsencode(text if text.startswith('/') else f'/{text}'), '/:')}"


def connect(path: Path, mode: str) -> sqlite3.Connection:
    # The default rollback journal, not WAL, so that a copy of this one file has everything.
    address = f"{file_address(path.resolve())}?mode={mode}"
    return sqlite3.connect(address, uri=True, isolation_level=None, timeout=_WAIT_SECONDS)


@contextmanager
def open_database(path: Path, name: str) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        remedy = "Check the name, look for its “backups”, or make it with “new”."
        raise Refusal(f"There is no campaign at {path}. {remedy}")
    with faults_as_refusals(name), closing(connect(path, "rw")) as db:
        with transaction(db, "DEFERRED"):
            _check_header(db, path, name)
        yield db


def _check_header(db: sqlite3.Connection, path: Path, name: str) -> None:
    # SQLite itself reads the missing end of a last page as zeros.
    if _pragma(db, "page_count") * _pragma(db, "page_size") > path.stat().st_size:
        raise Refusal(f"{name} {_DAMAGED}.")
    if _pragma(db, "application_id") != APPLICATION_ID:
        raise Refusal(f"{name} {_NO_CAMPAIGN}.")
    if format_of(db) > FORMAT_VERSION:
        raise Refusal(f"{name} was saved by a newer Farlane. Upgrade to open it.")


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def format_of(db: sqlite3.Connection) -> int:
    return _pragma(db, "user_version")


def stored_picture(db: sqlite3.Connection, key: str) -> tuple[str, bytes] | None:
    """Its media type and its bytes."""
    sql = "SELECT media_type, data FROM pictures WHERE key = ?"
    found: tuple[str, bytes] | None = db.execute(sql, (key,)).fetchone()
    return found


def shrink(db: sqlite3.Connection) -> None:
    """Give back the room that was freed, if it is much. If that fails, nothing is lost."""
    with suppress(sqlite3.OperationalError):
        if _pragma(db, "freelist_count") * _pragma(db, "page_size") > _SPARE_BYTES:
            db.execute("VACUUM")


@contextmanager
def transaction(db: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {kind}")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def is_database(path: Path) -> bool:
    """Whether a file starts as a campaign does, even a damaged one."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def private_copy(db: sqlite3.Connection) -> sqlite3.Connection:
    """In memory up to 32 MB. SQLite keeps the rest in a temporary file, which it deletes."""
    copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
    copy.execute("PRAGMA cache_size = -32000")
    db.backup(copy)
    return copy
