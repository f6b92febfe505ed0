"""Roll one body and its society, keeping what is locked."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, structs

from farlane.world.systems import WHOLE, Body, Society
from farlane.worldgen.chance import happens
from farlane.worldgen.descriptions import describe_aliens, describe_world
from farlane.worldgen.known_facts import ImportedFacts, Site
from farlane.worldgen.tagged_tables import NO_TAGS, TaggedRow, Tags
from farlane.worldgen.traits import (
    OUTPOST,
    PHYSICAL,
    SIGHT,
    SOCIAL,
    ZONE,
    Constraints,
    TableTrait,
    kind_tags,
    roll_traits,
    rows_of,
    settlement_tags,
)

NUMBERS = ("tech_level", "generations")
_UNKNOWN = ImportedFacts()


class Placement(Struct, frozen=True, kw_only=True):
    """Where in its system a body is."""

    site: Site
    kind: str
    tags: Tags  # of its stars and its zone; and main, or lesser
    sun: str
    host: str = ""  # the planet that a moon goes round
    parent: Society | None = None  # the main world's, which an outpost takes after

    @property
    def main(self) -> bool:
        return "main" in self.tags

    @property
    def known(self) -> ImportedFacts:
        return self.site.known if self.main else _UNKNOWN


class WorldRoll:
    """A fresh roll keeps only what is locked. A gentle one also keeps whatever still agrees."""

    def __init__(self, seat: Placement, old: Body, *, gentle: bool = False) -> None:
        self._seat, self._old, self._gentle = seat, old, gentle
        self._teller = seat.site.teller
        self._tags = seat.tags | kind_tags(seat.kind)
        self._before = (
            rows_of(old, seat.kind, self._teller) if gentle or has_user_edits(old) else {}
        )
        kept = {key: row for key, row in self._before.items() if self._keeps(key)}
        # Typed words have no tags, so a row is rolled to stand in for them among the rest.
        self._typed = {key: row for key, row in kept.items() if row.typed}
        locked = {key: [row] for key, row in kept.items() if not row.typed}
        self.terms = Constraints(
            {**_allowed_by_file(seat.known, locked), **locked},
            seat.known.bound,
            {key: self._stand_in(key) for key in self._before} if gentle else {},
            self._teller.stock(ZONE.table).gives,
        )
        self.rows: dict[str, TaggedRow] = {}

    def body(self, *, find_zone: bool = False) -> Body:
        """With ``find_zone``, ``rows`` gets a zone that suits the world."""
        old, kind = self._old, self._seat.kind
        self._roll((ZONE, *PHYSICAL[kind]) if find_zone else PHYSICAL[kind])
        settled = self._settled()
        self._tags |= {"settled" if settled else "empty"}
        society = self._society() if settled else None
        if self._has_sight(settled):
            self._roll((SIGHT,))
        physical: dict[str, Any] = {t.key: self._text(t.key, old) for t in (*PHYSICAL[kind], SIGHT)}
        shape = self.rows.get("size") or self.rows["form"]
        body = Body(
            name=old.name,
            **physical,
            scale=int(shape.number("scale", 3, 1, 10)),
            society=society,
            paragraph=old.paragraph,
            hook=old.hook if self._gentle or old.keeps("hook") else "",
            hook_place=old.hook_place,
            secret=old.secret if self._gentle or old.keeps("secret") else "",
            locked=old.locked,
            notes=old.notes,
            fields=old.fields,
        )
        return self._described(body)

    @classmethod
    def of_society(cls, seat: Placement, old: Body) -> Body:
        """The same world, with new people."""
        world = (*(trait.key for trait in PHYSICAL[seat.kind]), "sight", "settled")
        body = cls(seat, structs.replace(old, locked=(*old.locked, *world))).body()
        return structs.replace(body, locked=old.locked)

    def _stand_in(self, key: str) -> TaggedRow:
        """A trait's own row or, for typed words, the row that best suits the other traits."""
        if not self._before[key].typed:
            return self._before[key]
        rows = self._before.values()
        tags = self._tags.union(settlement_tags(self._old), *(row.tags for row in rows))
        table = next(t.table for t in (*PHYSICAL[self._seat.kind], *SOCIAL, SIGHT) if t.key == key)
        return min(
            self._teller.stock(table).entries,
            key=lambda entry: sum(row.misfits(tags | entry.tags) for row in (entry, *rows)),
        )

    def _keeps(self, key: str) -> bool:
        old = self._old
        return old.keeps(key) or bool(old.society and key in _SOCIAL and old.society.keeps(key))

    def _roll(
        self, run: Sequence[TableTrait], allowed: Mapping[str, Sequence[TaggedRow]] = {}
    ) -> None:
        terms = self.terms._replace(allowed={**allowed, **self.terms.allowed})
        rolled = roll_traits(run, self._tags, terms, self._teller)
        self.rows |= {key: self._typed.get(key, row) for key, row in rolled.items()}
        self._tags = self._tags.union(*(row.tags for row in rolled.values()))

    def _text(self, key: str, old: Body | Society | None) -> str:
        row = self.rows.get(key)
        if row is None or row is self._before.get(key):
            return str(getattr(old, key)) if row else ""
        return self._teller.fill(row.text)

    def _has_sight(self, settled: bool) -> bool:
        if self._gentle or self._old.keeps("sight"):
            return bool(self._old.sight)
        if self._seat.main or self._seat.host or settled:
            return self._seat.main
        chance = self._teller.book.sector.sight_percent
        return self._seat.kind != "anomaly" and happens(chance, self._teller.source)

    def _settled(self) -> bool:
        old, seat = self._old, self._seat
        if self._gentle or old.keeps("settled") or (old.society and old.society.locked):
            return old.society is not None
        if seat.known.settled is not None:
            return seat.known.settled
        if seat.main:
            return "empty" not in self._teller.draw("society.presence", self._tags).tags
        if "spacefaring" not in self._tags or not self._tags.isdisjoint(_UNLIVEABLE):
            return False
        chance = self._teller.book.sector.outpost_percent
        return "built" in self._tags or happens(chance, self._teller.source)

    def _society(self) -> Society:
        seat, old = self._seat, self._old.society
        run = [trait for trait in SOCIAL if self._wants(trait)]
        self._roll(run, self._inherited())
        values: dict[str, Any] = {trait.key: self._text(trait.key, old) for trait in run}
        for key in NUMBERS:
            values[key] = _number(values[key], getattr(Society(), key))
        culture = old.culture if old and old.culture else seat.site.culture
        society = Society(**values, culture=culture, locked=old.locked if old else ())
        return structs.replace(society, aliens=self._aliens(old))

    def _wants(self, trait: TableTrait) -> bool:
        if trait in OUTPOST:
            return True
        if self._keeps(trait.key) or (self._gentle and trait.key in self._before):
            return trait.key in self._before
        return self._seat.main

    def _inherited(self) -> dict[str, Sequence[TaggedRow]]:
        parent = self._seat.parent
        if parent is None or "spacefaring" not in self._tags:
            return {}
        if self._old.society and any(map(self._old.society.keeps, _TECH)):
            return {}
        traits = (trait for trait in SOCIAL if trait.key in _TECH and not self._gentle)
        return {
            t.key: [self._teller.stock(t.table).read(str(getattr(parent, t.key)))] for t in traits
        }

    def _aliens(self, old: Society | None) -> str:
        if old and (old.keeps("aliens") or WHOLE in self._old.locked):
            return old.aliens
        if "aliens" not in self._tags:
            return ""
        bodies = self._teller.stock("alien.body").fitting(self._tags).entries
        if self._gentle and old and any(body.words in old.aliens for body in bodies):
            return old.aliens
        return describe_aliens(self._tags, self._seat.known.species, self._seat.site)

    def _described(self, body: Body) -> Body:
        return (
            body if body.keeps("paragraph") else with_new_description(body, self._seat, self.rows)
        )


