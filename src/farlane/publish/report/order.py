"""The order in which scenes are told, where it differs from the order in which they were played."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import structs

from farlane.campaign.journal import EntryFacts, JournalEntry
from farlane.campaign.scenes import scene_of, table_of
from farlane.dice.play import Line
from farlane.publish.report.fights import fight_kind
from farlane.rules.crew.throws import FROM_SHEET

# The facts that open the scenes of an arrival, in the order in which those are told.
_ON_ARRIVAL = ("landing", "delivered", "news")
_SEA_ENCOUNTER = "encounter"
_FREE_THROWS = ("free-roll", FROM_SHEET.key)


def scenes_in_order(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each scene whole, so that news which broke into one comes after it."""
    by_key: dict[str, list[Line]] = {}
    for line in lines:
        by_key.setdefault(scene_of(line), []).append(line)
    scenes = _with_encounters_before_arrivals(list(by_key.values()))
    for _, run in groupby(scenes, lambda scene: _place_on_arrival(scene) >= 0):
        yield from sorted(run, key=_place_on_arrival)


def _place_on_arrival(scene: Sequence[Line]) -> int:
    """−1 for a scene that is none of an arrival's."""
    return next((place for place, fact in enumerate(_ON_ARRIVAL) if fact in scene[0].facts), -1)


def _with_encounters_before_arrivals(scenes: Sequence[list[Line]]) -> list[list[Line]]:
    """The last day's encounter is rolled once the vessel is in port, but it happened at sea."""
    told: list[list[Line]] = []
    for scene in scenes:
        if told and table_of(scene[0]) == _SEA_ENCOUNTER:
            voyage, arrival = _split_at_arrival(told.pop())
            told += filter(None, (voyage, scene, arrival))
        else:
            told.append(scene)
    return told


def _split_at_arrival(scene: list[Line]) -> tuple[list[Line], list[Line]]:
    kinds = [line.kind for line in scene]
    if "landfall" not in kinds:
        return scene, []
    start = 0 if kinds[0] == "discovery" else kinds.index("landfall")
    return scene[:start], scene[start:]


def with_interruptions_put_off(entries: Sequence[JournalEntry]) -> list[JournalEntry]:
    """What the crew did while a question waited, such as shopping, is told after that scene."""
    told: list[JournalEntry] = []
    put_off: list[JournalEntry] = []
    scene = heading = ""  # of what was interrupted
    for entry in entries:
        if put_off and entry.kind == "play":
            told, put_off = told + put_off, []
        if start := _start_of_interruption(told, entry):
            told, put_off = told[:start], told[start:]
            scene, heading = scene_of(entry.lines[0]), entry.facts.resumes
        if not put_off:
            told.append(entry)
            continue
        end = _end_of_scene(entry.lines, scene)
        ending = structs.replace(entry, kind="more", facts=EntryFacts(), lines=entry.lines[:end])
        if rest := entry.lines[end:]:
            after = structs.replace(
                entry, kind="play", facts=EntryFacts(resumes=heading), lines=rest
            )
            told, put_off = [*told, structs.replace(ending, prose=()), *put_off, after], []
        else:
            told.append(ending)
    return told + put_off


def _start_of_interruption(told: Sequence[JournalEntry], entry: JournalEntry) -> int:
    """Where in ``told`` the scene that ``entry`` resumes broke off, or 0 if nothing can wait."""
    if not (entry.facts.resumes and entry.lines):
        return 0
    scene = scene_of(entry.lines[0])
    of_the_scene = (n for n, each in enumerate(told, 1) if scene in map(scene_of, each.lines))
    start = max(of_the_scene, default=0)
    return 0 if any(map(_plays_out_a_scene, told[start:])) else start


def _plays_out_a_scene(entry: JournalEntry) -> bool:
    """Prose, a fight, a throw or the oracle's answer is likely to be a part of the scene."""
    return bool(entry.prose) or any(
        fight_kind(line) or line.key in _FREE_THROWS or "answer" in line.facts
        for line in entry.lines
    )


def _end_of_scene(lines: Sequence[Line], scene: str) -> int:
    return max((n for n, line in enumerate(lines, 1) if scene_of(line) == scene), default=0)
