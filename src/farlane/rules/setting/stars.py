"""A system's stars."""

import re

from farlane.rules.setting.stock import Entry, Lot, Tags, typed
from farlane.rules.setting.teller import Teller
from farlane.world.systems import MOST_STARS, Star

_SPECTRUM = re.compile(r"([A-Z]+?)([0-9]?)(?:\.[0-9])? *(I[AB]?|II|III|IV|V|VI|VII|D)?")
_GIANTS = ("I", "IA", "IB", "II", "III")
_HOT_TO_COOL = "OBAFGKM"


def roll_stars(old: tuple[Star, ...], keep_count: bool, teller: Teller) -> tuple[Star, ...]:
    """Brightest first, unless some are locked in their places."""
    locked = [number for number, star in enumerate(old, 1) if star.locked]
    wanted = len(old) if keep_count else max(1, _count(teller.draw("star.count")), *locked)
    stars: list[Star] = []
    for index in range(wanted):
        kept = index < len(old) and old[index].locked
        stars.append(old[index] if kept else roll_star((*stars, *old[index:]), index, teller))
    if not locked:
        stars.sort(key=lambda star: -star.luminosity)
    return tuple(stars)


def roll_star(stars: tuple[Star, ...], index: int, teller: Teller) -> Star:
    entries = teller.stock("star.type").entries
    if index:
        fitting = [entry for entry in entries if _luminosity(entry) <= stars[0].luminosity]
    else:
        least = max((star.luminosity for star in stars[1:] if star.locked), default=0)
        fitting = [entry for entry in entries if _luminosity(entry) >= least]
    tags = frozenset({"companion" if index else "primary"})
    return star_of(teller.among(Lot(fitting or entries, tags)).text, teller)


def star_of(spectrum: str, teller: Teller) -> Star:
    """A star of any spectral type, after the row most like it."""
    row = _row_like(spectrum, teller)
    return Star(spectrum=spectrum, description=row.words, luminosity=_luminosity(row))


def star_tags(stars: tuple[Star, ...], teller: Teller) -> Tags:
    return _row_like(stars[0].spectrum, teller).tags | {"binary" if stars[1:] else "one-sun"}


def _count(row: Entry) -> int:
    return min(int(row.text), MOST_STARS) if re.fullmatch("[0-9]{1,3}", row.text) else 1


def _luminosity(row: Entry) -> float:
    return row.number("luminosity", 1, 1e-9, 1e9)


def _row_like(spectrum: str, teller: Teller) -> Entry:
    stock = teller.stock("star.type")
    if row := stock.row_for(spectrum):
        return row
    if re.fullmatch(r"D[A-Z]?[0-9]?|[A-Z][0-9]? *(D|VII)", spectrum.upper()):
        return stock.row_for("D") or typed("white dwarf")
    heat, giant = _classed(spectrum)
    others = [(entry, *_classed(entry.text)) for entry in stock.entries]
    alike = [
        (other_giant != giant, abs(other_heat - heat), number)
        for number, (_, other_heat, other_giant) in enumerate(others)
        if heat is not None and other_heat is not None
    ]
    return stock.entries[min(alike)[2]] if alike else typed("star")


def _classed(spectrum: str) -> tuple[int | None, bool]:
    """How cool it is, from 0 for O0 to 69 for M9, and whether it is a giant."""
    found = _SPECTRUM.fullmatch(spectrum.upper())
    if not found or len(found[1]) > 1 or found[1] not in _HOT_TO_COOL:
        return None, False
    return _HOT_TO_COOL.index(found[1]) * 10 + int(found[2] or 5), found[3] in _GIANTS
