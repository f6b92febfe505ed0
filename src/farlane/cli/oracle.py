"""Ask the oracle."""

from typing import Any

import click

from farlane.cli import options
from farlane.cli.common import campaign_command
from farlane.library.campaign import Campaign
from farlane.library.status import Status

_secret = click.option("--secret", is_flag=True, help="For the referee alone.")


@campaign_command()
@click.argument("question", nargs=-1, required=True)
@click.option(
    "--odds", metavar="ODDS", help="Of a yes: remote, unlikely, even (the default), likely or sure."
)
@_secret
@options.dice
def ask(campaign: Campaign, question: tuple[str, ...], **flags: Any) -> Status:
    """Ask the oracle a yes-or-no question.

    \b
    farlane ask reach.farlane "Is the warehouse guarded?" --odds likely
    """
    return campaign.ask(" ".join(question), **flags)


@campaign_command()
@click.argument("question", nargs=-1)
@_secret
@options.dice
def prompt(campaign: Campaign, question: tuple[str, ...], **flags: Any) -> Status:
    """Ask the oracle for two words to build on.

    \b
    farlane prompt reach.farlane "What does the stranger want?"
    """
    return campaign.prompt(" ".join(question), **flags)
