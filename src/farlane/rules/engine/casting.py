"""Choose who a table's row is about, and put the campaign's names into it."""

from collections.abc import Callable
from functools import cache, partial
from itertools import islice
from typing import TypeVar

from msgspec import Struct, structs

from farlane.dice.source import Audience, Source
from farlane.dice.tables import Choice, Outcome, Row, Table, Trial, with_gaps_named
from farlane.references import styled
from farlane.rulebook.book import Rulebook
from farlane.rulebook.phrases import WORDING, Slot, Slots, fill_braces, phrase
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import rings
from farlane.rules.engine.people import rivals_of, someone
from farlane.world.chart import Faction, Place
from farlane.world.crew import Member
from farlane.world.people import Person
from farlane.world.systems import System
from farlane.world.threads import Thread
from farlane.worldgen.place_tags import goods_of

Part = TypeVar("Part", bound=Outcome)


class Cast(Struct, frozen=True, omit_defaults=True):
    """Who and what a row is about, by id. 0 is none."""

    member: int = 0
    rival: int = 0


Given = TypeVar("Given", bound=Cast)


class EventContext(Cast, frozen=True):
    """What a row hands on to its effects."""

    reason: str = ""
    audience: Audience = Audience.WORLD
    depth: int = 0
    thread: int = 0
    person: int = 0  # who fills {person}
    faction: int = 0
    straight: bool = False  # its tables are rolled by their own odds, whatever came up lately

    @property
    def secret(self) -> bool:
        return self.audience is Audience.SECRET

    @property
    def thrower(self) -> int:
        """The member throws for what befalls them, such as an injury, but not for the world."""
        return self.member if self.audience is Audience.CREW else 0


def cast_for(game: Game, source: Source, given: Given) -> Given:
    members, rivals = game.fit or game.aboard, rivals_of(game)
    return structs.replace(
        given,
        member=given.member or (source.pick(WORDING, members).id if members else 0),
        rival=given.rival or (source.pick(WORDING, rivals).id if rivals else 0),
    )


def slots_for(game: Game, source: Source, cast: Cast, role: str = "") -> Slots:
    """``role`` is that of the row's {person}."""
    member, rival = game.records.get(Member, cast.member), game.records.get(Person, cast.rival)
    context = cast if isinstance(cast, EventContext) else EventContext()
    thread = game.records.get(Thread, context.thread)
    given = game.records.get(Person, context.person)

    def find(role: str) -> Callable[[], str]:
        return cache(lambda: someone(game, source, role, game.port).ref)

    slots: Slots = {
        "member": member.ref if member else _STAND_INS["member"],
        "leader": leader.ref if (leader := game.in_command) else _STAND_INS["leader"],
        "ship": game.ship.ref,
        "place": game.name_at(game.position.spot),
        "rival": rival.ref if rival else _STAND_INS["rival"],
        "neighbour": cache(partial(_place_nearby, game, source, 0, 2)),
        "elsewhere": cache(partial(_place_nearby, game, source, 2, 5)),
        "person": given.ref if given else find(role),
        **{slot: find(slot) for slot in ("portmaster", "fixer", "friend")},
        "faction": lambda: _faction_words(faction_of(game, context)),
        "goods": lambda: goods_of(game, game.here),
    }
    if thread:
        slots = {**slots, **ThreadCast(game, source, thread).slots()}
    return {**_STAND_INS, **slots}


def faction_of(game: Game, context: EventContext) -> Faction | None:
    """The one that the row is about, or its thread's, or the one that holds the ship's hex."""
    thread = game.records.get(Thread, context.thread)
    named = game.records.get(Faction, context.faction or (thread.faction if thread else 0))
    faction = named or game.faction_at(game.position.spot)
    return faction if faction and not faction.hidden else None


def _faction_words(faction: Faction | None) -> str:
    return styled(faction.ref, "t") if faction else _STAND_INS["faction"]


