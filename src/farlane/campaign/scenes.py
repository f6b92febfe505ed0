"""The open journal in scenes, and the user's cuts and chapter titles, for the report and recap."""

import sqlite3
from collections.abc import Iterator, Sequence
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
from farlane.world.people import Person
from farlane.world.report import ChapterTitle, Cut

JOB_CHOICE = "job.which"
# Rolls on these tables tell what came of a scene, or what might have been one.
_WITHIN_A_SCENE = ("injury.", "loot.", "deck.", "fight.", "raid.", "job.", "sea.")
_WRECKING = ("fight.", "effect.hull")


class Story(NamedTuple):
    """Each line has the fact ``scene``. Some have ``people``, by id, and one may have ``wreck``."""

    entries: list[JournalEntry]
    cuts: frozenset[str]
    titles: dict[int, str]  # that the user typed, by the entry at which the chapter starts


def open_story(db: sqlite3.Connection, most: int | None = None) -> Story:
    """Scenes are found before secrets are taken out, so that hiding a thing moves no cut."""
    records = StoredRecords(db)
    names = PlayersNames(records)
    entries = _in_scenes(journal.story(db, most), names, actions_that_wrecked_the_ship(db))
    return Story(
        open_entries(db, entries),
        frozenset(cut.scene for cut in records.all(Cut)),
        {title.entry: names.words(title.text) for title in records.all(ChapterTitle)},
    )


def table_of(line: Line) -> str:
    """The key of its question, with the sea's tables under the names that they stand in for."""
    return line.key.removeprefix("aether.")


def takes_a_job(line: Line) -> bool:
    return line.key == JOB_CHOICE and line.facts.get("option") != "none"


def _opens_a_scene(line: Line) -> bool:
    if line.kind == "row":
        return not table_of(line).startswith(_WITHIN_A_SCENE)
    return line.kind in ("scene", "trip", "discovery") or takes_a_job(line)


def _in_scenes(
    entries: Sequence[JournalEntry], names: PlayersNames, wrecks: set[int]
) -> Iterator[JournalEntry]:
    """A scene is known by the entry and the line that it starts at, as in ``12.3``."""
    scene, heading = "", ""
    left_at: dict[str, str] = {}  # by heading, for what is resumed after an interruption
    secret: set[str] = set()  # the scenes of hidden threads
    for entry in entries:
        if entry.kind == "play":
            left_at[heading] = scene
            heading = entry.facts.resumes or entry.title
            scene = left_at.get(heading, "") if entry.facts.resumes else ""
        wreck = _line_of_the_wreck(entry.lines) if entry.id in wrecks else None
        lines = []
        for number, line in enumerate(entry.lines):
            if not scene or _opens_a_scene(line):
                scene = f"{entry.id}.{number + 1}"
            if line.kind == "scene" and (line.secret or names.is_about_a_secret(line.text)):
                secret.add(scene)
            facts = line.facts | {"scene": scene}
            if people := _people_in(line, names):
                facts["people"] = people
            if number == wreck:
                facts["wreck"] = "yes"
            if scene not in secret:
                lines.append(structs.replace(line, facts=facts))
        yield structs.replace(entry, lines=tuple(lines))


def _line_of_the_wreck(lines: Sequence[Line]) -> int:
    return max((n for n, line in enumerate(lines) if line.key.startswith(_WRECKING)), default=0)


def _people_in(line: Line, names: PlayersNames) -> str:
    named = references.references_in(references.unguarded(line.text, names.knows))
    keys = (each.key.partition(".") for each in named if names.knows(each.key))
    return " ".join(id for kind, _, id in keys if kind == Person.KIND)
