"""Roll a star system: its main world first, then its other orbits, moons and pirate bases."""

from typing import Any, cast, get_args

from msgspec import structs

from farlane.references import nameless
from farlane.world import systems
from farlane.world.chart import Place
from farlane.world.systems import (
    Body,
    Orbit,
    OrbitKind,
    PirateBase,
    Pirates,
    Society,
    Star,
    System,
    world_ref,
)
from farlane.worldgen import pirate_bases
from farlane.worldgen.chance import ROLLING, shuffled
from farlane.worldgen.names import designation, is_named_after
from farlane.worldgen.sites import Placement, Site
from farlane.worldgen.stars import flux_in, fluxes, roll_stars, star_tags, with_distances
from farlane.worldgen.table_roller import TableRoller
from farlane.worldgen.tagged_tables import TaggedRow
from farlane.worldgen.traits import KIND_TAGS, MOON, host_tags, zone_at
from farlane.worldgen.worlds import WorldRoll, has_user_edits


class OrbitRoller:
    """Rolls the orbits of one system, whose stars and main society are known."""

    def __init__(self, site: Site, stars: tuple[Star, ...], society: Society | None) -> None:
        self.site, self._society = site, society
        self._sun = stars[0].description or "star"
        self._sky = star_tags(stars, site.roller)
        self._lesser = self._sky | {"lesser"}
        age = society and site.roller.table("tech.age").read(society.age, society.rows)
        if age and "spacefaring" in age.tags:
            self._lesser |= {"spacefaring"}  # the main world's people can found outposts

    def main_placement(self, kind: str, flux: float | None) -> Placement:
        zone = zone_at(flux, self.site.roller).tags if flux else frozenset()
        tags = self._sky | self.site.tags | zone | {"main"}
        return Placement(site=self.site, kind=kind, tags=tags, sun=self._sun)

    def placement(self, kind: str, flux: float) -> Placement:
        tags = self._lesser | zone_at(flux, self.site.roller).tags
        return Placement(site=self.site, kind=kind, tags=tags, sun=self._sun, parent=self._society)

    def moon_placement(self, orbit: Orbit) -> Placement:
        placement = self.placement(MOON, orbit.flux)
        tags = placement.tags | host_tags(orbit)
        return structs.replace(placement, tags=tags, host=world_ref(self.site.place.id, orbit.body))

    def kind_at(self, flux: float, barred: tuple[OrbitKind, ...] = ()) -> OrbitKind:
        roller = self.site.roller
        kind = kind_of(roller.draw("orbit.kind", self._lesser | zone_at(flux, roller).tags))
        return "dwarf" if kind in barred else kind

    def roll(self, number: int, kind: OrbitKind, flux: float, old: Orbit | None = None) -> Orbit:
        blank = self.site.namer.world(designation(self.site.place.ref, number))
        body = self.lesser(self.placement(kind, flux), old.body if old else blank)
        orbit = Orbit(number=number, kind=kind, body=body, flux=flux)
        return self.with_moons(orbit, old.moons if old else ())

    def lesser(self, placement: Placement, old: Body) -> Body:
        """Roll any body but the main world. One that is settled gets a name of its own."""
        body = WorldRoll(placement, old).body()
        if body.society and not body.keeps("name") and is_designation(body.name, self.site):
            tags = KIND_TAGS[placement.kind]
            name = self.site.namer.name("names.outpost", body.society.culture, tags)
            return structs.replace(body, name=name)
        return body

    def with_moons(self, orbit: Orbit, old: tuple[Body, ...]) -> Orbit:
        if systems.WHOLE in orbit.body.locked or orbit.kind not in systems.PLANETS:
            return structs.replace(orbit, moons=old)
        tags = KIND_TAGS[orbit.kind] | host_tags(orbit) | zone_at(orbit.flux, self.site.roller).tags
        rolled = self.site.roller.draw("orbit.moons", tags).as_count(systems.MOST_MOONS, default=0)
        held = {number: moon for number, moon in enumerate(old, 1) if has_user_edits(moon)}
        count = max([rolled, *held])
        moons = tuple(self.moon(orbit, n, held.get(n)) for n in range(1, count + 1))
        return structs.replace(orbit, moons=moons)

    def moon(self, orbit: Orbit, number: int, old: Body | None = None) -> Body:
        blank = self.site.namer.world(designation(self.site.place.ref, orbit.number, number))
        return self.lesser(self.moon_placement(orbit), old or blank)

    def small_moon(self, orbit: Orbit) -> Body:
        placement = self.moon_placement(orbit)
        small = structs.replace(placement, tags=placement.tags - {"of-giant"} | {"of-small"})
        name = designation(self.site.place.ref, orbit.number, 1)
        return self.lesser(small, self.site.namer.world(name))


