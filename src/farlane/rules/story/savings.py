"""Money spent on a member's own life: their goal, and their retirement."""

from collections.abc import Collection, Sequence

from farlane import references
from farlane.dice.source import Audience, Source
from farlane.dice.tables import Row
from farlane.errors import Refusal
from farlane.rulebook.phrases import WORDING, fill_braces
from farlane.rules.engine.casting import EventContext, slots_for, with_names
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps
from farlane.rules.money import ledger
from farlane.rules.story import freight
from farlane.rules.story.events import play_row
from farlane.rules.story.plots import (
    fitting_row,
    ports_in_reach,
    rows_for_anyone,
    rows_of_motivation,
)
from farlane.rules.story.threads import begin_goal, end_thread
from farlane.world.chart import Place
from farlane.world.crew import Member
from farlane.world.money import CREDIT
from farlane.world.people import Person
from farlane.world.records import SHORT
from farlane.world.threads import Thread
from farlane.worldgen.tagged_tables import TaggedRow

_PAYMENTS = ("first", "second", "third")  # tags of the rows of goal.funded
_RICH = 3  # times the usual sum


def _goals_of(game: Game, member: Member) -> list[Thread]:
    return game.records.flagged(Thread, "owner", member.id)


def _rows_for(game: Game, table: str, member: Member, told: Collection[str] = ()) -> list[Row]:
    """Those written for their motivation, or else those that suit any."""
    rows = game.table_to_play(table).rows
    own = [] if "motivation" in member.withheld else rows_of_motivation(game, rows, member)
    return [row for row in own if row.result not in told] or rows_for_anyone(rows)


def goal_price(game: Game, member: Member) -> int:
    """Each payment is dearer than the last."""
    return game.book.savings.goal * (member.funded + 1) * CREDIT


def why_no_funding(game: Game, member: Member) -> str:
    name = game.name_of(member)
    if member.dead or not member.motivation:
        return f"{name} {'is dead' if member.dead else 'has no motivation yet'}."
    if member.funded >= len(_PAYMENTS):
        return f"Money has done all that it can for {name}’s goal."
    return ""


def fund_goal(game: Game, source: Source, member: Member) -> Steps:
    """It opens the goal's thread, if that has never been opened."""
    if why := why_no_funding(game, member):
        raise Refusal(why)
    if game.port is None:
        raise Refusal("There is nothing to spend it on here. Make for a port first.")
    reason = f"Towards {member.ref}’s goal"
    ledger.spend(game, source, reason, goal_price(game, member))
    tags = frozenset({_PAYMENTS[member.funded]})
    first, member = not member.funded, game.change(member, funded=member.funded + 1)
    context = EventContext(member.id, reason=reason, audience=Audience.CREW, depth=1)
    if first:
        bought = source.pick(WORDING, _rows_for(game, "goal.bought", member))
        words = with_names(bought, game, source, context).result
        source.tell(member.guard(words, "motivation"))
    row = fitting_row(game, source, game.table_to_play("goal.funded").rows, tags)
    row = with_names(row, game, source, context)
    steps = play_row(row, context, source)
    untold = not _goals_of(game, member) and "motivation" not in member.withheld
    if untold and game.mode_of("threads") != "off" and ports_in_reach(game):
        begin_goal(game, source, member)
    if any(goal.state == "open" for goal in _goals_of(game, member)):
        source.tell(f"Throws for {member.ref}’s goal are now at +{member.funded}.", kind="books")
    return steps


def retirement_price(game: Game, members: int = 1) -> int:
    return game.book.savings.retirement * members * CREDIT


