"""Journal lines retold as paragraphs, without the bookkeeping."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Literal, NamedTuple

from msgspec import Struct

from farlane.campaign.scenes import (
    RECEPTION,
    ends_a_thread,
    is_same_place,
    opens_a_thread,
    scene_of,
    table_of,
)
from farlane.dice.play import Line
from farlane.publish.report.fights import with_fights_condensed
from farlane.publish.report.order import scenes_in_order
from farlane.publish.report.rows import row_title, with_rows_as_they_fell
from farlane.rules.melee.deck_aftermath import WHO_WON
from farlane.rules.melee.deck_steps import HOW
from farlane.rules.melee.deck_tactics import ORDERS
from farlane.rules.pirates.fleets import HULL_CLASS
from farlane.wording import capitalised, listing, with_full_stop

_RULING = "event.ruling"

_LONG_PARAGRAPH = 380
_MOST_ROLLS = 5

UNDER_WAY = "Under way"

# Rolls that are left out: offers, since the job that is taken is told, and each day's wind.
_LEFT_OUT = ("job.offer", "job.lead", "sea.wind", "sea.weather")
# With no dice, a row that has only its result is still told, unless what follows says the same.
_TOLD_AFTERWARDS = ("pirates.reaction",)
# Other choices are plain from what is told next.
_CHOICES_TOLD = ("event.choice", "pirates.answer", "pirates.visit")
# A label that opens with one of these is not a verb, and cannot follow "You".
_NO_VERB = re.compile(
    r"yes|not?|never|neither|nothing|both|just|only|an?|another|the|they|i|we|you"
)
# These are done whatever the throw. Any other verb before a throw is only an attempt.
_SPOKEN = re.compile(
    r"ask|say|tell|offer|suggest|propose|mention|explain|swear|answer|try|insist|refuse|argue"
    r"|submit|recommend|demand|own|send|play"
)
# Lines that follow one another with one of these facts share a sentence, which opens so.
_LISTED = {"stowed": "Into the stash", "lost": "Lost from the stash"}
_DELIVERED = {"freight": "Delivered", "passengers": "Set down"}


class Sentence(NamedTuple):
    text: str
    kind: Literal["told", "choice", "landfall", "ending", "news", "deal"] = "told"


class Paragraph(Struct):
    """A paragraph, the scene that it opens if any, and the rolls behind it."""

    setting: str = ""  # such as "In port"
    title: str = ""
    sentences: list[Sentence] = []
    rolls: list[Line] = []
    round: bool = False
    of_a_row: bool = False  # its title is a row's result or a thread's, and may be all there is
    scene: str = ""  # the key by which it is cut
    passage: bool = False  # without dice, a trip needs no heading
    death: str = ""  # the member whose death it tells, and nothing else
    hindrance: bool = False  # it tells what the crew cannot do, which may be so turn after turn
    closed: bool = False  # what follows is another matter

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


def paragraphs_of(lines: Sequence[Line], dice: bool) -> Iterator[Paragraph]:
    for scene in scenes_in_order(lines):
        for paragraph in _paragraphs_of_a_scene(scene, dice):
            paragraph.scene = scene_of(scene[0])
            yield paragraph


def _paragraphs_of_a_scene(lines: Sequence[Line], dice: bool) -> list[Paragraph]:
    kept = _lines_to_tell(lines, dice)
    pirates = [line.facts.get("subject", "") for line in lines if line.key == HULL_CLASS.key]
    paragraphs = [Paragraph("Pirates", listing(pirates)) if pirates else Paragraph()]
    for line, following in zip_longest(kept, kept[1:]):
        if scene := _scene(line, following, dice):
            paragraphs.append(scene)
        elif _breaks(paragraphs[-1], line, dice):
            paragraphs.append(Paragraph())
        if line.roll is None:
            paragraphs[-1].sentences += _sentences(line, following, dice)
            paragraphs[-1].closed = "closes" in line.facts
        elif dice:
            paragraphs[-1].rolls.append(line)
    for paragraph in paragraphs:
        _tidy(paragraph)
    return [paragraph for paragraph in paragraphs if paragraph.sentences or paragraph.rolls]


def _lines_to_tell(scene: Sequence[Line], dice: bool) -> list[Line]:
    lines = with_rows_as_they_fell([line for line in scene if table_of(line) not in _LEFT_OUT])
    told = [line for line in lines if _is_told(line, scene[0], dice)]
    if not dice:
        told = _with_patients_joined(list(with_fights_condensed(told)))
    return list(_with_items_joined([line for line in told if line.kind != "pick"]))


def _is_told(line: Line, opening: Line, dice: bool) -> bool:
    """``opening`` is the first line of its scene."""
    if line.kind == "books":  # with dice, the chapter's accounts have the deals
        return "job" in line.facts or ("deal" in line.facts and not dice)
    if ends_a_thread(line):  # a delivery's heading says that it is done
        return opening.facts.get("delivered") != line.facts.get("thread", "")
    if line.kind == "landfall":  # a place that the crew has just come to is not then reached
        return dice or not is_same_place(line, opening)
    return dice or line.facts.get("hindered") not in ("trade", "work")


def _with_items_joined(lines: Sequence[Line]) -> Iterator[Line]:
    for fact, run in groupby(lines, lambda line: next(iter(line.facts.keys() & _LISTED), "")):
        if fact:
            yield Line(f"{_LISTED[fact]}: {listing(line.facts[fact] for line in run)}.")
        else:
            yield from run


def _with_patients_joined(lines: Sequence[Line]) -> list[Line]:
    """One sentence for all who are laid up in the same place, where the last of them is."""
    wards: dict[str, list[int]] = {}
    for number, line in enumerate(lines):
        if "laid_up" in line.facts:
            wards.setdefault(line.facts["where"], []).append(number)
    told = dict(enumerate(lines))
    for where, numbers in wards.items():
        names = list(dict.fromkeys(told.pop(number).facts["laid_up"] for number in numbers))
        told[numbers[-1]] = Line(f"{listing(names)} {'are' if names[1:] else 'is'} in {where}.")
    return [told[number] for number in sorted(told)]


def _tidy(paragraph: Paragraph) -> None:
    """Join sentences that are alike, and give one to a round or a row that has none."""
    paragraph.sentences = list(_with_landfalls_joined(paragraph.sentences))
    if paragraph.round and paragraph.rolls and not paragraph.sentences:
        paragraph.sentences.append(Sentence("No harm is done."))
    elif paragraph.of_a_row and paragraph.title and not paragraph.sentences:
        paragraph.sentences, paragraph.title = [Sentence(with_full_stop(paragraph.title))], ""


def _breaks(paragraph: Paragraph, line: Line, dice: bool) -> bool:
    """Whether the line starts a new paragraph. With dice, break before a roll, not after it."""
    length = sum(len(sentence.text) for sentence in paragraph.sentences)
    if paragraph.death or paragraph.closed or any(s.kind == "ending" for s in paragraph.sentences):
        return True
    if ends_a_thread(line) or line.facts.get("landing") == "welcome":
        return False
    if "landing" in line.facts:  # so that there is room for its welcome
        return length > _LONG_PARAGRAPH / 2
    if not dice and table_of(line).startswith("injury."):
        return length > _LONG_PARAGRAPH
    if dice and line.roll:
        return length > _LONG_PARAGRAPH or (length > 0 and len(paragraph.rolls) >= _MOST_ROLLS)
    longest = _LONG_PARAGRAPH * (2 if dice else 1.6)
    return length > _LONG_PARAGRAPH and length + len(line.text) > longest


def _scene(line: Line, following: Line | None, dice: bool) -> Paragraph | None:
    """A table's row opens a scene, unless it is only shown among dice. So does a trip or job."""
    told = following and following.roll is None
    if line.key == RECEPTION or (told and not dice and table_of(line).startswith("injury.")):
        return None
    stands_alone = "title" in line.facts or not (dice or line.key in _TOLD_AFTERWARDS)
    if line.kind == "row" and (told or stands_alone):
        setting = "On the way" if table_of(line) == "travel.event" else _without_subject(line)
        return Paragraph(setting, row_title(line), of_a_row=True)
    if line.kind == "scene":
        return Paragraph(line.facts.get("thread", ""), line.about)
    if opens_a_thread(line):
        return Paragraph(_kind_of_thread(line), line.facts.get("thread", ""), of_a_row=True)
    if delivered := line.facts.get("delivered"):
        return Paragraph(_DELIVERED[line.facts["load"]], delivered)
    if died := line.facts.get("died"):
        return Paragraph(death=died)
    if line.kind == "trip":
        return Paragraph(UNDER_WAY, line.about, passage=not dice)
    if job := line.facts.get("job"):
        return Paragraph("A job", job, of_a_row=True)
    if "hindered" in line.facts:
        return Paragraph(hindrance=True)
    if dice and (line.kind == "round" or line.key == ORDERS):
        return Paragraph(line.facts.get("subject", ""), round=True)
    return None


