"""What people remember of the crew, and what they do about it."""

from typing import ClassVar, get_args

from msgspec import structs

from farlane import references
from farlane.dice.source import Ask, Audience, Source
from farlane.rulebook.effects import read_attitude
from farlane.rulebook.phrases import WORDING
from farlane.rules.crew.items import sign_on
from farlane.rules.crew.members import when_member_dies
from farlane.rules.crew.recruiting import roll_member, tell_of_joining
from farlane.rules.crew.size import turn_away_if_full
from farlane.rules.engine.casting import EventContext, with_names
from farlane.rules.engine.effects import Effect, register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.people import person_named
from farlane.rules.engine.steps import Step, Steps, register_step
from farlane.rules.story.events import (
    RollOnTable,
    is_declined,
    play_row,
)
from farlane.rules.story.plots import fitting_row
from farlane.wording import capitalised
from farlane.world.chart import Place
from farlane.world.crew import Member, Tie
from farlane.world.linking import linked
from farlane.world.people import ATTITUDES, Person
from farlane.world.records import LONG, Note
from farlane.world.threads import Thread
from farlane.worldgen.chance import shuffled
from farlane.worldgen.people import people_at

CALLER = Ask("turn.people", "Someone remembers the crew", Audience.WORLD)
_MOST_MEMORIES = 12
_TRIES = 10


def change_attitude(
    game: Game, source: Source, person: Person, steps: int, memory: str = "", secret: bool = False
) -> None:
    if person.dead or person.member:
        return
    attitude = ATTITUDES[max(0, min(len(ATTITUDES) - 1, ATTITUDES.index(person.attitude) + steps))]
    memory = references.shortened(memory, LONG)
    memories = (*person.memories, memory) if memory and not secret else person.memories
    game.change(person, attitude=attitude, memories=memories[-_MOST_MEMORIES:])
    if attitude != person.attitude:
        words = person.guard(f"{person.ref} is now {attitude}.", "attitude")
        source.tell(words, secret=secret, kind="books", remembered=person.ref)


def kill(game: Game, source: Source, person: Person) -> None:
    if not (person.dead or person.member):
        game.change(person, dead=True, rival=False)
        source.tell(f"{person.ref} is dead.", killed=person.ref)


def hire(game: Game, source: Source, person: Person) -> None:
    """They get a rolled sheet, with their own name, role and fighting scores."""
    for _ in range(_TRIES):
        rolled = roll_member(game.book, source)
        if not rolled.robot:
            break
    sheet = structs.replace(
        rolled,
        name=person.name,
        calling=capitalised(person.role) or rolled.calling,
        combat=max(rolled.combat, person.combat),
        toughness=max(rolled.toughness, person.toughness),
        stamina=max(rolled.stamina, person.stamina),
        notes=(Note(person.manner),) if person.manner else (),
    )
    member = sign_on(game, sheet)
    # From now on their sheet has their name, and all that was written of them follows it.
    game.change(person, name=member.ref, member=member.id, place=0, office="none", rival=False)
    tell_of_joining(source, member)


def keep_people(game: Game, place: Place) -> None:
    for person in people_at(game, place):
        if not person.id:
            game.records.add(person)


def someone_calls(game: Game, source: Source) -> Steps:
    """In port, one who likes the crew may help, and one who doesn't may make trouble."""
    here = game.records.flagged(Person, "place", game.port.id) if game.port else []
    moved = [p for p in here if p.goodwill and not (p.hidden or p.dead or p.rival or p.unmet)]
    # Not one whose part in something has only just ended.
    if not (callers := [person for person in moved if person.last_seen < game.clock.day]):
        return ()
    most = sum(abs(person.goodwill) for person in callers)
    ask = CALLER.about(f"on {most} or under")
    if not source.roll_under(ask, game.book.story.caller_dice, most, "Someone calls", "No one"):
        return ()
    person = source.pick(WORDING, callers)
    table = "people.help" if person.goodwill > 0 else "people.harm"
    return [RollOnTable(table, EventContext(person=person.id))]


def tie_the_crew(game: Game, source: Source) -> None:
    """Pairs of a new crew are kin, friends or at odds."""
    crew = shuffled((member for member in game.living if not member.robot), source)
    for one, other in list(zip(crew[::2], crew[1::2], strict=False))[: game.book.story.ties]:
        ties = [tie for tie in get_args(Tie) if tie != "kin" or one.species == other.species]
        tie = source.pick(WORDING, ties)
        game.change(one, tied_to=other.id, tie=tie)
        game.change(other, tied_to=one.id, tie=tie)
        source.tell(f"{one.ref} and {other.ref} are {tie}.")


@when_member_dies
def _grief(game: Game, dead: Member) -> Steps:
    if game.mode_of("grief") == "off":
        return ()
    close = (m for m in game.aboard if m.tied_to == dead.id or m.id == dead.tied_to)
    return [Grieve(m.id, dead.id, m.tie if m.tied_to == dead.id else dead.tie) for m in close]


@register_step
class Grieve(Step, frozen=True, tag="people.grieve"):
    AFTER_THE_RESULT: ClassVar[bool] = True
    member: int
    dead: int
    tie: Tie

    def run(self, game: Game, source: Source) -> Steps:
        member, dead = (game.records.get(Member, id) for id in (self.member, self.dead))
        if not (member and dead and dead.dead) or member.dead:
            return ()
        question = f"Does the death reach {member.ref}?"
        if is_declined(game, source, "grief", "people.grief", question):
            return ()
        rows = game.table_to_play("people.grief").rows
        row = fitting_row(game, source, rows, frozenset({self.tie}))
        cast = EventContext(member=member.id, reason=f"The death of {dead.ref}", depth=1)
        row = with_names(row, game, source, cast, person=dead.ref)
        return play_row(row, cast, source)


def _person_of(e: Effect, name: str) -> Person | None:
    """None for a member of the crew, whom {person} may be."""
    named = references.only_reference(name)
    return None if named and not named.key.startswith("person.") else person_named(e.game, name)


def _attitude(e: Effect) -> None:
    name, steps, memory = read_attitude(e.argument)
    if person := _person_of(e, name):
        thread = e.game.records.get(Thread, e.context.thread)
        if thread and thread.patron == person.id:
            e.game.change(thread, judged=True)
        memory = linked(e.game.records, memory, follow=False)
        change_attitude(e.game, e.source, person, steps, memory, e.context.secret)


def _kill(e: Effect) -> None:
    if person := _person_of(e, e.argument):
        if thread := e.game.records.get(Thread, e.context.thread):
            e.game.change(thread, killed=(*thread.killed, person.id))
        kill(e.game, e.source, person)


def _hire(e: Effect) -> None:
    person = _person_of(e, e.argument)
    if person is None or person.dead or e.game.records.get(Member, person.member):
        return
    if not turn_away_if_full(e.game, e.source, person.ref):
        hire(e.game, e.source, person)


register_effects({"attitude": _attitude, "kill": _kill, "hire": _hire})
