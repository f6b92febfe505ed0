"""Buy and sell routes."""

from typing import Any

import click

from farlane.cli.common import campaign_command
from farlane.cli.output import say, say_table
from farlane.library.campaign import Campaign
from farlane.library.route_sales import RouteMarket
from farlane.library.status import Status


def _say_market(market: RouteMarket) -> None:
    for heading, offers in (("For sale", market.for_sale), ("A port would buy", market.wanted)):
        if offers:
            rows = ((each.name, each.hexes or "", f"{each.price:,}") for each in offers)
            say_table([heading, ">Hexes", ">Price"], rows)
    if market.obstacle or not (market.for_sale or market.wanted):
        say(market.obstacle or "The port has no route to sell, and the crew has none either.")


@campaign_command(text=_say_market)
@click.argument("deal", type=click.Choice(["buy", "sell"]), required=False)
@click.argument("place", required=False)
def routes(campaign: Campaign, **flags: Any) -> RouteMarket | Status:
    """List the routes that a port sells and buys, or deal in one.

    PLACE is where the route leads. Without it, sell sells all that the crew has charted.
    """
    return campaign.routes(**flags)
