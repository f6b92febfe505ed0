"""Find or replace one part of a system: a star, an orbit's body, a moon or a society."""

from typing import NamedTuple, TypeVar

from msgspec import structs

from farlane.errors import Refusal
from farlane.world.chart import Place
from farlane.world.systems import Body, Orbit, Society, Star, System
from farlane.worldgen.atlas import EditableAtlas
from farlane.worldgen.sites import Placement, Site
from farlane.worldgen.systems import OrbitRoller
from farlane.worldgen.traits import MOON

_Item = TypeVar("_Item")


class Where(NamedTuple):
    """A system, by its Place's id, or a part of it. Parts count from 1, and 0 is none."""

    place: int
    star: int = 0
    orbit: int = 0
    moon: int = 0  # of that orbit
    society: bool = False  # of that orbit's body, or of that moon


def system_of(atlas: EditableAtlas, place_id: int) -> tuple[Place, System]:
    place, system = place_of(atlas, place_id), atlas.records.get(System, place_id)
    if system is None or place.kind != "system":
        raise Refusal(f"{place.name} has no stars or orbits. Make it a system, and roll it.")
    return place, system


def place_of(atlas: EditableAtlas, place_id: int) -> Place:
    if place := atlas.records.get(Place, place_id):
        return place
    raise Refusal("That place is no longer on the chart. Undo to bring it back, or pick another.")


def part_at(system: System, where: Where) -> System | Star | Body | Society:
    if where.star:
        return _numbered(system.stars, where.star, "star")
    if not (where.orbit or where.moon or where.society):
        return system
    body = body_at(system, where)
    if not where.society:
        return body
    if body.society is None:
        raise Refusal(f"No one lives on {body.name}. Make it settled first.")
    return body.society


def orbit_at(system: System, where: Where) -> Orbit:
    return _numbered(system.orbits, where.orbit, "orbit")


def body_at(system: System, where: Where) -> Body:
    orbit = orbit_at(system, where)
    return _numbered(orbit.moons, where.moon, "moon") if where.moon else orbit.body


def kind_at(system: System, where: Where) -> str:
    return MOON if where.moon else orbit_at(system, where).kind


def is_main(system: System, where: Where) -> bool:
    return where.orbit == system.main_orbit and not where.moon


def placement_at(system: System, where: Where, site: Site) -> Placement:
    orbits, orbit = OrbitRoller(site, system.stars, system.society), orbit_at(system, where)
    if where.moon:
        return orbits.moon_placement(orbit)
    if is_main(system, where):
        return orbits.main_placement(orbit.kind, orbit.flux)
    return orbits.placement(orbit.kind, orbit.flux)


def _numbered(items: tuple[_Item, ...], number: int, noun: str) -> _Item:
    if not 1 <= number <= len(items):
        there = f"Pick one from 1 to {len(items)}." if items else "Add one first."
        raise Refusal(f"There is no {noun} {number} there. {there}")
    return items[number - 1]


def with_part(system: System, where: Where, part: System | Star | Body | Society) -> System:
    if isinstance(part, System):
        return part
    if isinstance(part, Star):
        return structs.replace(system, stars=_swapped(system.stars, where.star, part))
    if isinstance(part, Society):
        part = structs.replace(body_at(system, where), society=part)
    return system.with_body(where.orbit, where.moon, part)


def with_orbit(system: System, orbit: Orbit) -> System:
    return structs.replace(system, orbits=_swapped(system.orbits, orbit.number, orbit))


def with_lock(system: System, where: Where, key: str, locked: bool = True) -> System:
    part = part_at(system, where)
    keys = (*part.locked, key) if locked else (other for other in part.locked if other != key)
    return with_part(system, where, structs.replace(part, locked=tuple(dict.fromkeys(keys))))


def _swapped(items: tuple[_Item, ...], number: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[: number - 1], item, *items[number:])
