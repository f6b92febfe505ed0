"""Factions, the news, clocks and the tray."""

import click

from farlane.cli import options
from farlane.cli.common import method_command
from farlane.cli.output import say, say_table, say_wrapped
from farlane.library.campaign import Campaign
from farlane.publish.faction_sheets import FactionSheet, NewsLine, TrayItem
from farlane.world.factions import Countdown


def _say_factions(sheets: list[FactionSheet]) -> None:
    for sheet in sheets:
        say(f"{sheet.name}{' (hidden)' if sheet.hidden else ''}", bold=True)
        led = f"Led by {sheet.leader}. " if sheet.leader else ""
        say_wrapped(f"{led}Standing {sheet.regard}.", "  ")
        if sheet.aim:
            target = f" Target: {sheet.target}." if sheet.target else ""
            say_wrapped(f"Aim: {sheet.aim}{target} Clock: {sheet.clock}.", "  ")
    if not sheets:
        say("There are no factions.")


def _say_news(lines: list[NewsLine]) -> None:
    day = None
    for line in lines:
        if line.day != day:
            day = line.day
            say(f"Day {day}", bold=True)
        mark = " (secret)" if line.secret else "" if line.heard else " (not heard yet)"
        say_wrapped(f"- {line.text}{mark}", "  ")
    if not lines:
        say("There is no news.")


def _say_countdowns(countdowns: list[Countdown]) -> None:
    rows = [
        (c.name, f"{c.progress} of {c.steps}", c.every or "", "hidden" if c.hidden else "")
        for c in countdowns
    ]
    if rows:
        say_table(["Countdown", "Clock", ">Days to a step", ""], rows)
    else:
        say('There are none. Start one with: farlane add FILE countdown "The reactor" steps=4')


def _say_tray(items: list[TrayItem]) -> None:
    for item in items:
        say(f"{item.id}. {item.change} (day {item.day})", bold=True)
        say_wrapped(f"{item.news} {item.why}", "  ")
    say("Answer with: farlane tray FILE yes|no [NUMBER]..." if items else "The tray is empty.")


factions = method_command(Campaign.factions, options.players, text=_say_factions)
news = method_command(
    Campaign.news,
    click.option("--since", type=int, metavar="DAY", help="Only from this day on."),
    options.players,
    text=_say_news,
)
countdowns = method_command(Campaign.countdowns, options.players, text=_say_countdowns)
tick = method_command(
    Campaign.tick,
    click.argument("name"),
    click.option("--by", type=int, metavar="STEPS", help="With a minus, back.  [default: 1]"),
)
tray = method_command(
    Campaign.tray,
    click.argument("answer", type=click.Choice(["yes", "no"]), required=False),
    click.argument("numbers", type=int, nargs=-1),
    text=_say_tray,
)
