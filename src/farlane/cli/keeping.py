"""Backups."""

from datetime import datetime
from pathlib import Path

import click

from farlane.campaign import backups
from farlane.campaign.shelf import Shelf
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
    """List, make or restore the rolling copies that the app keeps."""
    if make:
        backups.back_up(file, datetime.now())
    kept = backups.backups_of(file)
    if number is not None:
        if not 1 <= number <= len(kept):
            raise Refusal(
                f"There is no copy {number}. {file.name} has {count(len(kept), 'backup')}."
            )
        restored = Shelf(file.parent).free_path(backups.restored_name(file, kept[number - 1]))
        backups.restore(kept[number - 1], restored)
        say_json({"file": str(restored)}) if as_json else say(f"Restored as {restored}.")
    elif as_json:
        say_json([{"made": backup.made.isoformat(), "file": str(backup.path)} for backup in kept])
    elif kept:
        say_table(
            [">", "Made"], ((n, f"{b.made:%A %d %B %Y, %H:%M}") for n, b in enumerate(kept, 1))
        )
    else:
        say(f"{file.name} has no backups. The app makes them as you play, and --make does now.")
