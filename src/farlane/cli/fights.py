"""Start an encounter or a fight by hand. ``play`` carries it on."""

from pathlib import Path
from typing import Any, get_args

import click

from farlane.campaign.actions import fights
from farlane.cli import options
from farlane.cli.acting import acting
from farlane.world.pirates import Attitude, Intent


@click.command()
@options.file
@click.option("--attitude", type=click.Choice(get_args(Attitude)), help="[default: rolled]")
@options.auto
@options.faces
@options.as_json
def encounter(
    file: Path, attitude: str | None, auto: bool, faces: list[int] | None, as_json: bool
) -> None:
    """Have a rolled pirate fleet hail the ship."""
    with acting(file, as_json, faces, auto) as act:
        fights.encounter(act, attitude or "")


@click.command()
@options.file
@click.option(
    "--enemy", "hulls", type=int, multiple=True, metavar="HULL", help="One for each ship."
)
@click.option("--intent", type=click.Choice(get_args(Intent)), default="destroy", show_default=True)
@click.option("--enemy-damage", "damage", type=int, metavar="N", help="[default: a standard gun's]")
@click.option("--aimed", is_flag=True, help="The enemies have already aimed.")
@click.option("--surprised", is_flag=True, help="The crew's turrets are not primed.")
@options.auto
@options.faces
@options.as_json
def fight(
    file: Path,
    hulls: tuple[int, ...],
    auto: bool,
    faces: list[int] | None,
    as_json: bool,
    **terms: Any,
) -> None:
    """Start a ship fight."""
    with acting(file, as_json, faces, auto) as act:
        fights.ship_fight(act, hulls, **terms)


@click.command()
@options.file
@click.argument("first")
@click.argument("second", default="")
@click.option("--earnest", is_flag=True, help="A loser who is crew rolls for injury.")
@options.auto
@options.faces
@options.as_json
def duel(
    file: Path,
    first: str,
    second: str,
    earnest: bool,
    auto: bool,
    faces: list[int] | None,
    as_json: bool,
) -> None:
    """Start a duel between any two characters.

    Each is one of the crew, or a foe such as "Red Jo: combat +2, cutlass, shield". With no SECOND,
    a foe is rolled.
    """
    with acting(file, as_json, faces, auto) as act:
        fights.duel(act, first, second, earnest)


@click.command()
@options.file
@click.argument("foes", nargs=-1, required=True)
@click.option("--title", default="", help="What it is about.")
@click.option("--ashore", is_flag=True, help="Not aboard a ship.")
@click.option("--attacking", is_flag=True, help="The crew are the intruders.")
@click.option("--pirates", is_flag=True, help="They rob the crew if they win.")
@options.auto
@options.faces
@options.as_json
def deck(
    file: Path,
    foes: tuple[str, ...],
    auto: bool,
    faces: list[int] | None,
    as_json: bool,
    **terms: Any,
) -> None:
    """Start a deck fight.

    Each of FOES describes one, as for a duel, or says how many to roll, as in "4 boarders".
    """
    with acting(file, as_json, faces, auto) as act:
        fights.deck_fight(act, foes, **terms)
