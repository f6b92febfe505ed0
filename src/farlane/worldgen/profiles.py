"""A world's Traveller profile, such as A788899-C, as its traits give it today."""

import re
from collections.abc import Mapping

from farlane.dice.tables import Table
from farlane.rulebook.standard_pack import standard
from farlane.world.chart import Place
from farlane.world.systems import Body, Society, System
from farlane.worldgen.atlas import EditableAtlas
from farlane.worldgen.tagged_tables import TaggedTable
from farlane.worldgen.trade_codes import revised_remarks, with_trade_codes
from farlane.worldgen.traits import PROFILE_TRAITS, TRAIT_TABLES

PROFILE = re.compile(r"[A-Z?][0-9A-Z?]{6}-[0-9A-Z?]", re.IGNORECASE | re.ASCII)
UNKNOWN_PROFILE = "???????-?"

_NO_ONE = {"port": "X", "population": "0", "government": "0", "law": "0", "age": "0"}
_UNLISTED = {"Crushing": "F"}  # the profile's "unusual"
_READ_BY_CODES = ("size", "atmosphere", "water", "population")
_LEVELS = "147ACG"  # a tech digit for each level, where the age is the user's own words


class ProfileWriter:
    """Writes a world's UWP. A file's own digits stay wherever they are still true."""

    def __init__(self, tables: Mapping[str, Table]) -> None:
        self._tables = {
            key: TaggedTable(tables[TRAIT_TABLES[key]], tables)
            for key in PROFILE_TRAITS
            if key and TRAIT_TABLES[key] in tables
        }

    def columns(self, imported: Mapping[str, str], system: System) -> dict[str, str]:
        """The UWP and Remarks that are true today, of a world with these columns from its file."""
        filed, remarks = imported.get("UWP"), imported.get("Remarks", "")
        now = self._profile(system, filed)
        if not PROFILE.fullmatch(now):
            return {"UWP": now, "Remarks": remarks}
        if filed is None or "Remarks" not in imported:
            return {"UWP": now, "Remarks": with_trade_codes(remarks, now)}
        was = filed if PROFILE.fullmatch(filed) else UNKNOWN_PROFILE
        return {"UWP": now, "Remarks": revised_remarks(remarks, was, now)}

    def _profile(self, system: System, imported: str | None) -> str:
        """``imported`` is None for a world that no file gave a profile."""
        world = system.main_world
        if imported is None:
            return "".join(self._digits(world, key)[:1] or "?" for key in PROFILE_TRAITS)
        written = imported if PROFILE.fullmatch(imported) else UNKNOWN_PROFILE
        unpeopled = written[4] == "0" and written[8] in "0?"
        revised = "".join(
            digit
            if unpeopled and key in _NO_ONE and not world.society
            else self._revised(world, key, digit)
            for key, digit in zip(PROFILE_TRAITS, written, strict=True)
        )
        return imported if revised == written else revised

    def _revised(self, world: Body, key: str, digit: str) -> str:
        digits = self._digits(world, key)
        if digit == "?" or (key and digit not in self._all_digits(key)):
            # A gap in the file is filled only by what the user chose, not by what was rolled.
            part = world.society if key in _NO_ONE else world
            chosen = part is not None and key in part.locked
            return digits[0] if digits and chosen else digit
        if not digits:  # the user's own words, under which an old digit could give false codes
            return "?" if key in _READ_BY_CODES else digit
        return digit if digit in digits else digits[0]

    def _all_digits(self, key: str) -> str:
        rows = self._tables[key].rows if key in self._tables else ()
        return "".join(row.profile_digits for row in rows)

    def _digits(self, world: Body, key: str) -> str:
        """Those that agree with the trait, the most typical first."""
        if not key:
            return "-"
        part: Body | Society | None = world.society if key in _NO_ONE else world
        if part is None or not (world.size or key in _NO_ONE):
            return _NO_ONE.get(key, "0")
        text, table = getattr(part, key), self._tables.get(key)
        listed = table.read(text, part.rows).profile_digits if table and text else ""
        if not listed and key == "age" and isinstance(part, Society):
            return _LEVELS[min(max(part.tech_level, 0), 5)]
        return _typical_first(listed, key) or _UNLISTED.get(text, "")


def _typical_first(digits: str, key: str) -> str:
    if key == "atmosphere" and digits == "479":  # tainted and thin, ordinary or dense
        return "749"
    few = len(digits) < 3 or (key == "water" and len(digits) > 6)
    middle = 0 if few or key not in ("size", "water") else (len(digits) - 1) // 2
    return digits[middle:] + digits[:middle]


def profile_writer(atlas: EditableAtlas) -> ProfileWriter:
    # The players have no tables of worlds, but the standard ones are no secret.
    book = atlas.book if TRAIT_TABLES["size"] in atlas.book.tables else standard()
    return atlas.rule_memo(ProfileWriter, lambda: ProfileWriter(book.tables))


def imported_today(
    atlas: EditableAtlas, place: Place, system: System | None = None
) -> dict[str, str]:
    """A place's columns from its file, with the profile and trade codes true to any edits.

    ``system`` saves reading it again.
    """
    if not place.imported.get("UWP") or not (
        system := system or atlas.records.get(System, place.id)
    ):
        return place.imported
    return place.imported | profile_writer(atlas).columns(place.imported, system)
