"""Roll on a table and play its row: the text, the effects, a trial and the crew's choice."""

import re
from collections.abc import Sequence
from typing import ClassVar

from msgspec import structs

from farlane import references
from farlane.dice.notation import looks_like_dice
from farlane.dice.source import Ask, Audience, Option, Source
from farlane.dice.tables import Choice, Outcome, Row, Table, Trial
from farlane.dice.typed_rolls import is_roll, read_roll, split_label
from farlane.rulebook.book import Rulebook
from farlane.rulebook.phrases import TooManyRolls, roll_row
from farlane.rulebook.stated_effects import guesses
from farlane.rules.crew.throws import Attempt, ThrowStep
from farlane.rules.engine import casting
from farlane.rules.engine.casting import Cast, EventContext
from farlane.rules.engine.effects import ApplyEffect, register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.money import ledger
from farlane.rules.story.conditions import holds
from farlane.rules.story.fitting import roll_avoiding_repeats, with_next_text
from farlane.rules.story.tone import with_lines_in_tone
from farlane.wording import folded
from farlane.world.crew import Member
from farlane.world.money import CREDIT
from farlane.world.threads import Thread

TRIAL = Ask("event.trial", "Skill throw", Audience.CREW)
UNEXPLAINED = "Unexplained"  # the reason given for what a secret row does
_LONGEST_REASON = 80
_GUESSED = "Farlane’s guess, from the row’s words"


def ask_yes_or_no(
    source: Source, key: str, question: str, yes: str = "Yes", audience: Audience = Audience.CREW
) -> bool:
    options = [Option("yes", yes), Option("no", "Not this time")]
    return source.choose(Ask(key, question, audience), options) == "yes"


def is_declined(
    game: Game,
    source: Source,
    happening: str,
    key: str,
    question: str,
    yes: str = "Yes",
    audience: Audience = Audience.CREW,
) -> bool:
    """Whether the table has set one of ``HAPPENINGS`` to be asked about, and now says no."""
    asked = game.mode_of(happening) == "ask"
    return asked and not ask_yes_or_no(source, key, question, yes, audience)


@register_step
class RollOnTable(Step, frozen=True, tag="event.consult"):
    table: str
    context: EventContext = EventContext()
    asked: bool = False
    condition: str = ""

    @property
    def applies_a_result(self) -> bool:
        """As an injury does."""
        return bool(self.context.member)

    def run(self, game: Game, source: Source) -> Steps:
        context = self.context
        if not holds(self.condition, game, game.here, source, context.audience, context.thread):
            return ()
        table = game.table_to_play(self.table)
        ask = Ask(table.name, table.title, context.audience)
        if not context.depth and (member := game.records.get(Member, context.member)):
            ask = ask.about(member.ref).by(context.thrower)
        if self.asked and not ask_yes_or_no(
            source, "event.wanted", f"{ask.label}?", "Roll for it", context.audience
        ):
            return ()
        if context.straight:
            rolled = roll_row(ask, table, game.book, source)
        else:
            rolled = roll_avoiding_repeats(ask, table, game, source)
        return self._play(game, source, table, with_next_text(rolled, table, game))

    def _play(self, game: Game, source: Source, table: Table, rolled: Row) -> Steps:
        context = self.context
        cast = casting.cast_for(game, source, context)
        try:
            row = casting.with_names(with_lines_in_tone(rolled, game, source), game, source, cast)
        except TooManyRolls as fault:
            source.tell(f"{fault} This row is left out.", secret=context.secret, kind="books")
            return ()
        if row.result != rolled.meaning:
            source.tell(row.result, secret=context.secret, result="yes")
        reason = UNEXPLAINED if context.secret else _reason_for(row, table)
        context = structs.replace(cast, reason=reason, depth=context.depth + 1)
        says_what_it_does = row.effects or row.trial or row.choices or row.text_only
        if table.standing == "house" and not says_what_it_does:
            source.tell(row.text, secret=context.secret)
            return [AwaitRuling(row.result, context)]
        return play_row(row, context, source)


def _reason_for(row: Row, table: Table) -> str:
    """For the ledger. A row that is long, or still has dice in it, goes by its table's title."""
    words = references.plain(row.result)
    unfit = len(words) > _LONGEST_REASON or re.search(r"\b\d*[dD]\d+\b", words)
    return table.title if unfit else row.result


def play_row(row: Row, context: EventContext, source: Source) -> list[Step]:
    choice = [ChooseOutcome(row, context)] if row.choices else []
    return [*play_outcome(row, row.trial, context, source), *choice]


def play_outcome(
    outcome: Outcome, trial: Trial | None, context: EventContext, source: Source, thrower: int = 0
) -> list[Step]:
    source.tell(outcome.text, secret=context.secret)
    effects: list[Step] = [ApplyEffect(effect, context) for effect in outcome.effects]
    return [*effects, ThrowSkill(trial, context, thrower=thrower)] if trial else effects


@register_step
class AwaitRuling(Step, frozen=True, tag="event.ruling"):
    """A row of the user's own that carries no effects waits for them to say what it does."""

    INVITES_SETTLING: ClassVar[bool] = True
    result: str
    context: EventContext = EventContext()

    def run(self, game: Game, source: Source) -> Steps:
        audience = Audience.SECRET if self.context.secret else Audience.WORLD
        ask = Ask("event.ruling", "What comes of it?", audience, detail=self.result)
        guessed = guesses(references.plain(self.result), game.book.money.small_unit)
        offers = {", ".join(guess.effects): guess for guess in guessed}
        options = [Option(key, guess.words, _GUESSED) for key, guess in offers.items()]
        chosen = source.choose(ask, [Option("nothing", "Nothing to record"), *options])
        effects = offers[chosen].effects if chosen in offers else ()
        return [ApplyEffect(effect, self.context) for effect in effects]


