"""Journal lines retold as paragraphs, without the bookkeeping."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Literal, NamedTuple

from msgspec import Struct

from farlane.dice.typed import Line
from farlane.wording import listing

_LONG_PARAGRAPH = 380
_MOST_ROLLS = 5

UNDER_WAY = "Under way"

_SUM = r"(?:(?:gained |paid |[+−])[\d.,]+ \w+ \([\d.,-]+ in hand\)|[\w' ]*debt (?:up|down) [\d.,]+)"
# The accounts, the headings or the next line say these things, or no reader would miss them.
_NOISE = re.compile(
    rf".*: {_SUM}(?:(?:,| and) {_SUM})*\.|Turn [\d,]+ ends on day .*|Remember: .*"
    r"|.*['’]s Experience is now \d+\.|Everyone fit gains \d+ experience\."
    r"|.* needs \d+ more turns?\.|.* to .* \([^()]*(?:hex|wormhole)[^()]*\)\."
    r"|(?:Travel or stay\?|Hold the course\?|Rolled destination:"
    r"|How does the job go\?|Component destroyed:) .*"
    r"|.*: (?:Fight|Fire at .*[^.]|Hold fire|Hold on|Send it)|.*: how is it settled\? .*"
    r"|Day [\d,]+\. [^.]*\.|(?:North|South)(?:-east|-west)?, (?:to|\S+ of the way to) .*: .*"
)
# Rolls whose results go untold: jobs that were not taken, and each day's wind.
_IDLE = re.compile(r"On offer|The wind['’]s ")
# Rolls with a meaning that are a step in a scene, and not the start of one.
_STEP = re.compile(r"Damage|Reaction|Saving throw|.*, against \d")
_TRIP = re.compile(r"(.* sets out from (.*) for (.*)): [\d,]+ (?:leg|jump)s?(.*)")
_LANDFALL = re.compile(r"Day ([\d,]+): .*? (reaches|arrives at) (.*)\.")
_SIGHTING = re.compile(r"The crew (?:raises|discovers) ")
_JOB = re.compile(r"Take a job\? (.*) \([^()]*\)")
_ROUND = re.compile(r"(Round \d+)(?:\.|: what does the crew do\? .*)")
# A decision is written under its question, which for an event is the event's title.
_CHOICE = r"(?:The crew['’]s (?:choice|action)|{scene})(?::|(?<=\?)) (.*[^.])"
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


def passages_of(lines: Sequence[Line], dice: bool) -> list[Passage]:
    kept = [line for line in lines if not _unmissed(line)]
    passages, scene_title = [Passage()], ""
    for line, following in zip_longest(kept, kept[1:]):
        if scene := _scene(line, following, dice):
            passages.append(scene)
            scene_title = scene.title
        elif _breaks(passages[-1], line, dice):
            passages.append(Passage())
        if line.roll is None:
            passages[-1].sentences += _told(line.text, scene_title, dice)
        elif dice:
            passages[-1].rolls.append(line)
    for passage in passages:
        passage.sentences = list(_with_landfalls_joined(passage.sentences))
        if _ROUND.fullmatch(f"{passage.setting}.") and passage.rolls and not passage.sentences:
            passage.sentences.append(Sentence("No harm is done."))
    return [passage for passage in passages if passage.sentences or passage.rolls]


def _unmissed(line: Line) -> bool:
    return bool(_IDLE.match(line.text) if line.roll else _NOISE.fullmatch(line.text))


def _breaks(passage: Passage, line: Line, dice: bool) -> bool:
    """Where the dice are shown, it waits for a roll, which then stands beside what came of it."""
    length = sum(len(sentence.text) for sentence in passage.sentences)
    if length and _SIGHTING.match(line.text):
        return True
    if dice and line.roll:
        return length > _LONG_PARAGRAPH or (length > 0 and len(passage.rolls) >= _MOST_ROLLS)
    return length > _LONG_PARAGRAPH * (2 if dice else 1)


def _scene(line: Line, following: Line | None, dice: bool) -> Passage | None:
    """A table's row that is then told as a story opens a scene. So does a trip, job or round."""
    if roll := line.roll:
        told = following is not None and following.roll is None
        if told and roll.meaning and roll.target is None and not _STEP.match(line.text):
            return Passage(line.text.partition(": ")[0], roll.meaning)
    elif trip := _TRIP.fullmatch(line.text):
        return Passage(UNDER_WAY, f"{trip[2]} to {trip[3]}")
    elif job := _JOB.fullmatch(line.text):
        return Passage("A job", job[1])
    elif dice and (round := _ROUND.fullmatch(line.text)):
        return Passage(round[1])
    return None


def _told(text: str, scene_title: str, dice: bool) -> list[Sentence]:
    if _JOB.fullmatch(text) or _ROUND.fullmatch(text):
        return []
    if trip := _TRIP.fullmatch(text):
        return [Sentence(trip[1] + trip[4])]
    if choice := re.fullmatch(_CHOICE.format(scene=re.escape(scene_title)), text):
        return [Sentence(_stopped(choice[1]), "choice")]
    if _GAIN.fullmatch(text):
        return [Sentence(text, "gain")]
    if _TALLY.search(text):
        return [Sentence(text if dice else _TALLY.sub("", text))]
    return [Sentence(_stopped(text))]


def _with_landfalls_joined(sentences: list[Sentence]) -> Iterator[Sentence]:
    """One sentence for a run of uneventful legs."""
    for landfall, run in groupby(sentences, lambda each: bool(_LANDFALL.fullmatch(each.text))):
        if not landfall:
            yield from run
            continue
        calls = [call for each in run if (call := _LANDFALL.fullmatch(each.text))]
        verbs = groupby(calls, lambda call: call[2])
        told = (
            f"{verb} {listing(f'{call[3]} on day {call[1]}' for call in same)}"
            for verb, same in verbs
        )
        yield Sentence(f"The ship {', and '.join(told)}.")


def _stopped(text: str) -> str:
    return text if text.rstrip("\"”’')").endswith((".", "!", "?", "…")) else f"{text}."
