"""Move within a star system, and edit its traits."""

from typing import Any

import click

from farlane.cli import options
from farlane.cli.common import campaign_command, method_command
from farlane.cli.output import say_table
from farlane.library.campaign import Campaign
from farlane.library.status import Status
from farlane.worldgen.trait_forms import Trait

_PART = click.IntRange(0, 999)

orbit = method_command(Campaign.orbit, click.argument("number", type=int), options.auto_and_dice)


def _say_traits(traits: list[Trait]) -> None:
    rows = ((trait.key, "locked" if trait.locked else "", trait.value) for trait in traits)
    say_table(["Trait", "", "Value"], rows)


@campaign_command(text=_say_traits)
@click.argument("words", nargs=-1, metavar="[PLACE] [TRAIT=VALUE]...")
@click.option("--star", type=_PART, default=0, metavar="N", help="One of its stars.")
@click.option("--orbit", type=_PART, default=0, metavar="N", help="What is in this orbit.")
@click.option("--moon", type=_PART, default=0, metavar="N", help="A moon of that orbit.")
@click.option("--people", is_flag=True, help="The society of that world or moon.")
@click.option("--lock", multiple=True, metavar="TRAIT|all", help="Keep it through any roll.")
@click.option("--unlock", multiple=True, metavar="TRAIT|all")
@click.option("--roll", multiple=True, metavar="TRAIT|all", help="Roll it again.")
@click.option("--add", is_flag=True, help="Add an orbit or, with --orbit, a moon.")
@click.option("--delete", is_flag=True, help="Delete that orbit or moon.")
@click.option("--note", metavar="TEXT", help="Add a note to that world or moon.")
@click.option("--reveal/--hide", "reveal", default=None, help="Its pirates, or that orbit's base.")
def system(campaign: Campaign, words: tuple[str, ...], **flags: Any) -> list[Trait] | Status:
    """List, roll, pick, type or lock the traits of a system.

    What you type is locked, and a roll keeps what is locked. With no PLACE, "--roll all" rolls
    every unlocked system again.

    \b
    farlane system FILE Regina --orbit 3
    farlane system FILE Regina --orbit 3 climate=Frozen
    farlane system FILE Regina --orbit 3 --lock all
    farlane system FILE Regina --roll all
    """
    return campaign.system(*options.assignments(words), **flags)
