"""Free actions: no dice, no conditions, always undoable."""

from pathlib import Path

import click

from farlane.campaign.actions import crew, money, ship, travel, turns
from farlane.cli import options
from farlane.cli.acting import acting

_amount = click.argument("amount")
_reason = click.argument("reason", nargs=-1)


@click.command()
@options.file
@click.argument("place")
@options.as_json
def move(file: Path, place: str, as_json: bool) -> None:
    """Put the ship somewhere, with no time, fuel or dice."""
    with acting(file, as_json) as act:
        travel.move_ship(act, act.game.find_spot(place))


@click.command(context_settings=options.LITERAL)
@options.file
@click.argument("days", type=int)
@_reason
@options.faces
@options.as_json
def wait(
    file: Path, days: int, reason: tuple[str, ...], faces: list[int] | None, as_json: bool
) -> None:
    """Let days pass. At sea, the new day's weather is rolled."""
    with acting(file, as_json, faces) as act:
        turns.pass_time(act, days, " ".join(reason))


def _dealing(name: str, summary: str) -> click.Command:
    @click.command(name, help=summary, context_settings=options.LITERAL)
    @options.file
    @_amount
    @_reason
    @options.as_json
    def deal(file: Path, amount: str, reason: tuple[str, ...], as_json: bool) -> None:
        with acting(file, as_json) as act:
            money.deal(act, name, amount, " ".join(reason))

    return deal


pay = _dealing("pay", "Pay credits, with a reason for the ledger.")
earn = _dealing("earn", "Earn credits, with a reason for the ledger.")
borrow = _dealing("borrow", "Gain credits, and owe them.")


@click.command(context_settings=options.LITERAL)
@options.file
@_amount
@click.option("--ship", is_flag=True, help="Pay off the ship, not the crew's own debt.")
@options.as_json
def repay(file: Path, amount: str, ship: bool, as_json: bool) -> None:
    """Pay off debt."""
    with acting(file, as_json) as act:
        money.deal(act, "repay-ship" if ship else "repay", amount, "")


@click.command()
@options.file
@options.as_json
def repair(file: Path, as_json: bool) -> None:
    """Repair all that the crew can afford, in port.

    What the ship needs to fly goes on debt if need be.
    """
    with acting(file, as_json) as act:
        ship.repair(act)


@click.command()
@options.file
@options.as_json
def adrift(file: Path, as_json: bool) -> None:
    """Set the ship adrift, with its engines destroyed."""
    with acting(file, as_json) as act:
        travel.set_adrift(act)


@click.command()
@options.file
@options.as_json
def anew(file: Path, as_json: bool) -> None:
    """Start again on the same chart, with a new crew and ship."""
    with acting(file, as_json) as act:
        crew.start_anew(act)
