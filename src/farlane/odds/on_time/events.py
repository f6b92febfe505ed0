"""Every way that a mishap or a travel event can turn out, by running the steps of play."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

from msgspec import structs

from farlane import limits
from farlane.dice.exploring import OddsSource
from farlane.dice.source import Audience, Source
from farlane.dice.tables import Row
from farlane.odds.chain import WorkBudget, chances
from farlane.odds.on_time.hazards import MONEY_VERBS, TableRoll, effects_in, parts_of
from farlane.odds.on_time.sandbox import Crew, Wear, game_with, wear_of
from farlane.odds.on_time.setting import Setting
from farlane.rulebook.book import HouseRules, Rulebook
from farlane.rulebook.effects import read_effect
from farlane.rulebook.sections.campaign import Moment
from farlane.rules.engine.casting import Cast, EventContext, cast_for
from farlane.rules.engine.effects import ApplyEffect, Effect
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step
from farlane.rules.story.conditions import holds
from farlane.rules.story.events import ChooseOutcome, RollOnTable, play_row
from farlane.rules.story.triggers import triggered

T = TypeVar("T")

NEGLIGIBLE = 1e-15
_STEP_COST = 20  # of running a step, in the chain's units of work

# The one part of the wear that each effect reads and changes.
_PARTS = {
    "hull": "hull",
    "drive": "drive_damage",
    **dict.fromkeys(("break", "mend"), "components"),
    **dict.fromkeys(("hurt", "die", "heal", "score", "injury"), "crew"),
    **dict.fromkeys(MONEY_VERBS, "purse"),
}
_ABOUT_A_MEMBER = ("hurt", "die", "score", "injury", "roll")


class Stop(NamedTuple):
    """All that the rules ask about the place where something happens."""

    unmet: frozenset[str]  # the conditions that do not hold there
    port: bool


# The chance of each wear with each number of days lost. What is missing has ended the trip.
Endings = dict[tuple[Wear, int], float]
# The chance of each new value of one part of the wear, with the steps that follow.
_Runs = dict[tuple[Any, tuple[Step, ...]], float]


class Events:
    def __init__(self, setting: Setting, book: Rulebook) -> None:
        self.setting, self.work = setting, WorkBudget()
        triggers = setting.hazards.triggers
        self.book = structs.replace(
            book, triggers=triggers, tables={}, house=HouseRules(), under=None
        )
        self._rolls: dict[tuple[RollOnTable, Wear, Stop], Endings] = {}
        self._runs: dict[tuple[Step | int, object], _Runs] = {}
        self._heeds = cache(setting.heeds)
        self._amounts = cache(self._roll_amounts)
        self._holds = cache(self._chance_it_holds)
        self._casts = cache(self._members_cast)
        self._row_steps = cache(self._steps_of_row)
        self._triggered = cache(lambda when: triggered(self.game(setting.wear), when))

    def game(self, wear: Wear, day: int = 0) -> Game:
        return game_with(wear, self.setting.fixtures, self.book, day)

    def after(self, when: Moment, wear: Wear, stop: Stop) -> Endings:
        return self._play(self._triggered(when), wear, stop)

    def _play(self, steps: Sequence[Step], wear: Wear, stop: Stop) -> Endings:
        so_far = self._step(steps[0], wear, stop) if steps else {(wear, 0): 1.0}
        for step in steps[1:]:
            further: Endings = defaultdict(float)
            for (before, lost), chance in so_far.items():
                if chance > NEGLIGIBLE:
                    self._add(further, self._step(step, before, stop), chance, lost)
            so_far = further
        return so_far

    def _add(self, total: Endings, endings: Endings, share: float, lost: int = 0) -> None:
        self.work.spend(len(endings))
        for (wear, days), chance in endings.items():
            total[wear, lost + days] += share * chance

    def _step(self, step: Step, wear: Wear, stop: Stop) -> Endings:
        if isinstance(step, RollOnTable):
            if (step, wear, stop) not in self._rolls:
                self._rolls[step, wear, stop] = self._roll(step, wear, stop)
            return self._rolls[step, wear, stop]
        if isinstance(step, ApplyEffect):
            return self._apply(step, wear, stop)
        part = "purse" if isinstance(step, ChooseOutcome) else "crew"  # or else it is a trial
        return self._through(step, part, wear, stop)

    def _through(self, step: Step, part: str, wear: Wear, stop: Stop) -> Endings:
        """For a step that reads and changes only one part of the wear."""
        # A choice has no hash. Each is made once, and kept by ``_row_steps``.
        key = id(step) if isinstance(step, ChooseOutcome) else step, getattr(wear, part)
        if key not in self._runs:
            self._runs[key] = self._run(step, part, getattr(wear, part))
        endings: Endings = defaultdict(float)
        for (value, steps), chance in self._taken(self._runs[key].items()):
            after = wear._replace(**{part: value})
            if steps:
                self._add(endings, self._play(steps, after, stop), chance)
            else:
                endings[after, 0] += chance
        return endings

    def _run(self, step: Step, part: str, value: Any) -> _Runs:
        """The steps that follow a death are only about the story, and are dropped."""

        def run(source: Source) -> tuple[Any, tuple[Step, ...]]:
            game = self.game(self.setting.wear._replace(**{part: value}))
            following = step.run(game, source)
            died = isinstance(step, ApplyEffect) and step.effect == "die"
            return getattr(wear_of(game), part), () if died else tuple(following)

        return chances(run, self.work, _STEP_COST)

    def _roll(self, step: RollOnTable, wear: Wear, stop: Stop) -> Endings:
        context = step.context
        if context.depth >= limits.TABLE_DEPTH:
            return {(wear, 0): 1.0}  # play goes on without this roll
        rolled = 0.0 if step.condition in stop.unmet else self._holds(step.condition, wear)
        endings: Endings = defaultdict(float)
        roll = TableRoll(step.table, context.straight)
        rows = [(n, rolled * p) for n, (_, p) in enumerate(self.setting.hazards.rows[roll])]
        for number, chance in self._taken([*rows, (None, 1 - rolled)]):
            if number is None:
                endings[wear, 0] += chance
                continue
            cast = self._casts(roll, number, context.member, wear.crew)
            for member, share in self._taken(cast.items()):
                steps = self._row_steps(roll, number, context, member)
                self._add(endings, self._play(steps, wear, stop), chance * share)
        return endings

    def _taken(self, branches: Iterable[tuple[T, float]]) -> list[tuple[T, float]]:
        """The branches to follow, each with its chance."""
        return [(branch, chance) for branch, chance in branches if chance]

    def _chance_it_holds(self, condition: str, wear: Wear) -> float:
        if not (aboard := parts_of(condition)[0]):
            return 1.0
        test = partial(holds, aboard, self.game(wear), None, audience=Audience.QUIET)
        return chances(test, self.work, _STEP_COST).get(True, 0.0)

    def _row(self, roll: TableRoll, number: int) -> Row:
        return self.setting.hazards.rows[roll][number][0]

    def _members_cast(
        self, roll: TableRoll, number: int, given: int, crew: Crew
    ) -> dict[int, float]:
        """Whom the row may be about, if that can matter."""
        effects = effects_in(self._row(roll, number))
        if given or not any(effect.startswith(_ABOUT_A_MEMBER) for effect in effects):
            return {given: 1.0}
        game = self.game(self.setting.wear._replace(crew=crew))
        return chances(lambda source: cast_for(game, source, Cast()).member, self.work)

    def _steps_of_row(
        self, roll: TableRoll, number: int, context: EventContext, member: int
    ) -> list[Step]:
        context = structs.replace(context, member=member, depth=context.depth + 1)
        return play_row(self._row(roll, number), context, OddsSource())

    def _apply(self, step: ApplyEffect, wear: Wear, stop: Stop) -> Endings:
        verb, _, argument = step.effect.partition(" ")
        if verb == "tow":
            return {(wear, 0): 1.0} if stop.port else {}
        if verb == "days":
            return {(wear, max(0, days)): chance for days, chance in self._amounts(step).items()}
        if verb == "stray":
            on_course = sum(chance for far, chance in self._amounts(step).items() if far <= 0)
            return {(wear, 0): on_course} if on_course else {}
        if verb == "roll":
            return self._step(RollOnTable(argument, step.context), wear, stop)
        if not self._heeds(step.effect):
            return {(wear, 0): 1.0}
        return self._through(step, _PARTS[verb], wear, stop)

    def _roll_amounts(self, step: ApplyEffect) -> dict[int, float]:
        game, effect = self.game(self.setting.wear), read_effect(step.effect)
        return chances(lambda s: Effect(game, s, step.context, *effect).amount(""), self.work)
