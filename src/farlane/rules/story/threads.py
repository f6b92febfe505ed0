"""Open a thread, move it on, and end it. ``turns/scenes.py`` plays its scenes."""

from typing import ClassVar

from msgspec import structs

from farlane.dice.source import LineKind, Source
from farlane.rulebook.phrases import fill_braces
from farlane.rules.engine.casting import EventContext, ThreadCast, slots_for
from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.engine.time import DaysPassed, when_days_pass
from farlane.rules.money import ledger
from farlane.rules.story import freight, plots
from farlane.rules.story.brief_clock import set_clock
from farlane.rules.story.brief_slots import brief_of
from farlane.rules.story.people import change_attitude
from farlane.rules.story.triggers import triggered
from farlane.world.chart import Place
from farlane.world.crew import Member
from farlane.world.factions import TROUBLE_OVER
from farlane.world.people import Person
from farlane.world.threads import MOST_STAGES, Thread, ThreadState

_ENDINGS = {"done": "is done", "failed": "has failed", "dropped": "is dropped"}


def begin_thread(game: Game, source: Source, index: str, seed: Thread, matter: str = "") -> Thread:
    """``index`` is a plot or a table of plots. ``seed`` has whatever is decided already."""
    plot = plots.pick_plot(game, source, game.book.table(index), seed)
    return take_thread(game, source, *plots.draft_thread(game, source, plot, seed, matter))


def take_thread(game: Game, source: Source, thread: Thread, days: int = 0) -> Thread:
    day = game.clock.day
    place = game.records.get(Place, thread.destination)
    thread = game.change(
        thread,
        began=day,
        deadline=thread.deadline or (day + days if days else 0),
        hidden=thread.hidden or bool(thread.plot and place and place.hidden),
    )
    thread = note_arrival(game, thread)
    words, load = f"A new thread: “{thread.ref}”.", freight.load_of(game, thread)
    bound_for = {"load": load, "destination": place.ref} if load and place else {}
    tell_of_thread(source, thread, words, "opened", "thread", **bound_for)
    source.tell(thread.guard(thread.guard(thread.about, "about")))
    _tell_what_is_next(game, source, thread)
    return thread


def note_arrival(game: Game, thread: Thread) -> Thread:
    """Days that are lost in port, to customs say, don't make the crew late."""
    in_time = _is_here(game, thread) and game.clock.day <= thread.deadline
    return game.change(thread, arrived=in_time)


def _is_here(game: Game, thread: Thread) -> bool:
    return any(place.id == thread.destination for place in game.places_at(game.position.spot))


def is_late(game: Game, thread: Thread) -> bool:
    arrived = thread.arrived and _is_here(game, thread)
    return 0 < thread.deadline < game.clock.day and not arrived


def tell_of_thread(
    source: Source, thread: Thread, text: str, what: str, kind: LineKind = "thread", **facts: str
) -> None:
    facts |= {"thread": thread.ref, "thread_id": str(thread.id)}
    source.tell(text, secret=False, kind=kind, about=what, **facts)


def _tell_what_is_next(game: Game, source: Source, thread: Thread) -> None:
    if (place := game.records.get(Place, thread.destination)) is None:
        return
    by = f", by day {thread.deadline}" if thread.deadline else ""
    source.tell(
        thread.guard(f"Next, at {place.ref}{by}: {thread.aim.rstrip('.') or 'Arrive'}."), next="yes"
    )


def pass_stage(game: Game, source: Source, thread: Thread) -> Steps:
    plot, stage = game.book.tables.get(thread.plot), thread.stage + 1
    if not (plot and stage <= MOST_STAGES and plots.rows_of_stage(plot, stage)):
        return end_thread(game, source, thread, "done")
    thread, days = plots.at_stage(game, source, structs.replace(thread, judged=False), stage)
    deadline = max(thread.deadline, game.clock.day + days) if days else 0
    thread = note_arrival(game, structs.replace(thread, deadline=deadline))
    _tell_what_is_next(game, source, thread)
    return ()


