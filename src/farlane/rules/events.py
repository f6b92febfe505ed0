"""Roll on a table and play its row: the text, the effects, a trial and the crew's choice."""

from typing import ClassVar

from msgspec import structs

from farlane import limits
from farlane.dice.exploring import explore
from farlane.dice.notation import Dice
from farlane.dice.source import Ask, Audience, Option, Source
from farlane.dice.tables import Choice, Outcome, Row, Trial
from farlane.rulebook.sections.campaign import Moment, Trigger
from farlane.rules import ledger
from farlane.rules.conditions import holds
from farlane.rules.crew import best_at, skill_of
from farlane.rules.freshness import consult_afresh
from farlane.rules.game import Game
from farlane.rules.phrases import too_many_rolls
from farlane.rules.scenes import Cast, cast_for, staged, worded
from farlane.rules.step import Step, Steps
from farlane.wording import percent
from farlane.world.calendar import Mode
from farlane.world.crew import Member
from farlane.world.money import CREDIT

TRIAL = Ask("event.trial", "Skill throw", Audience.CREW)
RULING = Ask("event.ruling", "What comes of it?", Audience.WORLD)

UNEXPLAINED = "Unexplained"

_AUDIENCES: dict[Moment, Audience] = {"mishap": Audience.SHIP, "injury": Audience.CREW}


class Context(Cast, frozen=True):
    """What a row hands on to its effects."""

    reason: str = ""
    audience: Audience = Audience.WORLD
    depth: int = 0

    @property
    def secret(self) -> bool:
        return self.audience is Audience.SECRET


def mode_of(game: Game, name: str, trigger: Trigger) -> Mode:
    usual: Mode = trigger.mode if game.chart.kind in trigger.charts else "off"
    return game.habits.modes.get(name, usual)


def moment(game: Game, when: Moment, member: int = 0) -> list[Step]:
    """The rolls that the rules call for when this happens."""
    openly = Context(member=member, audience=_AUDIENCES.get(when, Audience.WORLD))
    secretly = Context(member=member, audience=Audience.SECRET)
    return [
        Consult(
            trigger.table, secretly if trigger.secret else openly, mode == "ask", trigger.condition
        )
        for name, trigger in game.book.triggers.items()
        if trigger.when == when and (mode := mode_of(game, name, trigger)) != "off"
    ]


def agreed(
    source: Source, key: str, question: str, yes: str = "Yes", audience: Audience = Audience.CREW
) -> bool:
    options = [Option("yes", yes), Option("no", "Not this time")]
    return source.choose(Ask(key, question, audience), options) == "yes"


class Consult(Step, frozen=True, tag="event.consult"):
    table: str
    context: Context = Context()
    asked: bool = False
    condition: str = ""

    def run(self, game: Game, source: Source) -> Steps:
        if not holds(self.condition, game, game.here, source, self.context.audience):
            return ()
        table, context = game.book.table(self.table), self.context
        if context.depth >= limits.TABLE_DEPTH:
            raise too_many_rolls(table.name)
        ask = Ask(table.name, table.title, context.audience)
        if member := game.records.get(Member, context.member) if not context.depth else None:
            ask = ask.about(member.name)
        if self.asked and not agreed(
            source, "event.wanted", f"{ask.label}?", "Roll for it", context.audience
        ):
            return ()
        rolled = consult_afresh(ask, table, game, source)
        cast = cast_for(game, source, context)
        row = staged(rolled, game, source, cast)
        if row.result != rolled.heading:
            source.tell(row.result, secret=context.secret)
        reason = row.result if len(row.result) <= 80 else table.title
        reason = UNEXPLAINED if context.secret else reason
        context = Context(cast.member, cast.rival, reason, context.audience, context.depth + 1)
        if table.standing == "house" and not (
            row.effects or row.trial or row.choices or row.text_only
        ):
            source.tell(row.text, secret=context.secret)
            return [Ruling(row.result, context)]
        choice = [Decide(row, context)] if row.choices else []
        return [*played(row, row.trial, context, source), *choice]


def played(outcome: Outcome, trial: Trial | None, context: Context, source: Source) -> list[Step]:
    source.tell(outcome.text, secret=context.secret)
    effects: list[Step] = [Apply(effect, context) for effect in outcome.effects]
    return [*effects, Attempt(trial, context)] if trial else effects


class Apply(Step, frozen=True, tag="event.apply"):
    effect: str
    context: Context = Context()

    def run(self, game: Game, source: Source) -> Steps:
        # Effects can start any procedure, and any procedure can have effects.
        from farlane.rules.effects import apply

        return apply(self.effect, self.context, game, source)


class Ruling(Step, frozen=True, tag="event.ruling"):
    """A row of the user's own that carries no effects waits for them to say what it does."""

    INVITES_SETTLING: ClassVar[bool] = True
    result: str
    context: Context = Context()

    def run(self, game: Game, source: Source) -> Steps:
        ask = Ask(RULING.key, RULING.label, RULING.audience, detail=self.result)
        source.choose(ask, [Option("nothing", "Nothing to record")])
        return ()


class Decide(Step, frozen=True, tag="event.decide"):
    row: Row
    context: Context

    def run(self, game: Game, source: Source) -> Steps:
        credits = game.company.credits
        open_to_us = {
            str(n): c for n, c in enumerate(self.row.choices) if c.cost * CREDIT <= credits
        }
        if not open_to_us:
            source.tell("The crew can afford none of it.")
            return ()
        options = [Option(key, c.label, _terms(game, c)) for key, c in open_to_us.items()]
        ask = Ask("event.choice", self.row.result, self.context.audience, detail=self.row.text)
        choice = open_to_us[source.choose(ask, options)]
        ledger.post(game, source, self.context.reason, credits=-choice.cost * CREDIT)
        return played(choice, choice.trial, self.context, source)


def _terms(game: Game, choice: Choice) -> str:
    cost = f"Costs {game.book.unit.text(choice.cost * CREDIT)}" if choice.cost else ""
    return " · ".join(filter(None, [cost, prospects(game, choice.trial) if choice.trial else ""]))


def _thrower(game: Game, trial: Trial) -> tuple[Member | None, Dice]:
    member = best_at(game, trial.skill)
    skill = skill_of(member, trial.skill, game.book) if member else 0
    return member, game.book.skills.dice + (skill + trial.modifier)


def prospects(game: Game, trial: Trial) -> str:
    """Such as ``Ada's Savvy throw, 58.3%``."""
    member, dice = _thrower(game, trial)
    words = f"{f'{member.name}’s ' if member else ''}{trial.skill.capitalize()} throw"
    if not game.habits.show_odds:
        return words
    chances = explore(lambda source: source.throw(TRIAL, dice, game.book.skills.target))
    return f"{words}, {percent(float(chances.get(True, 0)))}"


class Attempt(Step, frozen=True, tag="event.attempt"):
    trial: Trial
    context: Context
    passed: bool | None = None  # where the table has already settled it

    def run(self, game: Game, source: Source) -> Steps:
        member, dice = _thrower(game, self.trial)
        name = member.name if member else "the crew"
        passed = self.passed
        if passed is None:
            ask = Ask(TRIAL.key, f"{self.trial.skill.capitalize()} throw", TRIAL.audience)
            passed = source.throw(ask.about(name), dice, game.book.skills.target)
        outcome = self.trial.success if passed else self.trial.failure
        outcome = worded(outcome, lambda text: text.replace("{member}", name))
        context = structs.replace(self.context, member=member.id if member else 0)
        return played(outcome, None, context, source)
