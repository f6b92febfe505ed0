"""Each chapter's scenes, for choosing which to cut."""

from collections.abc import Collection
from typing import NamedTuple

from farlane.errors import Refusal
from farlane.publish.report.chapters import Chapter
from farlane.publish.report.episodes import episodes_of
from farlane.publish.report.paragraphs import Paragraph

_WORDS_FOR_A_TITLE = 8


class Scene(NamedTuple):
    key: str
    setting: str
    title: str
    text: str
    cut: bool
    passing: bool  # only a report with dice tells it


def scenes_of(chapter: Chapter, cuts: Collection[str]) -> list[Scene]:
    """Those that were cut too, as they read without dice."""
    told: dict[str, list[Paragraph]] = {}
    headings: dict[str, str] = {}
    for episode in (each for run in chapter.whole for each in episodes_of(run.entries, False)):
        for paragraph in episode.paragraphs:
            told.setdefault(paragraph.scene, []).append(paragraph)
        for opening in episode.paragraphs[:1]:
            headings.setdefault(opening.scene, episode.title)
    return [
        Scene(key, *_words(told[key], headings.get(key, "")), key in cuts, key in chapter.passing)
        for key in told
    ]


def _words(paragraphs: list[Paragraph], heading: str) -> tuple[str, str, str]:
    text = " ".join(paragraph.text for paragraph in paragraphs)
    words = text.split()
    start = " ".join(words[:_WORDS_FOR_A_TITLE]) + (" …" if words[_WORDS_FOR_A_TITLE:] else "")
    return paragraphs[0].setting, paragraphs[0].title or heading or start, text


def scene_titles(chapters: list[Chapter], keys: Collection[str]) -> dict[str, str]:
    """Refuses a key that is no scene's."""
    if not keys:
        raise Refusal("Say which scene, by its number in the list of chapters.")
    titles = {scene.key: scene.title for each in chapters for scene in scenes_of(each, ())}
    for key in keys:
        if key not in titles:
            raise Refusal(f"The report has no scene {key}. The list of chapters has their numbers.")
    return {key: titles[key] for key in keys}
