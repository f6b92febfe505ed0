"""Writing that was undone and then dropped off the redo list."""

from pathlib import Path

import click

from farlane.campaign.actions import journal
from farlane.campaign.fields import read_number
from farlane.campaign.file import open_campaign
from farlane.campaign.writing import Passage
from farlane.cli import options
from farlane.cli.acting import acting, looking
from farlane.cli.output import say, say_json, say_wrapped
from farlane.errors import Refusal
from farlane.wording import count, folded


@click.command("set-aside")
@options.file
@click.option("--put-back", type=click.IntRange(0, 10**12), metavar="N", help="Where it was.")
@click.option("--throw-away", metavar="N|all", help="For good: undo does not bring it back.")
@options.as_json
def set_aside(file: Path, put_back: int | None, throw_away: str | None, as_json: bool) -> None:
    """List, put back or throw away writing that was undone."""
    if put_back is not None and throw_away is not None:
        raise Refusal("Give --put-back or --throw-away, not both.")
    if put_back is not None:
        with acting(file, as_json) as act:
            journal.put_back(act, put_back)
    elif throw_away is not None:
        number = throw_away.lstrip("#")
        ids = None if folded(number) == "all" else [read_number(number, "What to throw away")]
        with open_campaign(file) as campaign:
            gone = campaign.throw_away(ids)
        say_json({"thrown_away": gone}) if as_json else say(f"Threw away {count(gone, 'piece')}.")
    else:
        with looking(file) as game:
            _list(game.records.all(Passage), as_json)


def _list(passages: list[Passage], as_json: bool) -> None:
    if as_json:
        keys = ("id", "form", "title", "text", "picture", "secret")
        say_json([{key: getattr(passage, key) for key in keys} for passage in passages])
        return
    for passage in passages:
        marks = " (with a picture)" if passage.picture else ""
        say(f"#{passage.id}  {passage.title}{marks}", bold=True)
        say_wrapped(passage.text, "  | ")
    if not passages:
        say("Nothing is set aside.")
