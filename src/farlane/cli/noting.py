"""Notes and prose, and what the players are told."""

from pathlib import Path

import click

from farlane.campaign.actions import chart, journal, records
from farlane.campaign.record_lookup import KINDS_BY_WORD
from farlane.cli import options
from farlane.cli.acting import acting
from farlane.library.lookup import kind_named, need, picture_at, thing
from farlane.world.chart import Route


@click.command(context_settings=options.LITERAL)
@options.file
@click.argument("place")
@click.argument("text")
@click.option("--secret", is_flag=True, help="For the referee alone.")
@click.option(
    "--on", type=click.Choice(list(KINDS_BY_WORD)), default="place", help="What PLACE names."
)
@options.as_json
def note(file: Path, place: str, text: str, secret: bool, on: str, as_json: bool) -> None:
    """Add a note, in Markdown, to a place or anything else.

    \b
    farlane note FILE Regina "The duke owes us" --secret
    farlane note FILE Ada "Afraid of cats" --on member
    farlane note FILE Regina:Jenghe "Tolls" --on route
    """
    with acting(file, as_json) as act:
        kind = KINDS_BY_WORD[on]
        names = place.split(":") if kind is Route else [place]
        if kind.DECLARED.count == "one":
            names = []
        records.write_note(
            act, thing(act.game, kind, names), None, records.checked_note(text, secret)
        )


@click.command(context_settings=options.LITERAL)
@options.file
@click.argument("text", default="")
@click.option("--picture", type=options.PATH, help="A PNG, JPEG, GIF or WebP file.")
@click.option(
    "--after",
    type=click.IntRange(0, 10**12),
    metavar="N",
    help="Follow entry N of the log, not the last.",
)
@click.option("--secret", is_flag=True, help="For the referee alone.")
@options.as_json
def write(
    file: Path, text: str, picture: Path | None, after: int | None, secret: bool, as_json: bool
) -> None:
    """Write prose, in Markdown, or put a picture in the journal."""
    with acting(file, as_json) as act:
        shown = picture_at(picture) if picture else None
        journal.write(act, text, picture=shown, secret=secret, after=after)


def _disclosing(name: str, summary: str) -> click.Command:
    @click.command(name, help=summary)
    @options.file
    @options.what
    @click.argument("names", nargs=-1)
    @click.option("--fact", "facts", multiple=True, help="Only this fact or custom field of it.")
    @click.option("--note", type=int, metavar="N", help="Only its note with this number.")
    @options.as_json
    def disclose(
        file: Path,
        what: str,
        names: tuple[str, ...],
        facts: tuple[str, ...],
        note: int | None,
        as_json: bool,
    ) -> None:
        with acting(file, as_json) as act:
            if what == "column":
                (heading,) = need(list(names), 1, what)
                chart.show_column(act, heading, shown=name == "reveal")
                return
            record = thing(act.game, kind_named(what, ("column",)), list(names))
            records.disclose(act, record, facts, note, shown=name == "reveal")

    return disclose


hide = _disclosing("hide", "Keep a place, or anything else, from the players.")
reveal = _disclosing(
    "reveal",
    """Show the players a place, a fact, a note or a spreadsheet's column.

\b
farlane reveal FILE place Regina --fact description
farlane reveal FILE column Notes
""",
)
