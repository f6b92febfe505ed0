"""List and change a campaign's rules."""

from pathlib import Path

import click

from farlane.campaign.actions import house_rules
from farlane.cli import options
from farlane.cli.acting import acting, looking
from farlane.cli.output import say_json, say_table
from farlane.rulebook.settings import settings, shown
from farlane.wording import folded


@click.command(context_settings=options.LITERAL)
@options.file
@click.argument("words", nargs=-1, metavar="[WORD]... [RULE=VALUE]...")
@options.as_json
def rules(file: Path, words: tuple[str, ...], as_json: bool) -> None:
    """List a campaign's rules, or change them.

    \b
    farlane rules FILE fuel
    farlane rules FILE fuel.flat=yes fuel.flat_fare=4
    """
    search, typed = options.assignments(words)
    if typed:
        with acting(file, as_json) as act:
            house_rules.set_rules(act, typed)
        return
    with looking(file) as game:
        wanted = folded(" ".join(search))
        found = [s for s in settings(game.book) if wanted in folded(f"{s.name} {s.title}")]
    if as_json:
        say_json([{"name": s.name, "value": s.value, "standing": s.standing} for s in found])
    else:
        rows = ((s.name, shown(s.value)[:30], s.standing, s.title) for s in found)
        say_table(["Rule", "Value", "Standing", ""], rows)
