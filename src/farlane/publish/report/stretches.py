"""Where chapters break. A stretch is a turn, or about as many days of play without turns."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from farlane.campaign.journal import JournalEntry
from farlane.campaign.scenes import ends_a_thread
from farlane.dice.play import Line

_SHORTEST, _USUAL, _LONGEST = 2, 3, 5


class Stretch(Struct):
    turn: int  # 0 before the first
    entries: list[JournalEntry]
    last_day: int = 0

    @property
    def last_turn(self) -> int:
        return self.entries[-1].turn

    @property
    def day(self) -> int:
        """A campaign that was moved in starts on the day that its clock was set to."""
        return next(entry.day for entry in self.entries if entry.turn == self.last_turn)

    @property
    def lines(self) -> list[Line]:
        return [line for entry in self.entries for line in entry.lines]


def stretches_of(story: list[JournalEntry], days: int, today: int) -> list[Stretch]:
    """``days`` is the length of a turn."""
    stretches = [each for turn, entries in _turns(story) for each in _split(turn, entries, days)]
    ends = [*(each.entries[0].day for each in stretches[1:]), today]
    for stretch, end in zip(stretches, ends, strict=True):
        stretch.last_day = max(stretch.day, end)
    return stretches


def _turns(story: list[JournalEntry]) -> list[tuple[int, list[JournalEntry]]]:
    """The turn that the clock was set to, before the first one played, belongs to the prologue."""
    turns = [(turn, list(entries)) for turn, entries in groupby(story, lambda entry: entry.turn)]
    played = [any(map(is_of_a_turn, entries)) for _, entries in turns[:3]]
    if played == [False, False, True] and turns[0][0] == 0:
        turns[:2] = [(0, turns[0][1] + turns[1][1])]
    return turns


def is_of_a_turn(entry: JournalEntry) -> bool:
    return entry.facts.opens_turn or any(line.key.startswith("turn.") for line in entry.lines)


def _split(turn: int, entries: list[JournalEntry], days: int) -> Iterator[Stretch]:
    if any(map(is_of_a_turn, entries)):
        yield Stretch(turn, entries)
        return
    stretch = Stretch(turn, entries[:1])
    for entry in entries[1:]:
        fresh = entry.kind == "play" and not entry.facts.resumes and entry.turn == stretch.last_turn
        if fresh and (entry.day >= stretch.day + max(days, 1) or is_grave(stretch.lines)):
            yield stretch
            stretch = Stretch(turn, [])
        stretch.entries.append(entry)
    yield stretch


def in_chapters(
    stretches: list[Stretch], titled: Collection[int]
) -> list[tuple[int, list[Stretch]]]:
    """Each with the entry that its title is kept under. One starts at each entry in ``titled``.

    A break never depends on what comes after its next stretch, so play leaves old chapters alone.
    """
    ends = [stretch.entries[-1].id for stretch in stretches]
    starts = {bisect_left(ends, entry): entry for entry in sorted(titled)}
    chapters: list[tuple[int, list[Stretch]]] = []
    for number, stretch in enumerate(stretches):
        if not chapters or number in starts or _breaks(chapters[-1][1], stretch):
            chapters.append((starts.get(number, stretch.entries[0].id), []))
        chapters[-1][1].append(stretch)
    return chapters


def _breaks(chapter: list[Stretch], following: Stretch) -> bool:
    last = chapter[-1]
    if len(chapter) >= _LONGEST or is_grave(last.lines) or (following.turn and not last.turn):
        return True
    if len(chapter) >= _SHORTEST and any(map(_ends_something, last.lines)):
        return True
    sets_out = any(line.kind == "trip" for line in following.lines)
    return len(chapter) >= _USUAL and sets_out and not _threads(following) & _threads(*chapter)


def is_grave(lines: Iterable[Line]) -> bool:
    return any("died" in line.facts or "wreck" in line.facts for line in lines)


def _ends_something(line: Line) -> bool:
    return "killed" in line.facts or ends_a_thread(line)


def _threads(*stretches: Stretch) -> set[str]:
    lines = (line for stretch in stretches for line in stretch.lines)
    return {line.facts["thread_id"] for line in lines if "thread_id" in line.facts}
