"""The ledger, dealings, debts and savings."""

from collections.abc import Callable
from typing import Any

import click

from farlane.cli import options
from farlane.cli.common import campaign_command
from farlane.cli.output import say, say_table
from farlane.library.campaign import Campaign
from farlane.library.money import Costs, Ledger, Savings, SavingsGoal
from farlane.library.status import ActionResult, Status
from farlane.wording import count, listing
from farlane.world.money import SUMS


def _say_ledger(ledger: Ledger) -> None:
    rows = []
    for entry in ledger.entries:
        changes = (f"{n:+,}" if (n := getattr(entry, key)) else "" for key in SUMS)
        day = f"{entry.since}–{entry.day}" if entry.since is not None else entry.day
        rows.append((f"#{entry.id}", day, *changes, entry.reason))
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


pay, earn = map(_dealing, (Campaign.pay, Campaign.earn))


@campaign_command(context_settings=options.LITERAL)
@click.argument("amount")
@click.argument("reason", nargs=-1)
@click.option("--from", "from_", metavar="PERSON", help="The creditor. A new name adds a person.")
def borrow(campaign: Campaign, reason: tuple[str, ...], **flags: Any) -> Status:
    """Gain credits, and owe them."""
    return campaign.borrow(reason=" ".join(reason), **flags)


@campaign_command(context_settings=options.LITERAL)
@click.argument("amount")
@click.option("--ship", is_flag=True, help="Pay off the ship, not the crew's own debt.")
@click.option("--to", metavar="PERSON", help="Pay this creditor, not the oldest debt.")
def repay(campaign: Campaign, **flags: Any) -> Status:
    """Pay off debt."""
    return campaign.repay(**flags)


def _say_debts(costs: Costs) -> None:
    if costs.by:
        sums = {"upkeep": costs.upkeep, "instalment": costs.instalment, "interest": costs.interest}
        parts = [f"{amount:,} in {name}" for name, amount in sums.items() if amount]
        say(f"A {costs.by} costs {listing(parts) or 'nothing'}.")
    if not costs.debts:
        say("The crew owes nothing.")
        return
    rows = (
        (
            f"#{debt.id}" if debt.id else "",
            (debt.creditor or "No one named") + (", for the ship" if debt.ship else ""),
            f"{debt.amount:,}",
            f"{debt.expected:,} by day {debt.by_day}" if debt.expected else "",
            debt.thread or "",
        )
        for debt in costs.debts
    )
    say_table(["", "Creditor", ">Owed", "Expects", "Thread"], rows)


@campaign_command(text=_say_debts)
def debts(campaign: Campaign) -> Costs:
    """Say what a day costs, and whom the crew owes."""
    return campaign.debts()


@campaign_command()
@click.argument("debt")
@click.argument("person")
def creditor(campaign: Campaign, **flags: Any) -> Status:
    """Say whom a debt is owed to.

    DEBT is ship, crew, its present creditor or its #number. A new name adds a person.
    """
    return campaign.creditor(**flags)


def _how_far(goal: SavingsGoal) -> str:
    days = f", about {count(goal.days, 'day')}" if goal.days else ""
    return f"{goal.short:,} short{days}" if goal.short else "In reach"


def _say_savings(savings: Savings) -> None:
    rows = ((each.name, f"{each.price:,}", _how_far(each), each.detail) for each in savings.goals)
    say_table(["Worth saving for", ">Price", "How far off", ""], rows)
    for held in savings.shares:
        pays = f"nothing, as {held.trouble}" if held.trouble else f"{held.dividend:,} a month"
        shares = f"{count(held.shares, 'share')} in {held.place}"
        say(f"{shares}, paying {pays}. One sells for {held.resale:,}.")


@campaign_command(text=_say_savings)
def savings(campaign: Campaign) -> Savings:
    """List what the crew could save for, and its shares."""
    return campaign.savings()


@campaign_command()
@click.argument("shares", type=int, required=False)
@click.option("--sell", metavar="PLACE", help="Sell shares that are held in this place.")
def invest(campaign: Campaign, **flags: Any) -> Status:
    """Buy a share in this port, or several, or sell them."""
    return campaign.invest(**flags)


@campaign_command()
@click.argument("member")
def fund(campaign: Campaign, member: str) -> Status:
    """Pay towards a member's personal goal, in port."""
    return campaign.fund(member)


@campaign_command()
@click.argument("member", required=False)
@click.option("--all", is_flag=True, help="The whole crew, who share out the purse.")
@click.option("--on", metavar="AMOUNT", help="A larger sum than the usual one.")
def retire(campaign: Campaign, **flags: Any) -> Status:
    """Retire a member, or the whole crew, in port."""
    return campaign.retire(**flags)
