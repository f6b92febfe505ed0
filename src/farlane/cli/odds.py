"""Exact odds."""

from pathlib import Path
from typing import get_args

import click

from farlane.cli import options
from farlane.cli.bars import say_odds
from farlane.dice.notation import dice
from farlane.errors import Refusal
from farlane.odds.rolls import dice_odds, table_odds
from farlane.odds.transit import transit_odds
from farlane.world.ship import DriveName


@click.group()
def odds() -> None:
    """Work out exact odds.

    Where that would take too long, the answer is simulated, and says so. --rules takes a rule pack
    or a campaign.
    """


@odds.command("dice", context_settings=options.LITERAL)
@click.argument("words", nargs=-1, required=True, metavar="EXPRESSION")
@options.rules
@options.as_json
def of_dice(words: tuple[str, ...], pack: Path | None, as_json: bool) -> None:
    """The chance of each total."""
    rolled = dice(" ".join(words))
    say_odds(rolled.text, dice_odds(rolled), as_json)


@odds.command("table")
@click.argument("name", metavar="TABLE")
@options.rules
@options.as_json
def of_table(name: str, pack: Path | None, as_json: bool) -> None:
    """The chance of each result of a table, before any follow-up roll."""
    table = options.rulebook(pack).table(name)
    say_odds(f"{table.title} ({table.dice})", table_odds(table), as_json)


@odds.command("transit")
@click.option("--hexes", type=int, metavar="N", help="The length of the leg.")
@click.option("--blind", is_flag=True, help="No route or, by wormhole, an untried pair.")
@click.option("--drive", type=click.Choice(get_args(DriveName)), default="transit")
@click.option("--technology", type=int, default=0, metavar="N", help="The engineer's skill.")
@options.rules
@options.as_json
def of_transit(
    hexes: int | None,
    blind: bool,
    drive: DriveName,
    technology: int,
    pack: Path | None,
    as_json: bool,
) -> None:
    """The chance that one leg is clean."""
    if hexes is None and drive != "wormhole":
        raise Refusal("Say how long the leg is, with --hexes.")
    found = transit_odds(options.rulebook(pack), drive, hexes or 0, blind, technology)
    say_odds(f"One {'blind ' * blind}{drive} leg at Technology {technology:+}", found, as_json)
