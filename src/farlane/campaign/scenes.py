"""The open journal in scenes, and the user's cuts and chapter titles, for the report and recap."""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from itertools import dropwhile, pairwise
from typing import NamedTuple

from msgspec import structs

from farlane import references
from farlane.campaign import journal
from farlane.campaign.earlier import actions_that_wrecked_the_ship
from farlane.campaign.journal import JournalEntry
from farlane.campaign.players_names import PlayersNames
from farlane.campaign.players_view import open_entries
from farlane.campaign.stored_records import StoredRecords
from farlane.dice.play import Line
from farlane.world.news import News
from farlane.world.people import Person
from farlane.world.report import ChapterTitle, Cut
from farlane.world.ship import Ship

JOB_CHOICE = "job.which"
RECEPTION = "border.reception"  # the row that it leads to is the scene
# Rolls on these tables tell what came of a scene, or what might have been one.
_WITHIN_A_SCENE = (
    "injury.",
    "loot.",
    "deck.",
    "fight.",
    "raid.",
    "job.",
    "sea.",
    "pirates.",
    RECEPTION,
)
_TOLD_REGARDLESS = {"died", "joined", "wreck"}  # even in a hidden thread's scene
_CHECK = "pirates.check"
_WRECKING = ("fight.", "effect.hull")


class Story(NamedTuple):
    """Each line has the fact ``scene``. Some have ``people`` (by id), ``news`` or ``wreck``."""

    entries: list[JournalEntry]
    cuts: frozenset[str]
    titles: dict[int, str]  # that the user typed, by the entry at which the chapter starts


def open_story(db: sqlite3.Connection, most: int | None = None) -> Story:
    """Scenes are found before secrets are taken out, so that hiding a thing moves no cut."""
    records = StoredRecords(db)
    names = PlayersNames(records)
    stored = list(_with_headings_moved_on(journal.story(db, most)))
    entries = _in_scenes(stored, names, actions_that_wrecked_the_ship(db))
    return Story(
        open_entries(db, entries),
        frozenset(cut.scene for cut in records.all(Cut)),
        {title.entry: names.words(title.text) for title in records.all(ChapterTitle)},
    )


def _with_headings_moved_on(entries: Sequence[JournalEntry]) -> Iterator[JournalEntry]:
    """An action that waits at once, as for real dice, has a heading and no lines until later."""
    waiting = None
    for entry in entries:
        if entry.kind == "play":
            told = entry.lines or entry.facts.opens_turn or entry.facts.resumes
            waiting = None if told or entry.facts.secret else entry
        elif waiting and entry.kind == "more" and entry.lines:
            if entry.lines[0].key:  # the answer, and not an edit that was made in the meantime
                entry = structs.replace(entry, kind="play", title=waiting.title)
            waiting = None
        yield entry


def scene_of(line: Line) -> str:
    return line.facts.get("scene", "")


def people_in(lines: Sequence[Line]) -> list[int]:
    named = (int(id) for line in lines for id in line.facts.get("people", "").split())
    return list(dict.fromkeys(named))


def without_scenes(entries: Sequence[JournalEntry], scenes: Collection[str]) -> list[JournalEntry]:
    def kept(entry: JournalEntry) -> tuple[Line, ...]:
        return tuple(line for line in entry.lines if scene_of(line) not in scenes)

    return [structs.replace(entry, lines=kept(entry)) for entry in entries]


def table_of(line: Line) -> str:
    """The key of its question, with the sea's tables under the names that they stand in for."""
    return line.key.removeprefix("aether.")


def takes_a_job(line: Line) -> bool:
    return line.key == JOB_CHOICE and line.facts.get("option") != "none"


def opens_a_thread(line: Line) -> bool:
    return line.kind == "thread" and line.about == "opened"


def ends_a_thread(line: Line) -> bool:
    return line.kind == "thread" and not opens_a_thread(line)


