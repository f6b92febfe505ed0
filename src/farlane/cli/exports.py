"""Maps, print, reports and other tools' files."""

from pathlib import Path
from typing import Any

import click

from farlane.cli import options
from farlane.cli.output import progress_bar, say, say_json, say_wrapped
from farlane.errors import Refusal
from farlane.formats.export_source import ExportOptions, read_turns
from farlane.formats.write_files import check_target, write_export
from farlane.publish import exports
from farlane.wording import listing

_ENDINGS = {"book": (".pdf",), "handout": (".pdf",), "report": (".html", ".md")}
_KNOWN_ENDINGS = {".pdf", ".html", ".md", ".png", ".svg", ".json", ".docx"}

_players = click.option("--players", is_flag=True, help="Leave out everything secret.")
_paper = click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
)


def _write(
    file: Path, name: str, wishes: ExportOptions, out: Path, force: bool, as_json: bool
) -> None:
    folder = name in exports.FORMATS and exports.FORMATS[name].folder
    if not folder:
        check_target(out)
    with progress_bar("Making it") as progress:
        made = exports.export(file, name, wishes, progress)
    written = write_export(made, out, folder=folder, force=force)
    if as_json:
        say_json({"out": str(out), "files": list(map(str, written)), "left_out": made.left_out})
        return
    say(f"Wrote {out}{f', {len(written):,} files in all' * (len(written) > 1)}.")
    say_wrapped("\n".join(made.left_out))


@click.command("map")
@options.file
@click.option("-o", "--out", type=options.PATH, required=True, help="A .svg, .png or .pdf file.")
@_players
@_paper
@click.option("--dark", is_flag=True, help="As on the screen, not in ink-saving colours.")
@click.option(
    "--layer",
    "layers",
    type=click.Choice(["factions", "tech", "pirates", "reach"]),
    multiple=True,
    default=["factions"],
    show_default=True,
    help="What to show. May be repeated.",
)
@options.as_json
def draw_map(file: Path, out: Path, as_json: bool, **wishes: Any) -> None:
    """Draw the chart as SVG, PNG or PDF.

    A PDF of a large chart has an overview, and then a page for each part.
    """
    form = out.suffix.lower().lstrip(".")
    check_target(out)
    if form not in exports.MAPS:
        raise Refusal(f"A map is written as .svg, .png or .pdf, and {out.name} is none of them.")
    _write(file, form, ExportOptions(**wishes), out, False, as_json)


@click.command(
    epilog="\b\n" + "\n".join(f"{name:<11}{each.summary}" for name, each in exports.FORMATS.items())
)
@options.file
@click.option("--format", "name", type=click.Choice(list(exports.FORMATS)), required=True)
@click.option(
    "-o", "--out", type=options.PATH, required=True, help="A file or, for some, a folder."
)
@_players
@_paper
@click.option("--turns", default="", metavar="3-5", help="The turns of a report. [default: all]")
@click.option("--no-dice", is_flag=True, help="A report without its rolls.")
@click.option("--force", is_flag=True, help="Write over files that you have edited.")
@options.as_json
def export(
    file: Path,
    name: str,
    out: Path,
    turns: str,
    no_dice: bool,
    force: bool,
    as_json: bool,
    **wishes: Any,
) -> None:
    """Print a book, handout or report, or write another tool's files.

    A report is Markdown if OUT ends in .md, and never holds a secret. No export overwrites a
    campaign.
    """
    markdown = out.suffix.lower() in (".md", ".markdown")
    endings = _ENDINGS.get(name)
    if endings and out.suffix.lower() in _KNOWN_ENDINGS.difference(endings):
        check_target(out)
        raise Refusal(f"A {name} is written as {listing(endings, 'or')}, not as {out.suffix}.")
    asked = ExportOptions(
        markdown=markdown, turns=read_turns(turns), dice=not no_dice, called=out.stem, **wishes
    )
    _write(file, name, asked, out, force, as_json)
