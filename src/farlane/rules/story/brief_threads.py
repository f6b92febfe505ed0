"""A brief's trouble as a thread: taking it on, and the effect ``trouble`` that its scenes use."""

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rules.engine.casting import with_names
from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Steps
from farlane.rules.story import plots
from farlane.rules.story.brief_clock import set_clock, turns_passed
from farlane.rules.story.brief_slots import brief_of, brief_slots, line_to_tell
from farlane.rules.story.briefs import keep_brief, people_of
from farlane.rules.story.events import play_row
from farlane.rules.story.threads import begin_thread, end_thread
from farlane.world.briefs import Brief
from farlane.world.chart import Place
from farlane.world.factions import TROUBLE_AT_WORST, TROUBLE_OVER
from farlane.world.threads import Thread

# By the turn of the clock that a setback brings.
_SETBACKS = {1: "Meanwhile, things get worse.", 2: "Now there is very little time left."}


def thread_of_brief(game: Game, brief: Brief) -> Thread | None:
    """One that was dropped does not count, as the trouble can be taken on again."""
    thread = game.records.get(Thread, brief.thread)
    return thread if thread and thread.state != "dropped" else None


def has_run_its_course(game: Game, brief: Brief) -> bool:
    return turns_passed(game, brief) in (TROUBLE_AT_WORST, TROUBLE_OVER)


def begin_trouble(game: Game, source: Source, place: Place) -> Thread:
    brief = keep_brief(game, place)
    if thread := thread_of_brief(game, brief):
        raise Refusal(f"The trouble at {place.ref} has been taken on, as “{thread.ref}”.")
    if has_run_its_course(game, brief):
        raise Refusal(
            f"The trouble at {place.ref} has run its course. Roll the brief again for a new one."
        )
    brief = game.change(brief, thread=game.records.new_id())
    ally, opponent, wild_card = (p.id if p else 0 for p in people_of(game, brief))
    seed = Thread(
        id=brief.thread, name="", target=place.id, patron=ally, opponent=opponent, person=wild_card
    )
    passed = brief.clock[: turns_passed(game, brief)]
    matter = " ".join(filter(None, (brief.trouble, *passed, brief.job)))
    return begin_thread(game, source, "thread.trouble", seed, matter)


def drop_trouble(game: Game, source: Source, brief: Brief) -> Steps:
    """For a brief that is about to be replaced or deleted."""
    thread = game.records.get(Thread, brief.thread)
    return end_thread(game, source, thread, "dropped") if thread and thread.state == "open" else ()


def _trouble(e: Effect) -> Steps:
    thread = e.game.records.get(Thread, e.context.thread)
    brief = thread and brief_of(e.game, thread)
    if not (thread and brief and thread.state == "open"):
        return ()
    if e.argument == "clue":
        _tell_clue(e, thread, brief)
        return ()
    if e.argument in ("solved", "lost"):
        return _end(e, thread, brief, e.argument)
    has_stirred = e.argument == "stirs" and turns_passed(e.game, brief)
    return () if has_stirred else _worsen(e, thread, brief)


def _tell_clue(e: Effect, thread: Thread, brief: Brief) -> None:
    if clue := getattr(brief, f"clue_{thread.stage}", ""):
        e.source.tell(thread.guard(f"A clue: {clue}"), kind="gain")


def _worsen(e: Effect, thread: Thread, brief: Brief) -> Steps:
    if turns_passed(e.game, brief) == TROUBLE_OVER:  # its thread has been reopened
        return ()
    turns = turns_passed(e.game, brief) + 1
    if turns >= TROUBLE_AT_WORST:
        return _end(e, thread, brief, "lost")
    set_clock(e.game, brief, turns)
    if turn := line_to_tell(e.game, brief, f"clock_{turns}"):
        opening = "Meanwhile, time is passing." if e.argument == "stirs" else _SETBACKS[turns]
        e.source.tell(thread.guard(f"{opening} {turn}"))
    return ()


def _end(e: Effect, thread: Thread, brief: Brief, how: str) -> Steps:
    """``how`` is ``solved`` or ``lost``, and the row of ``brief.ending`` ends the thread."""
    game, source = e.game, e.source
    set_clock(game, brief, TROUBLE_OVER)
    rows = game.table_to_play("brief.ending").rows
    row = plots.fitting_row(game, source, rows, plots.tags_for(game, thread) | {how})
    row = with_names(row, game, source, e.context, **brief_slots(game, thread))
    return play_row(row, e.context, source)


register_effects({"trouble": _trouble})
