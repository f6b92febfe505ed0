"""What is said of a thread and of a person, by the commands, the pages, the book and the vault."""

from typing import NamedTuple

from farlane.rules.engine.game import Game
from farlane.wording import capitalised, count
from farlane.world.chart import Faction, Place
from farlane.world.crew import Member
from farlane.world.name_links import marked_name
from farlane.world.people import Person
from farlane.world.records import CLASSINGS, Concealable, Record
from farlane.world.threads import Thread
from farlane.worldgen.people import people_at


class Fact(NamedTuple):
    field: str
    title: str
    text: str
    secret: bool


def _facts(record: Concealable, *rows: tuple[str, str, str | None]) -> list[Fact]:
    """From each field, title and text. The record's declaration says which are secret."""
    open_fields = CLASSINGS[type(record)].open.difference(record.withheld)
    return [
        Fact(field, title, text, secret=field not in open_fields)
        for field, title, text in rows
        if text
    ]


def _name(game: Game, kind: type[Record], id: int) -> str | None:
    record = game.records.get(kind, id)
    return marked_name(record) if record else None


def due(thread: Thread, today: int) -> str:
    """Such as ``by day 12 (3 days left)``. A scene that was reached in time can wait past it."""
    if not thread.deadline:
        return ""
    left = thread.deadline - today
    when = f"{count(left, 'day')} left" if left > 0 else "now past" if left else "today"
    return f"by day {thread.deadline:,} ({when})"


def role_and_place(game: Game, person: Person) -> str:
    place = game.records.get(Place, person.place) if person.place else None
    return " ".join(filter(None, (person.role, f"at {place.name}" if place else "")))


class ThreadSheet:
    def __init__(self, game: Game, thread: Thread) -> None:
        self.thread, self.title, self.open = thread, thread.name, thread.state == "open"
        self.place = game.records.get(Place, thread.destination)
        self.patron = _name(game, Person, thread.patron)
        self.days_left = thread.deadline - game.clock.day if thread.deadline and self.open else None
        self.here = bool(self.open and self.place and self.place.spot == game.position.spot)
        self.next = self._next(game.clock.day)
        unit = game.book.unit
        self.all_facts = _facts(
            thread,
            ("patron", "Patron", self.patron),
            ("opponent", "Opponent", _name(game, Person, thread.opponent)),
            ("owner", "Whose goal", _name(game, Member, thread.owner)),
            ("faction", "Faction", _name(game, Faction, thread.faction)),
            ("reward", "Pays", unit.text(thread.reward) if thread.reward else ""),
            ("penalty", "Failure costs", unit.text(thread.penalty) if thread.penalty else ""),
        )
        self.facts = {fact.title: fact.text for fact in self.all_facts}

    def _next(self, today: int) -> str:
        thread = self.thread
        if not self.open:
            return f"{capitalised(thread.state)} on day {thread.ended}."
        lost = not self.place and (thread.plot or thread.kind in ("freight", "passage"))
        where = f"at {marked_name(self.place)}" if self.place else ""
        where = "it needs a new destination" if lost else where
        where_and_when = capitalised(", ".join(filter(None, (where, due(thread, today)))))
        words = ": ".join(filter(None, (where_and_when, thread.aim.rstrip("."))))
        return words and f"{words}."


def thread_sheets(game: Game, ended: bool = False) -> list[ThreadSheet]:
    """The open ones, the most pressing first, and with ``ended`` the rest after them."""
    over = [each for each in game.records.all(Thread) if each.state != "open"] if ended else []
    over.sort(key=lambda thread: -thread.ended)
    return [ThreadSheet(game, thread) for thread in (*game.open_threads, *over)]


class PersonSheet:
    def __init__(self, game: Game, person: Person, threads: list[Thread]) -> None:
        self.person, self.name = person, person.name
        self.place = game.records.get(Place, person.place)
        self.faction = _name(game, Faction, person.faction)
        self.line = capitalised(role_and_place(game, person))
        self.standing = "dead" if person.dead else "rival" if person.rival else person.attitude
        parts = (t for t in threads if person.id and person.id in (t.patron, t.opponent, t.person))
        self.threads = [marked_name(thread) for thread in parts]
        details = _facts(
            person,
            ("manner", "Manner", person.manner),
            ("want", "Wants", person.want),
            ("faction", "Faction", self.faction),
            ("grudge", "Grudge", person.grudge if person.rival else ""),
            ("memories", "Remembers", " ".join(person.memories)),
            ("threads", "Has a part in", "; ".join(self.threads)),
        )
        # Pages and commands show the rest in a heading, or in a fold of its own.
        self.facts = {fact.title: fact.text for fact in details}
        heading = _facts(
            person,
            ("role", "Role", person.role),
            ("place", "At", self.place.name if self.place else ""),
            ("attitude", "Attitude", capitalised(self.standing)),
        )
        self.all_facts = [*heading, *details, *_facts(person, ("hold", "Secret", person.hold))]
        here = bool(self.place and self.place.spot == game.position.spot)
        in_office_here = here and not person.unmet and person.office != "none"
        feels_strongly = person.rival or abs(person.goodwill) > 1
        self.matters = not person.dead and bool(self.threads or feels_strongly or in_office_here)


def person_sheets(
    game: Game, place: Place | None = None, players: bool = False
) -> list[PersonSheet]:
    """Those of one place, or else everyone, with those who matter now first."""
    people = game.records.flagged(Person, "place", place.id) if place else game.records.all(Person)
    if (port := place or game.here) and not players:
        unsaved = [person for person in people_at(game, port) if not person.id]
        people = [*unsaved, *people]
    threads = [thread for thread in game.records.all(Thread) if thread.state == "open"]
    aboard = {member.id for member in game.records.all(Member)}
    sheets = [
        PersonSheet(game, person, threads) for person in people if person.member not in aboard
    ]

    def order(sheet: PersonSheet) -> tuple[int, ...]:
        person = sheet.person
        first = person.office != "none" if place else sheet.matters
        return person.dead, not first, person.unmet, -person.last_seen

    return sorted(sheets, key=order)
