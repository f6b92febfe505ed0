"""Make a campaign, check it, and say where things stand."""

from pathlib import Path
from typing import Any, get_args

import click

from farlane.cli import options
from farlane.cli.common import method_command, quoted, say_standing
from farlane.cli.output import progress_bar, say, say_result, say_wrapped
from farlane.errors import Refusal
from farlane.library import files
from farlane.library.campaign import Campaign, NewStatus
from farlane.library.campaign import new as new_campaign
from farlane.wording import count
from farlane.world.chart import ChartKind


@click.command()
@options.file
@click.option(
    "--chart", type=click.Choice(get_args(ChartKind)), help="The kind of chart. [default: void]"
)
@click.option(
    "--size", default="", metavar="10x10", help="Columns and rows, or a network's points."
)
@click.option("--seed", default="", metavar="N", help="The same seed rolls the same campaign.")
@click.option("--from", "from_", type=options.PATH, metavar="MAP", help="A chart of your own.")
@click.option("--start", default="", metavar="PLACE", help="Where the ship is.")
@click.option("--name", default="", help="What the chart is called.")
@click.option("--blank", is_flag=True, help="An empty chart, to fill in yourself.")
@click.option("--as-explored", is_flag=True, help="The players see only where they have been.")
@click.option("--vessel", default="", help="On an Æther sea, what the crew sails.")
@click.option("--open-seas", is_flag=True, help="On an Æther sea, fewer planets than published.")
@click.option("--no-crew", is_flag=True, help="No crew yet, as you will bring your own.")
@options.rules
@options.as_json
def new(as_json: bool, **flags: Any) -> None:
    """Make a campaign, on a rolled chart or your own.

    MAP is a Traveller Map sector (metadata XML or MSEC beside it under the same name is read
    too) or a list of jumps with From and To columns, a spreadsheet of worlds, a Sectors Without
    Number export, or a campaign's own JSON export. An existing FILE is never overwritten.

    \b
    farlane new reach.farlane --size 12x8 --seed 7
    farlane new marches.farlane --from "Spinward Marches.tab" --start Regina
    """
    with progress_bar("Charting") as progress:
        created = new_campaign(**flags, progress=progress).created
    assert created
    say_result(created, _say_created)


def _say_created(made: NewStatus) -> None:
    for line in made.report:
        say_wrapped(line)
    say(f"Made {made.file}: {made.chart}, {count(made.places, 'place')}, seed {made.seed}.")
    say_standing(made)
    if made.unnamed_factions:
        faction = f'faction "{made.unnamed_factions[0]}"'
        say(f"Name a faction with: farlane set {quoted(made.file)} {faction} name=NAME")
    say(f"Open it with: farlane serve {quoted(made.file)}")


@click.command()
@options.file
@options.as_json
def check(file: Path, as_json: bool) -> None:
    """Check a campaign or a rule pack, and list every fault."""
    result = files.check(file)
    if result.ok or as_json:
        say_result(result, lambda _: say(f"{file} has no faults."))
    if not result.ok:
        listed = "".join(f"\n- {fault}" for fault in result.faults)
        raise Refusal(f"{file} has {count(len(result.faults), 'fault')}:{listed}")


status = method_command(Campaign.status, help="Say where things stand.")