def kind_of(row: TaggedRow) -> OrbitKind:
    """A row that names no kind that Farlane knows is a terrestrial planet."""
    named = row.text.lower()
    return cast(OrbitKind, named) if named in get_args(OrbitKind) else "terrestrial"


def is_designation(name: str, site: Site) -> bool:
    name, system = nameless(name), nameless(site.place.ref)
    return name != system and is_named_after(name, system)


def begin_system(site: Site, old: System | None = None) -> System:
    """The stars, the main world and whether there are pirates: a system of one orbit."""
    roller = site.roller
    stars = roll_stars(old.stars if old else (), bool(old and old.keeps("stars")), roller)
    main = _main_orbit(site, stars, old)
    kept = old.pirates if old and _pirates_kept(old) else None
    begun = System(
        id=site.place.id,
        spot=site.place.spot,
        stars=stars,
        orbits=(main,),
        pirates=kept or Pirates(present=pirate_bases.roll_presence(roller)),
        wormhole=old.wormhole if old else False,
        locked=old.locked if old else (),
    )
    return with_wormhole(begun, site)


def _main_orbit(site: Site, stars: tuple[Star, ...], old: System | None) -> Orbit:
    roller, kept = site.roller, _kept_orbits(old)
    before = old.orbit(old.main_orbit) if old else None
    held = kept.get(before.number) if before else None
    kind = held.kind if held else site.known.kind or kind_of(roller.draw("orbit.main", site.tags))
    body = held.body if held else site.namer.world(site.place.ref)
    # The world may move to a zone that suits it, unless that would upset what is kept.
    pinned = before and (
        any(number != before.number for number in kept)
        or systems.WHOLE in body.locked
        or (held and held.moons)
    )
    flux = before.flux if before and pinned else None
    roll = WorldRoll(OrbitRoller(site, stars, None).main_placement(kind, flux), body)
    body = roll.body(find_zone=flux is None)
    flux = flux or flux_in(roll.rows["zone"], roller.source)
    return Orbit(number=1, kind=kind, body=body, flux=flux)


def finish_system(begun: System, site: Site, old: System | None = None) -> System:
    """The other orbits, every moon, and the pirates' bases."""
    source, kept, main = site.roller.source, _kept_orbits(old), begun.orbits[0]
    others = OrbitRoller(site, begun.stars, begun.society)
    count = _orbit_count(site, kept)
    main_at = old.main_orbit if old and kept else _main_orbit_number(main, count, site)
    count = max(count, main_at)
    light = fluxes(count, {n: o.flux for n, o in kept.items()} | {main_at: main.flux}, source)
    kept_kinds = {number: orbit.kind for number, orbit in kept.items() if number != main_at}
    kinds = _kinds(others, light, kept_kinds, main_at)
    moons = kept[main_at].moons if main_at in kept else ()
    orbits = tuple(
        others.with_moons(structs.replace(main, number=number), moons)
        if number == main_at
        else others.roll(number, kinds[number], flux, kept.get(number))
        for number, flux in enumerate(light, 1)
    )
    system = structs.replace(begun, orbits=with_distances(orbits, begun.stars), main_orbit=main_at)
    keep = old and _pirates_kept(old)
    return with_bases(system, system.pirates.bases if keep else roll_bases(system, site), site)


def _orbit_count(site: Site, kept: dict[int, Orbit]) -> int:
    known = site.known
    listed = 1 + (known.belts or 0) + (known.giants or 0)
    rolled = known.worlds or site.roller.source.roll(ROLLING, site.roller.book.sector.orbits)
    return min(max(rolled, listed, *kept), max([systems.MOST_ORBITS, *kept]))


