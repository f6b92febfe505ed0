"""Journal lines retold as paragraphs, without the bookkeeping."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Literal, NamedTuple

from msgspec import Struct

from farlane.dice.typed import Line
from farlane.formats.report.fights import STAMINA_LEFT, condensed
from farlane.rules.melee import orders
from farlane.wording import listing

_LONG_PARAGRAPH = 380
_MOST_ROLLS = 5

UNDER_WAY = "Under way"

# Rolls whose results go untold: jobs that were not taken, and each day's wind.
_IDLE = ("job.offer", "sea.wind", "sea.weather")
# Other choices are plain from what is told next.
_TELLING_CHOICES = ("event.choice", "pirates.answer", "pirates.visit")
JOB = "job.which"
# A label that opens with one of these is no deed, and cannot follow "You decide to".
_NO_VERB = re.compile(
    r"yes|not?|never|neither|nothing|both|just|only|an?|another|the|they|i|we|you"
)


class Sentence(NamedTuple):
    text: str
    kind: Literal["told", "choice", "landfall"] = "told"


class Passage(Struct):
    """A paragraph, the scene that it opens if any, and the rolls behind it."""

    setting: str = ""  # such as "In port"
    title: str = ""
    sentences: list[Sentence] = []
    rolls: list[Line] = []
    round: bool = False


def passages_of(lines: Sequence[Line], dice: bool) -> list[Passage]:
    story = [line for line in lines if line.kind != "books" and line.key not in _IDLE]
    kept = [line for line in (story if dice else condensed(story)) if line.kind != "pick"]
    passages = [Passage()]
    for line, following in zip_longest(kept, kept[1:]):
        if scene := _scene(line, following, dice):
            passages.append(scene)
        elif _breaks(passages[-1], line, dice):
            passages.append(Passage())
        if line.roll is None:
            passages[-1].sentences += _told(line, dice)
        elif dice:
            passages[-1].rolls.append(line)
    for passage in passages:
        passage.sentences = list(_with_landfalls_joined(passage.sentences))
        if passage.round and passage.rolls and not passage.sentences:
            passage.sentences.append(Sentence("No harm is done."))
    return [passage for passage in passages if passage.sentences or passage.rolls]


def _breaks(passage: Passage, line: Line, dice: bool) -> bool:
    """Where the dice are shown, it waits for a roll, which then stands beside what came of it."""
    length = sum(len(sentence.text) for sentence in passage.sentences)
    if length and line.kind == "discovery":
        return True
    if dice and line.roll:
        return length > _LONG_PARAGRAPH or (length > 0 and len(passage.rolls) >= _MOST_ROLLS)
    return length > _LONG_PARAGRAPH * (2 if dice else 1)


def _scene(line: Line, following: Line | None, dice: bool) -> Passage | None:
    """A table's row that is then told as a story opens a scene. So does a trip, job or round."""
    if line.kind == "row" and line.roll and following and following.roll is None:
        return Passage(line.text.partition(": ")[0], line.roll.meaning)
    if line.kind == "trip":
        return Passage(UNDER_WAY, line.about)
    if line.key == JOB:
        return Passage("A job", line.about.partition(" (")[0])
    if dice and (line.kind == "round" or line.key == orders.ORDERS):
        return Passage(line.text.partition(":")[0].rstrip("."), round=True)
    return None


def _told(line: Line, dice: bool) -> list[Sentence]:
    if line.kind == "choice":
        return _decision(line.about) if line.key in _TELLING_CHOICES else []
    if line.kind == "landfall":
        return [Sentence(line.about, "landfall")]
    if STAMINA_LEFT.search(line.text):
        return [Sentence(line.text if dice else STAMINA_LEFT.sub("", line.text))]
    return [] if line.kind == "round" else [Sentence(_stopped(line.text))]


def _decision(label: str) -> list[Sentence]:
    """A button's label as a sentence, in the voice of the events themselves."""
    verb = label.partition(" ")[0].rstrip(",.!")
    if not (verb.istitle() and verb.replace("-", "").isalpha()) or _NO_VERB.fullmatch(verb.lower()):
        return []
    return [Sentence(_stopped(f"You decide to {label[0].lower()}{label[1:]}"), "choice")]


def _with_landfalls_joined(sentences: list[Sentence]) -> Iterator[Sentence]:
    """One sentence for a run of uneventful legs."""
    for landfall, run in groupby(sentences, lambda each: each.kind == "landfall"):
        if landfall:
            yield Sentence(f"The ship reaches {listing(call.text for call in run)}.")
        else:
            yield from run


def _stopped(text: str) -> str:
    return text if text.rstrip("\"”’')").endswith((".", "!", "?", "…")) else f"{text}."