@register_step
class ChooseOutcome(ThrowStep, frozen=True, tag="event.decide"):
    row: Row
    context: EventContext

    def _affordable(self, game: Game) -> dict[str, Choice]:
        credits, choices = game.company.credits, self.row.choices
        return {str(n): c for n, c in enumerate(choices) if c.cost * CREDIT <= credits}

    def attempts(self, game: Game, asked: str) -> Sequence[Attempt]:
        trials = (choice.trial for choice in self._affordable(game).values())
        return [attempt_at(game, trial, self.context.thread) for trial in trials if trial]

    def run(self, game: Game, source: Source) -> Steps:
        affordable = self._affordable(game)
        if not affordable:
            source.tell("The crew can afford none of it.")
            return ()
        options = [
            Option(key, c.label, _terms(game, c, self.context.thread, self.thrower))
            for key, c in affordable.items()
        ]
        ask = Ask("event.choice", self.row.result, self.context.audience, detail=self.row.text)
        choice = affordable[source.choose(ask, options)]
        ledger.post(game, source, self.context.reason, credits=-choice.cost * CREDIT)
        return self.play(choice, source)

    def play(self, choice: Choice, source: Source) -> Steps:
        return play_outcome(choice, choice.trial, self.context, source, self.thrower)


def _terms(game: Game, choice: Choice, thread: int, thrower: int) -> str:
    cost = f"Costs {game.book.unit.text(choice.cost * CREDIT)}" if choice.cost else ""
    chance = describe_chance(game, choice.trial, thread, thrower) if choice.trial else ""
    return " · ".join(filter(None, [cost, chance]))


def attempt_at(game: Game, trial: Trial, thread: int) -> Attempt:
    """A member throws for their own goal, if they are fit. Money spent on it helps."""
    goal = game.records.get(Thread, thread)
    if goal and (owner := game.records.get(Member, goal.owner)):
        return Attempt(trial.skill, trial.modifier + owner.funded, usual=owner.id)
    return Attempt(trial.skill, trial.modifier)


def describe_chance(game: Game, trial: Trial, thread: int = 0, thrower: int = 0) -> str:
    """Such as ``Ada's Savvy throw, 58.3%``."""
    attempt = attempt_at(game, trial, thread)
    member = attempt.thrower(game, thrower)
    whose = f"{game.name_of(member)}’s " if member else ""
    return f"{whose}{attempt.title(game)} throw{attempt.shown_chance(game, member)}"


@register_step
class ThrowSkill(ThrowStep, frozen=True, tag="event.attempt"):
    trial: Trial
    context: EventContext
    passed: bool | None = None  # where the table has already settled it

    def attempts(self, game: Game, asked: str) -> Sequence[Attempt]:
        return [attempt_at(game, self.trial, self.context.thread)]

    def run(self, game: Game, source: Source) -> Steps:
        attempt, passed = attempt_at(game, self.trial, self.context.thread), self.passed
        if passed is None:
            member = attempt.ask_who(game, source, self.thrower)
            ask = structs.replace(TRIAL, label=f"{attempt.title(game)} throw")
            passed = attempt.throw(game, source, ask, member)
        else:
            member = attempt.thrower(game, self.thrower)
        name = member.ref if member else "the crew"
        outcome = self.trial.success if passed else self.trial.failure
        outcome = casting.with_braces_filled(outcome, lambda text: text.replace("{member}", name))
        context = structs.replace(self.context, member=member.id if member else 0)
        return play_outcome(outcome, None, context, source)


def table_for(text: str, book: Rulebook) -> Table | None:
    """The table that ``text`` names, with its modifier, or None for dice. All else is refused."""
    what = roll_and_label(text, book)[0]
    if folded(what) not in book.tables and is_roll(what):
        return None
    if looks_like_dice(what) and folded(book.split_modifier(what)[0]) not in book.tables:
        read_roll(what)
    return book.table_to_roll(what)


def roll_and_label(text: str, book: Rulebook) -> tuple[str, str]:
    """A table's name may have a # of its own."""
    return (text, "") if folded(book.split_modifier(text)[0]) in book.tables else split_label(text)


@register_step
class FreeRoll(Step, frozen=True, tag="free-roll"):
    NEEDS_NO_CREW: ClassVar[bool] = True
    what: str
    label: str = ""
    audience: Audience = Audience.CREW
    applied: bool = False  # whether a row's effects and choices are played

    def run(self, game: Game, source: Source) -> Steps:
        what, label = roll_and_label(self.what, game.book)
        table, label = table_for(what, game.book), self.label or label
        secret = self.audience is Audience.SECRET
        if table is None:
            roll = read_roll(what)
            roll.make(Ask("free-roll", label or "Roll", self.audience), source)
            source.tell(roll.reading, secret=secret, kind="books")
            return ()
        if self.applied:
            return [RollOnTable(what, EventContext(audience=self.audience))]
        ask = Ask(table.name, label or table.title, self.audience)
        rolled = roll_row(ask, game.table_to_play(what), game.book, source)
        row = casting.with_names(rolled, game, source, casting.cast_for(game, source, Cast()))
        row = casting.without_braces(row, table)
        if row.result != rolled.meaning:
            source.tell(row.result, secret=secret, result="yes")
        source.tell(row.text, secret=secret)
        return ()


register_effects({"roll": lambda e: [RollOnTable(e.argument, e.context)]})
