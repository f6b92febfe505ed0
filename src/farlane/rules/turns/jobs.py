"""Looking for work, and doing it."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.dice.tables import Row
from farlane.rules.crew.throws import Attempt, ThrowStep
from farlane.rules.engine.casting import Cast, EventContext, cast_for, with_names
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.melee.deck_steps import can_be_fought, is_a_brawl, skirmish_for
from farlane.rules.story import events
from farlane.rules.story.events import AwaitRuling, ChooseOutcome, ThrowSkill
from farlane.rules.story.fitting import roll_avoiding_repeats
from farlane.rules.story.threads import take_thread
from farlane.rules.turns import offers
from farlane.wording import count
from farlane.world.chart import Place
from farlane.world.crew import Rumour
from farlane.world.factions import is_closed
from farlane.world.threads import Offer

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
    if is_closed(game.records, game.port):
        return f"The port of {game.port.ref} is closed, and no one may hire a ship there."
    return "" if game.fit else "No one is fit to work."


@register_step
class FindWork(Step, frozen=True, tag="job.find"):
    """Rolls one more job for the board, until there are enough."""

    PROCEDURE: ClassVar[str] = "job"
    asked: bool = True
    tries: int = 0

    def run(self, game: Game, source: Source) -> Steps:
        if (why := why_no_work(game)) or (port := game.port) is None:
            source.tell(why, hindered="work")
            return ()
        if not self.tries:
            offers.clear_lapsed(game)
        board = offers.board_at(game, port)
        if rumours := _rumours_for_a_lead(game, board):
            lead = roll_avoiding_repeats(LEAD, game.table_to_play("job.lead"), game, source)
            _post_job(game, source, port, lead, rumours)
            return [replace(self, tries=self.tries + 1)]
        if not self.tries or all(offer.rumours for offer in board):
            offers.post_threads(game, source, port)
            board = offers.board_at(game, port)
        jobs = [offer.job.low for offer in board if offer.job and not offer.rumours]
        wanted = self._jobs_wanted(game, board)
        # The same job twice is rolled again, unless the table is too short for that to help.
        if len(jobs) >= wanted or self.tries > 2 * wanted:
            return self.skip(game, source)
        row = roll_avoiding_repeats(OFFER, game.table_to_play("job.offer"), game, source)
        if row.low not in jobs:
            _post_job(game, source, port, row)
        return [replace(self, tries=self.tries + 1)]

    def _jobs_wanted(self, game: Game, board: list[Offer]) -> int:
        """Besides any lead. Where no one is asked to choose, one job or a lead is enough."""
        if not self.asked:
            return 0 if any(offer.job for offer in board) else 1
        threads = sum(offer.thread is not None for offer in board)
        return max(1, game.book.turn.job_offers - threads)

    def skip(self, game: Game, source: Source) -> Steps:
        """The offers that have been rolled stand."""
        return [ChooseJob(self.asked)] if game.port and offers.board_at(game, game.port) else ()


def _rumours_for_a_lead(game: Game, board: list[Offer]) -> tuple[int, ...]:
    """None if there are too few, or the board has a lead already."""
    needed = game.book.turn.rumours_for_a_lead
    rumours = tuple(rumour.id for rumour in game.known(Rumour)[:needed])
    return rumours if len(rumours) == needed and not any(each.rumours for each in board) else ()


def _post_job(
    game: Game, source: Source, port: Place, row: Row, rumours: tuple[int, ...] = ()
) -> None:
    cast = cast_for(game, source, Cast())
    job = with_names(row, game, source, cast)
    offers.post(game, port, job=job, member=cast.member, rival=cast.rival, rumours=rumours)


@register_step
class ChooseJob(Step, frozen=True, tag="job.choose"):
    PROCEDURE: ClassVar[str] = "job"
    asked: bool = True

    def run(self, game: Game, source: Source) -> Steps:
        if (why := why_no_work(game)) or (port := game.port) is None:
            source.tell(why, hindered="work")
            return ()
        board = offers.board_at(game, port)
        usual = offers.usual_choice(game, board)
        key = "none" if usual is None else str(usual)
        if board and (self.asked or game.mode_of("threads") == "ask"):
            options = [offers.option_for(game, str(n), offer) for n, offer in enumerate(board)]
            key = source.choose(WHICH, [*options, Option("none", "No job this turn")], key)
        return () if key == "none" else take_offer(game, source, board[int(key)], self.asked)


def take_offer(game: Game, source: Source, offer: Offer, asked: bool = True) -> Steps:
    game.records.delete(offer)
    if offer.thread:
        take_thread(game, source, offer.thread, offer.days_allowed)
        return ()
    assert offer.job
    reason = job_title(offer.job.result)
    source.tell(f"The job: {reason}.", kind="books", job=reason.removeprefix("Lead: "))
    if rumours := [rumour for id in offer.rumours if (rumour := game.records.get(Rumour, id))]:
        words = f"Following the lead uses up {count(len(rumours), 'rumour')}."
        source.tell(words, aside=words)
    for rumour in rumours:
        game.records.delete(rumour)
    context = EventContext(offer.member, offer.rival, reason, Audience.CREW, depth=1)
    return [
        *events.play_outcome(offer.job, None, context, source),
        DoJob(offer.job, context, asked),
    ]


@register_step
class DoJob(ThrowStep, frozen=True, tag="job.do"):
    PROCEDURE: ClassVar[str] = "job"
    NOUN: ClassVar[str] = "job"
    job: Row
    context: EventContext
    asked: bool = True

    def attempts(self, game: Game, asked: str) -> Sequence[Attempt]:
        trial = self.job.trial if asked == HOW.key else None
        return [events.attempt_at(game, trial, self.context.thread)] if trial else []

    def run(self, game: Game, source: Source) -> Steps:
        trial = self.job.trial
        if trial is None and self.job.choices:
            return [ChooseOutcome(self.job, self.context)]
        if trial is None:
            return () if self.job.effects else [AwaitRuling(self.job.result)]
        if not self.asked:
            return [ThrowSkill(trial, self.context, thrower=self.thrower)]
        chance = events.describe_chance(game, trial, self.context.thread, self.thrower)
        options = [
            Option("roll", "Roll for it", chance),
            Option("won", "We played it, and pulled it off", f"The {self.NOUN}'s own reward"),
            Option("lost", "We played it, and it went wrong", f"The {self.NOUN}'s own penalty"),
            Option("typed", "We played it; I'll type in the result"),
        ]
        if can_be_fought(self.job):
            terms = (
                "A brawl: no one is killed" if is_a_brawl(self.job) else "A few rounds on a plan"
            )
            options.insert(1, Option("fight", "Fight it out", terms))
        key = source.choose(replace(HOW, label=f"How does the {self.NOUN} go?"), options)
        if key == "fight":
            return [skirmish_for(self.job, self.context, game, source)]
        if key == "typed":
            return [AwaitRuling(self.job.result)]
        passed = {"won": True, "lost": False}.get(key)
        return [ThrowSkill(trial, self.context, passed, thrower=self.thrower)]
