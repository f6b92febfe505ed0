"""Start an encounter or a fight by hand. ``play`` carries it on."""

from typing import Any, get_args

import click

from farlane.cli import options
from farlane.cli.common import campaign_command, method_command
from farlane.library.campaign import Campaign
from farlane.library.status import Status
from farlane.world.pirates import Attitude, Intent

encounter = method_command(
    Campaign.encounter,
    click.option("--attitude", type=click.Choice(get_args(Attitude)), help="[default: rolled]"),
    options.auto_and_dice,
)


@campaign_command()
@click.option("--enemy", type=int, multiple=True, metavar="HULL", help="One for each ship.")
@click.option("--intent", type=click.Choice(get_args(Intent)), default="destroy", show_default=True)
@click.option("--enemy-damage", type=int, metavar="N", help="[default: a standard gun's]")
@click.option("--aimed", is_flag=True, help="The enemies have already aimed.")
@click.option("--surprised", is_flag=True, help="The crew's turrets are not primed.")
@click.option("--faction", metavar="NAME", help="Whose ships they are. Standing follows.")
@options.auto_and_dice
def fight(campaign: Campaign, **flags: Any) -> Status:
    """Start a ship fight."""
    return campaign.fight(**flags)


@campaign_command()
@click.argument("first")
@click.argument("second", default="")
@click.option("--earnest", is_flag=True, help="A loser who is crew rolls for injury.")
@options.auto_and_dice
def duel(campaign: Campaign, **flags: Any) -> Status:
    """Start a duel between any two characters.

    Each is one of the crew, or a foe such as "Red Jo: combat +2, cutlass, shield". With no SECOND,
    a foe is rolled. A foe can start from a known person or a stock foe: "Jo: like brawler, shield".
    """
    return campaign.duel(**flags)


@campaign_command()
@click.argument("foes", nargs=-1, required=True)
@click.option("--title", default="", help="What it is about.")
@click.option("--ashore", is_flag=True, help="Not aboard a ship.")
@click.option("--attacking", is_flag=True, help="The crew are the intruders.")
@click.option("--pirates", is_flag=True, help="They rob the crew if they win.")
@click.option("--brawl", is_flag=True, help="Fists only, and no one is killed.")
@click.option("--outdoors", is_flag=True, help="The brawl is in the open, not in a bar.")
@options.auto_and_dice
def deck(campaign: Campaign, **flags: Any) -> Status:
    """Start a deck fight, or a brawl.

    Each of FOES describes one, as for a duel, or says how many to roll, as in "4 boarders".
    Several who are alike are "3 guards: combat +1, rifle". The first foe leads.
    """
    return campaign.deck(**flags)
