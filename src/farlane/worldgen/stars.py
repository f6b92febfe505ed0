"""A system's stars, and the starlight and distance of each orbit."""

import re
from collections.abc import Iterable, Mapping
from math import sqrt

from msgspec import structs

from farlane.dice.source import Source
from farlane.world.systems import MOST_STARS, Orbit, Star
from farlane.worldgen.chance import ROLLING
from farlane.worldgen.table_roller import TableRoller
from farlane.worldgen.tagged_tables import TaggedRow, Tags, WeightedRows, typed_row
from farlane.worldgen.traits import least_flux

_SPECTRUM = re.compile(r"([A-Z]+?)([0-9]?)(?:\.[0-9])? *(I[AB]?|II|III|IV|V|VI|VII|D)?")
_GIANTS = ("I", "IA", "IB", "II", "III")
_HOT_TO_COOL = "OBAFGKM"

# Past these, orbits crowd together, so that a long run of them stays inside the system.
_BRIGHTEST, _DIMMEST = 20.0, 0.002


def roll_stars(old: tuple[Star, ...], keep_count: bool, roller: TableRoller) -> tuple[Star, ...]:
    """Brightest first, unless some are locked in their places."""
    locked = [number for number, star in enumerate(old, 1) if star.locked]
    wanted = len(old)
    if not keep_count:
        wanted = max(1, roller.draw("star.count").as_count(MOST_STARS, default=1), *locked)
    stars: list[Star] = []
    for index in range(wanted):
        kept = index < len(old) and old[index].locked
        stars.append(old[index] if kept else roll_star((*stars, *old[index:]), index, roller))
    if not locked:
        stars.sort(key=lambda star: -star.luminosity)
    return tuple(stars)


def roll_star(stars: tuple[Star, ...], index: int, roller: TableRoller) -> Star:
    rows = roller.table("star.type").rows
    if index:
        fitting = [row for row in rows if _luminosity(row) <= stars[0].luminosity]
    else:
        least = max((star.luminosity for star in stars[1:] if star.locked), default=0)
        fitting = [row for row in rows if _luminosity(row) >= least]
    tags = frozenset({"companion" if index else "primary"})
    return star_of(roller.pick(WeightedRows(fitting or rows, tags)).text, roller)


def star_of(spectrum: str, roller: TableRoller) -> Star:
    """A star of any spectral type, after the row most like it."""
    row = _row_like(spectrum, roller)
    return Star(spectrum=spectrum, description=row.words, luminosity=_luminosity(row))


def star_tags(stars: tuple[Star, ...], roller: TableRoller) -> Tags:
    return _row_like(stars[0].spectrum, roller).tags | {"binary" if stars[1:] else "one-sun"}


def _luminosity(row: TaggedRow) -> float:
    return row.number("luminosity", 1, 1e-9, 1e9)


def _row_like(spectrum: str, roller: TableRoller) -> TaggedRow:
    table = roller.table("star.type")
    if row := table.row_for(spectrum):
        return row
    if re.fullmatch(r"D[A-Z]?[0-9]?|[A-Z][0-9]? *(D|VII)", spectrum.upper()):
        return table.row_for("D") or typed_row("white dwarf")
    heat, giant = _spectral_class(spectrum)
    others = (_spectral_class(row.text) for row in table.rows)
    alike = [
        (other_giant != giant, abs(other_heat - heat), number)
        for number, (other_heat, other_giant) in enumerate(others)
        if heat is not None and other_heat is not None
    ]
    return table.rows[min(alike)[2]] if alike else typed_row("star")


def _spectral_class(spectrum: str) -> tuple[int | None, bool]:
    """How cool it is, from 0 for O0 to 69 for M9, and whether it is a giant."""
    found = _SPECTRUM.fullmatch(spectrum.upper())
    if not found or len(found[1]) > 1 or found[1] not in _HOT_TO_COOL:
        return None, False
    return _HOT_TO_COOL.index(found[1]) * 10 + int(found[2] or 5), found[3] in _GIANTS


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


def with_distances(orbits: Iterable[Orbit], stars: tuple[Star, ...]) -> tuple[Orbit, ...]:
    """An orbit's starlight (``flux``) is rolled first, and its distance follows from that."""
    # Whole numbers add up alike in every version of Python.
    light = sum(round(star.luminosity * 1e9) for star in stars) / 1e9
    return tuple(structs.replace(o, distance=_rounded(sqrt(light / o.flux))) for o in orbits)


def _rounded(number: float) -> float:
    return float(f"{number:.3g}")
