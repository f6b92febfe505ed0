"""The crew's ships, buying and selling them, and members ashore."""

import click

from farlane.cli import options
from farlane.cli.common import campaign_command, method_command
from farlane.cli.output import say, say_table
from farlane.library.campaign import Campaign
from farlane.library.fleet import OwnShip, ShipOnSale
from farlane.library.status import Status


def _say_ships(ships: list[OwnShip]) -> None:
    rows = (
        (
            ship.name,
            ship.type,
            f"{'under way' if ship.under_way else 'laid up'}, at {ship.place}",
            f"{ship.hull}/{ship.base_hull}",
            f"{sum(lots.quantity for lots in ship.lots)}/{ship.capacity}",
            f"{ship.value:,}",
        )
        for ship in ships
    )
    say_table(["Ship", "Type", "Where", ">Hull", ">Hold", ">A yard pays"], rows)


def _say_for_sale(ships: list[ShipOnSale]) -> None:
    if not ships:
        say("The yard has no ships left for now.")
        return
    rows = []
    for ship in ships:
        sums = (ship.price, ship.with_trade_in, ship.with_loan, ship.with_both)
        sizes = (ship.base_hull, ship.turrets, ship.capacity)
        rows.append(
            (ship.name, ship.type, *sizes, *(f"{n:,}" for n in sums), ", ".join(ship.traits))
        )
    headings = [">Hull", ">Guns", ">Hold", ">Price", ">Trade-in", ">Loan", ">Both"]
    say_table(["Ship", "Type", *headings, ""], rows)
    say("Trade-in, Loan and Both are what the crew would pay down on those terms.")


ships = method_command(Campaign.ships, options.players, text=_say_ships)
change_ship = method_command(Campaign.change_ship, click.argument("ship"))
transfer = method_command(
    Campaign.transfer,
    click.argument("good"),
    click.argument("lots", type=click.IntRange(1, 9999), required=False),
    click.option("--to", metavar="SHIP", help="The ship that takes it."),
    click.option("--from", "from_", metavar="SHIP", help="The ship that has it."),
)
for_sale = method_command(
    Campaign.for_sale, click.argument("place", required=False), text=_say_for_sale
)
buy_ship = method_command(
    Campaign.buy_ship,
    click.argument("ship"),
    click.option("--trade-in", is_flag=True, help="Give the ship under way in part payment."),
    click.option("--loan", is_flag=True, help="Put what the yard will lend on the ship's debt."),
)
sell_ship = method_command(Campaign.sell_ship, click.argument("ship"))


@campaign_command()
@click.argument("members", nargs=-1, required=True)
def ashore(campaign: Campaign, members: tuple[str, ...]) -> Status:
    """Leave members of the crew at the place where the ship is."""
    return campaign.ashore(*members)


@campaign_command()
@click.argument("members", nargs=-1)
def fetch(campaign: Campaign, members: tuple[str, ...]) -> Status:
    """Take members back aboard or, with no names, all who wait here."""
    return campaign.fetch(*members)