def end_thread(game: Game, source: Source, thread: Thread, state: ThreadState) -> Steps:
    was_settled = thread.settled
    thread = freight.hand_over(game, source, thread, state)
    settled = thread.settled or state != "dropped"
    thread = game.change(thread, state=state, ended=game.clock.day, settled=settled)
    tell_of_thread(source, thread, f"“{thread.ref}” {_ENDINGS[state]}.", state)
    if settled and (brief := brief_of(game, thread)):
        set_clock(game, brief, TROUBLE_OVER)
    if was_settled:
        source.tell(thread.guard("Its money was settled before."), kind="books")
    elif state == "done":
        ledger.post(game, source, thread.ref, credits=thread.reward)
    elif state == "failed":
        ledger.bill(game, source, thread.ref, thread.penalty, thread.id)
    patron = game.records.get(Person, thread.patron)
    if patron and state != "dropped" and not (patron.rival or thread.judged):
        deed = "saw it through" if state == "done" else "let them down"
        memory = thread.guard(f"You {deed}: {thread.ref}.")
        change_attitude(game, source, patron, 1 if state == "done" else -1, memory, thread.hidden)
    return triggered(game, "thread", context=EventContext(thread=thread.id), secret=thread.hidden)


def deliver(game: Game, source: Source, thread: Thread) -> Steps:
    """End a plain delivery that is in time, unless what it should bring is not aboard."""
    if freight.is_all_lost(game, thread):
        source.tell(f"What was promised for “{thread.ref}” is not aboard.")
        return end_thread(game, source, thread, "failed")
    return end_thread(game, source, thread, "done")


@when_days_pass
def _deadlines(game: Game, days: DaysPassed) -> Steps:
    return [MissDeadline(t.id) for t in game.open_threads if 0 < t.deadline < days.until]


@register_step
class MissDeadline(Step, frozen=True, tag="thread.late"):
    ALWAYS_PLAYED: ClassVar[bool] = True
    thread: int

    def run(self, game: Game, source: Source) -> Steps:
        thread = game.records.get(Thread, self.thread)
        if not (thread and thread.state == "open" and 0 < thread.deadline < game.clock.day):
            return ()
        if not is_late(game, thread):
            return () if thread.plot else deliver(game, source, thread)
        slots = slots_for(game, source, EventContext(thread=thread.id))
        late = fill_braces(thread.late, game.book, source, slots)
        words = f"Day {thread.deadline} has gone by. {late}".strip()
        tell_of_thread(source, thread, f"{thread.ref}: too late", "Too late", "scene")
        source.tell(thread.guard(words))
        return end_thread(game, source, game.records.get(Thread, thread.id) or thread, "failed")


def begin_goal(game: Game, source: Source, member: Member) -> Thread:
    return begin_thread(
        game, source, "thread.goal", Thread(name="", owner=member.id), goal_of(member)
    )


def goal_of(member: Member) -> str:
    """Their motivation as a sentence, unless it is kept from the players."""
    return member.guard(f"{member.motivation.rstrip('.')}.", "motivation")


def _thread_of(effect: Effect) -> Thread | None:
    thread = effect.game.records.get(Thread, effect.context.thread)
    return thread if thread and thread.state == "open" else None


def _end_or_hold(e: Effect) -> Steps:
    if (thread := _thread_of(e)) is None:
        return ()
    states: dict[str, ThreadState] = {"done": "done", "fail": "failed", "drop": "dropped"}
    if e.argument in states:
        return end_thread(e.game, e.source, thread, states[e.argument])
    e.game.change(thread, again=True)
    return ()


def _change_reward(e: Effect) -> None:
    if thread := _thread_of(e):
        reward = max(0, thread.reward + e.money("The reward"))
        if reward != thread.reward:
            e.game.change(thread, reward=reward)
            words = f"It will now pay {e.game.book.unit.text(reward)}."
            e.source.tell(thread.guard(thread.guard(words, "reward")), kind="books")


def _mark(e: Effect) -> None:
    if (thread := _thread_of(e)) and e.argument not in thread.marks:
        e.game.change(thread, marks=(*thread.marks, e.argument))


def _start(e: Effect) -> None:
    """It keeps the old thread's people in the parts whose role is ``same``."""
    old = e.game.records.get(Thread, e.context.thread) or Thread(name="")
    plot = plots.pick_plot(e.game, e.source, e.game.book.table(e.argument), old)
    facts = {key: value for row in plots.rows_of_stage(plot, 0) for key, value in row.facts.items()}
    kept = {part: getattr(old, part) for part in ThreadCast.PARTS if facts.get(part) == "same"}
    seed = Thread(name="", owner=old.owner, faction=old.faction, target=old.target, **kept)
    begin_thread(e.game, e.source, plot.name, structs.replace(seed, hidden=e.context.secret))


register_effects({"thread": _end_or_hold, "reward": _change_reward, "mark": _mark, "start": _start})
