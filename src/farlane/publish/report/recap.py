"""The story so far: a few lines to open an evening with, made from facts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from farlane.campaign.file import CampaignFile
from farlane.campaign.players_view import players_game
from farlane.campaign.scenes import open_story, without_scenes
from farlane.dice.play import Line
from farlane.publish.report.abridging import without_signposts
from farlane.publish.report.cast import next_step, open_threads
from farlane.publish.report.order import scenes_in_order
from farlane.publish.report.paragraphs import paragraphs_of
from farlane.publish.report.stretches import is_grave
from farlane.publish.story_sheets import due, role_and_place
from farlane.rules.engine.game import Game
from farlane.wording import count, listing, with_full_stop
from farlane.world.chart import Place
from farlane.world.crew import Member
from farlane.world.people import Person
from farlane.world.threads import Thread

_MOST_NAMED = 3
_ENTRIES_READ = 60
_SCENES_LOOKED_AT = 8
_LONGEST_SCENE = 700


class StorySoFar(NamedTuple):
    where: str
    aims: list[str]
    in_the_way: list[str]
    cost: list[str]
    last: list[str]


HEADINGS = {
    "aims": "What the crew is trying to do",
    "in_the_way": "Who is in the way",
    "cost": "What it has cost",
    "last": "What happened last",
}


def story_so_far(file: CampaignFile, game: Game, players: bool) -> StorySoFar:
    """The referee's also has hidden threads and people, and each thread's opponent."""
    shown, story = players_game(game) if players else game, open_story(file.db, _ENTRIES_READ)
    entries = without_signposts(without_scenes(story.entries, story.cuts))
    lines = [line for entry in entries for line in entry.lines]
    threads = open_threads(shown)
    return StorySoFar(
        _where(shown),
        list(_aims(shown, threads)),
        list(_in_the_way(shown, threads[:_MOST_NAMED])),
        list(_cost(shown)),
        _last(lines),
    )


def _where(game: Game) -> str:
    place = game.name_at(game.position.spot)
    at = "adrift near" if game.adrift else "at"
    crew = f"a crew of {len(game.living)}" if game.living else "no crew"
    money = game.book.unit.text(game.company.credits)
    return (
        f"It is day {game.clock.day:,}. {game.ship.name} is {at} {place}, with {crew} and {money}."
    )


def _secrecy(record: Person | Thread) -> str:
    return " (secret)" if record.hidden else ""


def _aims(game: Game, threads: Sequence[Thread]) -> Iterator[str]:
    for thread in threads[:_MOST_NAMED]:
        step = ", ".join(filter(None, (next_step(game, thread), due(thread, game.clock.day))))
        title = f"“{thread.name}”{_secrecy(thread)}"
        yield with_full_stop(f"{title}: {step}" if step else title)
    if others := threads[_MOST_NAMED:]:
        yield f"{count(len(others), 'other thread is', 'other threads are')} open."


def _in_the_way(game: Game, threads: Sequence[Thread]) -> Iterator[str]:
    opposed = {thread.opponent: thread for thread in reversed(threads) if thread.opponent}
    living = (person for person in game.records.all(Person) if not (person.dead or person.member))
    foes = [p for p in living if p.id in opposed or p.rival or p.attitude == "hostile"]
    foes = [p for p in foes if p.id in opposed or not p.unmet]
    foes.sort(key=lambda person: (person.id not in opposed, not person.rival, -person.last_seen))
    for person in foes[:_MOST_NAMED]:
        who = with_full_stop(
            ", ".join(filter(None, (person.name + _secrecy(person), role_and_place(game, person))))
        )
        why = person.grudge or "".join(person.memories[-1:])
        if person.id in opposed:
            why = f"The opponent in “{opposed[person.id].name}”."
        yield f"{who} {with_full_stop(why)}" if why else who


def _cost(game: Game) -> Iterator[str]:
    ship, debt = game.ship, game.company.debt
    dead = [member.name for member in game.records.all(Member) if member.dead]
    hurt = [member.name for member in game.living if member.healing]
    failed = sorted(
        (t for t in game.records.all(Thread) if t.state == "failed"), key=lambda t: t.ended
    )
    barred = [place.name for place in game.records.flagged(Place, "blacklisted")]
    if dead:
        yield f"{_some(dead)} {'are' if dead[1:] else 'is'} dead."
    if hurt:
        yield f"{_some(hurt)} {'are' if hurt[1:] else 'is'} still hurt."
    if ship.hull < ship.base_hull:
        state = f"is down to {ship.hull} of {ship.base_hull} Hull" if ship.hull else "is a wreck"
        yield f"{ship.name} {state}."
    if failed:
        yield f"{_some([f'“{thread.name}”{_secrecy(thread)}' for thread in failed])} ended badly."
    if barred:
        yield f"The crew is blacklisted at {_some(barred)}."
    if debt:
        yield f"The crew owes {game.book.unit.text(debt)}."


def _some(names: list[str]) -> str:
    """The latest few."""
    others = len(names) - _MOST_NAMED
    return listing([*names[-_MOST_NAMED:], count(others, "other")] if others > 0 else names)


def _last(lines: Sequence[Line]) -> list[str]:
    """The latest scene that mattered or, if none has lately, the latest of any kind."""
    scenes = scenes_in_order(lines)
    told = [(scene, words) for scene in scenes if (words := _retold(scene))][-_SCENES_LOOKED_AT:]
    return max(reversed(told), key=lambda each: _weight(each[0]))[1] if told else []


def _weight(scene: Sequence[Line]) -> int:
    if is_grave(scene):
        return 2
    eventful = any(line.kind in ("scene", "round") or "killed" in line.facts for line in scene)
    return 1 if eventful else 0


def _retold(scene: Sequence[Line]) -> list[str]:
    """A long one keeps its opening and its end."""
    told = [each.text for each in paragraphs_of(scene, False)]
    while len(told) > 3 and len(" ".join(told)) > _LONGEST_SCENE:
        del told[1]
    if told and scene[0].kind == "scene":
        told[0] = f"“{scene[0].facts.get('thread', '')}”: {told[0]}"
    return told
