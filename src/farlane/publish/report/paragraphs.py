"""Journal lines retold as paragraphs, without the bookkeeping."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from farlane.campaign.scenes import (
    JOB_CHOICE,
    RECEPTION,
    ends_a_thread,
    opens_a_thread,
    scene_of,
    table_of,
    takes_a_job,
)
from farlane.dice.play import Line
from farlane.references import styled
from farlane.rules.melee.deck_aftermath import WHO_WON
from farlane.rules.melee.deck_fight import REACTION
from farlane.rules.melee.deck_steps import HOW
from farlane.rules.melee.deck_tactics import ORDERS
from farlane.rules.pirates.fleets import HULL_CLASS
from farlane.rules.ship_fight.enemy_action import COMPONENT
from farlane.rules.turns.jobs import job_title
from farlane.wording import count, listing

_ON_DECK = ("deck.ambush", "deck.nerve", REACTION.key, ORDERS)
_RULING = "event.ruling"
_SHOT = "fight.shot"
_FELLING = {"fell", "died", "killed"}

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
_STASHED = "Into the stash: "


class Sentence(NamedTuple):
    text: str
    kind: Literal["told", "choice", "landfall", "ending", "news"] = "told"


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
    closed: bool = False  # what follows is another matter

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


def paragraphs_of(lines: Sequence[Line], dice: bool) -> Iterator[Paragraph]:
    for scene, its_lines in groupby(_with_endings_in_place(lines), scene_of):
        for paragraph in _paragraphs_of_a_scene(list(its_lines), dice):
            paragraph.scene = scene
            yield paragraph


def _with_endings_in_place(lines: Sequence[Line]) -> list[Line]:
    """A thread ends with its last scene, before any news or new thread that came of it."""
    told: list[Line] = []
    followed, aftermath = "", None  # the scene's thread, and where what came of it starts
    for line in lines:
        thread = line.facts.get("thread_id", "")
        if line.kind in ("scene", "trip") or line.key.startswith((JOB_CHOICE, "turn.")):
            followed, aftermath = thread, None
        elif aftermath is None and (opens_a_thread(line) or "news" in line.facts):
            aftermath = len(told)
        if aftermath and ends_a_thread(line) and thread == followed:
            facts = line.facts | {"scene": scene_of(told[aftermath - 1])}
            told.insert(aftermath, structs.replace(line, facts=facts))
        else:
            told.append(line)
    return told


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


def _lines_to_tell(lines: Sequence[Line], dice: bool) -> list[Line]:
    story = [line for line in lines if line.kind != "books" and table_of(line) not in _LEFT_OUT]
    if any(map(opens_a_thread, story)):  # its own line tells that it was taken on
        story = [line for line in story if not takes_a_job(line)]
    told = story if dice else _with_fights_condensed(story)
    return [line for line in told if line.kind != "pick"]


def _tidy(paragraph: Paragraph) -> None:
    """Join sentences that are alike, and give one to a round or a row that has none."""
    paragraph.sentences = _with_gains_joined(_with_landfalls_joined(paragraph.sentences))
    if paragraph.round and paragraph.rolls and not paragraph.sentences:
        paragraph.sentences.append(Sentence("No harm is done."))
    elif paragraph.of_a_row and not (paragraph.rolls or paragraph.sentences):
        paragraph.sentences, paragraph.title = [Sentence(with_full_stop(paragraph.title))], ""


def _breaks(paragraph: Paragraph, line: Line, dice: bool) -> bool:
    """Whether the line starts a new paragraph. With dice, break before a roll, not after it."""
    length = sum(len(sentence.text) for sentence in paragraph.sentences)
    if paragraph.death or paragraph.closed or any(s.kind == "ending" for s in paragraph.sentences):
        return True
    if ends_a_thread(line):
        return False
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
    if line.kind == "row" and line.roll and (told or not (dice or line.key in _TOLD_AFTERWARDS)):
        setting = "On the way" if table_of(line) == "travel.event" else _without_subject(line)
        return Paragraph(setting, line.roll.meaning, of_a_row=True)
    if line.kind == "scene":
        return Paragraph(line.facts.get("thread", ""), line.about)
    if opens_a_thread(line):
        return Paragraph("A new thread", line.facts.get("thread", ""), of_a_row=True)
    if died := line.facts.get("died"):
        return Paragraph(death=died)
    if line.kind == "trip":
        return Paragraph(UNDER_WAY, line.about, passage=not dice)
    if job_taken(line):
        return Paragraph("A job", job_taken(line))
    if dice and (line.kind == "round" or line.key == ORDERS):
        return Paragraph(line.facts.get("subject", ""), round=True)
    return None


def _without_subject(line: Line) -> str:
    return line.text.removesuffix(f": {line.facts.get('subject')}")


def job_taken(line: Line) -> str:
    return job_title(line.about).removeprefix("Lead: ") if takes_a_job(line) else ""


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
    if aside := line.facts.get("aside"):
        text = line.text if dice else line.text.removesuffix(aside).rstrip()
        return [Sentence(with_full_stop(text))] if text else []
    if line.kind in ("round", "scene") or opens_a_thread(line) or not line.text:
        return []
    if "news" in line.facts:
        return [Sentence(line.text, "news")]
    if ends_a_thread(line):  # many a story is played out and then dropped, as it pays nothing
        return [
            Sentence(re.sub(r" is dropped\.$", " is over.", with_full_stop(line.text)), "ending")
        ]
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


def _with_gains_joined(sentences: Iterator[Sentence]) -> list[Sentence]:
    """One sentence for things that were stowed together."""
    joined: list[Sentence] = []
    for stashed, run in groupby(sentences, lambda each: each.text.startswith(_STASHED)):
        if stashed:
            things = (each.text.removeprefix(_STASHED).removesuffix(".") for each in run)
            joined.append(Sentence(f"{_STASHED}{listing(things)}."))
        else:
            joined += run
    return joined


def with_full_stop(text: str) -> str:
    return text if text.rstrip("\"”’')").endswith((".", "!", "?", "…")) else f"{text}."


def fight_kind(line: Line) -> str:
    """“ship” or “deck” for a round, a roll or a decision of a fight. Otherwise nothing."""
    if line.kind == "round" or line.key.startswith("fight."):
        return "ship"
    return "deck" if line.key in _ON_DECK or line.key.startswith("duel.") else ""


def _with_fights_condensed(lines: Sequence[Line]) -> Iterator[Line]:
    """Each fight in a few sentences. The lines after its last roll tell its end, and are kept."""
    start = 0
    while start < len(lines):
        end = _end_of_fight(lines, start)
        yield from _retold(lines[start:end]) if end > start else [lines[start]]
        start = max(end, start + 1)


def _end_of_fight(lines: Sequence[Line], start: int) -> int:
    """The index after its last roll, or ``start`` if no fight begins there."""
    if not (where := fight_kind(lines[start])):
        return start
    end = start
    for index in range(start, len(lines)):
        line = lines[index]
        if fight_kind(line) != where and (line.key or fight_kind(line)):
            break
        if fight_kind(line) and line.kind != "pick":
            end = index + 1
    return end


def _retold(fight: Sequence[Line]) -> list[Line]:
    return _between_ships(fight) if fight_kind(fight[0]) == "ship" else _hand_to_hand(fight)


def _between_ships(fight: Sequence[Line]) -> list[Line]:
    rounds = sum(line.kind == "round" for line in fight)
    shots = [line.roll for line in fight if line.key == _SHOT and line.roll]
    hits = sum(shot.target is not None and shot.total >= shot.target for shot in shots)
    firing = "never gets a shot off"
    if shots:
        firing = f"lands {count(hits, 'hit')}" if hits else "never finds its mark"
    told = [f"In {count(rounds, 'round')} of fighting the crew {firing}."] if rounds > 1 else []
    if lost := [_component_hit(line) for line in fight if line.key == COMPONENT.key]:
        told.append(f"Enemy fire wrecks {listing(list(dict.fromkeys(lost)))}.")
    kills = [line for line in fight if line.kind == "gain" or line.facts.keys() & _FELLING]
    return [*map(Line, told), *kills]


def _component_hit(line: Line) -> str:
    return f"the {styled(line.facts.get('picked', 'ship'), 'c')}"


def _hand_to_hand(fight: Sequence[Line]) -> list[Line]:
    """Keep only the blows that fell someone."""
    rounds = sum(line.key == REACTION.key for line in fight)
    felling = [line for line in fight if line.facts.keys() & _FELLING]
    return [Line(f"It goes on for {count(rounds, 'round')}."), *felling] if rounds > 1 else felling
