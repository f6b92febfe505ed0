"""Roll dice or a table. Plain dice load nothing of the rules, so that they answer at once."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from farlane.cli import options
from farlane.cli.output import say, say_result, say_wrapped
from farlane.errors import Refusal
from farlane.library import dice


@click.command(context_settings=options.LITERAL)
@click.argument("words", nargs=-1, required=True, metavar="EXPRESSION|TABLE")
@click.option("--seed", metavar="N", help="The same seed gives the same roll.")
@click.option(
    "--into", type=options.PATH, metavar="FILE", help="Roll into this campaign's journal."
)
@click.option("--apply", is_flag=True, help="With --into, play the row's effects too.")
@click.option("--secret", is_flag=True, help="With --into, for the referee alone.")
@options.dice
@options.rules
@options.as_json
def roll(words: tuple[str, ...], into: Path | None, **flags: Any) -> None:
    """Roll dice, or on a table.

    \b
    farlane roll 2d6+1D
    farlane roll "(1d4+2)*100000"
    farlane roll "3D x 1,000"
    farlane roll "/r 2d6+1 vs 8 # piloting"
    farlane roll pirates.reaction+1
    farlane roll transit.mishap --dice 6,3,4
    farlane roll town.event --into reach.farlane --apply
    """
    what, faces, seed, rules = " ".join(words), flags["dice"], flags["seed"], flags["rules"]
    if into is None:
        say_result(dice.roll(what, seed=seed, dice=faces, rules=rules), _say_roll)
        return
    if seed or rules:
        raise Refusal("A campaign has its own dice and rules. Leave out --seed and --rules.")
    from farlane.cli.common import say_status
    from farlane.library.campaign import open as open_campaign

    campaign = open_campaign(into)
    result = campaign.roll(what, apply=flags["apply"], secret=flags["secret"], dice=faces)
    say_result(result, partial(say_status, campaign))


def _say_roll(result: dice.RollResult) -> None:
    label = f"{result.label}: " if result.label else ""
    verdict = {None: "", True: ", a success", False: ", a failure"}[result.success]
    say(f"{label}{result.total if result.result is None else result.result}{verdict}", bold=True)
    if result.text:
        say_wrapped(result.text)
    for remark in (*result.rolls, *result.remarks):
        say(remark, dim=True)
