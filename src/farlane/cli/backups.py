"""List, make and restore backups."""

from typing import Any

import click

from farlane.campaign.backups import likely_new_names
from farlane.cli import options
from farlane.cli.options import given
from farlane.cli.output import say, say_result, say_table
from farlane.library import files


@click.command()
@options.file
@click.option("--make", is_flag=True, help="Make a copy now.")
@click.option("--restore", type=int, metavar="N", help="Copy N becomes a campaign of its own.")
@options.as_json
def backups(as_json: bool, **flags: Any) -> None:
    """List, make or restore the rolling copies that the app keeps.

    FILE may be gone. If it was renamed, the copies made under its old name are listed too.
    """
    say_result(files.backups(**flags), _say_backups)


def _say_backups(kept: list[files.BackupListing] | files.Restored) -> None:
    file = given("file")
    if isinstance(kept, files.Restored):
        say(f"Restored as {kept.file}.")
        return
    if not kept:
        remedy = "The app makes them as you play, and --make does now."
        say(f"{file.name} has no backups. {remedy}{files.other_backups(file)}")
        return
    if not file.is_file():
        say(f"{file.name} is gone, but its backups are here. Bring one back with --restore N.")
        for path in likely_new_names(file):
            say(f"{path.name} is that campaign under another name, or a copy of it.")
    rows = [(n, f"{b.made:%A %d %B %Y, %H:%M}", b.earlier_name) for n, b in enumerate(kept, 1)]
    say_table([">", "Made", "Under the name" if any(b.earlier_name for b in kept) else ""], rows)
