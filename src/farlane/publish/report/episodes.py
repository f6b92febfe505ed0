"""A turn's entries as episodes: runs of paragraphs and prose, each under one heading."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from farlane.campaign.journal import JournalEntry, Prose
from farlane.campaign.scenes import scene_of
from farlane.dice.play import Line
from farlane.publish.report.abridging import without_signposts
from farlane.publish.report.order import with_interruptions_put_off
from farlane.publish.report.paragraphs import UNDER_WAY, Paragraph, paragraphs_of
from farlane.publish.report.stretches import is_of_a_turn
from farlane.rules.crew.throws import FROM_SHEET


class Episode(Struct):
    """Some of a turn's entries, under one heading."""

    title: str  # empty where the turn's own heading, or its first scene's, is enough
    parts: list[Paragraph | Prose]
    dateline: str = ""  # on the first of a turn, if its chapter has several

    @property
    def paragraphs(self) -> list[Paragraph]:
        return [part for part in self.parts if isinstance(part, Paragraph)]


def episodes_of(entries: Sequence[JournalEntry], dice: bool) -> list[Episode]:
    episodes: list[Episode] = []
    titles: list[str] = []
    entries = with_interruptions_put_off(entries if dice else without_signposts(entries))
    runs = _runs(entries, dice)
    resumed = {run[0].facts.resumes for run in runs}
    for run in runs:
        title = _heading(run[0])
        if run[0].facts.resumes and title in titles:
            left_off = max(number for number, each in enumerate(titles) if each == title)
            for interruption in episodes[left_off + 1 :]:
                _demote_heading(interruption)
        episodes.append(_episode(run, dice, title in resumed))
        titles.append(title)
    # Without dice nothing marks where the next turn starts, so it would fall under these.
    if not dice and any(map(is_of_a_turn, entries)):
        for episode in episodes:
            _demote_heading(episode)
    return [episode for episode in episodes if episode.parts]


def _heading(entry: JournalEntry) -> str:
    return entry.facts.resumes or entry.title


def _runs(entries: Sequence[JournalEntry], dice: bool) -> list[list[JournalEntry]]:
    """Group each entry with those that continue it, dropping empty interruptions."""
    runs: list[list[JournalEntry]] = []
    for entry in entries:
        resumed = False
        while entry.facts.resumes and runs:
            resumed = _heading(runs[-1][0]) == entry.facts.resumes
            if resumed or any(_parts(runs[-1], dice)):
                break
            runs.pop()
        if not runs or not (resumed or entry.kind == "more" or _is_one_scene(runs[-1][-1], entry)):
            runs.append([])
        runs[-1].append(entry)
    return runs


def _is_one_scene(before: JournalEntry, entry: JournalEntry) -> bool:
    if not (before.lines and entry.lines):
        return False
    return scene_of(before.lines[-1]) == scene_of(entry.lines[0])


def _demote_heading(episode: Episode) -> None:
    """Make its heading a paragraph's title, so that what is resumed does not fall under it."""
    for opening in episode.paragraphs[:1]:
        opening.title = opening.title or episode.title
    episode.title = ""


def _episode(run: list[JournalEntry], dice: bool, resumed_later: bool) -> Episode:
    head, episode = run[0], Episode("", list(_parts(run, dice)))
    paragraphs = episode.paragraphs
    unheaded = head.kind == "more" or head.id == 0 or head.facts.opens_turn or head.facts.resumes
    if unheaded or not paragraphs:
        return episode
    opening = paragraphs[0]
    if opening.setting == UNDER_WAY:
        episode.title, opening.setting, opening.title = f"From {opening.title}", "", ""
    elif opening.setting:  # its first scene's heading says the same
        return episode
    elif not (resumed_later or paragraphs[1:]) and len(opening.sentences) <= 2:
        opening.title = "" if _speaks_for_itself(head) else head.title  # too slight for a heading
    else:
        episode.title = head.title
    return episode


def _speaks_for_itself(entry: JournalEntry) -> bool:
    """It tells of a death, a recruit, a throw, or a payment whose reason is its title."""
    return any(
        line.facts.keys() & {"died", "joined"}
        or line.key == FROM_SHEET.key
        or line.facts.get("reason") == entry.title
        for line in entry.lines[:1]
    )


def _parts(run: list[JournalEntry], dice: bool) -> Iterator[Paragraph | Prose]:
    lines: list[Line] = []
    for entry in run:
        lines += entry.lines
        if entry.prose:
            yield from paragraphs_of(lines, dice)
            yield from entry.prose
            lines = []
    yield from paragraphs_of(lines, dice)
