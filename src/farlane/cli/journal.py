"""The journal, undo and redo, and writing that was set aside."""

from typing import Any

import click

from farlane.cli import options
from farlane.cli.common import campaign_command, method_command
from farlane.cli.options import given
from farlane.cli.output import say, say_wrapped
from farlane.dice.play import line_text
from farlane.library.campaign import Campaign
from farlane.library.journal import SetAside, ThrownAway
from farlane.library.status import LogEntry
from farlane.wording import count

_ID = click.IntRange(0, 10**12)

undo = method_command(Campaign.undo)
redo = method_command(Campaign.redo)


def _say_log(entries: list[LogEntry]) -> None:
    search = given("search")
    for entry in entries:
        if entry.kind != "more" or search or entry is entries[0]:
            say(f"#{entry.id}  Day {entry.day} · {entry.title}", bold=True)
        if entry.facts.by:
            say(f"    By {entry.facts.by}’s player")
        for line in entry.lines:
            say_wrapped(line_text(line), "    ")
        for prose in entry.prose:
            marks = (" (secret)" if prose.secret else "") + _picture_mark(prose.picture)
            say_wrapped(f"Prose #{prose.id}{marks}: {prose.text}", "  | ")
    if not entries:
        say(f"Nothing in the journal mentions “{search}”.")


def _picture_mark(picture: str) -> str:
    return " (with a picture)" if picture else ""


@campaign_command(text=_say_log)
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the last N entries.")
@click.option("--search", default="", metavar="WORDS", help="Only entries with all these words.")
@click.option("--story", is_flag=True, help="Leave out edits and other bookkeeping.")
def log(campaign: Campaign, **flags: Any) -> list[LogEntry]:
    """Print the journal, oldest first."""
    return campaign.log(**flags)


write = method_command(
    Campaign.write,
    click.argument("text", default=""),
    click.option("--picture", type=options.PATH, help="A PNG, JPEG, GIF or WebP file."),
    click.option("--after", type=_ID, metavar="N", help="Follow entry N of the log, not the last."),
    click.option("--secret", is_flag=True, help="For the referee alone."),
    context_settings=options.LITERAL,
)


def _say_set_aside(pieces: list[SetAside] | ThrownAway) -> None:
    if isinstance(pieces, ThrownAway):
        say(f"Threw away {count(pieces.thrown_away, 'piece')}.")
        return
    for piece in pieces:
        say(f"#{piece.id}  {piece.title}{_picture_mark(piece.picture)}", bold=True)
        say_wrapped(piece.text, "  | ")
    if not pieces:
        say("Nothing is set aside.")


@campaign_command("set-aside", text=_say_set_aside)
@click.option("--put-back", type=_ID, metavar="N", help="Where it was.")
@click.option("--throw-away", metavar="N|all", help="For good: undo does not bring it back.")
def set_aside(campaign: Campaign, **flags: Any) -> object:
    """List, put back or throw away writing that was undone."""
    return campaign.set_aside(**flags)
