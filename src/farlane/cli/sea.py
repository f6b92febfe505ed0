"""Sail the Æther sea, and paint it."""

from pathlib import Path

import click

from farlane.campaign.actions import sea
from farlane.campaign.agenda import Agenda
from farlane.campaign.file import open_campaign
from farlane.cli import options
from farlane.cli.acting import acting, conclude, looking
from farlane.cli.output import progress_bar, say, say_json, say_table
from farlane.rules.sea.status import compass
from farlane.rules.sea.vessels import build_of, is_spaceworthy


@click.command()
@options.file
@click.argument("heading", required=False)
@options.auto
@options.faces
@options.as_json
def sail(
    file: Path, heading: str | None, auto: bool, faces: list[int] | None, as_json: bool
) -> None:
    """Sail to the next hex, or list the six ways out.

    HEADING is N, NE, SE, S, SW or NW. For a longer voyage, use travel.
    """
    if heading:
        with acting(file, as_json, faces, auto) as act:
            sea.steer(act, sea.read_heading(heading))
    else:
        with looking(file) as game:
            sea.at_sea(game)
        with open_campaign(file) as campaign:
            conclude(campaign, file, as_json)
    if not as_json:
        _say_compass(file)


def _say_compass(file: Path) -> None:
    with looking(file) as game:
        if not game.the(Agenda).question:
            say()
            rows = [(each.point, each.ahead, each.time, each.reason) for each in compass(game)]
            say_table(["", "Hex", "Time", "Why"], rows)


@click.command()
@options.file
@options.auto
@options.faces
@options.as_json
def rest(file: Path, auto: bool, faces: list[int] | None, as_json: bool) -> None:
    """Stay put until dawn: rest, heave to or ride out a storm."""
    with acting(file, as_json, faces, auto) as act:
        sea.heave_to(act)


@click.command()
@options.file
@options.auto
@options.faces
@options.as_json
def land(file: Path, auto: bool, faces: list[int] | None, as_json: bool) -> None:
    """Make planetfall, or visit a starbase, lair or derelict."""
    with acting(file, as_json, faces, auto) as act:
        sea.land(act)


@click.command()
@options.file
@options.faces
@options.as_json
def wormhole(file: Path, faces: list[int] | None, as_json: bool) -> None:
    """Enter the wormhole in the ship's hex."""
    with acting(file, as_json, faces) as act:
        sea.enter_wormhole(act)


@click.command()
@options.file
@click.argument("strength", required=False, default="")
@click.option("--from", "quarter", default="", metavar="HEADING", help="Where the wind comes from.")
@options.faces
@options.as_json
def weather(
    file: Path, strength: str, quarter: str, faces: list[int] | None, as_json: bool
) -> None:
    """Roll today's weather, or say what it is.

    STRENGTH is calm, moderate, fresh, strong or storm. The dice are a d6 for where the wind comes
    from (1 is north, and so clockwise), and then 2d6.
    """
    with acting(file, as_json, faces) as act:
        if strength or quarter:
            sea.set_weather(act, strength, quarter)
        else:
            sea.roll_weather(act)


@click.command()
@options.file
@click.argument("words", nargs=-1, metavar="[VESSEL] [KEY=VALUE]...")
@click.option("--provision", is_flag=True, help="Fill the stores, in port.")
@options.as_json
def vessel(file: Path, words: tuple[str, ...], provision: bool, as_json: bool) -> None:
    """List the vessels, change to one, or set its state.

    \b
    farlane vessel FILE large galley
    farlane vessel FILE hands=trained|poor|short rig=best|sails|oars
    farlane vessel FILE provisions=12 days-out=3 rest-due=no
    """
    names, typed = options.assignments(words)
    if not (words or provision):
        _list_vessels(file, as_json)
        return
    with acting(file, as_json) as act:
        if names:
            sea.refit(act, " ".join(names))
        if typed:
            sea.edit_sailing(act, typed)
        if provision:
            sea.provision(act)


def _list_vessels(file: Path, as_json: bool) -> None:
    with looking(file) as game:
        rules, ours = game.book.sea, sea.at_sea(game).vessel
    listed = [
        {
            "name": name,
            "planetary": rates.planetary,
            "interplanetary": rates.interplanetary,
            "sails": rates.sails,
            "oars": rates.oars,
            "hull": build_of(name, rules).hull,
            "note": "yours"
            if name == ours
            else "not for space" * (not is_spaceworthy(name, rules)),
        }
        for name, rates in rules.vessels.items()
    ]
    if as_json:
        say_json(listed)
    else:
        headings = ["Vessel", ">Planetary", ">Interplanetary", "Sails", "Oars", ">Hull", ""]
        say_table(headings, (list(each.values()) for each in listed))


@click.command()
@options.file
@click.argument("what", type=click.Choice(sea.PAINTS, case_sensitive=False), metavar="WHAT")
@click.argument("hexes", nargs=-1, required=True, metavar="HEX...")
@options.as_json
def paint(file: Path, what: str, hexes: tuple[str, ...], as_json: bool) -> None:
    """Paint terrain, a current, or what the crew has seen.

    WHAT is space, nebula, asteroids, dust or storm; current, which flows in the order given, or
    no-current; or seen or unknown. Features are places, and are added with add.

    \b
    farlane paint FILE nebula 0303 0304 0403
    farlane paint FILE current 0502 0503 0603
    farlane add FILE place "Raven Keep" at=0706 kind=starbase hidden=yes
    """
    with acting(file, as_json) as act:
        sea.paint(act, what, [act.game.find_spot(label) for label in hexes])


@click.command()
@options.file
@click.option("--reveal", is_flag=True, help="Give the crew the chart, too.")
@options.as_json
def survey(file: Path, reveal: bool, as_json: bool) -> None:
    """Map the rest of the sea, around whatever is there."""
    with acting(file, as_json) as act, progress_bar("Mapping") as progress:
        act.progress = progress
        sea.map_the_rest(act, reveal)
