"""Journal lines retold as paragraphs, without the bookkeeping."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from farlane.dice.typed import Line

_LONG_PARAGRAPH = 380
_MOST_ROLLS = 5

# The accounts and the headings say these things, or no reader would miss them.
_NOISE = re.compile(
    r"Turn [\d,]+ ends on day .*"
    r"|.*: (?:(?:gained|paid) [\d.,]+ credits? \([\d.,-]+ in hand\)|(?:the ship's )?debt (?:up|down) [\d.,]+)"
    r"(?:(?:,| and) (?:the ship's )?debt (?:up|down) [\d.,]+)*\."
    r"|.*'s Experience is now \d+\.|Everyone fit gains \d+ experience\."
    r"|.* to .* \([^()]*(?:hex|hexes|wormhole)[^()]*\)\."
    r"|Travel or stay\? .*|Rolled destination: .*|How does the job go\? .*|Remember: .*"
)
_NOT_A_SCENE = ("On offer", "Damage")
_TRIP = re.compile(r"(.* sets out from (.*) for (.*)): [\d,]+ legs?(.*)")
_LANDFALL = re.compile(r"Day ([\d,]+): (.* (?:reaches|arrives at) .*)\.")
_JOB = re.compile(r"Take a job\? (.*) \([^()]*\)")
_ROUND = re.compile(r"(Round \d+)\.")
_CHOICE = re.compile(r"The crew’s choice: (.*)")
_GAIN = re.compile(r"(?:Into the stash|A rumour|A new rival): .*")
_TALLY = re.compile(r" \([^()]*: Stamina \d+ of \d+\)$")


class Sentence(NamedTuple):
    text: str
    kind: Literal["told", "choice", "gain"] = "told"


class Passage(Struct):
    """A paragraph, the scene that it opens if any, and the rolls behind it."""

    setting: str = ""  # such as "In port"
    title: str = ""
    sentences: list[Sentence] = []
    rolls: list[Line] = []

    @property
    def full(self) -> bool:
        length = sum(len(sentence.text) for sentence in self.sentences)
        return length > _LONG_PARAGRAPH or (length > 0 and len(self.rolls) >= _MOST_ROLLS)


def passages_of(lines: Sequence[Line], dice: bool) -> list[Passage]:
    passages = [Passage()]
    for at, line in enumerate(lines):
        following = lines[at + 1] if at + 1 < len(lines) else None
        if line.roll is None and _NOISE.fullmatch(line.text):
            continue
        if scene := _scene(line, following):
            passages.append(scene)
        elif passages[-1].full and (line.roll is None or line.roll.target is not None):
            passages.append(Passage())
        if line.roll is None:
            passages[-1].sentences += _told(line.text, dice)
        elif dice and not line.text.startswith(_NOT_A_SCENE[0]):
            passages[-1].rolls.append(line)
    return [passage for passage in passages if passage.sentences or passage.rolls]


def _scene(line: Line, following: Line | None) -> Passage | None:
    """A table's row that is then told as a story opens a scene. So does a trip, job or round."""
    if roll := line.roll:
        told = following is not None and following.roll is None
        if told and roll.meaning and roll.target is None and not line.text.startswith(_NOT_A_SCENE):
            return Passage(line.text, roll.meaning)
    elif trip := _TRIP.fullmatch(line.text):
        return Passage("Under way", f"{trip[2]} to {trip[3]}")
    elif job := _JOB.fullmatch(line.text):
        return Passage("A job", job[1])
    elif round := _ROUND.fullmatch(line.text):
        return Passage(round[1])
    return None


def _told(text: str, dice: bool) -> list[Sentence]:
    if _JOB.fullmatch(text) or _ROUND.fullmatch(text):
        return []
    if trip := _TRIP.fullmatch(text):
        return [Sentence(trip[1] + trip[4])]
    if landfall := _LANDFALL.fullmatch(text):
        return [Sentence(f"{landfall[2]} on day {landfall[1]}.")]
    if choice := _CHOICE.fullmatch(text):
        return [Sentence(_stopped(choice[1]), "choice")]
    if _GAIN.fullmatch(text):
        return [Sentence(text, "gain")]
    return [Sentence(_stopped(text if dice else _TALLY.sub("", text)))]


def _stopped(text: str) -> str:
    return text if text.rstrip("\"”’')").endswith((".", "!", "?", "…")) else f"{text}."
