"""What a crew list's words mean: a member's details, and the items of the stash."""

import re

from farlane.formats.crew.keys import DETAILS, FLAGS, SCORES, field_of
from farlane.formats.crew.lines import Piece, parts_of
from farlane.formats.text import quoted, tidy
from farlane.rulebook.book import Rulebook
from farlane.rulebook.counts_as import is_weapon
from farlane.rulebook.skills import own_skill
from farlane.wording import capitalised, folded, listed_as
from farlane.world.crew_list import Listed

NOTHING = ("", "-", "–", "—", "n/a", "none", "nothing", "empty")
_YES, _NO = ("yes", "y", "true", "x", "1", "✓", "✔"), ("no", "n", "false", "0")
_ROBOTS = ("robot", "bot", "android", "droid")
_SPECIES = re.compile(r"(?:baseline )?(?:human|alien|mutant|cyborg|clone|elf|dwarf|halfling)")
_STATION = re.compile(r"(?:the |our )?(?:ship['’]s )?(pilot|gunner|remote)(?: gunner)?")
_SPELT = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TURNS = re.compile(rf"\b([0-9]{{1,2}}|a|another|next|{'|'.join(_SPELT)}) (?:\w+ )?turns?\b")
_HURT = re.compile(r"\b(?:(?:sick|med)\W?bay|heal(?:ing)?|recover\w*|injur\w+|wounded|inactive)\b")
_BARE_COUNT = re.compile(r"\W+([0-9]{1,2})\W*")  # as in "Sick bay (2)"
_OVER = re.compile(r"\b(?:was|were|spent|ago|not|no longer|recovered)\b")
_SENTENCE_WORD = re.compile(r"\b(?:a|an|and|the|is|was|has|her|his|their|to|in|for|with|no)\b")
_QUANTITY = re.compile(
    r"^([0-9]{1,4}) ?[x×]? |[ ,:]*[(\[]?(?:(?<![a-z])[x×] ?|(?<=[(\[])|: )([0-9]{1,4})\b[)\]]?",
    re.IGNORECASE,
)
_BROKEN = re.compile(r"[ ,]*[(\[]?\b(?:broken|damaged)\b[)\]]?", re.IGNORECASE)


def number_in(text: str) -> str:
    """``(+1) +2`` is 2, and ``5"`` is 5. What is no number stays as typed, to be corrected."""
    plain = folded(text).replace("−", "-").replace("–", "-")
    # A bare (1) is not read, because a spreadsheet may mean -1 by it.
    signed = plain.strip("()") if plain[1:2] in ("+", "-") else ""
    plain = tidy(re.sub(r"\([^()]*\)|\[[^][]*\]", " ", plain)) or signed
    unit = r"""["”“″]|''|′′|in|inch(?:es)?|xp|turns?"""
    if found := re.fullmatch(rf"'?([+-]?) ?([0-9]{{1,9}})(?:[.,]00?)? ?(?:{unit})?\.?", plain):
        return str(int(found[1] + found[2]))
    return str(_SPELT.index(plain)) if plain in _SPELT else text


def _turns_healing(plain: str) -> str:
    hurt = _HURT.search(plain) or re.match(r"out\b", plain)
    turns = _TURNS.search(plain) or (hurt and _BARE_COUNT.fullmatch(plain, hurt.end()))
    if not (turns and hurt) or _OVER.search(plain):
        return ""
    return "1" if turns[1] in ("a", "another", "next") else number_in(turns[1])


def meaning_of(words: str, book: Rulebook) -> tuple[str, str] | None:
    """The field and value that loose words plainly stand for."""
    plain = folded(words).strip("()[]. ")
    if plain in _ROBOTS or _SPECIES.fullmatch(plain):
        return "species", words.strip("()").title()
    if field_of(plain) in FLAGS:
        return field_of(plain), "yes"
    if station := _STATION.fullmatch(plain):
        return "station", station[1]
    turns = _turns_healing(folded(words))
    if turns or _HURT.fullmatch(re.sub(r"^in (?:the )?", "", plain)):
        return "healing", turns
    if gear := book.gear_named(plain):
        return "weapons" if is_weapon(gear) else "gear", listed_as(plain, book.all_gear) or words
    # One word may say what sort of weapon it is, and brackets may say more.
    sort, _, noun = (whole := plain.partition(" (")[0]).partition(" ")
    verb_or_no = re.search(r"[^s]s$|^no$", sort)  # "hates blade", "no blade"
    names = [whole] if verb_or_no or not noun else [whole, noun]
    return ("weapons", words) if any(is_weapon(book.gear_named(n)) for n in names) else None


