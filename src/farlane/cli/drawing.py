"""Draw the chart."""

from pathlib import Path
from typing import Any

import click

from farlane.campaign.file import open_campaign
from farlane.campaign.players import players_game
from farlane.cli import options
from farlane.cli.output import progress_bar, say, say_json
from farlane.draw.export import render
from farlane.draw.scene import Overlay
from farlane.errors import Refusal
from farlane.formats.output import check_target, write_file

LAYERS = ("factions", "tech", "pirates", "reach")


@click.command("map")
@options.file
@click.option("-o", "--out", type=options.PATH, required=True, help="A .svg, .png or .pdf file.")
@click.option("--players", is_flag=True, help="Leave out everything secret.")
@click.option("--dark", is_flag=True, help="As on the screen, not in ink-saving colours.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4")
@click.option(
    "--layer",
    "layers",
    type=click.Choice(LAYERS),
    multiple=True,
    help="What to show. [default: factions]",
)
@options.as_json
def draw_map(
    file: Path,
    out: Path,
    players: bool,
    dark: bool,
    paper: Any,
    layers: tuple[str, ...],
    as_json: bool,
) -> None:
    """Draw the chart as SVG, PNG or PDF.

    A PDF of a large chart has an overview, and then a page for each part.
    """
    check_target(out)
    form: Any = out.suffix.lower().lstrip(".")
    if form not in ("svg", "png", "pdf"):
        raise Refusal(f"A map is written as .svg, .png or .pdf, and {out.name} is none of them.")
    overlay = Overlay(layers=frozenset(layers or ["factions"]), players=players)
    with (
        open_campaign(file) as campaign,
        campaign.reading() as game,
        progress_bar("Drawing") as bar,
    ):
        shown = players_game(game) if players else game
        picture = render(
            shown,
            form,
            theme="screen" if dark else "paper",
            paper=paper,
            overlay=overlay,
            backdrop=campaign.picture(shown.chart.backdrop),
            progress=bar,
        )
    write_file(out, picture)
    if as_json:
        say_json({"file": str(out), "bytes": len(picture)})
    else:
        say(f"Drew {out}.")
