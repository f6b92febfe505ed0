"""Roll a star system: its main world first, then its other orbits, moons and pirate bases."""

import re
from typing import Any, cast, get_args

from msgspec import structs

from farlane.world.chart import Place
from farlane.world.systems import (
    MOST_MOONS,
    MOST_ORBITS,
    PLANETS,
    WHOLE,
    Body,
    Orbit,
    OrbitKind,
    PirateBase,
    Pirates,
    Society,
    Star,
    System,
)
from farlane.worldgen import pirate_bases
from farlane.worldgen.chance import ROLLING, shuffled
from farlane.worldgen.known_facts import Site
from farlane.worldgen.names import designation
from farlane.worldgen.stars import flux_in, fluxes, roll_stars, spaced, star_tags
from farlane.worldgen.tagged_tables import TableRoller, TaggedRow, Tags
from farlane.worldgen.traits import MOON, host_tags, kind_tags, zone_at
from farlane.worldgen.worlds import Placement, WorldRoll, has_user_edits


class OrbitRoller:
    """Rolls the orbits of one system, whose stars and main society are known."""

    def __init__(self, site: Site, stars: tuple[Star, ...], society: Society | None) -> None:
        self.site, self._society = site, society
        self._sun = stars[0].description or "star"
        self._sky = star_tags(stars, site.teller)
        self._lesser = self._sky | {"lesser"} | self._reach()

    def _reach(self) -> Tags:
        """Whether the main world's people can plant outposts."""
        if self._society is None:
            return frozenset()
        return self.site.teller.stock("tech.age").read(self._society.age).tags & {"spacefaring"}

    def main_seat(self, kind: str, flux: float | None) -> Placement:
        zone = zone_at(flux, self.site.teller).tags if flux else frozenset()
        tags = self._sky | self.site.tags | zone | {"main"}
        return Placement(site=self.site, kind=kind, tags=tags, sun=self._sun)

    def seat(self, kind: str, flux: float) -> Placement:
        tags = self._lesser | zone_at(flux, self.site.teller).tags
        return Placement(site=self.site, kind=kind, tags=tags, sun=self._sun, parent=self._society)

    def moon_seat(self, orbit: Orbit) -> Placement:
        seat = self.seat(MOON, orbit.flux)
        return structs.replace(seat, tags=seat.tags | host_tags(orbit), host=orbit.body.name)

    def kind_at(self, flux: float, barred: tuple[OrbitKind, ...] = ()) -> OrbitKind:
        teller = self.site.teller
        kind = kind_of(teller.draw("orbit.kind", self._lesser | zone_at(flux, teller).tags))
        return "dwarf" if kind in barred else kind

    def roll(self, number: int, kind: OrbitKind, flux: float, old: Orbit | None = None) -> Orbit:
        blank = Body(name=designation(self.site.place.name, number))
        body = self.lesser(self.seat(kind, flux), old.body if old else blank)
        orbit = Orbit(number=number, kind=kind, body=body, flux=flux)
        return self.with_moons(orbit, old.moons if old else ())

    def lesser(self, seat: Placement, old: Body) -> Body:
        """One that is settled earns a name of its own."""
        body = WorldRoll(seat, old).body()
        if body.society and not body.keeps("name") and is_designation(body.name, self.site):
            tags = kind_tags(seat.kind)
            name = self.site.namer.name("names.outpost", body.society.culture, tags)
            paragraph = body.paragraph
            if not body.keeps("paragraph"):
                paragraph = paragraph.replace(body.name, name)
            return structs.replace(body, name=name, paragraph=paragraph)
        return body

    def with_moons(self, orbit: Orbit, old: tuple[Body, ...]) -> Orbit:
        if WHOLE in orbit.body.locked or orbit.kind not in PLANETS:
            return structs.replace(orbit, moons=old)
        tags = kind_tags(orbit.kind) | host_tags(orbit) | zone_at(orbit.flux, self.site.teller).tags
        rolled = self.site.teller.draw("orbit.moons", tags).text
        held = {number: moon for number, moon in enumerate(old, 1) if has_user_edits(moon)}
        count = max(
            [min(int(rolled), MOST_MOONS) if re.fullmatch("[0-9]{1,3}", rolled) else 0, *held]
        )
        moons = tuple(self.moon(orbit, n, held.get(n)) for n in range(1, count + 1))
        return structs.replace(orbit, moons=moons)

    def moon(self, orbit: Orbit, number: int, old: Body | None = None) -> Body:
        blank = Body(name=designation(self.site.place.name, orbit.number, number))
        return self.lesser(self.moon_seat(orbit), old or blank)

    def small_moon(self, orbit: Orbit) -> Body:
        seat = self.moon_seat(orbit)
        small = structs.replace(seat, tags=seat.tags - {"of-giant"} | {"of-small"})
        return self.lesser(small, Body(name=designation(self.site.place.name, orbit.number, 1)))


