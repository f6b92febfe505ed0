"""Roll a star system in two stages, so that neighbours can be known before they are finished."""

from msgspec import structs

from farlane.rules.setting import havens
from farlane.rules.setting.chance import ROLLING, shuffled
from farlane.rules.setting.orbits import Orbits, is_kept, kind_of
from farlane.rules.setting.schedule import zone_at
from farlane.rules.setting.site import Site
from farlane.rules.setting.spacing import flux_in, fluxes, spaced
from farlane.rules.setting.stars import roll_stars
from farlane.rules.setting.worlds import WorldRoll
from farlane.world.systems import (
    MOST_ORBITS,
    WHOLE,
    Base,
    Body,
    Orbit,
    OrbitKind,
    Pirates,
    Star,
    System,
)


def roll_heart(site: Site, old: System | None = None) -> System:
    """The stars, the main world and whether there are pirates: a system of one orbit."""
    teller = site.teller
    stars = roll_stars(old.stars if old else (), bool(old and old.keeps("stars")), teller)
    heart = System(
        id=site.place.id,
        spot=site.place.spot,
        stars=stars,
        orbits=(_main_orbit(site, stars, old),),
        pirates=old.pirates
        if old and _pirates_kept(old)
        else Pirates(present=havens.roll_presence(teller)),
        wormhole=old.wormhole if old else False,
        locked=old.locked if old else (),
    )
    return with_gate(heart, site)


def with_gate(system: System, site: Site) -> System:
    if system.keeps("wormhole"):
        return system
    level = system.tech_level
    builds = level is not None and level >= site.teller.book.sector.gate_level
    return structs.replace(system, wormhole=builds)


def _pirates_kept(system: System) -> bool:
    """What the crew has found stays found."""
    pirates = system.pirates
    return system.keeps("pirates") or pirates.found or any(base.found for base in pirates.bases)


def _kept_orbits(old: System | None) -> dict[int, Orbit]:
    if old is None:
        return {}
    based = [base.orbit for base in old.pirates.bases] if _pirates_kept(old) else []
    if old.keeps("main_orbit"):
        based.append(old.main_orbit)
    return {o.number: o for o in old.orbits if is_kept(o) or o.number in based}


def _main_orbit(site: Site, stars: tuple[Star, ...], old: System | None) -> Orbit:
    teller, kept = site.teller, _kept_orbits(old)
    before = old.orbit(old.main_orbit) if old else None
    held = kept.get(before.number) if before else None
    kind = held.kind if held else site.known.kind or kind_of(teller.draw("orbit.main", site.tags))
    body = held.body if held else Body(name=site.place.name)
    # The world may move to a zone that suits it, unless that would upset what is kept.
    pinned = before and (
        any(number != before.number for number in kept)
        or WHOLE in body.locked
        or (held and held.moons)
    )
    flux = before.flux if before and pinned else None
    roll = WorldRoll(Orbits(site, stars, None).main_seat(kind, flux), body)
    body = roll.body(find_zone=flux is None)
    return Orbit(
        number=1, kind=kind, body=body, flux=flux or flux_in(roll.rows["zone"], teller.source)
    )


def roll_rest(heart: System, site: Site, old: System | None = None) -> System:
    """The other orbits, every moon, and the pirates' bases."""
    source, kept, main = site.teller.source, _kept_orbits(old), heart.orbits[0]
    maker = Orbits(site, heart.stars, heart.society)
    count = _count(site, kept)
    seat = old.main_orbit if old and kept else _seat_for(main, count, site)
    count = max(count, seat)
    light = fluxes(count, {n: o.flux for n, o in kept.items()} | {seat: main.flux}, source)
    kinds = _kinds(site, maker, light, {n: o.kind for n, o in kept.items() if n != seat}, seat)
    moons = kept[seat].moons if seat in kept else ()
    orbits = tuple(
        maker.with_moons(structs.replace(main, number=number), moons)
        if number == seat
        else maker.roll(number, kinds[number], flux, kept.get(number))
        for number, flux in enumerate(light, 1)
    )
    system = structs.replace(heart, orbits=spaced(orbits, heart.stars), main_orbit=seat)
    keep = old and _pirates_kept(old)
    return with_bases(system, system.pirates.bases if keep else roll_bases(system, site), site)


def _count(site: Site, kept: dict[int, Orbit]) -> int:
    known = site.known
    listed = 1 + (known.belts or 0) + (known.giants or 0)
    rolled = known.worlds or site.teller.source.roll(ROLLING, site.teller.book.sector.orbits)
    return min(max(rolled, listed, *kept), max([MOST_ORBITS, *kept]))


def _seat_for(main: Orbit, count: int, site: Site) -> int:
    """The farther out a world is, the more orbits lie inside it."""
    inside = int(zone_at(main.flux, site.teller).number("inside", 2, 0, MOST_ORBITS))
    return 1 + min(count - 1, site.teller.source.pick(ROLLING, range(inside // 2, inside + 1)))


def _kinds(
    site: Site, maker: Orbits, light: list[float], kept: dict[int, OrbitKind], seat: int
) -> dict[int, OrbitKind]:
    """A file's gas giants and belts come first, outside the main world if there is room."""
    listed: dict[OrbitKind, int | None] = {"gas giant": site.known.giants, "belt": site.known.belts}
    barred = tuple(kind for kind, number in listed.items() if number is not None)
    owed = [k for k in barred for _ in range((listed[k] or 0) - list(kept.values()).count(k))]
    free = [number for number in range(1, len(light) + 1) if number != seat and number not in kept]
    if owed:
        free = sorted(shuffled(free, site.teller.source), key=lambda number: number < seat)
    rolled = {number: maker.kind_at(light[number - 1], barred) for number in free[len(owed) :]}
    return kept | dict(zip(free, owed, strict=False)) | rolled


def roll_bases(system: System, site: Site) -> tuple[Base, ...]:
    if not havens.pirates_prowl(system, site.teller.book):
        return ()
    return tuple(base for orbit in system.orbits if (base := havens.roll_base(orbit, site)))


def with_bases(system: System, bases: tuple[Base, ...], site: Site) -> System:
    """A base on the moon of a moonless planet adds a small moon."""
    orbits = list(system.orbits)
    for base in bases:
        orbit = system.orbit(base.orbit)
        if havens.lacks_its_moon(base, orbit, site.teller):
            moon = Orbits(site, system.stars, system.society).small_moon(orbit)
            orbits[base.orbit - 1] = structs.replace(orbit, moons=(moon,))
    pirates = structs.replace(system.pirates, bases=tuple(sorted(bases, key=lambda b: b.orbit)))
    return structs.replace(system, orbits=tuple(orbits), pirates=pirates)
