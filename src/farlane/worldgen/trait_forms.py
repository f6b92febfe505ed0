"""List the traits of one part of a system, with what each can be set to."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from msgspec import Struct

from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.wording import capitalised, listing
from farlane.world.systems import MOST_STARS, WHOLE, Body, OrbitKind, Society, Star, System
from farlane.worldgen.atlas import EditableAtlas
from farlane.worldgen.pirate_bases import SITE_TABLES
from farlane.worldgen.system_parts import Where, body_at, kind_at, part_at, system_of
from farlane.worldgen.tagged_tables import TaggedTable
from farlane.worldgen.traits import CULTURE, PHYSICAL, SIGHT, SOCIAL, TableTrait

YES, NO, NO_BASE = "Yes", "No", "None"
BASE_KEYS = ("base", "base_name", "base_description")


class Trait(Struct, frozen=True):
    """One field of the form for a part of a system."""

    key: str
    title: str
    value: str
    options: tuple[str, ...] = ()  # the table's rows, to pick from
    typable: bool = True  # False where only one of the options will do
    long: bool = False  # a sentence or more
    locked: bool = False
    secret: bool = False  # for the referee's eyes


def traits(atlas: EditableAtlas, where: Where) -> list[Trait]:
    return traits_in(system_of(atlas, where.place)[1], where, atlas.book)


def traits_in(system: System, where: Where, book: Rulebook) -> list[Trait]:
    form = _TraitForm(system, where, book)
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


class _TraitForm:
    def __init__(self, system: System, where: Where, book: Rulebook) -> None:
        self._system, self._where, self._book = system, where, book
        self.part = part_at(system, where)
        holder = body_at(system, where) if where.orbit else system
        self._all_locked = WHOLE in holder.locked or WHOLE in system.locked

    def of_system(self) -> list[Trait]:
        system = self._system
        return [
            self._number("stars", "Stars", len(system.stars), MOST_STARS),
            self._number("main_orbit", "Main orbit", system.main_orbit, len(system.orbits)),
            self._switch("wormhole", "Has a wormhole", system.wormhole),
            self._switch("pirates", "Pirates", system.pirates.present, secret=True),
        ]

    def of_body(self, body: Body) -> Iterator[Trait]:
        kind = kind_at(self._system, self._where)
        yield self._trait("name", "Name", body.name)
        if not self._where.moon:
            kinds = tuple(map(capitalised, get_args(OrbitKind)))
            yield self._trait("kind", "Kind", capitalised(kind), kinds, typable=False)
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
        system, orbit = self._system, self._where.orbit
        table, base = SITE_TABLES.get(system.orbit(orbit).kind), system.pirates.base_in(orbit)
        trait = partial(Trait, locked=system.keeps("pirates"), secret=True)
        if table:
            sites = (NO_BASE, *self._options(table))
            yield trait("base", "Pirate base", base.site if base else NO_BASE, sites)
        if base:
            yield trait("base_name", "Name of the base", base.name)
            yield trait("base_description", "What the base is like", base.description, long=True)

    def rolled(self, trait: TableTrait) -> Trait:
        key, options = trait.key, self._options(trait.table)
        value, long = str(getattr(self.part, key)), key in ("sight", "custom", "trouble")
        return self._trait(key, trait.title, value, options, typable=key != "tech_level", long=long)

    def _options(self, table: str) -> tuple[str, ...]:
        rows = TaggedTable(self._book.table(table), self._book.tables).rows
        return tuple(dict.fromkeys(row.text for row in rows if not row.has_parts))

    def _text(self, key: str, title: str, *, secret: bool = False) -> Trait:
        return self._trait(key, title, getattr(self.part, key), long=True, secret=secret)

    def _switch(self, key: str, title: str, on: bool, *, secret: bool = False) -> Trait:
        return self._trait(key, title, YES if on else NO, (YES, NO), typable=False, secret=secret)

    def _number(self, key: str, title: str, value: int, most: int) -> Trait:
        options = tuple(str(number) for number in range(1, most + 1))
        return self._trait(key, title, str(value), options, typable=False)

    def _trait(
        self, key: str, title: str, value: str, options: tuple[str, ...] = (), **flags: bool
    ) -> Trait:
        locked = self._all_locked or self.part.keeps(key)
        return Trait(key, title, value, options, locked=locked, **flags)
