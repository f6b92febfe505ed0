"""The traits of each part of a system, listed for a form."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct

from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rules.game import Game
from farlane.rules.setting.agreeing import Rolled
from farlane.rules.setting.desk import system_of
from farlane.rules.setting.havens import SITE_TABLES
from farlane.rules.setting.parts import Where, body_at, kind_at, part_at
from farlane.rules.setting.schedule import CULTURE, PHYSICAL, SIGHT, SOCIAL
from farlane.rules.setting.stock import Stock
from farlane.wording import capitalised, listing
from farlane.world.systems import MOST_STARS, WHOLE, Body, OrbitKind, Society, Star, System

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


def traits(game: Game, where: Where) -> list[Trait]:
    return traits_in(system_of(game, where.place)[1], where, game.book)


def traits_in(system: System, where: Where, book: Rulebook) -> list[Trait]:
    form = _Form(system, where, book)
    part = form.part
    if isinstance(part, System):
        return form.of_system()
    if isinstance(part, Star):
        return [form.rolled(Rolled("spectrum", "Spectral type", "star.type"))]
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

    def rolled(self, trait: Rolled) -> Trait:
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
        stock = Stock(self._book.table(table), self._book.tables)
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
