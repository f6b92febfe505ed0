"""Fill one orbit: its body and its moons."""

import re
from typing import cast, get_args

from msgspec import structs

from farlane.rules.setting.names import designation
from farlane.rules.setting.schedule import MOON, host_tags, kind_tags, zone_at
from farlane.rules.setting.site import Site
from farlane.rules.setting.stars import star_tags
from farlane.rules.setting.stock import Entry, Tags
from farlane.rules.setting.worlds import Seat, WorldRoll, is_held
from farlane.world.systems import MOST_MOONS, PLANETS, WHOLE, Body, Orbit, OrbitKind, Society, Star


class Orbits:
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

    def main_seat(self, kind: str, flux: float | None) -> Seat:
        zone = zone_at(flux, self.site.teller).tags if flux else frozenset()
        tags = self._sky | self.site.tags | zone | {"main"}
        return Seat(site=self.site, kind=kind, tags=tags, sun=self._sun)

    def seat(self, kind: str, flux: float) -> Seat:
        tags = self._lesser | zone_at(flux, self.site.teller).tags
        return Seat(site=self.site, kind=kind, tags=tags, sun=self._sun, parent=self._society)

    def moon_seat(self, orbit: Orbit) -> Seat:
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

    def lesser(self, seat: Seat, old: Body) -> Body:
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
        held = {number: moon for number, moon in enumerate(old, 1) if is_held(moon)}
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


def kind_of(row: Entry) -> OrbitKind:
    """A row that names no kind that Farlane knows is a terrestrial planet."""
    named = row.text.lower()
    return cast(OrbitKind, named) if named in get_args(OrbitKind) else "terrestrial"


def is_designation(name: str, site: Site) -> bool:
    system = site.place.name
    return name.startswith(system) and bool(re.fullmatch(" [IVXL]+( [a-z])?", name[len(system) :]))


def is_kept(orbit: Orbit) -> bool:
    return any(map(is_held, (orbit.body, *orbit.moons)))
