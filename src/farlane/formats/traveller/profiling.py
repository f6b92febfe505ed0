"""A system's profile and counts. A file's own digits stay wherever they are still true."""

from collections.abc import Mapping

from farlane.dice.tables import Table
from farlane.formats.traveller.fields import DIGITS, PROFILE
from farlane.rules.setting.schedule import PHYSICAL, SOCIAL
from farlane.rules.setting.stock import Stock
from farlane.world.systems import MOST_ORBITS, Body, Society, System

UNKNOWN = "???????-?"

_TRAITS = ("port", "size", "atmosphere", "water", "population", "government", "law", "", "age")
_TABLES = {trait.key: trait.table for trait in (*PHYSICAL["terrestrial"], *SOCIAL)}
_NO_ONE = {"port": "X", "population": "0", "government": "0", "law": "0", "age": "0"}
_UNLISTED = {"Crushing": "F"}  # the profile's "unusual"
_LEVELS = "147ACG"  # a tech digit for each level, where the age is the user's own words


class Profiler:
    def __init__(self, tables: Mapping[str, Table]) -> None:
        self._stocks = {
            key: Stock(tables[_TABLES[key]], tables)
            for key in _TRAITS
            if key and _TABLES[key] in tables
        }

    def profile(self, system: System, filed: str | None) -> str:
        """``filed`` is None for a world that no file gave a profile."""
        world = system.main_world
        if filed is None:
            return "".join(self._digits(world, key)[:1] or "?" for key in _TRAITS)
        written = filed if PROFILE.fullmatch(filed) else UNKNOWN
        unpeopled = written[4] == "0" and written[8] in "0?"
        revised = "".join(
            digit
            if unpeopled and key in _NO_ONE and not world.society
            else self._revised(world, key, digit)
            for key, digit in zip(_TRAITS, written, strict=True)
        )
        return filed if revised == written else revised

    def _revised(self, world: Body, key: str, digit: str) -> str:
        digits = self._digits(world, key)
        if digit == "?" or (key and digit not in self._all_digits(key)):
            # What was rolled to fill a gap in the file is not news, but what the user chose is.
            part = world.society if key in _NO_ONE else world
            chosen = part is not None and key in part.locked
            return digits[0] if digits and chosen else digit
        return digit if digit in digits or not digits else digits[0]

    def _all_digits(self, key: str) -> str:
        entries = self._stocks[key].entries if key in self._stocks else ()
        return "".join(str(entry.facts.get("profile", "")) for entry in entries)

    def _digits(self, world: Body, key: str) -> str:
        """Those that agree with the trait, the most typical first."""
        if not key:
            return "-"
        part: Body | Society | None = world.society if key in _NO_ONE else world
        if part is None or not (world.size or key in _NO_ONE):
            return _NO_ONE.get(key, "0")
        text, stock = getattr(part, key), self._stocks.get(key)
        listed = str(stock.read(text).facts.get("profile", "")) if stock and text else ""
        if not listed and key == "age" and isinstance(part, Society):
            return _LEVELS[min(max(part.tech_level, 0), 5)]
        return _typical_first(listed, key) or _UNLISTED.get(text, "")


def _typical_first(digits: str, key: str) -> str:
    if key == "atmosphere" and digits == "479":  # tainted and thin, ordinary or dense
        return "749"
    few = len(digits) < 3 or (key == "water" and len(digits) > 6)
    middle = 0 if few or key not in ("size", "water") else (len(digits) - 1) // 2
    return digits[middle:] + digits[:middle]


def counts(system: System, pbg: str | None, worlds: str | None) -> tuple[str, str]:
    """The PBG and W fields, from the file's where it had them."""
    kinds = [orbit.kind for orbit in system.orbits if orbit.number != system.main_orbit]
    belts, giants = kinds.count("belt"), kinds.count("gas giant")
    found = "1" if system.society else "0", DIGITS[min(belts, 15)], DIGITS[min(giants, 15)]
    if pbg is None:
        pbg = "".join(found)
    elif len(pbg) == 3:
        pairs = zip(pbg[1:], found[1:], strict=True)
        pbg = pbg[0] + "".join(now if was in DIGITS[:16] else was for was, now in pairs)
    # A file may count fewer worlds than it has belts and giants.
    counted = worlds is not None and worlds.isascii() and worlds.isdigit() and len(worlds) < 4
    stale = counted and len(system.orbits) != min(
        max(int(worlds or 0), 1 + belts + giants), MOST_ORBITS
    )
    return pbg, str(len(system.orbits)) if worlds is None or stale else worlds
