"""Answer what is waiting, with flags or at a prompt."""

import sys
from typing import Any

import click
from msgspec import structs

from farlane.cli import options
from farlane.cli.common import campaign_command, say_entry, say_options, say_question
from farlane.cli.options import given
from farlane.cli.output import say
from farlane.errors import Refusal
from farlane.library.campaign import Campaign
from farlane.library.questions import Answer, AnswerSeries
from farlane.library.status import ActionResult, Status, Waiting

_LETTERS: dict[str, Answer] = {"": "roll", "s": "skip", "a": "play on", "r": "round"}
_OTHER_ANSWERS = "s skips, t is settled at the table, r plays the round, a plays on, q quits"


@campaign_command()
@options.auto
@click.option("--round", is_flag=True, help="Play a fight on to its next round.")
@click.option("--choose", metavar="OPTION", help="Take this option, by its number or its words.")
@click.option("--by", metavar="MEMBER", help="Who makes the throw, if not the best at it.")
@click.option("--skip", is_flag=True, help="Skip the step that is waiting.")
@click.option(
    "--stop", is_flag=True, help="Call off the trip, job, fight or turn that it is part of."
)
@click.option("--settle", metavar="TEXT", help="It was settled at the table, like this.")
@click.option(
    "--effect",
    multiple=True,
    metavar="EFFECT",
    help='What came of it, such as "credits 7" or "Ada: hurt 2". May be repeated.',
)
@options.dice
def play(campaign: Campaign, dice: str | None = None, **flags: Any) -> Status:
    """Answer what is waiting, at a prompt or by default tactics.

    \b
    farlane play reach.farlane
    farlane play reach.farlane --choose 2 --dice 5,3
    farlane play reach.farlane --by Ada --choose roll
    farlane play reach.farlane --settle "We held the bridge" --effect "credits 7"
    """
    answered = any(flags.values()) or "choose" in flags or "settle" in flags
    if answered or not campaign.status().waiting:
        return campaign.play(dice=dice, **flags)
    return Prompt(campaign, dice).run()


class Prompt:
    """Asks each question in turn at the terminal, until none is left or the user quits."""

    def __init__(self, campaign: Campaign, dice: str | None) -> None:
        self._campaign, self._answers = campaign, AnswerSeries(campaign, dice)
        self._quiet = given("as_json")  # standard output is kept clear for the JSON
        if dice is not None:
            self._give("play on")

    def run(self) -> ActionResult:
        while waiting := (status := self._campaign.status()).waiting:
            say_question(self._campaign, waiting, self._quiet)
            typed = self._read(_hint(waiting))
            if typed is None or typed == "q":
                break
            try:
                self._give(*self._answer(waiting, typed), seen=status.stamp, auto=typed == "a")
            except Refusal as refusal:
                say(str(refusal), err=True, fg="red")
        result = self._answers.result()
        # As text, the entries have been printed already.
        return result if self._quiet else structs.replace(result, entries=[])

    def _give(self, answer: Answer, text: str = "", **flags: Any) -> None:
        entry = self._answers.give(answer, text, **flags)
        if entry and not self._quiet:
            say_entry(entry)

    def _read(self, hint: str) -> str | None:
        click.echo(f"{hint}\n> ", nl=False, err=self._quiet)
        line = sys.stdin.readline()
        return line.strip() if line else None

    def _answer(self, waiting: Waiting, typed: str) -> tuple[Answer, str]:
        if typed in _LETTERS:
            return _LETTERS[typed], ""
        if typed == "t":
            return "settle", self._read("What happened?") or ""
        if typed == "w":
            return "by", self._read("Who throws?") or ""
        if waiting.kind != "roll":
            return "choose", typed
        if typed == "c":
            say_options(waiting, {}, self._quiet)
            return "choose", self._read("Which result?") or ""
        return "throw", typed


def _hint(waiting: Waiting) -> str:
    who = " w says who throws," if waiting.throwers else ""
    if waiting.kind == "roll":
        return f"Type the faces or their total. Enter rolls, c chooses,{who}\n{_OTHER_ANSWERS}."
    enter = "rolls" if waiting.kind == "pick" else "takes the usual course"
    return f"Type a number. Enter {enter},{who}\n{_OTHER_ANSWERS}."
