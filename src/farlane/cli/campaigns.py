"""Make and check campaigns."""

from pathlib import Path
from typing import get_args

import click

from farlane.campaign import json_export
from farlane.campaign.check import faults
from farlane.campaign.create import NewCampaign, create_campaign
from farlane.campaign.database import is_database
from farlane.campaign.file import open_campaign
from farlane.cli import options
from farlane.cli.output import progress_bar, say, say_json, say_wrapped
from farlane.cli.reports import quoted, say_standing, status_document
from farlane.errors import Refusal
from farlane.formats.charts import read_chart_file
from farlane.formats.rule_files import read_rules
from farlane.rulebook.packs import FaultyPack
from farlane.wording import count
from farlane.world.chart import ChartKind, Place


@click.command()
@options.file
@click.option(
    "--chart", type=click.Choice(get_args(ChartKind)), help="The kind of chart. [default: void]"
)
@click.option(
    "--size", default="", metavar="10x10", help="Columns and rows, or a network's points."
)
@click.option("--seed", default="", metavar="N", help="The same seed rolls the same campaign.")
@click.option("--from", "source", type=options.PATH, metavar="MAP", help="A chart of your own.")
@click.option("--start", default="", metavar="PLACE", help="Where the ship is.")
@click.option("--name", default="", help="What the chart is called.")
@click.option("--blank", is_flag=True, help="An empty chart, to fill in yourself.")
@click.option("--as-explored", is_flag=True, help="The players see only where they have been.")
@click.option("--vessel", default="", help="On an Æther sea, what the crew sails.")
@click.option("--open-seas", is_flag=True, help="On an Æther sea, fewer planets than published.")
@click.option("--no-crew", is_flag=True, help="No crew yet, as you will bring your own.")
@options.rules
@options.as_json
def new(
    file: Path,
    chart: ChartKind | None,
    size: str,
    seed: str,
    source: Path | None,
    start: str,
    name: str,
    blank: bool,
    as_explored: bool,
    vessel: str,
    open_seas: bool,
    no_crew: bool,
    pack: Path | None,
    as_json: bool,
) -> None:
    """Make a campaign, on a rolled chart or your own.

    MAP is a Traveller Map sector (its metadata XML is read too, if it lies beside it under the same
    name) or a list of jumps with From and To columns, a spreadsheet of worlds, a Sectors Without
    Number export, or a campaign's own JSON export. An existing FILE is never overwritten.

    \b
    farlane new reach.farlane --size 12x8 --seed 7
    farlane new marches.farlane --from "Spinward Marches.tab" --start Regina
    """
    if source and (blank or size):
        raise Refusal("--from brings its own chart, so it cannot go with --blank or --size.")
    if source and _is_archive(source):
        if chart or seed or start or name or pack or no_crew or as_explored:
            raise Refusal(
                "A campaign's export comes back just as it was, so it takes no other options."
            )
        json_export.restore(source.read_bytes(), file)
        _announce(file, [], as_json)
        return
    draft = read_chart_file(source) if source else None
    if draft and chart not in (None, draft.chart.kind):
        raise Refusal(
            f"{source} is a chart of the kind “{draft.chart.kind}”. Drop --chart {chart}."
        )
    recipe = NewCampaign(
        book=options.rulebook(pack),
        kind=chart or "void",
        size=size,
        seed=seed,
        name=name,
        draft=draft,
        blank=blank,
        as_explored=as_explored,
        vessel=vessel,
        open_seas=open_seas,
        start=start,
        crew=not no_crew,
    )
    with progress_bar("Charting") as progress:
        create_campaign(file, recipe, progress)
    _announce(file, draft.report if draft else [], as_json)


def _is_archive(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as opened:
        return json_export.is_json_export(opened.read(4096))


def _announce(file: Path, report: list[str], as_json: bool) -> None:
    with open_campaign(file) as campaign, campaign.reading() as game:
        places = len(game.records.names(Place))
        if as_json:
            made = {"file": str(file), "seed": campaign.seed, "places": places, "report": report}
            say_json({**status_document(campaign, game), **made})
            return
        for line in report:
            say_wrapped(line)
        say(f"Made {file}: {game.chart.name}, {count(places, 'place')}, seed {campaign.seed}.")
        say_standing(game)
        say(f"Open it with: farlane serve {quoted(file)}")


@click.command()
@options.file
@options.as_json
def check(file: Path, as_json: bool) -> None:
    """Check a campaign or a rule pack, and list every fault."""
    found = _faults(file)
    if as_json:
        say_json({"ok": not found, "faults": found})
    elif not found:
        say(f"{file} has no faults.")
    if found:
        listed = "".join(f"\n- {fault}" for fault in found)
        raise Refusal(f"{file} has {count(len(found), 'fault')}:{listed}")


def _faults(file: Path) -> list[str]:
    if is_database(file) or file.suffix == ".farlane":
        with open_campaign(file) as campaign:
            return faults(campaign)
    try:
        read_rules(file)
    except FaultyPack as faulty:
        return faulty.faults
    return []
