"""The players' seats."""

import click

from farlane.cli.common import method_command
from farlane.cli.output import say
from farlane.library.campaign import Campaign
from farlane.library.seats import SeatsResult


def _say_seats(result: SeatsResult) -> None:
    if not result.seats:
        say("No one has a seat. Give one with --give MEMBER.")
        return
    for seat in result.seats:
        say(f"{seat.member}: {seat.link or 'its link is made when you share'}")
    if not result.shared:
        say("They work once you share, as with: farlane serve FILE --share")
    else:
        say("They are kept for next time." if result.kept else "They end when sharing does.")


seats = method_command(
    Campaign.seats,
    click.option("--give", multiple=True, metavar="MEMBER", help="A seat, or a new link for one."),
    click.option("--revoke", multiple=True, metavar="MEMBER", help="Their link stops working."),
    click.option("--keep/--no-keep", default=None, help="Whether seats outlast sharing."),
    text=_say_seats,
)