def kind_of(row: TaggedRow) -> OrbitKind:
    """A row that names no kind that Farlane knows is a terrestrial planet."""
    named = row.text.lower()
    return cast(OrbitKind, named) if named in get_args(OrbitKind) else "terrestrial"


def is_designation(name: str, site: Site) -> bool:
    system = site.place.name
    return name.startswith(system) and bool(re.fullmatch(" [IVXL]+( [a-z])?", name[len(system) :]))


def _orbit_has_user_edits(orbit: Orbit) -> bool:
    return any(map(has_user_edits, (orbit.body, *orbit.moons)))


def begin_system(site: Site, old: System | None = None) -> System:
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
        else Pirates(present=pirate_bases.roll_presence(teller)),
        wormhole=old.wormhole if old else False,
        locked=old.locked if old else (),
    )
    return with_wormhole(heart, site)


def with_wormhole(system: System, site: Site) -> System:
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
    return {o.number: o for o in old.orbits if _orbit_has_user_edits(o) or o.number in based}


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
    roll = WorldRoll(OrbitRoller(site, stars, None).main_seat(kind, flux), body)
    body = roll.body(find_zone=flux is None)
    return Orbit(
        number=1, kind=kind, body=body, flux=flux or flux_in(roll.rows["zone"], teller.source)
    )


def finish_system(heart: System, site: Site, old: System | None = None) -> System:
    """The other orbits, every moon, and the pirates' bases."""
    source, kept, main = site.teller.source, _kept_orbits(old), heart.orbits[0]
    maker = OrbitRoller(site, heart.stars, heart.society)
    count = _orbit_count(site, kept)
    seat = old.main_orbit if old and kept else _main_orbit_number(main, count, site)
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


def _orbit_count(site: Site, kept: dict[int, Orbit]) -> int:
    known = site.known
    listed = 1 + (known.belts or 0) + (known.giants or 0)
    rolled = known.worlds or site.teller.source.roll(ROLLING, site.teller.book.sector.orbits)
    return min(max(rolled, listed, *kept), max([MOST_ORBITS, *kept]))


def _main_orbit_number(main: Orbit, count: int, site: Site) -> int:
    """The farther out a world is, the more orbits lie inside it."""
    inside = int(zone_at(main.flux, site.teller).number("inside", 2, 0, MOST_ORBITS))
    return 1 + min(count - 1, site.teller.source.pick(ROLLING, range(inside // 2, inside + 1)))


def _kinds(
    site: Site, maker: OrbitRoller, light: list[float], kept: dict[int, OrbitKind], seat: int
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


def roll_bases(system: System, site: Site) -> tuple[PirateBase, ...]:
    if not pirate_bases.may_have_pirates(system, site.teller.book):
        return ()
    return tuple(base for orbit in system.orbits if (base := pirate_bases.roll_base(orbit, site)))


def with_bases(system: System, bases: tuple[PirateBase, ...], site: Site) -> System:
    """A base on the moon of a moonless planet adds a small moon."""
    orbits = list(system.orbits)
    for base in bases:
        orbit = system.orbit(base.orbit)
        if pirate_bases.lacks_its_moon(base, orbit, site.teller):
            moon = OrbitRoller(site, system.stars, system.society).small_moon(orbit)
            orbits[base.orbit - 1] = structs.replace(orbit, moons=(moon,))
    pirates = structs.replace(system.pirates, bases=tuple(sorted(bases, key=lambda b: b.orbit)))
    return structs.replace(system, orbits=tuple(orbits), pirates=pirates)


def _place_fields(system: System, teller: TableRoller) -> dict[str, Any]:
    society = system.society
    port = teller.stock("society.port").read(society.port).tags if society else {"no-market"}
    trouble = teller.stock("society.trouble").read(society.trouble).tags if society else ()
    return {
        "description": system.main_world.paragraph,
        "stars": tuple(star.spectrum for star in system.stars),
        "tech_level": system.tech_level,
        "civilised": "no-market" not in port,
        "wormhole": system.wormhole,
        "zone": "red" if "red" in port else "amber" if "amber" in trouble else "none",
    }


def synced_place(place: Place, before: System | None, after: System, teller: TableRoller) -> Place:
    """The place, changed where its system has. What a file or the user put there stays."""
    was, now = _place_fields(before, teller) if before else {}, _place_fields(after, teller)
    changes = {key: value for key, value in now.items() if value != was.get(key)}
    if place.description not in ("", was.get("description")):
        changes.pop("description", None)
    elif not place.description:
        changes["description"] = now["description"]
    if place.imported or place.zone != was.get("zone", "none"):
        changes.pop("zone", None)
    if place.wormhole and not was.get("wormhole"):
        changes.pop("wormhole", None)
    if place.imported.get("UWP", "")[4:5].isalnum():
        # On a file's worlds, people are enough to make a port.
        changes.pop("civilised", None)
        if before and bool(before.society) != bool(after.society):
            changes["civilised"] = bool(after.society)
    return structs.replace(place, **changes)
