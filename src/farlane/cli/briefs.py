"""Read, edit or reroll a world's brief."""

from typing import Any

import click

from farlane.cli import options
from farlane.cli.common import campaign_command
from farlane.cli.output import say, say_wrapped
from farlane.library.campaign import Campaign
from farlane.library.status import Status
from farlane.publish.brief_sheets import BriefSheet


def _say_brief(sheet: BriefSheet) -> None:
    say(f"{sheet.place}: {sheet.pitch}", bold=True)
    if sheet.outdated:
        say("The world has changed since this was written. --reroll writes a new one.")
    for title, text in sheet.rows():
        say_wrapped(f"{title}: {text}", "  ")


@campaign_command(text=_say_brief)
@click.argument("words", nargs=-1, required=True, metavar="PLACE [LINE=TEXT]...")
@click.option("--reroll", is_flag=True, help="Roll the whole brief again.")
@click.option("--take-on", is_flag=True, help="Make its trouble a thread.")
def brief(campaign: Campaign, words: tuple[str, ...], **flags: Any) -> BriefSheet | Status:
    """Show an inhabited world, ready to run. It is for the referee only.

    \b
    farlane brief FILE Regina
    farlane brief FILE Regina clue_2="The seal is upside down" ally.name="Ada Voss"
    farlane brief FILE Regina --take-on
    """
    return campaign.brief(*options.assignments(words), **flags)
