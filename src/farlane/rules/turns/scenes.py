"""A thread's scene comes up when the ship is at its place."""

from typing import ClassVar

from msgspec import structs

from farlane.dice.source import Audience, Source
from farlane.dice.tables import Choice, Row, Table
from farlane.rules.engine.arrivals import Arrival, when_ship_arrives
from farlane.rules.engine.casting import EventContext, cast_for, with_names
from farlane.rules.engine.effects import ApplyEffect
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.melee.deck_steps import can_be_fought
from farlane.rules.story import plots, threads
from farlane.rules.story.brief_slots import brief_slots
from farlane.rules.story.events import ChooseOutcome, is_declined, play_outcome
from farlane.rules.story.rumours import follow_rumour, place_of_rumour
from farlane.rules.turns.jobs import DoJob
from farlane.world.crew import Member, Rumour
from farlane.world.people import Person
from farlane.world.threads import MOST_STAGES, Thread


def threads_here(game: Game) -> list[Thread]:
    """Open play brings up no scene of a hidden thread, but a hidden delivery is still made."""
    places = game.places_at(game.position.spot)
    found = (t for place in places for t in game.records.flagged(Thread, "destination", place.id))
    return [each for each in found if each.state == "open" and not (each.hidden and each.plot)]


def is_kept_by_a_scene(game: Game) -> bool:
    """A scene that waits here comes before travel, unless some thread has a deadline."""
    return bool(threads_here(game)) and not any(thread.deadline for thread in game.open_threads)


def scenes_due(game: Game) -> list[Step]:
    """A thread has one scene a turn in one place, unless the ship leaves and comes back."""
    return [PlayScene(t.id) for t in threads_here(game) if t.not_before <= game.clock.turn]


@when_ship_arrives("deliveries")
def _deliver(game: Game, arrival: Arrival) -> Steps:
    here = [threads.note_arrival(game, thread) for thread in threads_here(game)]
    return [PlayScene(thread.id) for thread in here if not thread.plot]


@when_ship_arrives("threads")
def _on_arrival(game: Game, arrival: Arrival) -> Steps:
    if not game.here:
        return ()
    rumours = game.known(Rumour) if arrival.stopping and game.mode_of("threads") != "off" else []
    places = game.places_at(game.position.spot)
    of_here = [each for each in rumours if place_of_rumour(game, each) in places]
    # On the way to somewhere else, the crew stops only for a deadline.
    due = (t for t in threads_here(game) if t.plot and (arrival.stopping or t.deadline))
    return [
        *(PlayScene(thread.id) for thread in due),
        *(CheckRumour(each.id) for each in of_here[:1]),
    ]


@register_step
class CheckRumour(Step, frozen=True, tag="thread.rumour"):
    rumour: int

    def run(self, game: Game, source: Source) -> Steps:
        if not ((rumour := game.records.get(Rumour, self.rumour)) and game.fit):
            return ()
        if is_declined(game, source, "threads", "thread.rumour", f"Look into it? {rumour.text}"):
            return ()
        return [PlayScene(follow_rumour(game, source, rumour).id)]


class _SceneStep(Step, frozen=True):
    PROCEDURE: ClassVar[str] = "scene"


@register_step
class PlayScene(_SceneStep, frozen=True, tag="thread.scene"):
    thread: int

    def run(self, game: Game, source: Source) -> Steps:
        thread = next((each for each in threads_here(game) if each.id == self.thread), None)
        if thread is None:
            return ()
        if threads.is_late(game, thread):
            return [threads.MissDeadline(thread.id)]
        plot = game.book.tables.get(thread.plot) and game.table_to_play(thread.plot)
        if not (plot and plots.rows_of_stage(plot, thread.stage)):
            return threads.deliver(game, source, thread)
        if why := _why_not_now(game, thread):
            source.tell(f"“{thread.ref}” must wait: {why}.", kind="books")
            return ()
        thread = game.change(thread, not_before=game.clock.turn + 1)
        row = plots.pick_scene(game, source, plot, thread)
        if why := _why_pointless(game, plot, thread):
            source.tell(why)
            return threads.end_thread(game, source, thread, "dropped")
        return _play_scene(game, source, thread, row)


