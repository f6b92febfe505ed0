"""Backups."""

from datetime import datetime
from pathlib import Path

import click

from farlane.campaign import backups
from farlane.campaign.backups import all_backups_of, earlier_name, gone_campaigns, likely_new_names
from farlane.campaign.folder import CampaignFolder
from farlane.cli import options
from farlane.cli.output import say, say_json, say_table
from farlane.errors import Refusal
from farlane.wording import count


@click.command("backups")
@options.file
@click.option("--make", is_flag=True, help="Make a copy now.")
@click.option(
    "--restore", "number", type=int, metavar="N", help="Copy N becomes a campaign of its own."
)
@options.as_json
def list_backups(file: Path, make: bool, number: int | None, as_json: bool) -> None:
    """List, make or restore the rolling copies that the app keeps.

    FILE may be gone. If it was renamed, the copies made under its old name are listed too.
    """
    if not file.is_file():
        if not backups.backups_of(file):
            raise Refusal(f"There is no campaign at {file}, and no backups of it.{_others(file)}")
        if make:
            raise Refusal(f"{file} is gone, so it cannot be copied. Restore one of its backups.")
    if make:
        backups.back_up(file, datetime.now())
    kept = all_backups_of(file)
    if number is not None:
        if not 1 <= number <= len(kept):
            raise Refusal(
                f"There is no copy {number}. {file.name} has {count(len(kept), 'backup')}."
            )
        restored = CampaignFolder(file.parent).free_path(
            backups.restored_name(file, kept[number - 1])
        )
        backups.restore(kept[number - 1], restored)
        say_json({"file": str(restored)}) if as_json else say(f"Restored as {restored}.")
    elif as_json:
        say_json([{"made": backup.made.isoformat(), "file": str(backup.path)} for backup in kept])
    elif kept:
        _say_list(file, kept)
    else:
        remedy = "The app makes them as you play, and --make does now."
        say(f"{file.name} has no backups. {remedy}{_others(file)}")


def _say_list(file: Path, kept: list[backups.Backup]) -> None:
    if not file.is_file():
        say(f"{file.name} is gone, but its backups are here. Bring one back with --restore N.")
        for path in likely_new_names(file):
            say(f"{path.name} is that campaign under another name, or a copy of it.")
    rows = [
        (n, f"{b.made:%A %d %B %Y, %H:%M}", earlier_name(file, b)) for n, b in enumerate(kept, 1)
    ]
    columns = 3 if any(name for *_, name in rows) else 2
    say_table([">", "Made", "Under the name"][:columns], (row[:columns] for row in rows))


def _others(file: Path) -> str:
    """A file that is too damaged to recognise may be one of these, renamed."""
    names = [path.name for path in gone_campaigns(file.parent)]
    if not names:
        return ""
    return (
        f" That folder has backups of files that are gone: {', '.join(names)}. "
        "Give one of those names to list them."
    )
