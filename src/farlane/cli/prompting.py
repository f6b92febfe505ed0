"""Answer questions one after another at a prompt. Together the answers are one step of undo."""

import sys
from collections.abc import Callable
from functools import partial

import click

from farlane.campaign.actions import questions
from farlane.campaign.agenda import Agenda
from farlane.campaign.file import Act, CampaignFile
from farlane.campaign.journal import JournalEntry
from farlane.cli.acting import say_entry
from farlane.cli.output import say
from farlane.cli.reports import say_options, say_question
from farlane.dice.questions import Question
from farlane.dice.telling import remarks_on
from farlane.errors import Refusal
from farlane.wording import folded

_OTHER_ANSWERS = "s skips, t is settled at the table, r plays the round, a plays on, q quits"


def option_key(question: Question, text: str) -> str:
    """An option by its number in the list, its key or the start of its words."""
    options, wanted = question.options, folded(text)
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(options):
        return options[int(wanted) - 1].key
    found = [o for o in options if wanted and not wanted.isdecimal() and o.key == wanted]
    found = found or [o for o in options if wanted and folded(o.label).startswith(wanted)]
    if options and len(found) != 1:
        raise Refusal(f"“{text}” is not one option. Give a number from 1 to {len(options)}.")
    return found[0].key if found else text


class Prompt:
    def __init__(self, campaign: CampaignFile, faces: list[int] | None, quiet: bool) -> None:
        """With ``quiet``, standard output is kept clear for JSON."""
        self._campaign, self._faces, self._quiet = campaign, faces, quiet
        self.entries: list[JournalEntry] = []
        self.remarks: list[str] = []

    def do(
        self, action: Callable[[Act], None], seen: str | None = None, tactics: bool = False
    ) -> None:
        ours = self.entries and self.entries[-1].id == self._campaign.revision
        step = self.entries[0].id if ours else None
        with self._campaign.acting(seen, faces=self._faces, tactics=tactics, step=step) as act:
            action(act)
        if given := act.player.hand.faces:
            self._faces = None if given.ran_out else list(given.left)
            self.remarks = remarks_on(given)
        if act.entry:
            self.entries = [*self.entries, act.entry] if ours else [act.entry]
            if not self._quiet:
                say_entry(act.entry)

    def run(self) -> None:
        while True:
            with self._campaign.reading() as game:
                question, seen = game.the(Agenda).question, self._campaign.stamp
                say_question(game, err=self._quiet)
            if question is None or (typed := self._read(_hint(question))) in (None, "q"):
                return
            try:
                self.do(self._answer(question, typed or ""), seen, tactics=typed == "a")
            except Refusal as refusal:
                say(str(refusal), err=True, fg="red")

    def _read(self, hint: str) -> str | None:
        click.echo(f"{hint}\n> ", nl=False, err=self._quiet)
        line = sys.stdin.readline()
        return line.strip() if line else None

    def _answer(self, question: Question, typed: str) -> Callable[[Act], None]:
        simple: dict[str, Callable[[Act], None]] = {
            "": questions.roll,
            "s": questions.skip,
            "a": questions.play_on,
            "r": partial(questions.play_on, pace="round"),
        }
        if typed in simple:
            return simple[typed]
        if typed == "t":
            settlement = questions.Settlement(text=self._read("What happened?") or "")
            return partial(questions.settle, settlement=settlement)
        if question.kind != "roll":
            return partial(questions.choose, key=option_key(question, typed))
        if typed == "c":
            say_options(question, self._quiet)
            chosen = self._read("Which result?") or ""
            return partial(questions.choose, key=option_key(question, chosen))
        return partial(questions.throw, faces=typed)


def _hint(question: Question) -> str:
    if question.kind == "roll":
        return f"Type the faces or their total. Enter rolls, c chooses,\n{_OTHER_ANSWERS}."
    enter = "rolls" if question.kind == "pick" else "takes the usual course"
    return f"Type a number. Enter {enter},\n{_OTHER_ANSWERS}."