def _context_of(thread: Thread) -> EventContext:
    return EventContext(
        member=thread.owner, reason=thread.ref, audience=Audience.CREW, depth=1, thread=thread.id
    )


def _play_scene(game: Game, source: Source, thread: Thread, row: Row) -> Steps:
    context = cast_for(game, source, _context_of(thread))
    row = with_names(row, game, source, context, **brief_slots(game, thread))
    # Naming the row may have cast its opponent, with whom `peace` is made.
    opponent = (game.records.get(Thread, thread.id) or thread).opponent
    context = structs.replace(context, rival=opponent)
    threads.tell_of_thread(source, thread, f"{thread.ref}: {row.result}", row.result, "scene")
    steps = play_outcome(row, None, context, source)
    if row.trial:
        steps.append(SceneTrial(row, context))
    if row.choices:
        steps.append(SceneChoice(row, context))
    return [*steps, FinishStage(thread.id, thread.stage)]


def _why_pointless(game: Game, plot: Table, thread: Thread) -> str:
    """It has lost its brief or its owner, or is a feud that has ended before it began."""
    if plots.lacks_its_brief(game, plot, thread):
        return "That trouble has blown over."
    if (owner := game.records.get(Member, thread.owner)) and owner.dead:
        return f"With {owner.ref} dead, there is no one left to see it through."
    if thread.kind == "feud" and thread.stage == 1 and thread.opponent not in thread.killed:
        enemy = game.records.get(Person, thread.opponent)
        if enemy and (enemy.dead or not enemy.rival):
            return f"There is nothing left to settle with {enemy.ref}."
    return ""


def _why_not_now(game: Game, thread: Thread) -> str:
    if (owner := game.records.get(Member, thread.owner)) and owner.ashore:
        return f"{owner.ref} is ashore"
    if game.has_crew_sheets and not game.fit:
        return "no one is fit"
    if game.adrift:
        return "the ship is adrift"
    return "the crew has its dead to see to" if game.is_mourning else ""


def _is_abandoned(game: Game, context: EventContext) -> bool:
    """Its thread was dropped or deleted while the scene waited."""
    thread = game.records.get(Thread, context.thread)
    return thread is None or thread.state == "dropped"


@register_step
class SceneTrial(DoJob, frozen=True, tag="thread.trial"):
    PROCEDURE: ClassVar[str] = "scene"
    NOUN: ClassVar[str] = "scene"

    def run(self, game: Game, source: Source) -> Steps:
        return () if _is_abandoned(game, self.context) else super().run(game, source)


@register_step
class SceneChoice(ChooseOutcome, frozen=True, tag="thread.choice"):
    def run(self, game: Game, source: Source) -> Steps:
        return () if _is_abandoned(game, self.context) else super().run(game, source)

    def play(self, choice: Choice, source: Source) -> Steps:
        """A choice that comes to blows can be fought out."""
        if not (choice.trial and choice.trial.skill == "combat" and can_be_fought(self.row)):
            return super().play(choice, source)
        fight = structs.replace(self.row, trial=choice.trial, choices=())
        trial = SceneTrial(fight, self.context, thrower=self.thrower)
        return [*play_outcome(choice, None, self.context, source), trial]


@register_step
class FinishStage(_SceneStep, frozen=True, tag="thread.stage"):
    """A scene that is skipped or settled at the table is passed too. One that is ended is not."""

    thread: int
    stage: int

    def run(self, game: Game, source: Source) -> Steps:
        thread = game.records.get(Thread, self.thread)
        if not (thread and thread.state == "open" and thread.stage == self.stage):
            return ()
        if thread.again:
            game.change(thread, again=False)
            return ()
        return [*threads.pass_stage(game, source, thread), *_next_stage_begins(game, thread)]


def _next_stage_begins(game: Game, thread: Thread) -> Steps:
    """A row that names a table of ``scenes`` is no scene itself, so its effects are played now."""
    plot = game.book.tables.get(thread.plot)
    rows = plots.rows_of_stage(plot, thread.stage + 1) if plot else []
    if not rows or thread.stage == MOST_STAGES:
        return ()
    effects = rows[0].effects if "scenes" in rows[0].facts else ()
    steps = [ApplyEffect(effect, _context_of(thread)) for effect in effects]
    return [*steps, PlayScene(thread.id)] if rows[0].facts.get("at_once") else steps