def retire(game: Game, source: Source, members: Sequence[Member], amount: int) -> Steps:
    """Each becomes a person of the place. The caller takes them off the crew's roll."""
    homes = [game.records.get(Place, member.ashore) or game.port for member in members]
    if None in homes:
        raise Refusal("No one can retire here. Make for a port first.")
    unit, least = game.book.unit, retirement_price(game, len(members))
    names = members[0].ref if len(members) == 1 else "the crew"
    if amount < least:
        raise Refusal(f"It takes at least {unit.text(least)} for {names} to retire.")
    ledger.spend(game, source, f"The retirement of {names}", amount)
    steps: list[Step] = []
    told: set[str] = set()
    for member, home in zip(members, filter(None, homes), strict=True):
        tags = _remembered(game, member, members) | ({"rich"} if amount >= _RICH * least else set())
        source.tell(f"{member.ref} retires to {home.ref}.")
        ending = _ending(game, source, member, home, frozenset(tags), told)
        source.tell(ending)
        _settle_down(game, member, home, ending)
        for goal in _goals_of(game, member):
            if goal.state == "open":
                steps += end_thread(game, source, goal, "dropped")
    return steps


def _remembered(game: Game, member: Member, leaving: Sequence[Member]) -> set[str]:
    """The tags that the rows of retirement.farewell can ask for."""
    tags = {f"goal-{goal.state}" for goal in _goals_of(game, member) if not goal.hidden}
    if other := game.records.get(Member, member.tied_to):
        together = any(each.id == other.id for each in leaving)
        fate = "mourning" if other.dead else "together" if together else "parting"
        tags |= {member.tie.replace(" ", "-"), fate}
    flags = {
        "leader": member.leader,
        "robot": member.robot,
        "hurt": member.healing,
        "funded": member.funded,
        "pilot": member.station == "pilot" or member.piloting,
        "gunner": member.station == "gunner" or member.gunnery,
        "engineer": member.technology,
        "last": len(leaving) == len(game.living),
    }
    return tags | {tag for tag, holds in flags.items() if holds}


def _ending(
    game: Game, source: Source, member: Member, home: Place, tags: frozenset[str], told: set[str]
) -> str:
    """How they leave, and what becomes of them. ``told`` has the lines that others have had."""
    other = game.records.get(Member, member.tied_to)
    slots = {
        **slots_for(game, source, EventContext(member.id)),
        "place": home.ref,
        "friend": other.ref if other else "an old shipmate",
    }
    lines = []
    for table in ("retirement.farewell", "retirement.life"):
        rows = _rows_for(game, table, member, told)
        fresh = [row for row in rows if row.result not in told and TaggedRow(row).fits(tags)]
        row = fitting_row(game, source, fresh or rows, tags)
        told.add(row.result)
        words = fill_braces(row.result, game.book, source, slots)
        lines.append(member.guard(words, "motivation") if "motivation" in row.facts else words)
    return " ".join(lines)


def _settle_down(game: Game, member: Member, home: Place, ending: str) -> None:
    """One who was hired as a person has that record back."""
    were = game.records.flagged(Person, "member", member.id)
    person = were[0] if were else game.records.add(Person(name=member.name))
    calling = references.between_references(member.calling, str.lower) or "hand"
    game.change(
        person,
        name=member.name,
        member=0,
        role=references.shortened(f"retired {calling}", SHORT),
        place=home.id,
        attitude="loyal",
        memories=(*person.memories, f"Left {game.ship.ref} on day {game.clock.day}. {ending}"),
        notes=(*person.notes, *member.notes),
        fields=person.fields | member.fields,
        withheld=(*person.withheld, *(f for f in member.withheld if f.startswith("field."))),
        combat=member.combat,
        toughness=member.toughness,
        stamina=member.stamina,
        last_seen=game.clock.day,
    )


def end_the_story(game: Game, source: Source) -> None:
    """When the whole crew has retired."""
    for thread in game.open_threads:
        handed_over = freight.hand_over(game, source, thread, "dropped")
        game.change(handed_over, state="dropped", ended=game.clock.day)
    row = source.pick(WORDING, game.table_to_play("retirement.ship").rows)
    source.tell(fill_braces(row.result, game.book, source, slots_for(game, source, EventContext())))
    source.tell("The crew’s story is over. You can start anew on this chart.", kind="books")
