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
_OPENING_FACTS = {"job", "delivered", "hindered"}
_CHECK = "pirates.check"
_WRECKING = ("fight.", "effect.hull")


class Story(NamedTuple):
    """Each line has the fact ``scene``.

    Some have ``people`` (by id), ``news``, ``wreck`` or ``deal``.
    """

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


def opens_a_thread(line: Line) -> bool:
    return line.kind == "thread" and line.about == "opened"


def ends_a_thread(line: Line) -> bool:
    return line.kind == "thread" and not opens_a_thread(line)


def _opens_a_scene(line: Line, opening: Line) -> bool:
    """``opening`` is the first line of the scene so far."""
    if line.kind == "row":
        return not table_of(line).startswith(_WITHIN_A_SCENE)
    if line.kind == "landfall":
        return opening.kind not in ("trip", "landfall") and not is_same_place(line, opening)
    if "landing" in line.facts:
        return not (opening.kind in ("trip", "landfall", "discovery") or "landing" in opening.facts)
    if line.kind in ("scene", "trip", "discovery") or opens_a_thread(line):
        return True
    return bool(line.facts.keys() & _OPENING_FACTS)


def is_same_place(landfall: Line, sighting: Line) -> bool:
    return sighting.kind == "discovery" and sighting.facts.get("place") == landfall.facts.get(
        "place", ""
    )


class _SceneFinder:
    """Given each line in turn, it says which scene that is in.

    A scene is known by the entry and the line that it starts at, as in ``12.3``.
    """

    def __init__(self) -> None:
        self.openings: dict[str, Line] = {}
        self._scene = self._heading = ""
        self._left_at: dict[str, str] = {}  # by heading, for what is resumed after an interruption
        self._last_scenes: dict[str, str] = {}  # by the id of a thread whose scene is being played

    def begin(self, entry: JournalEntry) -> None:
        """Deals that follow one another under one heading are one scene."""
        if entry.kind != "play" or (_is_a_deal(entry) and entry.title == self._heading):
            return
        self._left_at[self._heading] = self._scene
        self._heading = entry.facts.resumes or entry.title
        self._scene = self._left_at.get(self._heading, "") if entry.facts.resumes else ""

    def scene_of(self, line: Line, key: str, meets_pirates: bool) -> str:
        """``key`` is what a scene that opened at this line would be known by."""
        if not self._scene or meets_pirates or _opens_a_scene(line, self.openings[self._scene]):
            self._scene, self.openings[key] = key, line
        thread = line.facts.get("thread_id", "")
        if line.kind == "scene":
            self._last_scenes = {thread: self._scene}
        elif line.kind == "trip" or line.key.startswith(("job.which", "turn.")):
            self._last_scenes = {}
        if ends_a_thread(line) and opens_a_thread(self.openings[self._scene]):
            return self._last_scenes.get(thread, self._scene)  # not with the sequel that it opened
        return self._scene


def _in_scenes(
    entries: Sequence[JournalEntry], names: PlayersNames, wrecks: dict[int, Ship]
) -> Iterator[JournalEntry]:
    finder = _SceneFinder()
    for entry in entries:
        finder.begin(entry)
        wreck = _line_of_the_wreck(entry.lines) if entry.id in wrecks else None
        lines, meetings, is_a_deal = [], _meetings_with_pirates(entry.lines), _is_a_deal(entry)
        for number, line in _numbered_lines(entry):
            key = f"{entry.id}.{number + 1}"
            scene = finder.scene_of(line, key, number in meetings)
            facts = line.facts | {"scene": scene}
            if _is_news(line):  # a scene by itself, after which the one that it broke into goes on
                facts |= {"scene": key, "news": "yes"}
            if people := _ids_of_people(line, names):
                facts["people"] = people
            if number == wreck:
                facts["wreck"] = wrecks[entry.id].ref
            if is_a_deal and "sum" in facts:
                facts["deal"] = "yes"
            if not _is_secret(finder.openings[scene], names) or facts.keys() & _TOLD_REGARDLESS:
                lines.append(structs.replace(line, facts=facts))
        yield structs.replace(entry, lines=tuple(lines))


def _numbered_lines(entry: JournalEntry) -> Iterator[tuple[int, Line]]:
    """The first entry tells what was read from the referee's files, before the first thread."""
    numbered = enumerate(entry.lines)
    return numbered if entry.id else dropwhile(lambda each: not opens_a_thread(each[1]), numbered)


def _is_a_deal(entry: JournalEntry) -> bool:
    """Whether it is an action that only paid or earned, such as buying cargo."""
    if entry.kind != "play" or entry.facts.opens_turn or entry.facts.resumes:
        return False
    has_a_sum = any("sum" in line.facts for line in entry.lines)
    return has_a_sum and all(line.kind == "books" for line in entry.lines)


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
