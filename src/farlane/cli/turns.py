"""Play a turn, or let days pass."""

from typing import Any

import click

from farlane.cli import options
from farlane.cli.common import campaign_command
from farlane.library.campaign import Campaign
from farlane.library.status import Status


@campaign_command()
@options.auto_and_dice
def turn(campaign: Campaign, **flags: Any) -> Status:
    """Play the next campaign turn, as far as its first decision."""
    return campaign.turn(**flags)


@campaign_command(context_settings=options.LITERAL)
@click.argument("days", type=int)
@click.argument("reason", nargs=-1)
@options.dice
def wait(campaign: Campaign, days: int, reason: tuple[str, ...], **flags: Any) -> Status:
    """Let days pass. At sea, the new day's weather is rolled."""
    return campaign.wait(days, " ".join(reason), **flags)
