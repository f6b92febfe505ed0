"""Looking for work, and doing it."""

from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.dice.tables import Row
from farlane.rules.engine.casting import Cast, EventContext, cast_for, with_names
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.melee.deck_steps import can_be_fought, skirmish_for
from farlane.rules.story import events
from farlane.rules.story.events import AwaitRuling, ChooseOutcome, ThrowSkill
from farlane.rules.story.fitting import roll_avoiding_repeats
from farlane.wording import count
from farlane.world.crew import Rumour

OFFER = Ask("job.offer", "On offer", Audience.WORLD)
LEAD = Ask("job.lead", "The rumours add up", Audience.WORLD)
WHICH = Ask("job.which", "Take a job?", Audience.CREW)
HOW = Ask("job.how", "How does the job go?", Audience.CREW)


def job_title(result: str) -> str:
    """A job's row gives its pay after its title, in brackets."""
    return result.partition(" (")[0]


def why_no_work(game: Game) -> str:
    if game.port is None:
        return "There is no work to be had here."
    if game.port.blacklisted:
        return f"The crew is blacklisted on {game.port.ref}, and no one will hire them."
    return "" if game.fit else "No one is fit to work."


@register_step
class FindWork(Step, frozen=True, tag="job.find"):
    """Rolls one more offer, until there are enough."""

    PROCEDURE: ClassVar[str] = "job"
    asked: bool = True
    rolled: tuple[Row, ...] = ()
    rumours: tuple[int, ...] = ()  # those that add up to the first offer, by id
    tries: int = 0

    def run(self, game: Game, source: Source) -> Steps:
        if why := why_no_work(game):
            source.tell(why)
            return ()
        rules = game.book.turn
        known = [rumour.id for rumour in game.known(Rumour)]
        if not self.rolled and len(known) >= rules.rumours_for_a_lead:
            lead = roll_avoiding_repeats(LEAD, game.table_to_play("job.lead"), game, source)
            return [replace(self, rolled=(lead,), rumours=tuple(known[: rules.rumours_for_a_lead]))]
        wanted = rules.job_offers + bool(self.rumours) if self.asked else 1
        # The same job twice is rolled again, unless the table is too short for that to help.
        if len(self.rolled) >= wanted or self.tries >= 2 * wanted:
            return self.skip(game, source)
        row = roll_avoiding_repeats(OFFER, game.table_to_play("job.offer"), game, source)
        rolled = self.rolled if row in self.rolled else (*self.rolled, row)
        return [replace(self, rolled=rolled, tries=self.tries + 1)]

    def skip(self, game: Game, source: Source) -> Steps:
        """The offers that have been rolled stand."""
        if not self.rolled:
            return ()
        cast = cast_for(game, source, Cast())
        jobs = tuple(with_names(row, game, source, cast) for row in self.rolled)
        return [ChooseJob(jobs, cast, self.rumours, self.asked)]


@register_step
class ChooseJob(Step, frozen=True, tag="job.choose"):
    PROCEDURE: ClassVar[str] = "job"
    jobs: tuple[Row, ...]
    cast: Cast
    rumours: tuple[int, ...] = ()
    asked: bool = True

    def run(self, game: Game, source: Source) -> Steps:
        if why := why_no_work(game):
            source.tell(why)
            return ()
        key = source.choose(WHICH, self._options(game)) if self.asked else "0"
        if key == "none":
            return ()
        if self.rumours and key == "0":
            self._use_up_rumours(game, source)
        job = self.jobs[int(key)]
        reason = job_title(job.result)
        context = EventContext(self.cast.member, self.cast.rival, reason, Audience.CREW, depth=1)
        return [*events.play_outcome(job, None, context, source), DoJob(job, context, self.asked)]

    def _options(self, game: Game) -> list[Option]:
        options = []
        for number, job in enumerate(self.jobs):
            label = f"Lead: {job.result}" if self.rumours and number == 0 else job.result
            chance = f" {events.describe_chance(game, job.trial)}." if job.trial else ""
            options.append(Option(str(number), label, job.text + chance))
        return [*options, Option("none", "No job this turn")]

    def _use_up_rumours(self, game: Game, source: Source) -> None:
        rumours = [rumour for id in self.rumours if (rumour := game.records.get(Rumour, id))]
        source.tell(f"Following the lead uses up {count(len(rumours), 'rumour')}.")
        for rumour in rumours:
            game.records.delete(rumour)


@register_step
class DoJob(Step, frozen=True, tag="job.do"):
    PROCEDURE: ClassVar[str] = "job"
    job: Row
    context: EventContext
    asked: bool = True

    def run(self, game: Game, source: Source) -> Steps:
        trial = self.job.trial
        if trial is None and self.job.choices:
            return [ChooseOutcome(self.job, self.context)]
        if trial is None:
            return () if self.job.effects else [AwaitRuling(self.job.result)]
        if not self.asked:
            return [ThrowSkill(trial, self.context)]
        options = [
            Option("roll", "Roll for it", events.describe_chance(game, trial)),
            Option("won", "We played it, and pulled it off", "The job's own reward"),
            Option("lost", "We played it, and it went wrong", "The job's own penalty"),
            Option("typed", "We played it; I'll type in the result"),
        ]
        if can_be_fought(self.job):
            options.insert(1, Option("fight", "Fight it out", "A few rounds on a plan"))
        key = source.choose(HOW, options)
        if key == "fight":
            return [skirmish_for(self.job, self.context, game, source)]
        if key == "typed":
            return [AwaitRuling(self.job.result)]
        return [ThrowSkill(trial, self.context, {"won": True, "lost": False}.get(key))]
