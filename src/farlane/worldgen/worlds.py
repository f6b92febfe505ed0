"""Roll one body and its society, keeping what is locked."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import structs

from farlane.world.systems import WHOLE, Body, Society, is_featureless
from farlane.worldgen.chance import happens
from farlane.worldgen.descriptions import describe_aliens, describe_world
from farlane.worldgen.imported_facts import ImportedFacts
from farlane.worldgen.sites import Placement
from farlane.worldgen.tagged_tables import NO_TAGS, TaggedRow
from farlane.worldgen.traits import (
    KIND_TAGS,
    MOON,
    OUTPOST,
    PHYSICAL,
    SIGHT,
    SOCIAL,
    ZONE,
    Constraints,
    TableTrait,
    roll_traits,
    rows_of,
    tags_from,
    traits_of,
)

NUMBERS = ("tech_level", "generations")


_SOCIAL = frozenset(trait.key for trait in SOCIAL)
_OUTPOST = frozenset(trait.key for trait in OUTPOST)
_TECH = ("tech_level", "age", "breakthrough")
_UNLIVEABLE = NO_TAGS | {"anomaly", "derelict", "baking", "thick"}


class WorldRoll:
    """A roll keeps what is locked. One that is only ``mending`` also keeps all that still fits."""

    def __init__(self, placement: Placement, old: Body, *, mending: bool = False) -> None:
        self._at, self._old, self._mending = placement, old, mending
        self._roller = placement.site.roller
        self._tags = placement.tags | KIND_TAGS[placement.kind]
        self.rows: dict[str, TaggedRow] = {}
        self._before: dict[str, TaggedRow] = {}
        self._typed: dict[str, TaggedRow] = {}
        self.constraints = Constraints(fallback_tags=self._roller.table(ZONE.table).gives)
        if mending or has_user_edits(old):
            self._before = rows_of(old, placement.kind, self._roller)
        if self._before or placement.known.allowed or placement.known.must_fit:
            self._constrain()

    def _constrain(self) -> None:
        placement, mending = self._at, self._mending
        kept = {key: row for key, row in self._before.items() if self._keeps(key)}
        # Typed words have no tags, so a row is rolled to stand in for them among the rest.
        self._typed = {key: row for key, row in kept.items() if row.typed}
        locked = {key: [row] for key, row in kept.items() if not row.typed}
        self.constraints = Constraints(
            {**_allowed_by_file(placement.known, locked), **locked},
            placement.known.must_fit,
            {key: self._stand_in(key) for key in self._before} if mending else {},
            self.constraints.fallback_tags,
        )

    def body(self, *, find_zone: bool = False) -> Body:
        """With ``find_zone``, ``rows`` gets a zone that suits the world."""
        old, kind = self._old, self._at.kind
        self._roll((ZONE, *PHYSICAL[kind]) if find_zone else PHYSICAL[kind])
        settled = self._settled()
        self._tags |= {"settled" if settled else "empty"}
        society = self._society() if settled else None
        if self._has_sight(settled):
            self._roll((SIGHT,))
        traits = (*PHYSICAL[kind], SIGHT)
        physical: dict[str, Any] = {trait.key: self._text(trait, old) for trait in traits}
        shape = self.rows.get("size") or self.rows["form"]
        body = Body(
            id=old.id,
            name=old.name,
            **physical,
            rows=self._keys(traits),
            scale=int(shape.number("scale", 3, 1, 10)),
            society=society,
            paragraph=old.paragraph if old.keeps("paragraph") else "",
            added=old.added,
            outdated=old.outdated and old.keeps("paragraph"),
            hook=old.hook if self._mending or old.keeps("hook") else "",
            hook_place=old.hook_place,
            secret=old.secret if self._mending or old.keeps("secret") else "",
            locked=old.locked,
            notes=old.notes,
            fields=old.fields,
        )
        if body.keeps("paragraph") or (kind == MOON and is_featureless(body)):
            return body
        return describe_world(body, self._at, self.rows)

    @classmethod
    def of_society(cls, placement: Placement, old: Body) -> Body:
        """The same world, with new people."""
        world = (*(trait.key for trait in PHYSICAL[placement.kind]), "sight", "settled")
        body = cls(placement, structs.replace(old, locked=(*old.locked, *world))).body()
        return structs.replace(body, locked=old.locked)

    def _stand_in(self, key: str) -> TaggedRow:
        """A trait's own row or, for typed words, the row that best suits the other traits."""
        if not self._before[key].typed:
            return self._before[key]
        rows = self._before.values()
        tags = self._tags | tags_from(rows, self._old, self._at.kind)
        table = next(trait.table for trait in traits_of(self._at.kind) if trait.key == key)
        return min(
            self._roller.table(table).rows,
            key=lambda new: sum(row.misfits(tags | new.tags) for row in (new, *rows)),
        )

    def _keys(self, traits: Sequence[TableTrait]) -> tuple[int, ...]:
        rows = [self.rows.get(trait.key) for trait in traits]
        return tuple([row.key for row in rows if row and row.facts])

    def _keeps(self, key: str) -> bool:
        old = self._old
        return old.keeps(key) or bool(old.society and key in _SOCIAL and old.society.keeps(key))

    def _roll(
        self, traits: Sequence[TableTrait], allowed: Mapping[str, Sequence[TaggedRow]] = {}
    ) -> None:
        constraints = self.constraints
        if allowed:
            constraints = constraints._replace(allowed={**allowed, **constraints.allowed})
        rolled = roll_traits(traits, self._tags, constraints, self._roller)
        self._tags = self._tags.union(*[row.tags for row in rolled.values()])
        for key, row in rolled.items():
            if key in self._typed:
                row = self._typed[key]
            elif row.has_parts and row is not self._before.get(key):
                row = self._roller.compose(row, self._tags)
                self._tags |= row.tags
            self.rows[key] = row

    def _text(self, trait: TableTrait, old: Body | Society | None) -> str:
        row = self.rows.get(trait.key)
        if row is None or (self._before and row is self._before.get(trait.key)):
            return str(getattr(old, trait.key)) if row else ""
        return row.text if row.is_fixed else self._roller.filled(trait.table, row)

    def _has_sight(self, settled: bool) -> bool:
        if self._mending or self._old.keeps("sight"):
            return bool(self._old.sight)
        if self._at.main or self._at.host or settled:
            return self._at.main
        chance = self._roller.book.sector.sight_percent
        return self._at.kind != "anomaly" and happens(chance, self._roller.source)

    def _settled(self) -> bool:
        old, placement = self._old, self._at
        if self._mending or old.keeps("settled") or (old.society and old.society.locked):
            return old.society is not None
        if placement.known.settled is not None:
            return placement.known.settled
        if placement.main:
            return "empty" not in self._roller.draw("society.presence", self._tags).tags
        if "spacefaring" not in self._tags or not self._tags.isdisjoint(_UNLIVEABLE):
            return False
        chance = self._roller.book.sector.outpost_percent
        return "built" in self._tags or happens(chance, self._roller.source)

    def _society(self) -> Society:
        old = self._old.society
        traits = [trait for trait in SOCIAL if self._wants(trait)]
        self._roll(traits, self._inherited())
        values: dict[str, Any] = {trait.key: self._text(trait, old) for trait in traits}
        for key in NUMBERS:
            number = re.match("[0-9]{1,4}", values[key])
            values[key] = int(number[0]) if number else getattr(Society(), key)
        culture = old.culture if old and old.culture else self._at.site.culture
        locked = old.locked if old else ()
        society = Society(**values, culture=culture, locked=locked, rows=self._keys(traits))
        return structs.replace(society, aliens=self._aliens(old))

    def _wants(self, trait: TableTrait) -> bool:
        if trait.key in _OUTPOST:
            return True
        if self._keeps(trait.key) or (self._mending and trait.key in self._before):
            return trait.key in self._before
        return self._at.main

    def _inherited(self) -> dict[str, Sequence[TaggedRow]]:
        """An outpost has its main world's technology."""
        parent = self._at.parent
        if parent is None or self._mending or "spacefaring" not in self._tags:
            return {}
        if self._old.society and any(map(self._old.society.keeps, _TECH)):
            return {}
        table, tech = self._roller.table, (trait for trait in SOCIAL if trait.key in _TECH)
        return {
            t.key: [table(t.table).read(str(getattr(parent, t.key)), parent.rows)] for t in tech
        }

    def _aliens(self, old: Society | None) -> str:
        if old and (old.keeps("aliens") or WHOLE in self._old.locked):
            return old.aliens
        if "aliens" not in self._tags:
            return ""
        bodies = self._roller.table("alien.body").fitting(self._tags).rows
        if self._mending and old and any(body.words in old.aliens for body in bodies):
            return old.aliens
        return describe_aliens(self._tags, self._at)


def has_user_edits(body: Body) -> bool:
    """Whether the user has locked or written anything here."""
    written = body.notes or body.fields or body.added
    return bool(body.locked or written or (body.society and body.society.locked))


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
