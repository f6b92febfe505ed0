"""The people of a report, and the threads that it leaves open."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from farlane.campaign.scenes import people_in
from farlane.publish.report.chapters import Chapter
from farlane.publish.story_sheets import due, role_and_place
from farlane.rules.engine.game import Game
from farlane.wording import capitalised
from farlane.world.chart import Place
from farlane.world.people import Person
from farlane.world.threads import Thread

_STANDING = {
    "hostile": "Hostile to the crew",
    "wary": "Wary of the crew",
    "neutral": "Neutral",
    "friendly": "A friend of the crew",
    "loyal": "Loyal to the crew",
}


class Appearance(NamedTuple):
    name: str
    who: str  # their role and place
    standing: str
    remembers: str


class OpenThread(NamedTuple):
    title: str
    next: str  # what is to be done, and where
    terms: str  # for whom, for how much and by when


def cast_of(then: Game, chapters: Sequence[Chapter]) -> list[Appearance]:
    """Those outside the crew, the one who is in the most turns first."""
    turns = Counter(id for c in chapters for each in c.stretches for id in people_in(each.lines))
    people = {person.id: person for person in then.records.all(Person) if not person.member}
    return [_appearance(then, people[id]) for id, _ in turns.most_common() if id in people]


def _appearance(game: Game, person: Person) -> Appearance:
    standing = "Dead" if person.dead else "A rival" if person.rival else _STANDING[person.attitude]
    remembers = (person.rival and person.grudge) or "".join(person.memories[-1:])
    return Appearance(person.name, capitalised(role_and_place(game, person)), standing, remembers)


def open_threads(game: Game) -> list[Thread]:
    """The one that is due soonest first, and after those the newest."""
    return sorted(game.open_threads, key=lambda each: (not each.deadline, each.deadline, -each.id))


def still_open(game: Game, today: int) -> list[OpenThread]:
    return [
        OpenThread(thread.name, next_step(game, thread), _terms(game, thread, today))
        for thread in open_threads(game)
    ]


def next_step(game: Game, thread: Thread) -> str:
    place = game.records.get(Place, thread.destination) if thread.destination else None
    aim = thread.aim.rstrip(".")
    if not place:
        return aim
    return f"{aim}, at {place.name}" if aim else f"Reach {place.name}"


def _terms(game: Game, thread: Thread, today: int) -> str:
    patron = game.records.get(Person, thread.patron) if thread.patron else None
    terms = (
        patron and f"for {patron.name}",
        thread.reward and f"pays {game.book.unit.text(thread.reward)}",
        due(thread, today),
    )
    return capitalised(" · ".join(term for term in terms if term))
