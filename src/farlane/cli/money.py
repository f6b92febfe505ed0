"""The ledger, and paying, earning, borrowing and repaying."""

from collections.abc import Callable
from typing import Any

import click

from farlane.cli import options
from farlane.cli.common import campaign_command
from farlane.cli.output import say_table
from farlane.library.campaign import Campaign
from farlane.library.look import Ledger
from farlane.library.status import ActionResult, Status
from farlane.world.money import SUMS


def _say_ledger(ledger: Ledger) -> None:
    rows = []
    for entry in ledger.entries:
        changes = (f"{n:+,}" if (n := getattr(entry, key)) else "" for key in SUMS)
        rows.append((f"#{entry.id}", entry.day, *changes, entry.reason))
    totals = ("", "", *(f"{getattr(ledger, key):,}" for key in SUMS), "Now")
    say_table(["", ">Day", ">Credits", ">Debt", ">On the ship", "Reason"], [*rows, totals])


@campaign_command(text=_say_ledger)
def ledger(campaign: Campaign) -> Ledger:
    """List every change of credits and debt, with its reason."""
    return campaign.ledger()


def _dealing(method: Callable[[Campaign, str, str], ActionResult]) -> click.Command:
    @campaign_command(method.__name__, help=method.__doc__, context_settings=options.LITERAL)
    @click.argument("amount")
    @click.argument("reason", nargs=-1)
    def deal(campaign: Campaign, amount: str, reason: tuple[str, ...]) -> Status:
        return method(campaign, amount, " ".join(reason))

    return deal


pay, earn, borrow = map(_dealing, (Campaign.pay, Campaign.earn, Campaign.borrow))


@campaign_command(context_settings=options.LITERAL)
@click.argument("amount")
@click.option("--ship", is_flag=True, help="Pay off the ship, not the crew's own debt.")
def repay(campaign: Campaign, **flags: Any) -> Status:
    """Pay off debt."""
    return campaign.repay(**flags)
