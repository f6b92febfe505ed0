"""Look after a campaign's file: its backups, and checking it for faults."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from farlane.campaign.database import is_database
from farlane.campaign.file import open_campaign
from farlane.errors import Refusal
from farlane.library import arguments
from farlane.library.base import CampaignBase
from farlane.library.results import Result
from farlane.wording import count

if TYPE_CHECKING:
    from farlane.campaign.folder import CampaignFolder


class CheckResult(Result, frozen=True):
    ok: bool
    faults: list[str]


class BackupListing(Result, frozen=True):
    NOT_IN_JSON = ("earlier_name", "by_hand")
    made: datetime
    file: Path
    earlier_name: str  # of the campaign, if it has been renamed since
    by_hand: bool = False


class Restored(Result, frozen=True):
    file: Path


@arguments.checked_methods
class FileCommands(CampaignBase):
    def check(self) -> CheckResult:
        """Look through the whole campaign for faults."""
        with self._open():  # or a file that is no longer a campaign would be read as a pack
            return check(self._file)

    def backups(
        self, *, make: bool = False, restore: int | None = None
    ) -> list[BackupListing] | Restored:
        """As ``farlane.backups``."""
        return backups(self._file, make=make, restore=restore)


@arguments.checked
def check(file: arguments.FilePath) -> CheckResult:
    """Check a campaign or a rule pack, and list every fault."""
    from farlane.campaign.check import faults
    from farlane.formats.rule_files import read_rules
    from farlane.rulebook.packs import FaultyPack

    path, found = arguments.as_path(file), []
    if is_database(path) or path.suffix == ".farlane":
        with open_campaign(path) as campaign:
            found = faults(campaign)
    else:
        try:
            read_rules(path)
        except FaultyPack as faulty:
            found = faulty.faults
    return CheckResult(not found, found)


@arguments.checked
def backups(
    file: arguments.FilePath, *, make: bool = False, restore: int | None = None
) -> list[BackupListing] | Restored:
    """List a campaign's backups, newest first, even if it is gone. Make one, or restore one."""
    from farlane.campaign.backups import back_up, backups_of
    from farlane.campaign.folder import CampaignFolder

    path = arguments.as_path(file)
    if path.is_dir():
        raise Refusal(f"{path.resolve()} is a folder. Name a campaign's file.")
    if not path.is_file() and not backups_of(path):
        raise Refusal(f"There is no campaign at {path}, and no backups of it.{other_backups(path)}")
    if make and not path.is_file():
        raise Refusal(f"{path} is gone, so it cannot be copied. Restore one of its backups.")
    if make:
        back_up(path, datetime.now(), by_hand=True)
    kept = list_backups(path)
    if restore is None:
        return kept
    if not 1 <= restore <= len(kept):
        raise Refusal(f"There is no copy {restore}. {path.name} has {count(len(kept), 'backup')}.")
    return restore_backup(path, kept[restore - 1], CampaignFolder(path.parent))


def list_backups(path: Path) -> list[BackupListing]:
    from farlane.campaign.backups import all_backups_of, earlier_name

    return [
        BackupListing(b.made, b.path, earlier_name(path, b), b.by_hand)
        for b in all_backups_of(path)
    ]


def restore_backup(path: Path, copy: BackupListing, folder: "CampaignFolder") -> Restored:
    """As a campaign of its own, in that folder."""
    from farlane.campaign.backups import Backup, restore, restored_name

    backup = Backup(copy.made, copy.file)
    restored = folder.free_path(restored_name(path, backup))
    restore(backup, restored)
    return Restored(restored)


def other_backups(path: Path) -> str:
    """A hint, with its leading space. A file too damaged to recognise may be one of these."""
    from farlane.campaign.backups import gone_campaigns

    names = ", ".join(gone.name for gone in gone_campaigns(path.parent))
    hint = f" That folder has backups of files that are gone: {names}."
    return f"{hint} Give one of those names to list them." if names else ""
