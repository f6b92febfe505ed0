"""A member is named in full once in a chapter, and after that as shipmates would."""

import re
from collections.abc import Sequence

from farlane.formats.report.passages import Passage
from farlane.world.crew import Member

_PERSONAL = re.compile(r"([^\W\d][\w'’-]+)(?: [“\"]([^”\"]+)[”\"])? ([^\W\d][\w'’-]+)")
_STYLES = (
    "the",
    "old",
    "big",
    "little",
    "captain",
    "doctor",
    "doc",
    "dr",
    "mr",
    "mrs",
    "ms",
    "sir",
)


def shorten_names(passages: Sequence[Passage], members: Sequence[Member], ship: str) -> None:
    told = [sentence.text for passage in passages for sentence in passage.sentences]
    everything = " ".join([*told, ship, *(member.name for member in members)])
    for member in members:
        if member.name not in ship and (short := _short_name(member, everything)):
            _shorten(passages, member.name, short)


def _short_name(member: Member, everything: str) -> str:
    """One that no one else in the chapter goes by."""
    found = _PERSONAL.fullmatch(member.name)
    if not found or member.robot or found[3].islower():
        return ""
    first, nickname, last = found.groups()
    others = everything.replace(member.name, "")
    names = (name for name in (nickname, first, last) if name and name.lower() not in _STYLES)
    return next((name for name in names if not re.search(_whole(name), others)), "")


def _whole(name: str) -> str:
    return rf"(?<![\w-]){re.escape(name)}(?![\w-])"


def _shorten(passages: Sequence[Passage], name: str, short: str) -> None:
    forms = iter([name])
    for passage in passages:
        passage.sentences = [
            each._replace(text=re.sub(_whole(name), lambda _: next(forms, short), each.text))
            for each in passage.sentences
        ]
