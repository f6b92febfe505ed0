"""What the user says of a foe, in a form or in a line. Nothing in a line is guessed at."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from farlane.dice.notation import dice, is_dice
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rulebook.counts_as import PLAIN_GEAR, has_word, is_weapon, suggested_gear
from farlane.rules.melee.foes import SCORES, checked_fighter
from farlane.wording import capitalised, folded, listed_as, listing, suggestion
from farlane.world.crew import Member
from farlane.world.records import SHORT

ROLLED = "rolled"
FLAGS = {"shield": "shield", "martial artist": "martial_artist", "robot": "robot"}
REACHES = ("melee weapon", "ranged weapon")

_MOST_CHARACTERS = 1000
_UNARMED = ("unarmed", "bare hands")
_PART = re.compile(r"(?:\([^()]*\)|[^,;])+")
_SCORE_FIRST = re.compile(r"([a-z]+) ?[=:]? ?([+-]? ?[0-9.]+)")
_NUMBER_FIRST = re.compile(r"([+-]? ?[0-9.]+) ?([a-z]+)")
_KEYED = re.compile(r"(like\b|weapon ?[=:])[ =:]*(.+)", re.IGNORECASE)
_WITH_DAMAGE = re.compile(r"(.+?)\s*\(([^()]*[0-9][^()]*)\)")
# These join two things or deny one, so that the last word does not say what is meant.
_JOINING = re.compile(r"\b(?:and|or|with|without|no|not)\b|[0-9+&:=]")
_MORE_WEAPONS = (
    *("maul", "mace", "spear", "pike", "halberd", "staff", "rapier", "scimitar", "machete"),
    *("cudgel", "flail", "hatchet", "cleaver", "lance", "trident", "wrench", "crowbar", "weapon"),
)


@dataclass
class FoeDetails:
    """Whatever is left out stays as it is on the foe that they are like."""

    name: str = ""
    like: str = ""  # a known person, a stock foe or ROLLED. Empty, a plain crew member
    scores: dict[str, int] = field(default_factory=dict)
    weapons: list[str] = field(default_factory=list)
    gear: list[str] = field(default_factory=list)
    counts_as: dict[str, str] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)
    unarmed: bool = False

    def add_weapon(self, name: str, book: Rulebook, damage: str = "", reach: str = "") -> None:
        """``reach`` is one of ``REACHES``. Without it, the weapon's name decides."""
        listed = book.gear_named(name)
        if folded(name) in _UNARMED and not damage:
            self.unarmed = True
            return
        if listed and not is_weapon(listed):
            raise Refusal(f"{capitalised(name)} is in the catalogue, and is not a weapon.")
        if not damage and (own := _WITH_DAMAGE.fullmatch(name)):
            name, damage = own[1], own[2]
        if damage and not (is_dice(damage) and dice(damage).sides):
            raise Refusal(f"“{damage}” is not a weapon's damage. Give dice, such as 2d6 or 1d6+2.")
        if listed and reach and not damage and listed.damage:
            damage = listed.damage.text
        name = listed_as(name, book.all_gear) or capitalised(name) or "Weapon"
        name = f"{name} ({damage})" if damage else name
        if len(name) > SHORT:
            raise Refusal(f"A weapon's name may have {SHORT} characters. Shorten it.")
        self.weapons.append(name)
        if reach := reach or (f"{listed.kind} weapon" if listed and damage else ""):
            self.counts_as[name] = reach

    def laid_over(self, foe: Member) -> Member:
        """One who is like no one has a weapon, unless they are said to need none."""
        if self.unarmed and self.weapons:
            raise Refusal(f"A foe cannot be unarmed and have {self.weapons[0]}. Leave one out.")
        foe = replace(foe, **self.scores, **dict.fromkeys(self.flags, True))
        weapons = () if self.unarmed else tuple(self.weapons) or foe.weapons
        if not (weapons or self.unarmed or self.like or foe.martial_artist):
            weapons = ("Weapon",)
        gear = tuple(self.gear) or foe.gear
        return checked_fighter(replace(foe, weapons=weapons, gear=gear, counts_as=self.counts_as))

    def fighter(self, name: str) -> Member:
        """Outside any campaign. ``name`` serves if they were given none."""
        if self.like:
            raise Refusal(f"“like {self.like}” is for a campaign's fights. Give their scores.")
        return self.laid_over(Member(name=self.name or name))


