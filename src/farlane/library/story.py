"""People and threads."""

from typing import Annotated

from farlane.campaign.record_lookup import by_name
from farlane.library import actions
from farlane.library.arguments import DiceFaces, checked_methods
from farlane.library.base import CampaignBase
from farlane.library.results import Result
from farlane.library.status import ActionResult
from farlane.world.records import Note
from farlane.world.threads import Thread


class PersonListing(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("line", "facts")
    id: int | None  # None for one of a port's two who has not been saved yet
    name: str
    role: str
    place: str | None
    attitude: str
    faction: str | None
    want: str
    manner: str
    rival: bool
    grudge: str
    dead: bool
    hidden: bool
    memories: tuple[str, ...]
    notes: tuple[Note, ...]
    fields: dict[str, str]
    line: str
    facts: dict[str, str]


class ThreadListing(Result, frozen=True, kw_only=True):
    NOT_IN_JSON = ("next", "facts")
    id: int
    title: str
    kind: str
    state: str
    patron: str | None
    destination: str | None
    deadline: int | None
    about: str
    aim: str
    stage: int
    reward: float
    penalty: float
    hidden: bool
    notes: tuple[Note, ...]
    fields: dict[str, str]
    next: str
    facts: dict[str, str]


_OF_A_PERSON = ("name", "role", "attitude", "want", "manner", "rival", "grudge", "dead", "hidden")
_OF_A_THREAD = ("id", "kind", "state", "about", "aim", "stage", "hidden")
_WRITTEN = ("notes", "fields")


@checked_methods
class StoryCommands(CampaignBase):
    def people(self, *, at: str = "", players: bool = False) -> list[PersonListing]:
        """The people outside the crew, with those who matter now first."""
        from farlane.publish.story_sheets import person_sheets

        with self._as_seen(players) as game:
            sheets = person_sheets(game, game.find_place(at) if at else None, players)
        return [
            PersonListing(
                **{key: getattr(each.person, key) for key in (*_OF_A_PERSON, *_WRITTEN)},
                memories=each.person.memories,
                id=each.person.id or None,
                place=each.place.name if each.place else None,
                faction=each.faction,
                line=" · ".join(filter(None, (each.line, each.standing))),
                facts=each.facts,
            )
            for each in sheets
        ]

    def threads(self, *, all: bool = False, players: bool = False) -> list[ThreadListing]:
        """The open threads, the most pressing first."""
        from farlane.publish.story_sheets import thread_sheets

        with self._as_seen(players) as game:
            sheets, unit = thread_sheets(game, ended=all), game.book.unit
        return [
            ThreadListing(
                **{key: getattr(each.thread, key) for key in (*_OF_A_THREAD, *_WRITTEN)},
                title=each.title,
                patron=each.patron,
                destination=each.place.name if each.place else None,
                deadline=each.thread.deadline or None,
                reward=unit.number(each.thread.reward),
                penalty=unit.number(each.thread.penalty),
                next=each.next,
                facts=each.facts,
            )
            for each in sheets
        ]

    def take_on(
        self,
        what: str,
        name: str,
        *,
        orbit: Annotated[int, range(1000)] = 0,
        auto: bool = False,
        dice: DiceFaces = None,
    ) -> ActionResult:
        """Make a thread of a hook, rumour, aim, base, feud or goal."""
        return self._do(lambda act: actions.threads.take_on(act, what, name, orbit), auto, dice)

    def scene(self, thread: str, *, auto: bool = False, dice: DiceFaces = None) -> ActionResult:
        """Play a thread's scene now, if the ship is at its place."""
        return self._do(
            lambda act: actions.threads.play_scene(act, by_name(act.game, Thread, thread)),
            auto,
            dice,
        )

    def work(self, *, auto: bool = False, dice: DiceFaces = None) -> ActionResult:
        """Look at the port's board, outside a turn."""
        return self._do(actions.threads.look_for_work, auto, dice)

    def hire(self, person: str) -> ActionResult:
        """Take a person into the crew."""
        return self._do(
            lambda act: actions.people.hire(act, actions.people.find_person(act, person))
        )