class ThreadCast:
    """The names in a thread's rows. Each of its three people is found when first named."""

    PARTS = ("patron", "opponent", "person")

    def __init__(self, game: Game, source: Source, thread: Thread, saved: bool = True) -> None:
        self.game, self.source, self.thread, self._saved = game, source, thread, saved

    def slots(self) -> Slots:
        game, thread = self.game, self.thread
        owner = game.records.get(Member, thread.owner)
        origin = game.records.get(Place, thread.origin)
        slots: dict[str, Slot] = {
            **{part: partial(self._name_of, part) for part in self.PARTS},
            "thread": thread.ref,
            "origin": origin.ref if origin else _STAND_INS["origin"],
            "destination": self._place(thread.destination),
            "owner": owner.ref if owner else _STAND_INS["owner"],
            "goods": lambda: goods_of(game, origin),
            "base": self._base,
        }
        goal = game.records.get(Place, thread.destination)
        if goal and goal.spot == game.position.spot:  # it may share a hex of the sea
            slots["place"] = goal.ref
        if faction := game.records.get(Faction, thread.faction):
            slots["faction"] = _faction_words(None if faction.hidden else faction)
        return slots

    def _place(self, id: int) -> str:
        place = self.game.records.get(Place, id)
        return place.ref if place else self.game.name_at(self.game.position.spot)

    def _base(self) -> str:
        system = self.game.records.get(System, self.thread.target)
        base = system and system.pirates.base_in(self.thread.base)
        return styled(base.name, "s") if base else _STAND_INS["base"]

    def _name_of(self, part: str) -> str:
        if not (self.thread.plot or getattr(self.thread, part)) and part != "person":
            return _STAND_INS[part]  # the user wrote the thread, and gave it none
        return self.player_of(part).ref

    def player_of(self, part: str) -> Person:
        """If the one who had the part is dead, hidden or deleted, another takes it over."""
        game, thread = self.game, self.thread
        person = game.records.get(Person, getattr(thread, part))
        gone = person and person.dead and thread.state == "open" and person.id not in thread.killed
        if person and not (gone or (person.hidden and not thread.hidden)):
            return person
        was, person = person, self._someone_for(part)
        if was and gone:
            self.source.tell(thread.guard(f"With {was.ref} dead, {person.ref} takes a hand."))
        elif getattr(thread, part) and game.records.get(Thread, thread.id):
            whose = f"{was.ref}, who is hidden" if was else "someone who was deleted"
            words = f"In “{thread.ref}”, {person.ref} takes over from {whose}."
            self.source.tell(words, secret=True, kind="books")
        self.thread = structs.replace(thread, **{part: person.id})
        if self._saved:
            game.change(game.records.get(Thread, thread.id) or thread, **{part: person.id})
        return person

    def _someone_for(self, part: str) -> Person:
        """In the role that the plot gives the part, and not one who has another part."""
        game, thread = self.game, self.thread
        table = game.book.tables.get(thread.plot)
        roles = (str(row.facts[part]) for row in (table.rows if table else ()) if part in row.facts)
        role = next((role for role in roles if role != "same"), "stranger")
        at_home = part == "patron" and thread.kind != "goal" and not thread.target
        home = game.records.get(Place, thread.origin if at_home else thread.destination)
        others = [getattr(thread, other) for other in self.PARTS]
        return someone(game, self.source, role, home or game.port, others)


def _place_nearby(game: Game, source: Source, first: int, last: int) -> str:
    """A settled place if there is one, from those rings round the ship or else from nearer."""
    near = list(islice(rings(game, game.position.spot), last))
    bands = [[p for ring in band for p in ring if not p.hidden] for band in (near[first:], near)]
    # The players cannot read the name of a place that is unexplored, so those come last.
    explored = [[place for place in band if not place.unexplored] for band in bands]
    for places in explored + bands:
        if places:
            return source.pick(WORDING, [p for p in places if p.civilised] or places).ref
    return _STAND_INS["neighbour"]


def with_names(row: Row, game: Game, source: Source, cast: Cast, **names: Slot) -> Row:
    """The row with its braces filled, except {member} in a trial, who is whoever throws."""
    slots = {**slots_for(game, source, cast, str(row.facts.get("role", ""))), **names}
    say = partial(fill_braces, book=game.book, source=source, slots=slots)
    later = partial(say, slots={**slots, "member": "{member}"})

    def trial(trial: Trial | None) -> Trial | None:
        return trial and structs.replace(
            trial,
            success=with_braces_filled(trial.success, later),
            failure=with_braces_filled(trial.failure, later),
        )

    def choice(choice: Choice) -> Choice:
        filled = with_braces_filled(choice, say)
        return structs.replace(filled, label=say(choice.label), trial=trial(choice.trial))

    choices = tuple(map(choice, row.choices))
    filled = with_braces_filled(row, say)
    return structs.replace(filled, result=say(row.result), trial=trial(row.trial), choices=choices)


def without_braces(row: Row, table: Table) -> Row:
    """Any left in one of our rows are for its procedure to fill. The user's own are their text."""
    if table.standing == "house":
        return row
    return structs.replace(row, result=with_gaps_named(row.result), text=with_gaps_named(row.text))


def with_braces_filled(part: Part, say: Callable[[str], str]) -> Part:
    return structs.replace(part, text=say(part.text), effects=tuple(map(say, part.effects)))


# What fills a slot outside any campaign, or where the campaign has nothing for it.
_STAND_INS = {
    "member": "one of the crew",
    "leader": "the captain",
    "ship": "the ship",
    "place": "this port",
    "rival": "an old enemy",
    "neighbour": "the next port",
    "elsewhere": "a distant port",
    "portmaster": "the master of the port",
    "fixer": "a fixer",
    "friend": "a friend",
    "faction": "the authorities",
    "goods": "dry goods",
    "thread": "unfinished business",
    "patron": "the patron",
    "opponent": "someone in the way",
    "origin": "where it began",
    "destination": "the next port",
    "owner": "one of the crew",
    "base": "the pirates’ base",
    "matter": "There is talk.",
}


def with_stand_in_names(row: Row, book: Rulebook, source: Source, **names: str) -> Row:
    """The row with its braces filled, with no campaign to take names from."""
    person = cache(partial(phrase, "people.name", book, source))
    slots: Slots = {**_STAND_INS, **names, "person": person}
    say = partial(fill_braces, book=book, source=source, slots=slots)
    return structs.replace(with_braces_filled(row, say), result=say(row.result))
