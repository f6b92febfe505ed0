"""Sail the Æther sea, and paint it."""

from functools import partial
from typing import Any

import click

from farlane.campaign.actions import sea
from farlane.cli import options
from farlane.cli.common import campaign_command, method_command, say_status
from farlane.cli.output import say, say_result, say_table
from farlane.library.campaign import Campaign
from farlane.library.sea import VesselListing
from farlane.library.status import Status


@campaign_command()
@click.argument("heading", required=False)
@options.auto_and_dice
def sail(campaign: Campaign, **flags: Any) -> None:
    """Sail to the next hex, or list the six ways out.

    HEADING is N, NE, SE, S, SW or NW. For a longer voyage, use travel.
    """
    say_result(campaign.sail(**flags), partial(_say_with_headings, campaign))


def _say_with_headings(campaign: Campaign, status: Status) -> None:
    say_status(campaign, status)
    if status.sea and not status.waiting:
        say()
        rows = ((way.heading, way.ahead, way.time, way.reason) for way in status.sea.headings)
        say_table(["", "Hex", "Time", "Why"], rows)


rest = method_command(Campaign.rest, options.auto_and_dice)
wormhole = method_command(Campaign.wormhole, options.dice)


@campaign_command()
@click.argument("feature", required=False, default="")
@options.auto_and_dice
def land(campaign: Campaign, **flags: Any) -> Status:
    """Make planetfall, or visit a starbase, lair or derelict.

    Where the hex has several, FEATURE is the name or the kind of one.
    """
    return campaign.land(**flags)


@campaign_command()
@click.argument("strength", required=False, default="")
@click.option("--from", "from_", default="", metavar="HEADING", help="Where the wind comes from.")
@options.dice
def weather(campaign: Campaign, **flags: Any) -> Status:
    """Roll today's weather, or say what it is.

    STRENGTH is calm, moderate, fresh, strong or storm. The dice are a d6 for where the wind comes
    from (1 is north, and so clockwise), and then 2d6.
    """
    return campaign.weather(**flags)


def _say_vessels(vessels: list[VesselListing]) -> None:
    def inches(vessel: VesselListing) -> str:
        drives = {"oars": vessel.oared_inches, "sails": vessel.sailing_inches}
        drives[vessel.drive.lower() or "other"] = vessel.drive_inches
        return ", ".join(f"{name} {number}" for name, number in drives.items() if number)

    headings = ["Vessel", ">Planetary", ">Interplanetary", "Sails", "Oars", ">Hull", "Inches", ""]
    rows = (
        (
            v.name,
            f"{v.planetary:.3g}",
            f"{v.interplanetary:.3g}",
            v.sails,
            v.oars,
            v.hull,
            inches(v),
            v.note,
        )
        for v in vessels
    )
    say_table(headings, rows)


@campaign_command(text=_say_vessels)
@click.argument("words", nargs=-1, metavar="[VESSEL] [KEY=VALUE]...")
@click.option("--provision", is_flag=True, help="Fill the stores, in port.")
def vessel(campaign: Campaign, words: tuple[str, ...], provision: bool) -> object:
    """List the vessels, change to one, or set its state.

    To add a vessel by its inches, or give one another drive, use "rules FILE vessel".

    \b
    farlane vessel FILE large galley
    farlane vessel FILE hands=trained|poor|short rig=best|sails|oars|other
    farlane vessel FILE provisions=12 days-out=3 rest-due=no
    """
    return campaign.vessel(*options.assignments(words), provision=provision)


@campaign_command()
@click.argument("what", type=click.Choice(sea.PAINTS, case_sensitive=False), metavar="WHAT")
@click.argument("hexes", nargs=-1, required=True, metavar="HEX...")
def paint(campaign: Campaign, what: str, hexes: tuple[str, ...]) -> Status:
    """Paint terrain, a current, or what the crew has seen.

    WHAT is space, nebula, asteroids, dust or storm; current, which flows in the order given, or
    no-current; or seen or unknown. Features are places, and are added with add.

    \b
    farlane paint FILE nebula 0303 0304 0403
    farlane paint FILE current 0502 0503 0603
    farlane add FILE place "Raven Keep" at=0706 kind=starbase hidden=yes
    """
    return campaign.paint(what, *hexes)


@campaign_command(doing="Mapping")
@click.option("--reveal", is_flag=True, help="Give the crew the chart, too.")
def survey(campaign: Campaign, **flags: Any) -> Status:
    """Map the rest of the sea, around whatever is there."""
    return campaign.survey(**flags)
