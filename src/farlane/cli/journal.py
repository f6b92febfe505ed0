"""Undo, redo and the journal."""

from pathlib import Path

import click

from farlane.campaign import journal
from farlane.campaign.file import open_campaign
from farlane.cli import options
from farlane.cli.acting import conclude
from farlane.cli.output import say, say_json, say_wrapped
from farlane.cli.reports import entry_document
from farlane.dice.telling import line_text


@click.command()
@options.file
@options.as_json
def undo(file: Path, as_json: bool) -> None:
    """Take back the last action."""
    with open_campaign(file) as campaign:
        conclude(campaign, file, as_json, remarks=[f"Undone: {campaign.undo()}"])


@click.command()
@options.file
@options.as_json
def redo(file: Path, as_json: bool) -> None:
    """Bring back what was undone, with the same dice."""
    with open_campaign(file) as campaign:
        conclude(campaign, file, as_json, remarks=[f"Redone: {campaign.redo()}"])


@click.command()
@options.file
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the last N entries.")
@click.option("--search", default="", metavar="WORDS", help="Only entries with all these words.")
@click.option("--story", is_flag=True, help="Leave out edits and other bookkeeping.")
@options.as_json
def log(file: Path, last: int | None, search: str, story: bool, as_json: bool) -> None:
    """Print the journal, oldest first."""
    with open_campaign(file) as campaign, campaign.reading():
        entries = journal.read(campaign.db, last, search=search, edits=not story)
    if as_json:
        say_json([entry_document(entry) for entry in entries])
        return
    for entry in entries:
        if entry.kind != "more" or search or entry is entries[0]:
            say(f"#{entry.id}  Day {entry.day} · {entry.title}", bold=True)
        for line in entry.lines:
            say_wrapped(line_text(line), "    ")
        for prose in entry.prose:
            marks = " (secret)" * prose.secret + " (with a picture)" * bool(prose.picture)
            say_wrapped(f"Prose #{prose.id}{marks}: {prose.text}", "  | ")
    if not entries:
        say(f"Nothing in the journal mentions “{search}”.")
