"""What the commands on a campaign share: opening it, and printing where things stand."""

from collections.abc import Callable, Iterator
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from farlane.cli import options
from farlane.cli.output import progress_bar, say, say_result, say_wrapped
from farlane.dice.play import line_text
from farlane.library.campaign import Campaign
from farlane.library.campaign import open as open_campaign
from farlane.library.status import ActionResult, LogEntry, Status, Waiting
from farlane.wording import count
from farlane.world.records import Noted
from farlane.world.systems import Body


def campaign_command(
    name: str | None = None,
    *,
    text: Callable[[Any], None] | None = None,
    doing: str = "Working",
    group: click.Group | None = None,
    **settings: Any,
) -> Callable[[options.Command], click.Command]:
    """Make a command, with FILE and ``--json``, of a function of a ``Campaign`` and its flags.

    The function returns the library's result, or None if it has printed that itself. ``text``
    prints any result but a status. ``doing`` labels the progress bar. A ``group`` takes the FILE.
    """

    def decorate(function: options.Command) -> click.Command:
        @wraps(function)
        def run(as_json: bool, file: Path | None = None, **flags: Any) -> None:
            with progress_bar(doing) as bar:
                campaign = open_campaign(file or click.get_current_context().obj, progress=bar)
                result = function(campaign, **{k: v for k, v in flags.items() if v is not None})
            if isinstance(result, Status):
                say_result(result, partial(say_status, campaign))
            elif text and result is not None:
                say_result(result, text)

        params = [] if group else [click.Argument(["file"], type=options.PATH)]
        command: click.Command = (group or click).command(name, params=params, **settings)(run)
        return options.as_json(command)

    return decorate


def method_command(
    method: options.Command, *parameters: options.Decorator, **settings: Any
) -> click.Command:
    """A command that only calls a method of ``Campaign``, whose name and docstring it takes."""

    @campaign_command(**settings)
    @options.together(*parameters)
    @wraps(method)
    def call(campaign: Campaign, **flags: Any) -> object:
        return method(campaign, **flags)

    return call


def say_status(campaign: Campaign, status: Status) -> None:
    """After an action, what it did comes first, and an edit says no more than that."""
    if isinstance(status, ActionResult):
        if status.nothing_changed:
            say("Nothing changed.")
        for entry in status.entries:
            say_entry(entry)
        for remark in status.remarks:
            say(remark)
        if status.is_edit and not status.waiting:
            return
    say_standing(status)
    if status.waiting:
        say_question(campaign, status.waiting)
        say(f"Answer with: farlane play {quoted(campaign.path)}")


def say_entry(entry: LogEntry) -> None:
    if entry.kind != "more":
        say(entry.title, bold=True)
    for line in entry.lines:
        say_wrapped(line_text(line), "  ")


def say_standing(status: Status) -> None:
    ship, credits = status.ship, status.credits
    where = f"{status.place} ({status.hex})" if status.hex and status.at_a_place else status.place
    say(f"{ship.name} is {'adrift near' if status.adrift else 'at'} {where}.", bold=True)
    money = f"{credits:,} {'credit' if abs(credits) == 1 else 'credits'}"
    if status.debt:
        money += f" · debt {status.debt:,}"
    say(f"Day {status.day} · turn {status.turn} · {money} · Hull {ship.hull}/{ship.base_hull}")
    if status.grounded:
        say(status.grounded)
    if status.crew_lost:
        say("The whole crew is lost. Go on with “farlane anew”, add a member, or undo.")
    at_sea = (status.sea.summary, status.sea.warning) if status.sea else ()
    for line in filter(None, (*at_sea, *_opponents(status))):
        say(f"  {line}")


def _opponents(status: Status) -> Iterator[str]:
    for number, enemy in enumerate(status.fight.enemies if status.fight else (), 1):
        aimed = ", aimed" if enemy.aimed else ""
        engines = "" if enemy.engines else ", engines destroyed"
        yield f"Enemy {number}, {enemy.name}: {count(enemy.hits, 'hit')} left{aimed}{engines}"
    melee = status.duel or status.deck_fight
    for number, fighter in enumerate(melee.fighters if melee else (), 1):
        dice = count(fighter.parry_dice, "parry die", "parry dice")
        where = f", {fighter.compartment}" if fighter.compartment else ""
        yield f"Fighter {number}, {fighter.name}: Stamina {fighter.stamina}, {dice}{where}"


def say_question(campaign: Campaign, waiting: Waiting, err: bool = False) -> None:
    against = "" if waiting.target is None else f" against {waiting.target}+"
    dice = f" — {waiting.dice}{against}" if waiting.dice else ""
    say(f"\nWaiting: {waiting.label}{dice}", bold=True, fg="yellow", err=err)
    if waiting.detail:
        say(f"  {waiting.detail}", err=err)
    if waiting.kind != "roll":
        say_options(waiting, campaign.hints(), err)
    if waiting.key != "throw.who" and len(throwers := waiting.throwers or []) > 1:
        say("  Who throws (change it with --by):", err=err)
        for each in throwers:
            say(f"    {'*' if each.throws else ' '} {each.name} — {each.terms}", err=err)


def say_options(waiting: Waiting, hints: dict[str, str], err: bool) -> None:
    for number, option in enumerate(waiting.options, 1):
        detail = f" — {option.detail}" if option.detail else ""
        say(f"  {number}. {option.label}{detail}", err=err)
        if option.key in hints:
            say(f"     {hints[option.key]}", err=err, fg="green")


def say_notes(record: Noted | Body, indent: str = "") -> None:
    for name, text in record.fields.items():
        say_wrapped(f"{name}: {text}", indent)
    for number, note in enumerate(record.notes, 1):
        say_wrapped(f"Note {number}{' (secret)' if note.secret else ''}: {note.text}", indent)


def quoted(file: Path) -> str:
    return f'"{file}"' if " " in str(file) else str(file)
