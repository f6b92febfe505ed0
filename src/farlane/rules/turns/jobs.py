"""Looking for work, and doing it."""

from typing import ClassVar

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.dice.tables import Row
from farlane.rules.engine.casting import Cast, EventContext, cast_for, with_names
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.melee.deck_steps import can_be_fought, skirmish_for
from farlane.rules.story import events
from farlane.rules.story.events import AwaitRuling, ChooseOutcome, ThrowSkill, roll_avoiding_repeats
from farlane.world.crew import Rumour

OFFER = Ask("job.offer", "On offer", Audience.WORLD)
LEAD = Ask("job.lead", "The rumours add up", Audience.WORLD)
WHICH = Ask("job.which", "Take a job?", Audience.CREW)
HOW = Ask("job.how", "How does the job go?", Audience.CREW)


def why_no_work(game: Game) -> str:
    if game.port is None:
        return "There is no work to be had here."
    if game.port.blacklisted:
        return f"The crew is blacklisted on {game.port.name}, and no one will hire them."
    return "" if game.fit else "No one is fit to work."


@register_step
class FindWork(Step, frozen=True, tag="job.find"):
    PROCEDURE: ClassVar[str] = "job"
    asked: bool = True

    def run(self, game: Game, source: Source) -> Steps:
        if why := why_no_work(game):
            source.tell(why)
            return ()
        rules = game.book.turn
        rumours = game.records.all(Rumour)[: rules.rumours_for_a_lead]
        lead = len(rumours) == rules.rumours_for_a_lead
        rows = [source.roll_on(LEAD, game.book.table("job.lead"))] if lead else []
        wanted = rules.job_offers + lead if self.asked else 1
        # The same job twice is rolled again, unless the table is too short for that to help.
        for _ in range(2 * wanted):
            if len(rows) < wanted:
                row = roll_avoiding_repeats(OFFER, game.book.table("job.offer"), game, source)
                if row not in rows:
                    rows.append(row)
        cast = cast_for(game, source, Cast())
        jobs = [with_names(row, game, source, cast) for row in rows]
        key = self._which(game, source, jobs, lead) if self.asked else "0"
        if key == "none":
            return ()
        if lead and key == "0":
            source.tell(f"Following the lead uses up {len(rumours)} rumours.")
            for rumour in rumours:
                game.records.delete(rumour)
        job = jobs[int(key)]
        reason = job.result.partition(" (")[0]
        context = EventContext(cast.member, cast.rival, reason, Audience.CREW, depth=1)
        return [*events.play_outcome(job, None, context, source), DoJob(job, context, self.asked)]

    def _which(self, game: Game, source: Source, jobs: list[Row], lead: bool) -> str:
        options = []
        for number, job in enumerate(jobs):
            label = f"Lead: {job.result}" if lead and number == 0 else job.result
            chance = f" {events.describe_chance(game, job.trial)}." if job.trial else ""
            options.append(Option(str(number), label, job.text + chance))
        return source.choose(WHICH, [*options, Option("none", "No job this turn")])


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
