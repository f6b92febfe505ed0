"""What is said of a thread and of a person, by the commands, the pages, the book and the vault."""

from farlane.rules.engine.game import Game
from farlane.wording import capitalised, count
from farlane.world.chart import Faction, Place
from farlane.world.crew import Member
from farlane.world.name_links import marked_name
from farlane.world.people import Person
from farlane.world.records import Record
from farlane.world.threads import Thread
from farlane.worldgen.people import people_at

# Of the facts that can be withheld.
_TITLES = {
    "patron": "Patron",
    "reward": "Pays",
    "grudge": "Grudge",
    "want": "Wants",
    "attitude": "Attitude",
    "faction": "Faction",
    "place": "At",
}


def _name(game: Game, kind: type[Record], id: int) -> str | None:
    record = game.records.get(kind, id)
    return marked_name(record) if record else None


class ThreadSheet:
    def __init__(self, game: Game, thread: Thread) -> None:
        self.thread, self.title, self.open = thread, thread.name, thread.state == "open"
        self.place = game.records.get(Place, thread.destination)
        self.patron = _name(game, Person, thread.patron)
        self.opponent = _name(game, Person, thread.opponent)
        self.days_left = thread.deadline - game.clock.day if thread.deadline and self.open else None
        self.here = bool(self.open and self.place and self.place.spot == game.position.spot)
        self.next = self._next()
        unit = game.book.unit
        facts = {
            "Patron": self.patron,
            "Opponent": self.opponent,
            "Whose goal": _name(game, Member, thread.owner),
            "Faction": _name(game, Faction, thread.faction),
            "Pays": thread.reward and unit.text(thread.reward),
            "Failure costs": thread.penalty and unit.text(thread.penalty),
        }
        self.facts = {title: text for title, text in facts.items() if isinstance(text, str)}
        self.all_facts = self.facts
        self.secret = {"Opponent", "Faction", *map(_TITLES.get, thread.withheld)}

    def _next(self) -> str:
        thread = self.thread
        if not self.open:
            return f"{capitalised(thread.state)} on day {thread.ended}."
        where = f"At {marked_name(self.place)}" if self.place else ""
        if self.days_left is not None:
            left = f"{count(self.days_left, 'day')} left" if self.days_left else "today"
            where = f"{where + ', by' if where else 'By'} day {thread.deadline} ({left})"
        lost = "It needs a new destination" if thread.plot and not self.place else ""
        words = ": ".join(filter(None, (where or lost, thread.aim.rstrip("."))))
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
        where = f"at {self.place.name}" if self.place else ""
        self.line = capitalised(" ".join(filter(None, (person.role, where))))
        self.standing = "dead" if person.dead else "rival" if person.rival else person.attitude
        parts = (t for t in threads if person.id and person.id in (t.patron, t.opponent, t.person))
        self.threads = [marked_name(thread) for thread in parts]
        facts = {
            "Manner": person.manner,
            "Wants": person.want,
            "Faction": self.faction,
            "Grudge": person.grudge if person.rival else "",
            "Remembers": " ".join(person.memories),
            "Has a part in": "; ".join(self.threads),
        }
        self.facts = {title: text for title, text in facts.items() if text}
        more = {"Role": person.role, "At": self.place and self.place.name}
        more |= {"Attitude": capitalised(self.standing), **facts, "Secret": person.hold}
        self.all_facts = {
            title: text for title, text in more.items() if isinstance(text, str) and text
        }
        self.secret = {"Secret", "Has a part in", *map(_TITLES.get, person.withheld)}
        here = bool(self.place and self.place.spot == game.position.spot)
        felt = (
            person.rival
            or abs(person.goodwill) > 1
            or (here and not person.unmet and person.office != "none")
        )
        self.matters = not person.dead and bool(self.threads or felt)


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

    def order(sheet: PersonSheet) -> tuple[bool, ...] | tuple[int, ...]:
        person = sheet.person
        first = person.office != "none" if place else sheet.matters
        return person.dead, not first, person.unmet, -person.last_seen

    return sorted(sheets, key=order)
