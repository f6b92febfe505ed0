"""Call people by their short names, once a chapter has named them in full."""

import re
from collections.abc import Sequence

from farlane.publish.report.paragraphs import Paragraph, Sentence
from farlane.world.crew import Member
from farlane.world.people import Person

_FULL_NAME = re.compile(r"([^\W\d][\w'’-]+)(?: [“\"]([^”\"]+)[”\"])? ([^\W\d][\w'’-]+)")
_WITH_BYNAME = re.compile(r"([^\W\d][\w'’-]+) (?:of|the) [A-Z][\w'’-]+")
_HONORIFIC = re.compile(r"the|old|big|little|captain|doctor|doc|dr|mr|mrs|ms|sir")


def shorten_names(
    paragraphs: Sequence[Paragraph], people: Sequence[Member | Person], ship: str
) -> None:
    """Name each person in full once, and after that by a nickname or one of their names."""
    told = [sentence.text for paragraph in paragraphs for sentence in paragraph.sentences]
    everything = " ".join([*told, ship, *(person.name for person in people)])
    for person in {person.name: person for person in people}.values():
        if person.name not in ship and (short := _short_name(person, everything)):
            _shorten(paragraphs, person.name, short)


def _short_name(person: Member | Person, everything: str) -> str:
    """One that no one else in the chapter goes by."""
    if getattr(person, "robot", False):
        return ""
    others = everything.replace(person.name, "")
    names = (name for name in _parts(person.name) if not _HONORIFIC.fullmatch(name.lower()))
    return next((name for name in names if not re.search(_whole_word(name), others)), "")


def _parts(name: str) -> list[str]:
    """What its bearer may be called, the most familiar first."""
    if found := _WITH_BYNAME.fullmatch(name):
        return [found[1]]
    found = _FULL_NAME.fullmatch(name)
    if not found or found[3].islower():
        return []
    first, nickname, last = found.groups()
    return [part for part in (nickname, first, last) if part]


def _whole_word(name: str) -> str:
    return rf"(?<![\w-]){re.escape(name)}(?![\w-])"


def _shorten(paragraphs: Sequence[Paragraph], name: str, short: str) -> None:
    forms = iter([name])  # in full only the first time

    def shortened(sentence: Sentence) -> Sentence:
        if sentence.kind == "ending":  # it quotes a thread's title
            return sentence
        text = re.sub(_whole_word(name), lambda _: next(forms, short), sentence.text)
        return sentence._replace(text=text)

    for paragraph in paragraphs:
        if not paragraph.death:
            paragraph.sentences = [shortened(each) for each in paragraph.sentences]
