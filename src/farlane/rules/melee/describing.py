"""Read a fighter from a line such as ``Vex: combat +2, stamina 12, cutlass, shield``."""

import re

from msgspec.structs import replace

from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rules.melee.foes import SCORES, checked
from farlane.rules.recruiting import equipped
from farlane.wording import capitalised, folded, listed_as, listing, suggestion
from farlane.world.crew import Member

_MOST_CHARACTERS = 1000
_SCORE = re.compile(r"([a-z]+) ?[ =] ?([+-]?[0-9.]+)|([a-z]+)([+-][0-9]+)")
_FLAGS = {"shield": "shield", "martial artist": "martial_artist", "robot": "robot"}
_UNARMED = ("unarmed", "bare hands")


def read_fighter(text: str, name: str, book: Rulebook) -> Member:
    """``name`` serves if the line gives none. They have a weapon unless it says otherwise."""
    if len(text) > _MOST_CHARACTERS:
        raise Refusal(f"Describe a fighter in {_MOST_CHARACTERS:,} characters or fewer.")
    given, _, sheet = text.rpartition(":")
    parts = [part.strip() for part in sheet.split(",") if part.strip()]
    member = Member(name=given.strip() or name)
    for part in parts:
        member = member if folded(part) in _UNARMED else _with(member, part, book)
    unarmed = member.martial_artist or any(folded(part) in _UNARMED for part in parts)
    return checked(member if member.weapons or unarmed else replace(member, weapons=("Weapon",)))


def _with(member: Member, part: str, book: Rulebook) -> Member:
    words = folded(part).replace("−", "-")
    if flag := _FLAGS.get(words.replace("-", " ")):
        return replace(member, **{flag: True})
    if known := listed_as(part, book.gear.catalogue):
        return equipped(member, known, book)
    if found := _SCORE.fullmatch(words):
        return _scored(member, found[1] or found[3], found[2] or found[4])
    if words.partition(" ")[0] in SCORES and not re.search(r"[a-z]{4}", words.partition(" ")[2]):
        raise Refusal(f"“{part}” needs a whole number, as in “combat +2”.")
    return replace(member, weapons=(*member.weapons, capitalised(part)))


def _scored(member: Member, score: str, number: str) -> Member:
    if score not in SCORES:
        near = suggestion(score, SCORES) or f" Use {listing(SCORES, 'or')}."
        raise Refusal(f"“{score}” is not a fighter's score.{near}")
    if "." in number:
        raise Refusal(f"{score.capitalize()} must be a whole number, not {number}.")
    return replace(member, **{score: int(number)})
