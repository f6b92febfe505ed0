"""Freight and passengers."""

import click

from farlane.cli.common import method_command
from farlane.cli.output import say, say_wrapped
from farlane.library.campaign import Campaign
from farlane.library.freight import Quay
from farlane.wording import count


def _say_quay(quay: Quay) -> None:
    if quay.closed:
        say(quay.closed)
        return
    say(f"The quay at {quay.port}. The hold has room for {count(quay.room, 'lot')}.", bold=True)
    for offer in quay.offers:
        say(f"{offer.number}. {'RUSH: ' if offer.rush else ''}{offer.title}", bold=True)
        for text in (offer.about, f"{offer.terms}. {offer.timing}", offer.refused):
            if text:
                say_wrapped(text, "   ")
    how = "Take one with: farlane freight FILE take NUMBER." if quay.offers else "Nothing waits."
    say(f"{how} The board changes on day {quay.changes_on}.")


freight = method_command(
    Campaign.freight,
    click.argument("verb", required=False, metavar="[take"),
    click.argument("number", required=False, type=int, metavar="NUMBER]"),
    text=_say_quay,
    help="""Show the freight and passengers on the quay, or take an offer.

    \b
    farlane freight FILE
    farlane freight FILE take 2
    """,
)