def read_details(text: str, book: Rulebook) -> FoeDetails:
    """From a line such as ``Vex: combat +2, 12 stamina, cutlass, shield``."""
    if len(text) > _MOST_CHARACTERS:
        raise Refusal(f"Describe a fighter in {_MOST_CHARACTERS:,} characters or fewer.")
    name, colon, sheet = text.partition(":")
    if not colon or folded(name.rpartition(",")[2]) in (*SCORES, "weapon", "like"):
        name, sheet = "", text
    if any(_score_in(part) in SCORES for part in name.split(",")):
        raise Refusal(f"“{name.strip()}” is not a name. Put the name first: “Red Jo: combat +2”.")
    details = FoeDetails(name=" ".join(name.split()))
    for part in _PART.findall(sheet):
        if part := " ".join(part.split()).removesuffix("."):
            _read_part(details, part, book)
    return details


def _plain(part: str) -> str:
    return folded(part).replace("−", "-").replace("–", "-")


def _score_and_number(part: str) -> tuple[str, str]:
    if found := _SCORE_FIRST.fullmatch(_plain(part)):
        return found[1], found[2]
    found = _NUMBER_FIRST.fullmatch(_plain(part))
    return (found[2], found[1]) if found else ("", "")


def _score_in(part: str) -> str:
    return _score_and_number(part)[0]


def _read_part(details: FoeDetails, part: str, book: Rulebook) -> None:
    words, keyed = _plain(part), _KEYED.fullmatch(part)
    if flag := FLAGS.get(words.replace("-", " ")):
        details.flags.append(flag)
    elif (listed := listed_as(part, book.all_gear)) and not is_weapon(book.gear_named(listed)):
        details.gear.append(listed)
    elif listed or words in _UNARMED:
        details.add_weapon(part, book)
    elif keyed and keyed[1].lower() != "like":
        details.add_weapon(keyed[2], book)
    elif keyed and not details.like:
        details.like = keyed[2]
    elif _score_in(part) and not is_dice(words):
        _read_score(details, *_score_and_number(part))
    else:
        _read_unlisted(details, part, book)


def _read_score(details: FoeDetails, score: str, number: str) -> None:
    if score not in SCORES:
        near = suggestion(score, SCORES) or f" Use {listing(SCORES, 'or')}."
        raise Refusal(f"“{score}” is not a fighter's score.{near}")
    if "." in number:
        raise Refusal(f"{score.capitalize()} must be a whole number, not {number}.")
    if score in details.scores:
        raise Refusal(f"{score.capitalize()} is given twice. Leave one out.")
    details.scores[score] = int(number.replace(" ", ""))


def _read_unlisted(details: FoeDetails, part: str, book: Rulebook) -> None:
    """It must have its damage, or end in a word that says what it is."""
    own = _WITH_DAMAGE.fullmatch(part)
    name = own[1] if own else part
    words = _plain(name).split()
    if len(words) == 1 and words[0] in SCORES:
        raise Refusal(f"“{part}” needs a whole number, as in “combat +2”.")
    if not _JOINING.search(_plain(name)):
        kind = suggested_gear(name, book) if has_word(words[-1], _kind_words(book)) else ""
        if own or kind in REACHES or has_word(words[-1], _MORE_WEAPONS):
            details.add_weapon(part, book)
            return
        if kind in PLAIN_GEAR:
            details.gear.append(capitalised(part))
            details.counts_as[capitalised(part)] = kind
            return
    raise _not_understood(details, part, book)


def _kind_words(book: Rulebook) -> tuple[str, ...]:
    return *book.duel.ranged_words, *book.duel.melee_words, "armour", "armor", "shield", "buckler"


def _not_understood(details: FoeDetails, part: str, book: Rulebook) -> Refusal:
    if _JOINING.search(_plain(part)):
        remedy = (
            " Give one thing between each pair of commas, as in “combat +2, stamina 12, shield”,"
            " and a weapon's damage in brackets, as in “Maul (2d6)”."
        )
    else:
        near = suggestion(part, (*SCORES, *FLAGS, *_UNARMED, *book.all_gear))
        remedy = f"{near} If it is a weapon, write “weapon={part}” or “{part} (1d6+1)”."
        remedy += "" if details.name else f" If it is their name, write “{part}:” first."
    return Refusal(f"“{part}” is not a score, a weapon or gear that Farlane knows.{remedy}")
