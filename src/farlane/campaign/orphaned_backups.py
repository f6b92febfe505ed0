"""Find backups whose campaign's file is gone or has been renamed. Looking changes nothing."""

from pathlib import Path

from farlane.campaign.backups import Backup, backups_of, folder_of
from farlane.campaign.database import is_database
from farlane.campaign.origin import origin_of
from farlane.campaign.shelf import SUFFIX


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
    return "" if backup.path.parent == folder_of(path) else backup.path.parent.stem


def likely_new_names(gone: Path) -> list[Path]:
    """Campaigns that match its backups: the file itself renamed, or a copy of it."""
    origin = next(filter(None, (origin_of(backup.path) for backup in backups_of(gone))), None)
    others = sorted(gone.parent.glob(f"*{SUFFIX}"))
    return [path for path in others if origin and origin.matches(origin_of(path))]