def with_new_description(
    body: Body, seat: Placement, rows: Mapping[str, TaggedRow] | None = None
) -> Body:
    """With a new paragraph, and nothing else changed."""
    teller = seat.site.teller
    rows = rows or rows_of(body, seat.kind, teller)
    tags = seat.tags.union(
        kind_tags(seat.kind), settlement_tags(body), *(r.tags for r in rows.values())
    )
    slots = {"name": body.name, "sun": seat.sun, "host": seat.host}
    told = describe_world(body, rows, tags, slots, seat.known.remarks, teller)
    return structs.replace(body, paragraph=told)


_SOCIAL = frozenset(trait.key for trait in SOCIAL)
_TECH = ("tech_level", "age", "breakthrough")
_UNLIVEABLE = NO_TAGS | {"anomaly", "derelict", "baking", "thick"}


def _allowed_by_file(
    known: ImportedFacts, locked: Mapping[str, Sequence[TaggedRow]]
) -> dict[str, Sequence[TaggedRow]]:
    """What the file allows, less an age that belongs to another tech level than the locked one."""
    allowed = dict(known.allowed)
    if "age" in allowed and "tech_level" in locked:
        level = locked["tech_level"][0].tags
        if not any(age.fits(level) for age in allowed["age"]):
            del allowed["age"]
    return allowed


def _number(text: str, default: int) -> int:
    found = re.match("[0-9]{1,4}", text)
    return int(found[0]) if found else default


def has_user_edits(body: Body) -> bool:
    """Whether the user has locked or written anything here."""
    return bool(body.locked or body.notes or body.fields or (body.society and body.society.locked))
