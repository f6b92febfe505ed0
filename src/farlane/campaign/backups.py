"""A few rolling copies of a campaign, in a folder beside it."""

import secrets
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from farlane.campaign.database import connect, opened
from farlane.campaign.founding import new_file
from farlane.campaign.origin import are_different_campaigns
from farlane.campaign.shelf import SUFFIX
from farlane.errors import Refusal

EVERY = timedelta(minutes=15)
LATEST_KEPT = 4
EARLIER_DAYS_KEPT = 4

_STAMP = "%Y-%m-%d %H.%M.%S"
_FORMAT = " in format "


class Backup(NamedTuple):
    made: datetime
    path: Path
    before_migration: bool = False  # such a copy is never thinned out


def folder_of(path: Path) -> Path:
    return path.with_name(f"{path.stem}.backups")


def backups_of(path: Path) -> list[Backup]:
    """The newest first. Files that the user has put there, or renamed, are not ours to count."""
    found = []
    for copy in folder_of(path).glob(f"*{SUFFIX}"):
        try:
            made, migrated, _ = copy.stem.partition(_FORMAT)
            found.append(Backup(datetime.strptime(made, _STAMP), copy, bool(migrated)))
        except ValueError:
            continue
    return sorted(found, reverse=True)


def back_up_if_due(path: Path, now: datetime) -> None:
    if not any(abs(now - backup.made) < EVERY for backup in backups_of(path)):
        back_up(path, now)


def back_up(path: Path, now: datetime) -> None:
    _copy(path, now.strftime(_STAMP))
    # Another campaign may have had this name before, and its copies stay.
    own = [backup for backup in backups_of(path) if not are_different_campaigns(path, backup.path)]
    # If the clock has been set back, copies with later dates must not push out this one.
    _thin_out([b for b in own if b.made <= now and not b.before_migration])


def back_up_before_migration(path: Path, version: int) -> Path:
    try:
        return _copy(path, f"{datetime.now().strftime(_STAMP)}{_FORMAT}{version}")
    except OSError as error:
        raise Refusal(
            f"{path.name} is from an earlier Farlane, and is copied before it is first changed. "
            f"The copy cannot be written in {folder_of(path)} ({error.strerror}), so nothing was "
            "changed. Copy the campaign to a folder that you can write in."
        ) from None


def _copy(path: Path, name: str) -> Path:
    """A damaged campaign is refused, so that it can never push out the good copies."""
    folder = folder_of(path)
    folder.mkdir(exist_ok=True)
    unfinished = folder / f".{secrets.token_hex(6)}.unfinished"
    try:
        with opened(path, path.name) as db, closing(connect(unfinished, "rwc")) as copy:
            db.backup(copy)
            _check(copy, path)
        return unfinished.replace(folder / f"{name}{SUFFIX}")
    finally:
        unfinished.unlink(missing_ok=True)


def _check(copy: sqlite3.Connection, path: Path) -> None:
    if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise Refusal(f"{path.name} is damaged, so it was not copied. Restore an earlier copy.")


def _thin_out(backups: list[Backup]) -> None:
    """Keep the latest few, and the last of each of a few days before those."""
    kept, older = backups[:LATEST_KEPT], backups[LATEST_KEPT:]
    for backup in older:
        another_day = backup.made.date() != kept[-1].made.date()
        if another_day and len(kept) < LATEST_KEPT + EARLIER_DAYS_KEPT:
            kept.append(backup)
        else:
            backup.path.unlink(missing_ok=True)


def restore(backup: Backup, to: Path) -> None:
    """As a campaign of its own. The one that it was copied from is left as it is."""
    with new_file(to) as unfinished:
        shutil.copyfile(backup.path, unfinished)
        with opened(unfinished, f"The copy of {backup.made:%d %B, %H:%M}") as copy:
            _check(copy, backup.path)


def restored_name(path: Path, backup: Backup) -> str:
    return f"{path.stem[:36]}, as on {backup.made:%d %b at %H.%M}"