def _main_orbit_number(main: Orbit, count: int, site: Site) -> int:
    """The farther out a world is, the more orbits lie inside it."""
    inside = int(zone_at(main.flux, site.roller).number("inside", 2, 0, systems.MOST_ORBITS))
    return 1 + min(count - 1, site.roller.source.pick(ROLLING, range(inside // 2, inside + 1)))


def _kinds(
    others: OrbitRoller, light: list[float], kept: dict[int, OrbitKind], main_at: int
) -> dict[int, OrbitKind]:
    """A file's gas giants and belts come first, outside the main world if there is room."""
    site = others.site
    listed: dict[OrbitKind, int | None] = {"gas giant": site.known.giants, "belt": site.known.belts}
    barred = tuple(kind for kind, number in listed.items() if number is not None)
    owed = [k for k in barred for _ in range((listed[k] or 0) - list(kept.values()).count(k))]
    free = [n for n in range(1, len(light) + 1) if n != main_at and n not in kept]
    if owed:
        free = sorted(shuffled(free, site.roller.source), key=lambda number: number < main_at)
    rolled = {number: others.kind_at(light[number - 1], barred) for number in free[len(owed) :]}
    return kept | dict(zip(free, owed, strict=False)) | rolled


def _kept_orbits(old: System | None) -> dict[int, Orbit]:
    if old is None:
        return {}
    pinned = [base.orbit for base in old.pirates.bases] if _pirates_kept(old) else []
    if old.keeps("main_orbit"):
        pinned.append(old.main_orbit)
    return {
        orbit.number: orbit
        for orbit in old.orbits
        if orbit.number in pinned or any(map(has_user_edits, (orbit.body, *orbit.moons)))
    }


def _pirates_kept(system: System) -> bool:
    """What the crew has found stays found."""
    pirates = system.pirates
    return system.keeps("pirates") or pirates.found or any(base.found for base in pirates.bases)


def with_wormhole(system: System, site: Site) -> System:
    """Unless that is locked, a system has a wormhole if its tech level is high enough."""
    if system.keeps("wormhole"):
        return system
    level = system.tech_level
    builds = level is not None and level >= site.roller.book.sector.gate_level
    return structs.replace(system, wormhole=builds)


def roll_bases(system: System, site: Site) -> tuple[PirateBase, ...]:
    if not pirate_bases.may_have_pirates(system, site.roller.book):
        return ()
    return tuple(base for orbit in system.orbits if (base := pirate_bases.roll_base(orbit, site)))


def with_bases(system: System, bases: tuple[PirateBase, ...], site: Site) -> System:
    """A base on the moon of a moonless planet adds a small moon."""
    orbits = list(system.orbits)
    for base in bases:
        orbit = system.orbit(base.orbit)
        if pirate_bases.lacks_its_moon(base, orbit, site.roller):
            moon = OrbitRoller(site, system.stars, system.society).small_moon(orbit)
            orbits[base.orbit - 1] = structs.replace(orbit, moons=(moon,))
    pirates = structs.replace(system.pirates, bases=tuple(sorted(bases, key=lambda b: b.orbit)))
    return structs.replace(system, orbits=tuple(orbits), pirates=pirates)


def synced_place(place: Place, before: System | None, after: System, roller: TableRoller) -> Place:
    """The place, changed where its system has. What a file or the user put there stays."""
    was, now = _place_fields(before, roller) if before else {}, _place_fields(after, roller)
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


def _place_fields(system: System, roller: TableRoller) -> dict[str, Any]:
    """The fields of a Place that sum up its system."""
    society = system.society
    keys = society.rows if society else ()
    port = roller.table("society.port").read(society.port, keys).tags if society else {"no-market"}
    trouble = roller.table("society.trouble").read(society.trouble, keys).tags if society else ()
    return {
        "description": system.main_world.paragraph,
        "stars": tuple(star.spectrum for star in system.stars),
        "tech_level": system.tech_level,
        "civilised": "no-market" not in port,
        "wormhole": system.wormhole,
        "zone": "red" if "red" in port else "amber" if "amber" in trouble else "none",
    }
