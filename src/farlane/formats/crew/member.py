"""One crew member's details, filled in from keys, values and loose words."""

import re
from functools import cache
from typing import Any

from msgspec import inspect

from farlane import limits
from farlane.errors import Refusal
from farlane.formats.spreadsheet import heading_key, spellings
from farlane.formats.text import quoted, tidy
from farlane.rulebook.book import Rulebook
from farlane.rulebook.skills import own_skill
from farlane.wording import capitalised, folded, listing
from farlane.world.crew import OWN_SKILL_RANGE, Member
from farlane.world.records import LONG, SHORT, Note

_STATION = re.compile(r"(?:(?:the |our )?(?:ship['’]s )?)(pilot|gunner)|(remote)(?: gunner)?")
_TURNS = ("a", "one", "two", "three", "four", "five", "six")
_HEALING = re.compile(
    r"(?:(?:in )?(?:the )?(?:sick|med) ?-?bay|healing|recovering|injured|wounded|out)"
    rf"[ :(]+(?:for )?([0-9]{{1,2}}|{'|'.join(_TURNS)}) (?:more )?turns?(?: left| more)?\)?"
)

# Each of a Member's fields, and what else people call it.
KEYS = spellings(
    {
        "name": "Character, Character Name, Crew Member, Member",
        "species": "Race, Species Type",
        "background": "",
        "motivation": "",
        "calling": "Class",
        "reactions": "Reaction, React, Rea",
        "speed": "Spd, Move, Movement",
        "combat": "Combat Skill, CS, Com",
        "toughness": "Tough, Tou, Tgh",
        "savvy": "Sav",
        "luck": "",
        "piloting": "",
        "gunnery": "",
        "technology": "Tech",
        "stamina": "",
        "experience": "XP, Exp, Experience Points",
        "healing": "Turns Healing",
        "station": "",
        "weapons": "Weapon",
        "gear": "Equipment, Items, Item, Kit",
        "leader": "Captain, Crew Leader",
        "robot": "Bot",
        "shield": "",
        "martial_artist": "",
        "caster": "Magic User, Cleric, Magic-user or cleric",
        "dead": "Deceased, KIA",
        "notes": "Note",
    }
)
LISTS = ("weapons", "gear", "notes")

_ROBOTS = ("robot", "bot", "android", "droid")
_SPECIES = (*_ROBOTS, "human", "alien", "mutant", "cyborg", "clone", "elf", "dwarf", "halfling")
_STATIONS = ("none", "pilot", "gunner", "remote")
_YES, _NO = ("yes", "y", "true", "x", "1", "✓", "✔"), ("no", "n", "false", "0")
_NOTHING = ("", "-", "–", "—", "n/a", "none")
# A number in brackets beside the score is what it used to be, or a part of it.
_ASIDE = re.compile(r"\([^()]*\)|\[[^][]*\]")
_NUMBER = re.compile(
    r"""'?([+-]?) ?([0-9]{1,9})(?:[.,]00?)? ?(?:["”“]|''|′′|in\.?|inch(?:es)?|xp|turns?)?""", re.I
)
_ITEM = re.compile(r"(?:\([^()]*\)|[^,;\n])+")
_PART = re.compile(r"(?:\([^()]*\)|(?! [-–—] )[^,;/|])+")


class KnownWords:
    """Words that say a station, a wound or a piece of gear without any key."""

    def __init__(self, book: Rulebook) -> None:
        self._gear = {
            folded(name): (name, "weapons" if gear.kind in ("melee", "ranged") else "gear")
            for name, gear in book.all_gear.items()
        }

    def pair(self, words: str) -> tuple[str, str] | None:
        """The key and the value that they stand for."""
        plain = folded(words).rstrip(".")
        if station := _STATION.fullmatch(plain):
            return "station", station[1] or station[2]
        if healing := _HEALING.fullmatch(plain):
            turns = healing[1]
            return "healing", str(max(1, _TURNS.index(turns))) if turns in _TURNS else turns
        if plain in self._gear:
            name, field = self._gear[plain]
            return field, name
        # One word may say what sort of weapon it is, and brackets may say more.
        whole = plain.partition(" (")[0]
        sort, _, noun = whole.partition(" ")
        verb_or_no = re.search(r"[^s]s$|^no$", sort)  # "hates blade", "no blade"
        for name in [whole] if verb_or_no else [whole, noun]:
            if self._gear.get(name, ("", ""))[1] == "weapons":
                return "weapons", words.rstrip(".")
        return None


@cache
def _types() -> dict[str, inspect.Type]:
    member = inspect.type_info(Member)
    assert isinstance(member, inspect.StructType)
    return {field.name: getattr(field.type, "type", field.type) for field in member.fields}


def field_of(key: str) -> str | None:
    return KEYS.get(heading_key(key))


def is_score(field: str | None) -> bool:
    return isinstance(_types().get(field or ""), inspect.IntType)


def names_score(key: str) -> bool:
    return is_score(field_of(key))


def _is_flag(field: str | None) -> bool:
    return isinstance(_types().get(field or ""), inspect.BoolType)


def is_trait(words: str) -> bool:
    """Whether loose words plainly name a species, or a flag such as Leader."""
    return _is_flag(field_of(words)) or folded(words).removeprefix("baseline ") in _SPECIES


def parts_of(text: str) -> list[str]:
    """What stands between commas, strokes and dashes."""
    return [part for found in _PART.findall(text) if (part := tidy(found).lstrip("-–— "))]


