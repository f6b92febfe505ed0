"""Find anything, list what mentions a thing, and look through the tables."""

from itertools import groupby
from typing import Any

import click

from farlane.cli import options
from farlane.cli.common import campaign_command, method_command
from farlane.cli.output import say, say_table, say_wrapped
from farlane.library.campaign import Campaign
from farlane.library.find import SearchResult, TableTitle

_most = click.option(
    "--most", type=click.IntRange(1, 10**9), metavar="N", help="Of each kind. 20 unless given."
)


def _say_found(found: list[SearchResult]) -> None:
    for kind, group in groupby(found, lambda each: each.kind):
        say(kind.capitalize(), bold=True)
        for each in group:
            say_wrapped(f"{each.name} ({each.detail})" if each.detail else each.name, "  ")
            say_wrapped(each.text, "    ")
    if not found:
        say("Nothing was found.")


@campaign_command(text=_say_found, context_settings=options.LITERAL)
@click.argument("words", nargs=-1, required=True)
@options.players
@_most
def find(campaign: Campaign, words: tuple[str, ...], **flags: Any) -> list[SearchResult]:
    """Search everything, whatever the accents and letter case.

    \b
    farlane find reach.farlane tromso
    farlane find reach.farlane pass time
    """
    return campaign.find(" ".join(words), **flags)


@campaign_command(text=_say_found)
@click.argument("kind")
@click.argument("name", nargs=-1, required=True)
@_most
def mentions(
    campaign: Campaign, kind: str, name: tuple[str, ...], **flags: Any
) -> list[SearchResult]:
    """List what mentions a place, person, faction, thread, member or item.

    \b
    farlane mentions reach.farlane person Ada Voss
    """
    return campaign.mentions(kind, " ".join(name), **flags)


def _say_tables(found: list[TableTitle]) -> None:
    if found:
        rows = ((t.title, t.name, "yes" if t.group == "favourite" else "") for t in found)
        say_table(["Title", "Name", "Favourite"], rows)
    else:
        say("No table has those words in its title.")


@campaign_command(text=_say_tables)
@click.argument("words", nargs=-1)
def tables(campaign: Campaign, words: tuple[str, ...]) -> list[TableTitle]:
    """List the tables that are worth rolling alone, or search them all by title."""
    return campaign.tables(" ".join(words))


favourite = method_command(
    Campaign.favourite,
    click.argument("what", metavar="EXPRESSION|TABLE"),
    click.option("--remove", is_flag=True, help="Take its button away."),
)
