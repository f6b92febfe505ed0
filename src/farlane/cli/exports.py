"""Maps, print, reports and other tools' files."""

from typing import Any, get_args

import click

from farlane.campaign.region import USUAL_REACH
from farlane.cli import options
from farlane.cli.common import campaign_command
from farlane.cli.output import say, say_wrapped
from farlane.library.campaign import Campaign
from farlane.library.exports import Layer, Paper, WrittenFiles
from farlane.publish import exports

_players = click.option("--players", is_flag=True, help="Leave out everything secret.")
_PAPERS = click.Choice(get_args(Paper), case_sensitive=False)
_paper = click.option("--paper", type=_PAPERS, default="a4", show_default=True)
_FORMATS = "\n".join(f"{name:<11}{each.summary}" for name, each in exports.FORMATS.items())
_region = options.together(
    click.option(
        "--hexes", default="", metavar="0101-0810", help="Only the hexes between two corners."
    ),
    click.option(
        "--subsector", default="", metavar="A-P", help="Only this subsector of 8 × 10 hexes."
    ),
    click.option("--faction", default="", metavar="NAME", help="Only this faction's territory."),
    click.option(
        "--near", default="", metavar="PLACE", help="Only what is near this place or hex."
    ),
    click.option(
        "--within",
        type=int,
        metavar="N",
        help=f"How near, in hexes or jumps. Alone, it is from the ship. [default: {USUAL_REACH}]",
    ),
    click.option("--visited", is_flag=True, help="Only the places that the crew has visited."),
)


def _say_written(written: WrittenFiles) -> None:
    in_all = f", {len(written.files):,} files in all" if len(written.files) > 1 else ""
    say(f"Wrote {written.out}{in_all}.")
    say_wrapped("\n".join(written.left_out))


@campaign_command("map", text=_say_written, doing="Making it")
@click.option("-o", "--out", type=options.PATH, required=True, help="A .svg, .png or .pdf file.")
@_players
@_paper
@click.option("--dark", is_flag=True, help="As on the screen, not in ink-saving colours.")
@click.option(
    "--layer",
    type=click.Choice(get_args(Layer)),
    multiple=True,
    default=["factions"],
    show_default=True,
    help="What to show. May be repeated.",
)
@_region
def draw_map(campaign: Campaign, **flags: Any) -> WrittenFiles:
    """Draw the chart as SVG, PNG or PDF.

    A PDF of a large chart has an overview, and then a page for each part. The options from
    --hexes on choose a region, and a place must meet all that are given.
    """
    return campaign.map(**flags)


@campaign_command(text=_say_written, doing="Making it", epilog=f"\b\n{_FORMATS}")
@click.option("--format", type=click.Choice(list(exports.FORMATS)), required=True)
@click.option(
    "-o", "--out", type=options.PATH, required=True, help="A file or, for some, a folder."
)
@_players
@_paper
@click.option("--turns", default="", metavar="3-5", help="The turns of a report. [default: all]")
@click.option("--no-dice", is_flag=True, help="A report without its rolls.")
@click.option("--force", is_flag=True, help="Write over files that you have edited.")
@_region
def export(campaign: Campaign, **flags: Any) -> WrittenFiles:
    """Print a book, handout or report, or write another tool's files.

    A report is Markdown if OUT ends in .md, and a forum's BBCode if it ends in .txt or .bbcode. It
    never holds a secret. No export overwrites a campaign.

    A book or a handout can be of a region. The options from --hexes on choose it, and a place must
    meet all that are given.
    """
    return campaign.export(**flags)
