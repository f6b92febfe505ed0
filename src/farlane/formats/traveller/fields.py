"""A world's fields: their headings, and what their codes mean."""

import re
from typing import Literal

from farlane.formats.spreadsheet import spellings
from farlane.world.hexes import Spot
from farlane.worldgen.profiles import PROFILE

SECTOR_COLUMNS, SECTOR_ROWS = 32, 40
DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
# The remarks that mark a place as no star system. Traveller Map knows only the first.
ANOMALY, NEBULA = "{Anomaly}", "{Nebula}"

HEADINGS = spellings(
    {
        "Hex": "Hex Nbr, Hex Number, Hex No, Loc, Location",
        "Name": "Planet, World, System, World Name, Planet Name, System Name, Mainworld",
        "UWP": "UPP, UPP Code, Profile, World Profile",
        "Bases": "B, Base",
        "Remarks": "Trade Codes, Codes, Comments",
        "Zone": "Z, Travel Zone, TZ",
        "PBG": "",
        "Allegiance": "A, Al, Alleg",
        "Stars": "Stellar, Stellar Data",
        "{Ix}": "",
        "(Ex)": "",
        "[Cx]": "",
        "Nobility": "N",
        "W": "Worlds",
        "Sector": "",
        "SS": "",
        "RU": "",
    }
)

# A spreadsheet runs a cell that opens with one of these signs, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+@-]")

# The profile's tech digits that fall in each of Farlane's levels, from 0.
_TECH_DIGITS = ("012", "345", "67", "89A", "BCDEF", "GHJKLMNPQRSTUVW")
# F and U are one power's "forbidden" and "unabsorbed".
_ZONES: dict[str, Literal["amber", "red"]] = {"A": "amber", "U": "amber", "R": "red", "F": "red"}
ZONE_CODES = {"none": "", "amber": "A", "red": "R"}
_STAR = re.compile(
    r"(?<![A-Za-z0-9])(?:([OBAFGKMLTY][0-9](?:\.[0-9])?)(?: *(I[ab]|IV|I{1,3}|VI{0,2}|D))?"
    r"|(BD|BH|NS|PSR|D[OBAFGKM]?))(?![A-Za-z0-9])"
)
# Spreadsheets drop the leading zero, guard it with ' or ="", or format the hex as a number.
_HEX = re.compile(r"""(?:'|=")?([0-9]{3,6}|[0-9][,. ][0-9]{3})(?:[.,]0{1,2})?"?""")


def read_hex(text: str) -> Spot | None:
    found = _HEX.fullmatch(text.strip())
    if not found:
        return None
    digits = re.sub(r"\D", "", found[1])
    cut = 3 if len(digits) > 4 else 2
    return Spot(int(digits[:-cut]), int(digits[-cut:]))


def hex_label(spot: Spot) -> str:
    digits = 3 if max(spot) > 99 else 2
    return f"{spot.x:0{digits}}{spot.y:0{digits}}"


def guarded(text: str) -> str:
    """As a cell that no spreadsheet takes for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def kind(remarks: str) -> Literal["system", "nebula", "anomaly"]:
    return "nebula" if NEBULA in remarks else "anomaly" if ANOMALY in remarks else "system"


def is_peopled(profile: str) -> bool:
    return not PROFILE.fullmatch(profile) or profile[4] != "0"


def tech_level(profile: str) -> int | None:
    """None where it is unknown, or where there is no one to have any."""
    if not PROFILE.fullmatch(profile) or profile[4] == profile[8] == "0":
        return None
    digit = profile[8].upper()
    return next((level for level, digits in enumerate(_TECH_DIGITS) if digit in digits), None)


def zone(code: str) -> Literal["none", "amber", "red"]:
    return _ZONES.get(code[:1].upper(), "none")


def stars(text: str) -> tuple[str, ...]:
    return tuple(" ".join(filter(None, parts)) for parts in _STAR.findall(text))


def besides_stars(text: str) -> str:
    return _STAR.sub("", text)