def _without_subject(line: Line) -> str:
    return line.text.removesuffix(f": {line.facts.get('subject')}")


def _kind_of_thread(opening: Line) -> str:
    if load := opening.facts.get("load"):
        return f"{capitalised(load)} for {opening.facts['destination']}"
    return "A new thread"


def _sentences(line: Line, following: Line | None, dice: bool) -> list[Sentence]:
    if line.key == WHO_WON.key:  # a fight with miniatures has no other ending
        return [Sentence(with_full_stop(line.about))]
    if line.key == _RULING and line.facts.get("option") != "nothing":
        return [Sentence(with_full_stop(f"What comes of it: {line.about}"))]
    if line.kind == "choice":
        in_doubt = line.key == "pirates.answer" or bool(following and _is_a_trial(following))
        return _decision(line.about, in_doubt) if line.key in _CHOICES_TOLD else []
    if line.kind == "landfall":
        return [Sentence(line.about, "landfall")]
    if "deal" in line.facts:
        return [Sentence(f"{line.facts['reason']} ({line.facts['sum']}).", "deal")]
    if aside := line.facts.get("aside"):
        text = line.text if dice else line.text.removesuffix(aside).rstrip()
        return [Sentence(with_full_stop(text))] if text else []
    if (
        line.kind in ("round", "scene")
        or opens_a_thread(line)
        or "job" in line.facts
        or not line.text
    ):
        return []
    if "news" in line.facts:
        return [Sentence(line.text, "news")]
    if ends_a_thread(line):  # many a story is played out and then dropped, as it pays nothing
        text = f"“{line.facts['thread']}” is over." if line.about == "dropped" else line.text
        return [Sentence(with_full_stop(text), "ending")]
    return [Sentence(with_full_stop(line.text))]


def _is_a_trial(line: Line) -> bool:
    return line.key == HOW or bool(line.roll and line.roll.target is not None)


def _decision(label: str, thrown: bool) -> list[Sentence]:
    """A button's label as a sentence, in the voice of the events themselves."""
    verb = label.partition(" ")[0].rstrip(",.!")
    if not (verb.istitle() and verb.replace("-", "").isalpha()) or _NO_VERB.fullmatch(verb.lower()):
        return []
    deed = label[0].lower() + label[1:]
    is_done = (not thrown or _SPOKEN.fullmatch(verb.lower())) and not re.search(r"\bbe\b", deed)
    return [
        Sentence(with_full_stop(f"You {deed}" if is_done else f"You decide to {deed}"), "choice")
    ]


def _with_landfalls_joined(sentences: list[Sentence]) -> Iterator[Sentence]:
    """One sentence for a run of uneventful legs."""
    for landfall, run in groupby(sentences, lambda each: each.kind == "landfall"):
        if landfall:
            yield Sentence(f"The ship reaches {listing(call.text for call in run)}.")
        else:
            yield from run
