"""A ship and crew apart from any campaign, on which the steps of play can be tried out."""

from collections.abc import Iterable
from typing import Any, NamedTuple, cast

from msgspec import Struct, structs

from farlane.rulebook.book import Rulebook
from farlane.rules.engine.game import Game
from farlane.world.chart import Chart
from farlane.world.crew import Company, Item, Member
from farlane.world.records import R, Record, Records
from farlane.world.ship import Component, Ship
from farlane.world.turns import Clock, Habits

_CHART = Chart(name="", kind="void", columns=1, rows=1)


class Hand(NamedTuple):
    """What can change about a member."""

    dead: bool
    healing: int
    technology: int
    piloting: int = 0
    gunnery: int = 0
    combat: int = 0
    savvy: int = 0
    luck: int = 0
    skills: tuple[tuple[str, int], ...] = ()


Crew = tuple[Hand, ...]


class Wear(NamedTuple):
    """What carries from one leg to the next."""

    hull: int
    drive_damage: int
    components: tuple[Component, ...]
    crew: Crew
    purse: tuple[int, int]  # credits and debt


class Fixtures(Struct, frozen=True):
    """What no event of a trip changes."""

    base_hull: int
    experience: tuple[int, ...]  # of each of the crew, which says who of equals throws
    tools: tuple[Item, ...]  # held by the members' places in the crew, from 1


def hand_of(member: Member) -> Hand:
    hand = Hand._make(getattr(member, field) for field in Hand._fields)
    return hand._replace(skills=tuple(sorted(member.skills.items())))


def _scores_of(hand: Hand) -> dict[str, Any]:
    return hand._asdict() | {"skills": dict(hand.skills)}


def game_with(wear: Wear, fixtures: Fixtures, book: Rulebook, day: int = 0) -> Game:
    ship = Ship(
        name="",
        base_hull=fixtures.base_hull,
        hull=wear.hull,
        drive_damage=wear.drive_damage,
        components=wear.components,
    )
    crew = (
        Member(id=id, name="", experience=experience, **_scores_of(hand))
        for id, (hand, experience) in enumerate(zip(wear.crew, fixtures.experience, strict=True), 1)
    )
    company = Company(credits=wear.purse[0], debt=wear.purse[1])
    records = _FewRecords((_CHART, ship, company, Clock(day=day), Habits(), *crew, *fixtures.tools))
    return _Sandbox(cast(Records, records), book)


def wear_of(game: Game) -> Wear:
    ship, company = game.ship, game.company
    crew = tuple(map(hand_of, game.records.all(Member)))
    return Wear(
        ship.hull, ship.drive_damage, ship.components, crew, (company.credits, company.debt)
    )


class _Sandbox(Game):
    is_sandbox = True


class _FewRecords:
    """As much of ``Records`` as those steps use, in memory."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._kinds: dict[type, dict[int, Any]] = {}
        for record in records:
            self.put(record)

    def name_of(self, record: Record) -> str:
        return ""

    def get(self, kind: type[R], id: int = 0) -> R | None:
        return self._kinds.get(kind, {}).get(id)

    def all(self, kind: type[R]) -> list[R]:
        return list(self._kinds.get(kind, {}).values())

    def latest(self, kind: type[R], most: int) -> list[R]:
        return self.all(kind)[-most:]

    def flagged(self, kind: type[R], flag: str, value: int | str = True) -> list[R]:
        return [record for record in self.all(kind) if getattr(record, flag) == value]

    def add(self, record: R) -> R:
        record = structs.replace(record, id=len(self.all(type(record))) + 1)
        self.put(record)
        return record

    def put(self, record: Record) -> None:
        self._kinds.setdefault(type(record), {})[record.id] = record

    def delete(self, record: Record) -> None:
        del self._kinds[type(record)][record.id]
