"""Finding, and replacing, one part of a system."""

from typing import NamedTuple, TypeVar

from msgspec import structs

from farlane.errors import Refusal
from farlane.rules.setting.orbits import Orbits
from farlane.rules.setting.schedule import MOON
from farlane.rules.setting.site import Site
from farlane.rules.setting.worlds import Seat
from farlane.world.systems import Body, Orbit, Society, Star, System

T = TypeVar("T")


class Where(NamedTuple):
    """A system, by its Place's id, or a part of it. Parts count from 1, and 0 is none."""

    place: int
    star: int = 0
    orbit: int = 0
    moon: int = 0  # of that orbit
    society: bool = False  # of that orbit's body, or of that moon


def _numbered(items: tuple[T, ...], number: int, noun: str) -> T:
    if not 1 <= number <= len(items):
        there = f"Pick one from 1 to {len(items)}." if items else "Add one first."
        raise Refusal(f"There is no {noun} {number} there. {there}")
    return items[number - 1]


def swapped(items: tuple[T, ...], number: int, item: T) -> tuple[T, ...]:
    return (*items[: number - 1], item, *items[number:])


def star_at(system: System, where: Where) -> Star:
    return _numbered(system.stars, where.star, "star")


def orbit_at(system: System, where: Where) -> Orbit:
    return _numbered(system.orbits, where.orbit, "orbit")


def body_at(system: System, where: Where) -> Body:
    orbit = orbit_at(system, where)
    return _numbered(orbit.moons, where.moon, "moon") if where.moon else orbit.body


def society_at(system: System, where: Where) -> Society:
    body = body_at(system, where)
    if body.society is None:
        raise Refusal(f"No one lives on {body.name}. Make it settled first.")
    return body.society


def part_at(system: System, where: Where) -> System | Star | Body | Society:
    if where.star:
        return star_at(system, where)
    if where.society:
        return society_at(system, where)
    return body_at(system, where) if where.orbit or where.moon else system


def with_part(system: System, where: Where, part: System | Star | Body | Society) -> System:
    if isinstance(part, System):
        return part
    if isinstance(part, Star):
        return structs.replace(system, stars=swapped(system.stars, where.star, part))
    if isinstance(part, Society):
        part = structs.replace(body_at(system, where), society=part)
    return system.with_body(where.orbit, where.moon, part)


def with_orbit(system: System, orbit: Orbit) -> System:
    return structs.replace(system, orbits=swapped(system.orbits, orbit.number, orbit))


def with_lock(system: System, where: Where, key: str, locked: bool = True) -> System:
    part = part_at(system, where)
    keys = (*part.locked, key) if locked else (other for other in part.locked if other != key)
    return with_part(system, where, structs.replace(part, locked=tuple(dict.fromkeys(keys))))


def kind_at(system: System, where: Where) -> str:
    return MOON if where.moon else orbit_at(system, where).kind


def is_main(system: System, where: Where) -> bool:
    return where.orbit == system.main_orbit and not where.moon


def seat_at(system: System, where: Where, site: Site) -> Seat:
    maker, orbit = Orbits(site, system.stars, system.society), orbit_at(system, where)
    if where.moon:
        return maker.moon_seat(orbit)
    if is_main(system, where):
        return maker.main_seat(orbit.kind, orbit.flux)
    return maker.seat(orbit.kind, orbit.flux)
