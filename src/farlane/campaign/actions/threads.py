"""Write a thread, take one on, play its scene, and end it."""

from collections.abc import Callable

from msgspec import structs

from farlane.campaign.actions.questions import begin
from farlane.campaign.fields import read_choice
from farlane.campaign.file import Act
from farlane.campaign.record_lookup import by_name
from farlane.campaign.taken_on import checksum_of, hook_at, thread_taken_on
from farlane.errors import Refusal
from farlane.rules.factions.turns import caught_up
from farlane.rules.story import plots, threads
from farlane.rules.story.rumours import follow_rumour
from farlane.rules.turns.jobs import FindWork, why_no_work
from farlane.rules.turns.scenes import PlayScene, threads_here
from farlane.world.chart import Faction
from farlane.world.crew import Member, Rumour
from farlane.world.people import Person
from farlane.world.systems import System
from farlane.world.threads import Thread

_TAKING_ON = "Taking something on"  # its first line names the thread


def save_thread(act: Act, before: Thread, after: Thread) -> None:
    _check_deadline(act, before, after)
    if after.plot and after.plot != before.plot:
        after = _with_plot_picked(act, after, is_new=not before.id)
    if not before.id and after.state == "open":
        _open(act, after)
    elif before.id and before.state == "open" and after.state != "open":
        act.set_title(after.ref, "play")
        act.steps.push(threads.end_thread(act.game, act.source, after, after.state))
    elif (after.destination, after.deadline) != (before.destination, before.deadline):
        threads.note_arrival(act.game, after)
    else:
        act.game.records.put(after)


def _check_deadline(act: Act, before: Thread, after: Thread) -> None:
    today = act.game.clock.day
    changed = (after.deadline, after.state) != (before.deadline, before.state)
    if changed and after.state == "open" and 0 < after.deadline < today:
        raise Refusal(f"It is day {today}, so a deadline of day {after.deadline} has passed.")


def _with_plot_picked(act: Act, thread: Thread, is_new: bool) -> Thread:
    """The user may have named a list of plots."""
    if is_new and thread.plot.removeprefix("thread.") in MATTERS:
        raise Refusal("Those plots need something to grow from. Use “Take this on”, or take-on.")
    plot = plots.pick_plot(act.game, act.source, act.game.book.table(thread.plot), thread)
    return structs.replace(thread, plot=plot.name, stage=1)


def _open(act: Act, thread: Thread) -> None:
    game = act.game
    act.set_title(_TAKING_ON, "play")
    if thread.plot:
        seed = structs.replace(thread, target=thread.destination)
        threads.begin_thread(game, act.source, thread.plot, seed)
    else:
        origin = game.here.id if game.here else 0
        threads.take_thread(game, act.source, structs.replace(thread, origin=origin))


def play_scene(act: Act, thread: Thread) -> None:
    if thread not in threads_here(act.game):
        hidden = thread.hidden and thread.state == "open"
        why = "is hidden. Reveal it first" if hidden else "has no scene where the ship is"
        raise Refusal(f"“{thread.ref}” {why}.")
    begin(act, thread.ref, [PlayScene(thread.id)])


def look_for_work(act: Act) -> None:
    if why := why_no_work(act.game):
        raise Refusal(why)
    begin(act, "Looking for work", [FindWork()])


def taken_on(act: Act, thread: Thread) -> None:
    """If its first scene is here, that comes up at once."""
    act.set_title(_TAKING_ON, "play")
    if thread in threads_here(act.game) and not act.steps.question:
        act.steps.push([PlayScene(thread.id)])


def _refuse_if_taken_on(act: Act, what: str, id: int, orbit: int = 0) -> None:
    if thread := thread_taken_on(act.game, what, id, orbit):
        raise Refusal(f"The crew has taken that on already: “{thread.ref}”.")


def _hook(act: Act, name: str, orbit: int) -> Thread:
    place = act.game.find_place(name)
    if not (hook := hook_at(act.game, place.id, orbit)):
        raise Refusal(f"{place.ref} has no hook there. Write a thread of your own instead.")
    _refuse_if_taken_on(act, "hook", place.id, orbit)
    seed = Thread(name="", kind="lead", target=place.id, hook=checksum_of(hook))
    return threads.begin_thread(act.game, act.source, "thread.hook", seed, hook)


def _base(act: Act, name: str, orbit: int) -> Thread:
    place = act.game.find_place(name)
    system = act.game.records.get(System, place.id)
    bases = (base for base in (system.pirates.bases if system else ()) if base.found)
    if (base := next((each for each in bases if orbit in (0, each.orbit)), None)) is None:
        raise Refusal(f"The crew knows of no pirate base there, at {place.ref}. Reveal one first.")
    _refuse_if_taken_on(act, "base", place.id, base.orbit)
    seed = Thread(name="", target=place.id, base=base.orbit)
    return threads.begin_thread(act.game, act.source, "thread.base", seed)


def _aim(act: Act, name: str, orbit: int) -> Thread:
    faction = caught_up(act.game, by_name(act.game, Faction, name))
    if not faction.aim:
        raise Refusal(f"{faction.ref} has no aim. Give it one first.")
    _refuse_if_taken_on(act, "aim", faction.id)
    act.game.change(faction, revealed=True)  # the crew cannot take on what it does not know
    target = faction.target or faction.capital
    seed = Thread(name="", faction=faction.id, target=target, hidden=faction.hidden)
    return threads.begin_thread(act.game, act.source, "thread.aim", seed, faction.aim)


def _feud(act: Act, name: str, orbit: int) -> Thread:
    rival = by_name(act.game, Person, name)
    if rival.dead or not rival.rival:
        raise Refusal(
            f"{rival.ref} is {'dead' if rival.dead else 'no rival'}, so there is no feud."
        )
    _refuse_if_taken_on(act, "feud", rival.id)
    seed = Thread(name="", opponent=rival.id, hidden=rival.hidden)
    return threads.begin_thread(act.game, act.source, "thread.feud", seed)


def _goal(act: Act, name: str, orbit: int) -> Thread:
    member = by_name(act.game, Member, name)
    if member.dead or not member.motivation:
        raise Refusal(f"{member.ref} {'is dead' if member.dead else 'has no motivation yet'}.")
    _refuse_if_taken_on(act, "goal", member.id)
    seed = Thread(name="", owner=member.id, hidden="motivation" in member.withheld)
    return threads.begin_thread(act.game, act.source, "thread.goal", seed, threads.goal_of(member))


def _rumour(act: Act, name: str, orbit: int) -> Thread:
    rumour = by_name(act.game, Rumour, f"#{name}" if name.isdecimal() else name)
    return follow_rumour(act.game, act.source, rumour)


MATTERS: dict[str, Callable[[Act, str, int], Thread]] = {
    "hook": _hook,
    "rumour": _rumour,
    "aim": _aim,
    "base": _base,
    "feud": _feud,
    "goal": _goal,
}


def take_on(act: Act, what: str, name: str, orbit: int = 0) -> None:
    """``name`` is that of the place, rumour, faction, rival or member that it belongs to."""
    taken_on(act, MATTERS[read_choice(what, "What to take on", tuple(MATTERS))](act, name, orbit))
