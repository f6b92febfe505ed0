"""Read what an imported file says of a world, as limits on what can be rolled for it."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence

from msgspec import Struct

from farlane.world.chart import Place
from farlane.world.systems import MOST_ORBITS, OrbitKind
from farlane.worldgen.table_roller import TableRoller
from farlane.worldgen.tagged_tables import TaggedRow
from farlane.worldgen.trade_codes import split_remarks
from farlane.worldgen.traits import PHYSICAL, PROFILE_TRAITS, TRAIT_TABLES


class ImportedFacts(Struct, frozen=True, kw_only=True):
    """What an imported file says. None is for what it leaves to the dice."""

    allowed: Mapping[str, Sequence[TaggedRow]] = {}
    must_fit: Sequence[TaggedRow] = ()
    kind: OrbitKind | None = None
    settled: bool | None = None
    belts: int | None = None
    giants: int | None = None
    worlds: int | None = None
    species: str = ""
    remarks: tuple[str, ...] = ()  # sentences for the paragraph


NO_FACTS = ImportedFacts()


_DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
_COMMENT = re.compile(r"\{[^{}]*\}")
_SPECIES = re.compile(r"(?<!Di)[(\[]([^\W\d_][^()\[\]]{1,60})[)\]](\d)?")
# Remarks that mean "a people lives here" without saying which.
_UNNAMED = ("minor", "major")


def imported_facts(place: Place, roller: TableRoller, *, drafted: bool = False) -> ImportedFacts:
    """Read a world's profile and columns as constraints on its rolls.

    A ``drafted`` place came from a file, even if the file gave only its name and hex.
    """
    if not (place.imported or drafted):
        return NO_FACTS
    profile = place.imported.get("UWP", "").upper()
    by_trait = zip(PROFILE_TRAITS, profile, strict=False)
    digits = {key: digit for key, digit in by_trait if key and digit in _DIGITS}
    allowed = {key: rows for key in digits if (rows := _rows_for(key, digits[key], roller))}
    allowed = {**dict(_columns(place, roller)), **allowed}
    remarks = list(_remarks(place, roller))
    species = _SPECIES.search(_COMMENT.sub("", place.imported.get("Remarks", "")))
    if species:
        # A digit after the name is the tenths of the population that they are.
        allowed |= _tagged("people", "mixed" if species[2] else "native", roller)
    if not profile and place.civilised and "port" not in allowed:
        allowed |= _tagged("port", "market", roller)
    pbg = place.imported.get("PBG", "").upper()
    worlds = place.imported.get("W", "").strip()
    return ImportedFacts(
        allowed=allowed,
        must_fit=remarks,
        kind=_kind(digits, allowed),
        settled=_settled(place, digits) if profile else place.civilised,
        belts=_hex_digit(pbg[1:2]),
        giants=_hex_digit(pbg[2:3]),
        worlds=min(int(worlds), MOST_ORBITS) if re.fullmatch("[0-9]{1,3}", worlds) else None,
        species=species[1].strip() if species and species[1].lower() not in _UNNAMED else "",
        remarks=tuple(dict.fromkeys(str(r.facts["says"]) for r in remarks if "says" in r.facts)),
    )


def _rows_for(key: str, digit: str, roller: TableRoller) -> Sequence[TaggedRow]:
    """The rows that list the digit or, for one past the end, the highest digit listed."""
    table = roller.table(TRAIT_TABLES[key])
    for lower in _DIGITS[_DIGITS.index(digit) :: -1]:
        if rows := [row for row in table.rows if lower in row.profile_digits]:
            return rows
    return ()


def _columns(place: Place, roller: TableRoller) -> Iterator[tuple[str, Sequence[TaggedRow]]]:
    """A spreadsheet's columns that are headed as a trait, and hold a row's name or a head count."""
    for heading, value in place.imported.items():
        for key in (word for word in re.findall("[a-z]+", heading.lower()) if word in TRAIT_TABLES):
            figures = value.replace(",", "").strip()
            if key == "population" and re.fullmatch("[1-9][0-9]{1,14}", figures):
                if rows := _rows_for(key, _DIGITS[len(figures) - 1], roller):
                    yield key, rows
            elif row := roller.table(TRAIT_TABLES[key]).named(value):
                yield key, [row]


def _tagged(key: str, tag: str, roller: TableRoller) -> dict[str, Sequence[TaggedRow]]:
    rows = [row for row in roller.table(TRAIT_TABLES[key]).rows if tag in row.tags]
    return {key: rows} if rows else {}


def _remarks(place: Place, roller: TableRoller) -> Iterator[TaggedRow]:
    codes = split_remarks(place.imported.get("Remarks", ""))
    yield from (row for row in roller.table("world.remark").rows if row.text in codes)
    bases = place.imported.get("Bases", "").partition(" ")[0]
    yield from (row for row in roller.table("world.base").rows if set(row.text) & set(bases))


def _kind(digits: dict[str, str], traits: Container[str]) -> OrbitKind | None:
    if "size" not in digits:
        solid = any(trait.key in traits for trait in PHYSICAL["terrestrial"])
        return "terrestrial" if solid else None
    if digits["size"] == "0" and digits.get("atmosphere", "0") == digits.get("water", "0") == "0":
        return "belt"
    return "dwarf" if digits["size"] in "012S" else "terrestrial"


def _settled(place: Place, digits: dict[str, str]) -> bool | None:
    if "population" not in digits:
        return None
    # A population of 0 with a tech level is a few caretakers.
    return digits["population"] != "0" or place.imported["UWP"][8:9] not in ("0", "?", "")


def _hex_digit(digit: str) -> int | None:
    return _DIGITS.index(digit) if digit and digit in _DIGITS[:16] else None
