"""A turn's entries, gathered under the headings that a reader needs."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from farlane.campaign.journal import Entry, Prose
from farlane.dice.typed import Line
from farlane.formats.report.passages import UNDER_WAY, Passage, passages_of

_RESUMED = " (continued)"


class Episode(Struct):
    title: str  # empty where the turn's own heading, or its first scene's, is enough
    parts: list[Passage | Prose]

    @property
    def passages(self) -> list[Passage]:
        return [part for part in self.parts if isinstance(part, Passage)]


def opens_turn(entry: Entry) -> bool:
    return entry.title == f"Turn {entry.turn}"


def episodes_of(entries: Sequence[Entry], dice: bool) -> list[Episode]:
    episodes: list[Episode] = []
    titles: list[str] = []
    runs = _runs(entries, dice)
    resumed = {run[0].title.removesuffix(_RESUMED) for run in runs if _resumes(run[0])}
    for run in runs:
        title = run[0].title.removesuffix(_RESUMED)
        if _resumes(run[0]) and title in titles:
            for interruption in episodes[len(titles) - titles[::-1].index(title) :]:
                _make_aside(interruption)
        episodes.append(_episode(run, dice, title in resumed))
        titles.append(title)
    return [episode for episode in episodes if episode.parts]


def _resumes(entry: Entry) -> bool:
    return entry.kind == "play" and entry.title.endswith(_RESUMED)


def _runs(entries: Sequence[Entry], dice: bool) -> list[list[Entry]]:
    """Each entry with those that carry it on, across any interruption with nothing to tell."""
    runs: list[list[Entry]] = []
    for entry in entries:
        title = entry.title.removesuffix(_RESUMED)
        resumed = False
        while _resumes(entry) and runs:
            resumed = runs[-1][0].title.removesuffix(_RESUMED) == title
            if resumed or any(_parts(runs[-1], dice)):
                break
            runs.pop()
        if not runs or not (resumed or entry.kind == "more"):
            runs.append([])
        runs[-1].append(entry)
    return runs


def _make_aside(episode: Episode) -> None:
    """Its heading becomes a scene's, so that what is resumed does not fall under it."""
    for opening in episode.passages[:1]:
        opening.title = opening.title or episode.title
    episode.title = ""


def _episode(run: list[Entry], dice: bool, goes_on: bool) -> Episode:
    head, episode = run[0], Episode("", list(_parts(run, dice)))
    passages = episode.passages
    if head.kind == "more" or head.id == 0 or opens_turn(head) or _resumes(head) or not passages:
        return episode
    opening = passages[0]
    if opening.setting == UNDER_WAY:
        episode.title, opening.setting, opening.title = f"From {opening.title}", "", ""
    elif not (goes_on or passages[1:] or opening.setting) and len(opening.sentences) <= 2:
        opening.title = head.title  # too slight for a heading
    else:
        episode.title = head.title
    return episode


def _parts(run: list[Entry], dice: bool) -> Iterator[Passage | Prose]:
    lines: list[Line] = []
    for entry in run:
        lines += entry.lines
        if entry.prose:
            yield from passages_of(lines, dice)
            yield from entry.prose
            lines = []
    yield from passages_of(lines, dice)
