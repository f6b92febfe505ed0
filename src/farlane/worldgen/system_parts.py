"""Find or replace one part of a system, and list its traits for a form."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar, get_args

from msgspec import Struct, structs

from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.wording import capitalised, listing
from farlane.world.chart import Place
from farlane.world.systems import MOST_STARS, WHOLE, Body, Orbit, OrbitKind, Society, Star, System
from farlane.worldgen.atlas import EditableAtlas
from farlane.worldgen.known_facts import Site
from farlane.worldgen.pirate_bases import SITE_TABLES
from farlane.worldgen.systems import OrbitRoller
from farlane.worldgen.tagged_tables import TaggedTable
from farlane.worldgen.traits import CULTURE, MOON, PHYSICAL, SIGHT, SOCIAL, TableTrait
from farlane.worldgen.worlds import Placement


def system_of(game: EditableAtlas, place_id: int) -> tuple[Place, System]:
    place, system = place_of(game, place_id), game.records.get(System, place_id)
    if system is None or place.kind != "system":
        raise Refusal(f"{place.name} has no stars or orbits. Make it a system, and roll it.")
    return place, system


def place_of(game: EditableAtlas, place_id: int) -> Place:
    if place := game.records.get(Place, place_id):
        return place
    raise Refusal("That place is no longer on the chart. Undo to bring it back, or pick another.")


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


def seat_at(system: System, where: Where, site: Site) -> Placement:
    maker, orbit = OrbitRoller(site, system.stars, system.society), orbit_at(system, where)
    if where.moon:
        return maker.moon_seat(orbit)
    if is_main(system, where):
        return maker.main_seat(orbit.kind, orbit.flux)
    return maker.seat(orbit.kind, orbit.flux)


YES, NO, NO_BASE = "Yes", "No", "None"
BASE_KEYS = ("base", "base_name", "base_description")


class Trait(Struct, frozen=True, kw_only=True):
    key: str
    title: str
    value: str
    options: tuple[str, ...] = ()  # the table's rows, to pick from
    typable: bool = True  # False where only one of the options will do
    long: bool = False  # a sentence or more
    locked: bool = False
    secret: bool = False  # for the referee's eyes


def traits(game: EditableAtlas, where: Where) -> list[Trait]:
    return traits_in(system_of(game, where.place)[1], where, game.book)


def traits_in(system: System, where: Where, book: Rulebook) -> list[Trait]:
    form = _Form(system, where, book)
    part = form.part
    if isinstance(part, System):
        return form.of_system()
    if isinstance(part, Star):
        return [form.rolled(TableTrait("spectrum", "Spectral type", "star.type"))]
    return form.of_society() if isinstance(part, Society) else list(form.of_body(part))


def trait_in(system: System, where: Where, key: str, book: Rulebook) -> Trait:
    listed = traits_in(system, where, book)
    if trait := next((trait for trait in listed if trait.key == key), None):
        return trait
    raise Refusal(f"There is no trait “{key}” there. Use {listing((t.key for t in listed), 'or')}.")


class _Form:
    def __init__(self, system: System, where: Where, book: Rulebook) -> None:
        self._system, self._where, self._book = system, where, book
        self.part = part_at(system, where)
        holder = body_at(system, where) if where.orbit else system
        self._all_locked = WHOLE in holder.locked or WHOLE in system.locked

    def of_system(self) -> list[Trait]:
        system = self._system
        return [
            self._choice("stars", "Stars", str(len(system.stars)), _up_to(MOST_STARS)),
            self._choice(
                "main_orbit", "Main orbit", str(system.main_orbit), _up_to(len(system.orbits))
            ),
            self._switch("wormhole", "Has a wormhole", system.wormhole),
            self._switch("pirates", "Pirates", system.pirates.present, secret=True),
        ]

    def of_body(self, body: Body) -> Iterator[Trait]:
        kind = kind_at(self._system, self._where)
        yield Trait(key="name", title="Name", value=body.name, locked=self._locked("name"))
        if not self._where.moon:
            kinds = tuple(map(capitalised, get_args(OrbitKind)))
            yield self._choice("kind", "Kind", capitalised(kind), kinds)
        yield from map(self.rolled, (*PHYSICAL[kind], SIGHT))
        yield self._switch("settled", "Settled", body.society is not None)
        yield self._text("paragraph", "Description")
        yield self._text("hook", "Hook", secret=True)
        yield self._text("secret", "Secret", secret=True)
        if not self._where.moon:
            yield from self._of_base()

    def of_society(self) -> list[Trait]:
        return [*map(self.rolled, (*SOCIAL, CULTURE)), self._text("aliens", "Aliens")]

    def _of_base(self) -> Iterator[Trait]:
        """A system's pirates and their bases share one lock."""
        system = self._system
        table = SITE_TABLES.get(system.orbit(self._where.orbit).kind)
        base, locked = system.pirates.base_in(self._where.orbit), system.keeps("pirates")
        shown = [("Pirate base", base.site if base else NO_BASE)] if table else []
        if base:
            shown += [("Name of the base", base.name), ("What the base is like", base.description)]
        for key, (title, value) in zip(BASE_KEYS, shown, strict=False):
            options = (NO_BASE, *self._options(table)) if table and key == "base" else ()
            long = key == "base_description"
            yield Trait(
                key=key,
                title=title,
                value=value,
                options=options,
                long=long,
                locked=locked,
                secret=True,
            )

    def rolled(self, trait: TableTrait) -> Trait:
        return Trait(
            key=trait.key,
            title=trait.title,
            value=str(getattr(self.part, trait.key)),
            options=self._options(trait.table),
            typable=trait.key != "tech_level",
            long=trait.key in ("sight", "custom", "trouble"),
            locked=self._locked(trait.key),
        )

    def _options(self, table: str) -> tuple[str, ...]:
        stock = TaggedTable(self._book.table(table), self._book.tables)
        return tuple(dict.fromkeys(entry.text for entry in stock.entries))

    def _text(self, key: str, title: str, *, secret: bool = False) -> Trait:
        value, locked = getattr(self.part, key), self._locked(key)
        return Trait(key=key, title=title, value=value, long=True, locked=locked, secret=secret)

    def _switch(self, key: str, title: str, on: bool, *, secret: bool = False) -> Trait:
        return self._choice(key, title, YES if on else NO, (YES, NO), secret)

    def _choice(
        self, key: str, title: str, value: str, options: tuple[str, ...], secret: bool = False
    ) -> Trait:
        locked = self._locked(key)
        return Trait(
            key=key,
            title=title,
            value=value,
            options=options,
            typable=False,
            locked=locked,
            secret=secret,
        )

    def _locked(self, key: str) -> bool:
        return self._all_locked or self.part.keeps(key)


def _up_to(last: int) -> tuple[str, ...]:
    return tuple(str(number) for number in range(1, last + 1))
