"""A system's stars, and the starlight and distance of each orbit."""

import re
from collections.abc import Mapping
from math import sqrt

from msgspec import structs

from farlane.dice.source import Source
from farlane.world.systems import MOST_STARS, Orbit, Star
from farlane.worldgen.chance import ROLLING
from farlane.worldgen.tagged_tables import TableRoller, TaggedRow, Tags, WeightedRows, typed_row
from farlane.worldgen.traits import least_flux

_SPECTRUM = re.compile(r"([A-Z]+?)([0-9]?)(?:\.[0-9])? *(I[AB]?|II|III|IV|V|VI|VII|D)?")
_GIANTS = ("I", "IA", "IB", "II", "III")
_HOT_TO_COOL = "OBAFGKM"


def roll_stars(old: tuple[Star, ...], keep_count: bool, teller: TableRoller) -> tuple[Star, ...]:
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


def roll_star(stars: tuple[Star, ...], index: int, teller: TableRoller) -> Star:
    entries = teller.stock("star.type").entries
    if index:
        fitting = [entry for entry in entries if _luminosity(entry) <= stars[0].luminosity]
    else:
        least = max((star.luminosity for star in stars[1:] if star.locked), default=0)
        fitting = [entry for entry in entries if _luminosity(entry) >= least]
    tags = frozenset({"companion" if index else "primary"})
    return star_of(teller.among(WeightedRows(fitting or entries, tags)).text, teller)


def star_of(spectrum: str, teller: TableRoller) -> Star:
    """A star of any spectral type, after the row most like it."""
    row = _row_like(spectrum, teller)
    return Star(spectrum=spectrum, description=row.words, luminosity=_luminosity(row))


def star_tags(stars: tuple[Star, ...], teller: TableRoller) -> Tags:
    return _row_like(stars[0].spectrum, teller).tags | {"binary" if stars[1:] else "one-sun"}


def _count(row: TaggedRow) -> int:
    return min(int(row.text), MOST_STARS) if re.fullmatch("[0-9]{1,3}", row.text) else 1


def _luminosity(row: TaggedRow) -> float:
    return row.number("luminosity", 1, 1e-9, 1e9)


def _row_like(spectrum: str, teller: TableRoller) -> TaggedRow:
    stock = teller.stock("star.type")
    if row := stock.row_for(spectrum):
        return row
    if re.fullmatch(r"D[A-Z]?[0-9]?|[A-Z][0-9]? *(D|VII)", spectrum.upper()):
        return stock.row_for("D") or typed_row("white dwarf")
    heat, giant = _classed(spectrum)
    others = [(entry, *_classed(entry.text)) for entry in stock.entries]
    alike = [
        (other_giant != giant, abs(other_heat - heat), number)
        for number, (_, other_heat, other_giant) in enumerate(others)
        if heat is not None and other_heat is not None
    ]
    return stock.entries[min(alike)[2]] if alike else typed_row("star")


def _classed(spectrum: str) -> tuple[int | None, bool]:
    """How cool it is, from 0 for O0 to 69 for M9, and whether it is a giant."""
    found = _SPECTRUM.fullmatch(spectrum.upper())
    if not found or len(found[1]) > 1 or found[1] not in _HOT_TO_COOL:
        return None, False
    return _HOT_TO_COOL.index(found[1]) * 10 + int(found[2] or 5), found[3] in _GIANTS


# Past these, orbits crowd together, so that a long run of them stays inside the system.
_BRIGHTEST, _DIMMEST = 20.0, 0.002


def flux_in(zone: TaggedRow, source: Source) -> float:
    return _rounded(least_flux(zone) * source.pick(ROLLING, range(105, 190)) / 100)


def fluxes(count: int, kept: Mapping[int, float], source: Source) -> list[float]:
    """Starlight in orbits 1 to ``count``, falling outwards through the ones that are ``kept``."""
    flux = dict(kept)
    for number in range(min(kept) - 1, 0, -1):
        flux[number] = _rounded(flux[number + 1] * _step(flux[number + 1], source))
    for number in range(min(kept) + 1, count + 1):
        if number in kept:
            continue
        inner = flux[number - 1]
        if outer := min((other for other in kept if other > number), default=0):
            near, far = 1 / sqrt(inner), 1 / sqrt(kept[outer])
            reach = near + (far - near) / (outer - number + 1)
            flux[number] = _rounded(1 / (reach * reach))
        else:
            flux[number] = _rounded(inner / _step(inner, source))
    return [flux[number] for number in range(1, count + 1)]


def _step(flux: float, source: Source) -> float:
    roomy = _DIMMEST < flux < _BRIGHTEST
    return source.pick(ROLLING, range(20, 46) if roomy else range(13, 17)) / 10


def distance_at(flux: float, stars: tuple[Star, ...]) -> float:
    # Whole numbers add up alike in every version of Python.
    light = sum(round(star.luminosity * 1e9) for star in stars) / 1e9
    return _rounded(sqrt(light / flux))


def spaced(orbits: tuple[Orbit, ...], stars: tuple[Star, ...]) -> tuple[Orbit, ...]:
    return tuple(structs.replace(o, distance=distance_at(o.flux, stars)) for o in orbits)


def _rounded(number: float) -> float:
    return float(f"{number:.3g}")
