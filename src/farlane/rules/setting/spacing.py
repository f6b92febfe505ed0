"""How far out each orbit lies. Starlight is settled first, and distance follows from it."""

from collections.abc import Mapping
from math import sqrt

from msgspec import structs

from farlane.dice.source import Source
from farlane.rules.setting.chance import ROLLING
from farlane.rules.setting.schedule import least_flux
from farlane.rules.setting.stock import Entry
from farlane.world.systems import Orbit, Star

# Past these, orbits crowd together, so that a long run of them stays inside the system.
_BRIGHTEST, _DIMMEST = 20.0, 0.002


def flux_in(zone: Entry, source: Source) -> float:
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
