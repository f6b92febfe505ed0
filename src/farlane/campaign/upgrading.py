"""Bring a campaign that an earlier release saved up to this one, without changing how it plays."""

import sqlite3
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path

from farlane.campaign import migrations
from farlane.campaign.database import (
    FORMAT_VERSION,
    format_of,
    open_database,
    private_copy,
    transaction,
)
from farlane.campaign.editions import is_current, this_edition
from farlane.campaign.migrations.saved_data import Data, SavedData
from farlane.campaign.search import index as search_index
from farlane.campaign.stored_rules import HouseNumbers, StandardNumbers, StandardTable
from farlane.campaign.writing import drop_unheld_pictures
from farlane.errors import Refusal
from farlane.rulebook.book import plain_numbers
from farlane.rulebook.plain_data import to_plain
from farlane.rulebook.standard_pack import standard
from farlane.rules.engine.procedures import USUAL_CHECKLIST, procedures
from farlane.world.turns import Habits


def upgraded_copy(path: Path, name: str) -> sqlite3.Connection:
    """To look at. The file stays as it is."""
    facts = path.stat()
    state = facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns
    return private_copy(_upgraded(path.resolve(), name, state))


@lru_cache(maxsize=3)
def _upgraded(path: Path, name: str, state: tuple[int, ...]) -> sqlite3.Connection:
    """The app opens a campaign for every request. ``state`` changes whenever the file does."""
    with open_database(path, name) as db:
        copy = private_copy(db)
    if not is_current(copy):
        with transaction(copy):
            upgrade(copy)
    return copy


def upgrade(db: sqlite3.Connection) -> None:
    """Call it inside a transaction. The same file always gives the same result."""
    if (version := format_of(db)) > FORMAT_VERSION:
        raise Refusal("A newer Farlane has just saved this campaign. Upgrade to open it.")
    migrations.add_columns(db, version)
    if db.execute("SELECT stamp FROM campaign").fetchone() == ("",):
        db.execute("UPDATE campaign SET stamp = ?", (_stamp_from_contents(db),))
    try:
        upgrade_contents(db, version)
    except Refusal as refusal:
        raise Refusal(f"This campaign is damaged. {refusal} Restore one of its backups.") from None
    db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def upgrade_contents(db: sqlite3.Connection, version: int, imported: bool = False) -> None:
    """``imported`` records have only their bodies so far, and each is read and checked."""
    saved = SavedData(db)
    usual = plain_numbers(standard())
    try:
        migrations.migrate(saved, version)
        _add_new_procedures(saved)
        saved.edit(f"{StandardNumbers.KIND}/numbers", partial(_add_new_numbers, usual))
        _add_new_tables(saved)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise Refusal(f"A record is not as format {version} writes it.") from error
    saved.finish(everything=imported)
    drop_unheld_pictures(db)
    search_index.build(db)
    db.execute("UPDATE campaign SET edition = ?", (this_edition(),))


def _stamp_from_contents(db: sqlite3.Connection) -> str:
    digest = sha256()
    for contents in ("revision FROM campaign", "* FROM actions", "body FROM records"):
        for row in db.execute(f"SELECT {contents}"):
            digest.update(repr(row).encode())
    return digest.hexdigest()[:16]


def _add_new_numbers(usual: Data, kept: Data) -> None:
    for key, value in usual.items():
        if isinstance(kept.setdefault(key, value), dict) and isinstance(value, dict):
            _add_new_numbers(value, kept[key])


def _add_new_tables(saved: SavedData) -> None:
    kind = StandardTable.KIND
    standing = {record["name"] for record in saved.records(kind)}
    # A table that is only in the history keeps its id, so that undo cannot bring back a twin.
    ids = {record["name"]: record["id"] for record in saved.forms(kind)}
    for name, table in standard().tables.items():
        if name not in standing:
            id = ids.get(name) or saved.new_id()
            saved.add(kind, {"id": id, "name": name, "table": to_plain(table)})


def _add_new_procedures(saved: SavedData) -> None:
    """They start off, at every point of the history, and wait to be offered."""
    known = {key for kept in saved.records(StandardNumbers.KIND) for key in kept["procedures"]}
    house = (kept.get("numbers", {}) for kept in saved.records(HouseNumbers.KIND))
    own = {key for numbers in house for key in numbers.get("triggers", ())}
    if new := [key for key in procedures(standard()) if key not in known]:
        saved.edit(StandardNumbers.KIND, lambda kept: kept["procedures"].extend(new))
        saved.edit(Habits.KIND, partial(_start_off, [key for key in new if key not in own]))


def _start_off(keys: list[str], habits: Data) -> None:
    steps = {chore.key: (place, chore) for place, chore in enumerate(USUAL_CHECKLIST)}
    for key in keys:
        if key in steps:
            place, chore = steps[key]
            habits.setdefault("checklist", []).insert(place, to_plain(chore) | {"mode": "off"})
        else:
            habits.setdefault("modes", {})[key] = "off"
    habits.setdefault("to_offer", []).extend(keys)
