"""Copies of a campaign in a folder beside it: making, finding and restoring them."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from farlane.campaign.create import new_file
from farlane.campaign.database import connect, format_of, is_database, open_database
from farlane.campaign.folder import SUFFIX, backups_folder
from farlane.errors import Refusal
from farlane.unfinished_files import unfinished_file

EVERY = timedelta(minutes=15)
LATEST_KEPT = 4
EARLIER_DAYS_KEPT = 4
BY_HAND_KEPT = 10

_STAMP = "%Y-%m-%d %H.%M.%S"
_FORMAT = " in format "
_BY_HAND = " by hand"
_RESTORED = re.compile(r", as on (\d\d \w+\.? at \d\d)\.(\d\d)( \d+)?$")


class Backup(NamedTuple):
    made: datetime
    path: Path
    before_migration: bool = False  # such a copy is never thinned out

    @property
    def by_hand(self) -> bool:
        return self.path.stem.endswith(_BY_HAND)


def backups_of(path: Path) -> list[Backup]:
    """The newest first. Files that the user has put there, or renamed, are not ours to count."""
    found = []
    for copy in backups_folder(path).glob(f"*{SUFFIX}"):
        try:
            made, migrated, _ = copy.stem.removesuffix(_BY_HAND).partition(_FORMAT)
            found.append(Backup(datetime.strptime(made, _STAMP), copy, bool(migrated)))
        except ValueError:
            continue
    return sorted(found, reverse=True)


def back_up_if_due(path: Path, now: datetime) -> None:
    if not any(abs(now - backup.made) < EVERY for backup in backups_of(path)):
        back_up(path, now)


def back_up(path: Path, now: datetime, by_hand: bool = False) -> None:
    """Copies that were asked for and automatic ones never push each other out."""
    _copy(path, now.strftime(_STAMP) + (_BY_HAND if by_hand else ""))
    # Another campaign may have had this name before, and its copies stay.
    own = [backup for backup in backups_of(path) if not are_different_campaigns(path, backup.path)]
    # If the clock has been set back, copies with later dates must not push out this one.
    alike = [b for b in own if b.made <= now and not b.before_migration and b.by_hand == by_hand]
    if by_hand:
        for backup in alike[BY_HAND_KEPT:]:
            backup.path.unlink(missing_ok=True)
    else:
        _thin_out(alike)


def back_up_before_migration(path: Path, version: int) -> Path:
    try:
        return _copy(path, f"{datetime.now().strftime(_STAMP)}{_FORMAT}{version}")
    except OSError as error:
        raise Refusal(
            f"{path.name} is from an earlier Farlane, and is copied before it is first changed. "
            f"The copy cannot be written in {backups_folder(path)} ({error.strerror}), so nothing "
            "was changed. Copy the campaign to a folder that you can write in."
        ) from None


def _copy(path: Path, name: str) -> Path:
    """A damaged campaign is refused, so that it can never push out the good copies."""
    folder = backups_folder(path)
    folder.mkdir(exist_ok=True)
    with unfinished_file(folder) as unfinished:
        with open_database(path, path.name) as db, closing(connect(unfinished, "rwc")) as copy:
            db.backup(copy)
            _check(copy, path)
        return unfinished.replace(folder / f"{name}{SUFFIX}")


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
        with open_database(unfinished, f"The copy of {backup.made:%d %B, %H:%M}") as copy:
            _check(copy, backup.path)


def restored_name(path: Path, backup: Backup) -> str:
    return f"{_RESTORED.sub('', path.stem)[:36]}, as on {backup.made:%d %b at %H.%M}"


def restored_as_on(path: Path) -> str:
    """When the copy was made, if this campaign was restored from one."""
    found = _RESTORED.search(path.stem)
    return f"{found[1]}:{found[2]}" if found else ""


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
            version = format_of(db)
    except (sqlite3.Error, UnicodeDecodeError):
        return None
    return Origin(seed[0], first_entry, first_lines, version) if seed else None


def are_different_campaigns(one: Path, other: Path) -> bool:
    """False if either cannot be read."""
    first, second = origin_of(one), origin_of(other)
    return first is not None and second is not None and not first.matches(second)


def gone_campaigns(folder: Path) -> list[Path]:
    """The files that are not in that folder, though their backups are."""
    paths = sorted(backups.with_suffix(SUFFIX) for backups in folder.glob("*.backups"))
    return [path for path in paths if not path.is_file() and backups_of(path)]


def all_backups_of(path: Path) -> list[Backup]:
    """With those made under an earlier name, which are never to be thinned. The newest first."""
    found = backups_of(path)
    if origin := origin_of(path):
        for gone in gone_campaigns(path.parent):
            if not _has_another_ending(gone):
                found += [b for b in backups_of(gone) if origin.matches(origin_of(b.path))]
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def _has_another_ending(gone: Path) -> bool:
    """A campaign need not end in .farlane, and NAME.db keeps its backups in NAME.backups too."""
    try:
        return any(path.stem == gone.stem and is_database(path) for path in gone.parent.iterdir())
    except OSError:
        return False


def earlier_name(path: Path, backup: Backup) -> str:
    """What the campaign was called when that copy was made, if it was not what it is now."""
    return "" if backup.path.parent == backups_folder(path) else backup.path.parent.stem


def likely_new_names(gone: Path) -> list[Path]:
    """Campaigns that match its backups: the file itself renamed, or a copy of it."""
    origin = next(filter(None, (origin_of(backup.path) for backup in backups_of(gone))), None)
    others = sorted(gone.parent.glob(f"*{SUFFIX}"))
    return [path for path in others if origin and origin.matches(origin_of(path))]
