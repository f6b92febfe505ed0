"""Markets, the hold, and the best runs."""

import click

from farlane.cli import options
from farlane.cli.common import method_command
from farlane.cli.output import say, say_table, say_wrapped
from farlane.library.campaign import Campaign
from farlane.library.trade import Hold, MarketPrice, TradeRun
from farlane.wording import count, percent


def _price(amount: float | None) -> str:
    return "" if amount is None else f"{amount:,}"


def _say_market(prices: list[MarketPrice]) -> None:
    if not prices or prices[0].day is None:
        say("The crew has not seen this market’s prices.")
        for each in prices:
            say(f"  {each.good}: {each.note}")
        return
    say(f"Prices for one lot, on day {prices[0].day}", bold=True)
    rows = (
        (
            p.good if p.good == p.counts_as else f"{p.good} ({p.counts_as})",
            *map(_price, (p.buy, p.sell, p.step)),
            p.stock or "",
            p.note,
        )
        for p in prices
        if p.buy or p.sell
    )
    say_table(["Good", ">Buy", ">Sell", ">Moves by", ">Stock", ""], rows)


def _say_hold(hold: Hold) -> None:
    say(f"The hold takes {count(hold.capacity, 'lot')}, and has room for {hold.room}.", bold=True)
    rows = [
        (c.quantity, c.good, _price(c.paid or None), _price(c.sell), c.thread or "")
        for c in hold.lots
    ]
    if rows:
        say_table([">Lots", "Cargo", ">Paid each", ">Sells here", "Carried for"], rows)


def _say_runs(runs: list[TradeRun]) -> None:
    for run in runs:
        way = f" by way of {', '.join(run.via)}" if run.via else ""
        say(f"{run.to}{way}: {run.profit_a_day:+,} a day", bold=True)
        say_wrapped(run.advice, "  ")
        trip = f"{count(run.days, 'day')}, {percent(run.clean_chance)} clean"
        costs = round(run.fuel + run.upkeep, 1)
        say_wrapped(f"{trip}. {run.profit:+,} in all, after {costs:,} for the trip.", "  ")
    if not runs:
        say("No run from here pays, at the prices known and with this purse and hold.")


market = method_command(
    Campaign.market, click.argument("place", required=False), options.players, text=_say_market
)
cargo = method_command(
    Campaign.cargo,
    click.argument(
        "verb",
        type=click.Choice(["buy", "sell", "dump", "steal"], case_sensitive=False),
        required=False,
    ),
    click.argument("good", required=False),
    click.argument("lots", type=int, required=False),
    click.option("--price", metavar="CREDITS", help="For each lot, as agreed at the table."),
    options.players,
    text=_say_hold,
    context_settings=options.LITERAL,
    help="""Show the hold, buy, sell or dump lots, or steal freight.

    \b
    farlane cargo FILE buy Mushrooms 4
    farlane cargo FILE sell Mushrooms 4 --price 3.5
    farlane cargo FILE steal "Pay chests"
    """,
)
haggle = method_command(
    Campaign.haggle, click.argument("member", required=False), options.auto_and_dice
)
runs = method_command(
    Campaign.runs, click.argument("to", required=False), options.players, text=_say_runs
)
shortage, glut = (
    method_command(
        method,
        click.argument("place"),
        click.argument("good"),
        click.option("--days", type=int, help="How long it lasts. [default: 60]"),
    )
    for method in (Campaign.shortage, Campaign.glut)
)