def put(thing: Listed, field: str, value: str, line: int, joint: str = "") -> bool:
    """False if it has another value already, and there is no ``joint`` to add this one with."""
    if (old := thing.values.get(field)) and not joint:
        return old == value
    thing.values[field] = f"{old}{joint}{value}" if old else value
    thing.lines.setdefault(field, line)
    return True


def enter(member: Listed, piece: Piece, line: int, book: Rulebook) -> bool:
    """Give a member a key's value. False if it could not be used."""
    field, value = piece.field, piece.value.strip()
    if folded(value) in NOTHING or (field in FLAGS and folded(value) in _NO):
        return True
    if skill := own_skill(piece.key, book):
        return put(member, f"skill.{skill}", number_in(value), line)
    if field in SCORES or (field == "healing" and number_in(value).isdecimal()):
        return put(member, field, number_in(value), line)
    if field in FLAGS and folded(value) in _YES:
        return put(member, field, "yes", line)
    turns = _turns_healing(folded(piece.text))
    if turns and put(member, "healing", turns, line) and field == "notes":
        member.guesses["healing"] = f"{quoted(value)} is taken as turns still to heal."
    if field in ("weapons", "gear", "notes"):
        return put(member, field, value, line, "\n" if field == "notes" else ", ")
    if field == "status" and all(meaning_of(part, book) for part in parts_of(value)):
        enter_loose(member, parts_of(value), line, book, "")
        return True
    if field == "healing" and turns:
        return True
    if field in DETAILS and field not in ("healing", "status"):
        if member.guesses.pop(field, None):  # what is stated outranks a guess
            put(member, "notes", member.values.pop(field), line, "\n")
        return put(member, field, tidy(value), line)
    key = capitalised(piece.key) if field else tidy(piece.key)
    return put(member, f"field.{key}", value, line, "; ")


def enter_loose(member: Listed, parts: list[str], line: int, book: Rulebook, whole: str) -> None:
    """Plain words are read, and the rest are a note. ``whole`` is the line, if it has no key."""
    if turns := _turns_healing(folded(" ".join(parts))):
        put(member, "healing", turns, line)
    prose = whole and any(len(p.split()) > 3 and not meaning_of(p, book) for p in parts)
    unread = [part for part in parts if prose or not _enter_words(member, part, line, book)]
    if unread:
        note = whole if whole and unread == parts else ", ".join(unread)
        put(member, "notes", note, line, "\n")


def _enter_words(member: Listed, words: str, line: int, book: Rulebook) -> bool:
    field, value = meaning_of(words, book) or ("", "")
    outside, _, inside = words.removesuffix(")").partition(" (")
    if not field and meaning_of(inside, book):  # as in "Human (Captain)"
        read = [_enter_words(member, part, line, book) for part in (outside, inside)]
        return all(read)
    if "healing" in member.values and (field == "healing" or _TURNS.match(words)):
        return True
    if not field:
        return _take_species(member, words, line)
    if not value:
        member.guesses[field] = f"{quoted(words)} gives no time, and is taken as 1 turn."
    return put(member, field, value or "1", line, ", " if field in ("weapons", "gear") else "")


def _take_species(member: Listed, words: str, line: int) -> bool:
    """A few bare words, beside the name or straight under it, are the species."""
    words = words.strip("()") if words.startswith("(") else words
    nothing_since = set(member.values) <= {"name", *FLAGS} or line == member.line
    bare = re.fullmatch(r"[^\W\d][\w'’/-]*(?: [\w'’()-]+){0,2}", words)
    if "species" in member.values or not (bare and nothing_since) or _SENTENCE_WORD.search(words):
        return False
    member.guesses["species"] = f"{quoted(words)} is taken as the species."
    return put(member, "species", words, line)


def is_robot(member: Listed) -> bool:
    return folded(member.values.get("species", member.name)).rpartition(" ")[2] in _ROBOTS


def items_in(text: str, line: int) -> list[Listed]:
    """``Stim pack x2, Jammer (broken)``. A bare ``x2`` or ``broken`` is about the item before."""
    items: list[Listed] = []
    for part in parts_of(text):
        quantity, broken = _QUANTITY.search(part), _BROKEN.search(part)
        name = _BROKEN.sub("", _QUANTITY.sub("", part, 1)).strip(" ,")
        name += ")" * (name.count("(") > name.count(")"))
        if folded(name) not in NOTHING and not name.isdecimal():
            items.append(Listed("item", line, {"name": capitalised(name)}))
        if items and (quantity or name.isdecimal()):
            items[-1].values["quantity"] = quantity[1] or quantity[2] if quantity else name
        if items and broken:
            items[-1].values["broken"] = "yes"
    return items