class MemberDraft:
    """A member being read. A bad value raises a Refusal, which the caller gives a line number."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.lists: dict[str, list[str]] = {field: [] for field in LISTS}
        self.custom: dict[str, str] = {}
        self.guessed_species = ""
        self._mentioned: dict[str, Any] = {}  # these give way to what is stated with a key

    @property
    def scored(self) -> bool:
        return any(is_score(field) and field != "healing" for field in self.values)

    def enter(self, key: str, written: str) -> None:
        field, text = field_of(key), tidy(written)
        if field is None or (_is_flag(field) and folded(text) not in (*_YES, *_NO, *_NOTHING)):
            self._enter_custom(tidy(key), written.strip())
        elif folded(text) in _NOTHING:
            return
        elif field == "notes":
            self.lists[field].append(_limited(written.strip(), LONG))
        elif field in LISTS:
            items = filter(None, map(tidy, _ITEM.findall(written)))
            self.lists[field] += [_limited(item, SHORT) for item in items]
        elif field in self.values and not _is_flag(field):
            raise Refusal(f"{tidy(key)} is given twice. Put a blank line before each member")
        else:
            self.values[field] = _value(field, capitalised(tidy(key)), text)

    def enter_loose(self, text: str, known: KnownWords) -> None:
        """``Human, Leader`` and ``Pilot, Shotgun`` are read. Other words become a note."""
        bare = text.rstrip(".")
        parts = parts_of(bare.strip("()") if bare.startswith("(") else bare)
        parts = [each for part in parts for each in _without_and(part, known)]
        if any(len(part.split()) > 3 and not known.pair(part) for part in parts):
            parts = [text]
        unread = [p for p in parts if not (self._enter_trait(p) or self._enter_known(p, known))]
        if unread:
            self.enter("notes", text if len(unread) == len(parts) else ", ".join(unread))

    def _enter_known(self, words: str, known: KnownWords) -> bool:
        field, value = known.pair(words) or ("", "")
        if not field or field in self._mentioned:
            return False
        if field in LISTS:
            self.enter(field, value)
        else:
            self._mentioned[field] = _value(field, capitalised(field), value)
        return True

    def _enter_trait(self, words: str) -> bool:
        field = field_of(words)
        if not is_trait(words):
            return False
        if field and field != "robot":
            self.values[field] = True
        elif folded(words) in _ROBOTS:
            self.values["robot"] = True
            self._mentioned.setdefault("species", words.title())
        else:
            self._mentioned["species"] = words.title()
        return True

    def _enter_custom(self, key: str, text: str) -> None:
        if text:
            joined = f"{self.custom[key]}; {text}" if key in self.custom else text
            self.custom[_limited(key, SHORT)] = _limited(joined, LONG)

    def _take_own_skills(self, book: Rulebook) -> dict[str, int]:
        """A line that names one of the campaign's own skills is no custom field."""
        named = {key: skill for key in self.custom if (skill := own_skill(key, book))}
        texts = {skill: self.custom.pop(key) for key, skill in named.items()}
        given = {skill: text for skill, text in texts.items() if folded(text) not in _NOTHING}
        return {skill: _score(skill, text, *OWN_SKILL_RANGE) for skill, text in given.items()}

    def member(self, book: Rulebook) -> Member:
        skills = self._take_own_skills(book)
        values = self._mentioned | self.values
        if self.guessed_species and "species" in values:
            self.lists["notes"].insert(0, self.guessed_species)
            self.guessed_species = ""
        species = values.setdefault("species", self.guessed_species or "Human")
        values.setdefault("robot", folded(species) in _ROBOTS)
        notes = "\n".join(self.lists["notes"])
        return Member(
            weapons=tuple(self.lists["weapons"]),
            gear=tuple(self.lists["gear"]),
            notes=(Note(_limited(notes, limits.TEXT_CHARACTERS)),) if notes else (),
            fields=self.custom,
            skills=skills,
            **values,
        )


def _without_and(part: str, known: KnownWords) -> list[str]:
    """``Rifle and Blade`` is two things. ``and a liar`` is left as it is."""
    things = re.split(r" (?:and|&|\+) ", part.removeprefix("and "))
    return things if all(map(known.pair, things)) else [part]


def _limited(text: str, most: int) -> str:
    if len(text) > most:
        raise Refusal(f"{quoted(text)} is longer than {most:,} characters")
    return text


def _value(field: str, title: str, text: str) -> object:
    kind = _types()[field]
    if isinstance(kind, inspect.IntType):
        return _score(title, text, kind.ge or 0, kind.le or 0)
    if _is_flag(field):
        return folded(text) in _YES
    if field != "station":
        return _limited(text, SHORT)
    if folded(text) not in _STATIONS:
        raise Refusal(f"the station must be {listing(_STATIONS, 'or')}, not {quoted(text)}")
    return folded(text)


def _score(title: str, text: str, least: int, most: int) -> int:
    plain = folded(_limited(text, SHORT)).replace("−", "-").replace("–", "-").rstrip(".,;")
    # A bare (1) is not read, because a spreadsheet may mean -1 by it.
    signed = plain.strip("()") if plain[1:2] in ("+", "-") else ""
    found = _NUMBER.fullmatch(tidy(_ASIDE.sub(" ", plain)) or signed)
    score = int(found[1] + found[2]) if found else None
    if score is None or not least <= score <= most:
        raise Refusal(f"{title} must be a whole number from {least} to {most}, not {quoted(text)}")
    return score
