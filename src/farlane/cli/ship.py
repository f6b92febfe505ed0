"""Repairs and the shipyard."""

from typing import Any

import click

from farlane.cli.common import campaign_command
from farlane.cli.output import say, say_table
from farlane.library.campaign import Campaign
from farlane.library.ship import Shipyard
from farlane.library.status import Status


@campaign_command()
def repair(campaign: Campaign, **flags: Any) -> Status:
    """Repair all that the crew can afford, in port.

    What the ship needs to fly goes on debt if need be.
    """
    return campaign.repair(**flags)


def _say_yard(yard: Shipyard) -> None:
    say(f"{yard.place}: {yard.age} Age{', a core system' if yard.core else ''}", bold=True)
    sold = yard.components
    rows = ((c.name, f"{c.price:,}", "imported" if c.imported else "", c.text) for c in sold)
    say_table(["Component", ">Price", "", ""], rows)


@campaign_command(text=_say_yard)
@click.argument("place", required=False)
@click.option("--buy", metavar="COMPONENT", help="Fit it to the ship, where the ship is.")
@click.option("--sell", metavar="COMPONENT", help="Take it out, and sell it to the yard.")
def shipyard(campaign: Campaign, **flags: Any) -> Shipyard | Status:
    """List what a world's shipyard sells, or fit the ship."""
    return campaign.shipyard(**flags)
