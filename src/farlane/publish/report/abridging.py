"""What a chapter without dice leaves out, so that it reads as one story."""

from collections.abc import Sequence

from msgspec import structs

from farlane.campaign.journal import JournalEntry
from farlane.campaign.scenes import people_in, scene_of, table_of
from farlane.dice.play import Line
from farlane.publish.report.fights import fight_kind
from farlane.publish.report.paragraphs import Paragraph
from farlane.publish.report.stretches import Stretch
from farlane.publish.report.titles import is_adrift
from farlane.rules.travel.trips import ASTRAY

_ON_A_TRIP = ("travel.event", "encounter")
_IN_PASSING = ("town.event", "trade.market", "people.help", *_ON_A_TRIP)
_WEIGHTY = {"died", "killed", "joined", "wreck", "thread"}
_KEPT_FOR_COLOUR = 2


def passing_scenes(run: Sequence[Stretch]) -> set[str]:
    """In a chapter that follows a thread: its small events and its news.

    Two events are kept, and one more from a trip, and the last of the news.
    """
    entries = [entry for stretch in run for entry in stretch.entries]
    lines = [line for entry in entries for line in entry.lines]
    if not any(line.kind == "scene" for line in lines):
        return set()
    scenes: dict[str, list[Line]] = {}
    for line in lines:
        scenes.setdefault(scene_of(line), []).append(line)
    # The user's own prose may be about the scene that it follows.
    written_of = {scene_of(line) for entry in entries if entry.prose for line in entry.lines[-1:]}
    slight = [key for key, scene in scenes.items() if not (_matters(scene) or key in written_of)]
    events = [key for key in slight if _is_in_passing(scenes[key])]
    met = set(people_in([line for line in lines if scene_of(line) not in events]))
    events.sort(key=lambda key: _interest(scenes[key], met), reverse=True)
    # What a turn opens with, before anything has happened: who is fit again, say.
    openings = {scene_of(line) for e in entries if e.facts.opens_turn for line in e.lines[:1]}
    routine = [key for key in slight if key in openings and _is_routine(scenes[key])]
    kept = 0 if any("died" in line.facts for line in lines) else _KEPT_FOR_COLOUR
    left_out = events[kept:]
    on_trips = [key for key in left_out if table_of(scenes[key][0]) in _ON_A_TRIP]
    if kept and on_trips:
        left_out.remove(on_trips[0])
    news = [key for key in slight if "news" in scenes[key][0].facts]
    return {*left_out, *news[:-1], *(() if is_adrift(lines) else routine)}


def _is_in_passing(scene: Sequence[Line]) -> bool:
    """A small event, or a place that was sighted and no more."""
    if scene[0].kind == "discovery":
        return all(line.kind == "books" or line.key for line in scene[1:])
    return table_of(scene[0]) in _IN_PASSING


def _interest(scene: Sequence[Line], met: set[int]) -> tuple[bool, ...]:
    """First those with someone who is in the rest of the chapter."""
    return (
        not met.isdisjoint(people_in(scene)),
        any("remembered" in line.facts for line in scene),
        any(line.kind == "choice" for line in scene),
    )


def _matters(scene: Sequence[Line]) -> bool:
    lasting = any(table_of(line).startswith("injury.") or fight_kind(line) for line in scene)
    astray = any(line.key == ASTRAY.key for line in scene)
    return lasting or astray or any(line.facts.keys() & _WEIGHTY for line in scene)


def _is_routine(scene: Sequence[Line]) -> bool:
    return all(line.kind in ("story", "books") or line.key.startswith("turn.") for line in scene)


def without_signposts(entries: Sequence[JournalEntry]) -> list[JournalEntry]:
    """What is next is told when it comes, and a trip needs only the last place that it reached."""
    told, arrives = [], False
    for entry in reversed(entries):
        lines = []
        for line in reversed(entry.lines):
            if line.kind == "trip":
                lines.append(structs.replace(line, text="") if arrives else line)
            elif not ("next" in line.facts or (line.kind == "landfall" and arrives)):
                lines.append(line)
            if line.kind in ("trip", "landfall", "discovery", "scene"):
                arrives = line.kind in ("landfall", "discovery")
        told.append(structs.replace(entry, lines=tuple(reversed(lines))))
    return told[::-1]


def drop_repeats(paragraphs: Sequence[Paragraph], lines: Sequence[Line]) -> None:
    """A chapter says a thing once, such as that a storm blows. Every fight keeps its end."""
    fights = {scene_of(line) for line in lines if fight_kind(line)}
    said: set[str] = set()
    for paragraph in paragraphs:
        fresh = []
        for sentence in paragraph.sentences:
            if sentence.kind != "told" or sentence.text not in said:
                fresh.append(sentence)
            said.add(sentence.text)
        if (fresh or paragraph.hindrance) and paragraph.scene not in fights:
            paragraph.sentences = fresh