def _opens_a_scene(line: Line, opening: Line, before: Line) -> bool:
    """``opening`` is the first line of the scene so far, and ``before`` is its last."""
    if line.kind == "row":
        return not table_of(line).startswith(_WITHIN_A_SCENE)
    if line.kind == "landfall" or "landing" in line.facts:
        return opening.kind not in ("trip", "landfall")
    if opens_a_thread(line):
        return not takes_a_job(before)
    return line.kind in ("scene", "trip", "discovery") or takes_a_job(line)


def _in_scenes(
    entries: Sequence[JournalEntry], names: PlayersNames, wrecks: dict[int, Ship]
) -> Iterator[JournalEntry]:
    """A scene is known by the entry and the line that it starts at, as in ``12.3``."""
    scene, heading = "", ""
    left_at: dict[str, str] = {}  # by heading, for what is resumed after an interruption
    openings: dict[str, Line] = {}
    before = Line("")
    for entry in entries:
        if entry.kind == "play":
            left_at[heading] = scene
            heading = entry.facts.resumes or entry.title
            scene = left_at.get(heading, "") if entry.facts.resumes else ""
        wreck = _line_of_the_wreck(entry.lines) if entry.id in wrecks else None
        lines, meetings = [], _meetings_with_pirates(entry.lines)
        for number, line in _in_telling_order(entry):
            if not scene or number in meetings or _opens_a_scene(line, openings[scene], before):
                scene = f"{entry.id}.{number + 1}"
                openings[scene] = line
            before = line
            facts = line.facts | {"scene": scene}
            if _is_news(line):  # a scene by itself, after which the one that it broke into goes on
                facts |= {"scene": f"{entry.id}.{number + 1}", "news": "yes"}
            if people := _ids_of_people(line, names):
                facts["people"] = people
            if number == wreck:
                facts["wreck"] = wrecks[entry.id].ref
            if not _is_secret(openings[scene], names) or facts.keys() & _TOLD_REGARDLESS:
                lines.append(structs.replace(line, facts=facts))
        yield structs.replace(entry, lines=tuple(lines))


def _in_telling_order(entry: JournalEntry) -> list[tuple[int, Line]]:
    """A thread ends before the one that its last scene opened begins."""
    numbered = list(enumerate(entry.lines))
    if entry.id == 0:  # it tells what was read from the referee's files, and then the first thread
        numbered = list(dropwhile(lambda each: not opens_a_thread(each[1]), numbered))
    told: list[tuple[int, Line]] = []
    followed, sequel = "", None  # the thread of the scene so far, and where another opened in it
    for number, line in numbered:
        thread = line.facts.get("thread_id", "")
        if line.kind in ("scene", "trip") or line.key == JOB_CHOICE:
            followed, sequel = thread, None
        elif opens_a_thread(line) and sequel is None:
            sequel = len(told)
        if sequel is not None and ends_a_thread(line) and thread == followed:
            told.insert(sequel, (number, line))
        else:
            told.append((number, line))
    return told


def _is_news(line: Line) -> bool:
    return any(key.startswith(f"{News.KIND}.") for key in references.keys_in(line.text))


def _is_secret(opening: Line, names: PlayersNames) -> bool:
    """Whether it opens a scene of a hidden thread."""
    return opening.kind == "scene" and (opening.secret or names.is_about_a_secret(opening.text))


def _meetings_with_pirates(lines: Sequence[Line]) -> set[int]:
    """The checks for pirates that found some. One that finds none must not split a trip."""
    rolls = [(n, line.key) for n, line in enumerate(lines) if line.roll]
    checks = ((n, then) for (n, key), (_, then) in pairwise(rolls) if key == _CHECK)
    return {n for n, then in checks if then.startswith("pirates.") and then != _CHECK}


def _line_of_the_wreck(lines: Sequence[Line]) -> int:
    return max((n for n, line in enumerate(lines) if line.key.startswith(_WRECKING)), default=0)


def _ids_of_people(line: Line, names: PlayersNames) -> str:
    named = references.references_in(references.unguarded(line.text, names.knows))
    keys = (each.key.partition(".") for each in named if names.knows(each.key))
    return " ".join(id for kind, _, id in keys if kind == Person.KIND)
