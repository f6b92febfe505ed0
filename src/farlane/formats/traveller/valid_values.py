"""Turn a world's fields into values that Traveller Map takes, since it drops a world for a bad one.

The rules are those of its server/serialization/SectorParser.cs and server/SecondSurvey.cs.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from farlane.formats.traveller import fields
from farlane.formats.traveller.fields import DIGITS
from farlane.worldgen.profiles import PROFILE, UNKNOWN_PROFILE

_BLANKS = ("", "-", "none", "no", "n/a")
_BASES = "CDEHIKMNORSTVWX"
_OLD_BASES = {
    **{"2": "NS", "A": "NS", "B": "NW", "F": "KM", "G": "K", "J": "K", "L": "K", "P": "K"},
    **{"Q": "M", "U": "RT", "Y": "D", "Z": "KM"},
}
# Letters that meant something else in a legacy file, and there again under the Solomani.
_LEGACY_BASES, _SOLOMANI_BASES = {"H": "CK"}, {"F": "K", "K": "KM"}
_BASE_WORDS = {
    **{"naval": "N", "navy": "N", "scout": "S", "military": "M", "army": "M", "depot": "D"},
    **{"corsair": "C", "pirate": "C", "way": "W", "base": "", "station": "", "and": ""},
}
_ZONES = {
    **{"a": "A", "amber": "A", "r": "R", "red": "R", "f": "F", "forbidden": "F"},
    **{"u": "U", "unabsorbed": "U", "b": "B", "blue": "B", "g": "", "green": ""},
}
# What each place of a profile and of a PBG may hold, besides a question mark.
_PROFILE_DIGITS = ("ABCDEX", DIGITS, DIGITS, "0123456789AX", DIGITS, DIGITS, DIGITS, "-", DIGITS)
_PBG_DIGITS = ("0123456789X", "0123456789ABCDEFX", "0123456789ABCDEFX")
_STAR_SIZES = {"": "V", "I": "Ia"}
_TYPING_SLIPS = str.maketrans("OI", "01")
_ALLEGIANCE = re.compile(r"|-+|[A-Za-z0-9?][A-Za-z0-9?-]{0,3}")
_IMPORTANCE = re.compile(r"\{\s*[-+]?[0-9]{0,2}\s*\}")


class ValidRow(NamedTuple):
    cells: dict[str, str]
    moved: bool  # some value had no valid form, and is now a remark


class _Value(NamedTuple):
    text: str
    whole: bool = True  # it says all that the written value did


def is_allegiance_code(text: str) -> bool:
    return bool(_ALLEGIANCE.fullmatch(text))


def valid_row(cells: dict[str, str], legacy: bool) -> ValidRow:
    """What a valid value cannot say is kept as a remark, such as ``{Zone: D}``."""
    letters = _OLD_BASES | (_LEGACY_BASES if legacy else {})
    if legacy and cells.get("Allegiance") == "So":
        letters |= _SOLOMANI_BASES
    rules: dict[str, Callable[[str], _Value]] = {
        "UWP": _profile,
        "Bases": lambda text: _bases(text, letters),
        "Zone": _zone,
        "PBG": _pbg,
        "Stars": _stars,
        "{Ix}": _importance,
        "Nobility": _nobility,
    }
    values = {heading: rule(_written(cells, heading)) for heading, rule in rules.items()}
    moved = [_remark(heading, cells[heading]) for heading in values if not values[heading].whole]
    remarks = " ".join([cells.get("Remarks", ""), *moved]).strip()
    valid = {heading: value.text for heading, value in values.items()}
    return ValidRow(cells | valid | {"Remarks": remarks}, bool(moved))


def _written(cells: dict[str, str], heading: str) -> str:
    text = cells.get(heading, "").strip()
    return "" if text.lower() in _BLANKS and text != "NO" else text  # NO is two bases


def _remark(heading: str, text: str) -> str:
    return "{" + re.sub("[{}]", "", f"{heading}: {text}") + "}"


def _digits(text: str, allowed: tuple[str, ...]) -> _Value:
    text = text.upper().translate(_TYPING_SLIPS)
    valid = "".join(
        digit if digit in some else "?" for digit, some in zip(text, allowed, strict=True)
    )
    return _Value(valid, valid == text)


def _profile(text: str) -> _Value:
    if not PROFILE.fullmatch(text):
        return _Value(UNKNOWN_PROFILE, not text.strip("?-"))
    return _digits(re.sub("^Y", "X", text), _PROFILE_DIGITS)  # Y is no spaceport


def _pbg(text: str) -> _Value:
    if len(text) != len(_PBG_DIGITS) or not text.isascii():
        return _Value("???", not text.strip("?-"))
    return _digits(text, _PBG_DIGITS)


def _bases(text: str, letters: dict[str, str]) -> _Value:
    found = [_base(word, letters) for word in re.findall(r"[^\s,;/&+]+", text)]
    codes = "".join(each.text for each in found)
    return _Value("".join(sorted(set(codes))), all(each.whole for each in found))


def _base(word: str, letters: dict[str, str]) -> _Value:
    if (known := _BASE_WORDS.get(word.lower().removesuffix("s"))) is not None:
        return _Value(known)
    codes = "".join(letters.get(letter, letter) for letter in word.upper())
    is_code = len(word) <= (3 if word.isupper() else 2 if word.islower() else 1)
    return _Value(codes) if is_code and set(codes) <= set(_BASES) else _Value("", False)


def _zone(text: str) -> _Value:
    code = _ZONES.get(text.lower().removesuffix(" zone"))
    return _Value(fields.ZONE_CODES[fields.zone(text)], not text) if code is None else _Value(code)


def _stars(text: str) -> _Value:
    stars = " ".join(map(_star, fields.stars(text)))
    return _Value(stars, not any(map(str.isalnum, fields.besides_stars(text))))


def _star(star: str) -> str:
    spectrum, _, size = star.partition(" ")
    if spectrum[0] == "D" or size in ("D", "VII"):
        return "D"
    if spectrum[0] in "LTY":
        return "BD"
    if not spectrum[1].isdigit():
        return star
    return f"{spectrum[:2]} {_STAR_SIZES.get(size, size)}"


def _importance(text: str) -> _Value:
    if not text or _IMPORTANCE.fullmatch(text):
        return _Value(text)
    number = re.sub("[–−]", "-", re.sub(r"[{}\s]", "", text))
    return (
        _Value(f"{{ {number} }}") if _IMPORTANCE.fullmatch(f"{{{number}}}") else _Value("", False)
    )


def _nobility(text: str) -> _Value:
    return _Value(text) if set(text) <= set("BcCDeEfFGH") else _Value("", False)
