"""Roll a person, and the two whom every port has."""

from collections.abc import Callable
from functools import partial
from itertools import count

from msgspec import structs

from farlane.dice.seeded import SeededSource
from farlane.dice.source import Source
from farlane.rulebook.book import Rulebook
from farlane.rulebook.phrases import phrase
from farlane.world.chart import Place
from farlane.world.crew import Member
from farlane.world.people import OFFICES, Office, Person
from farlane.world.records import SHORT, Stub
from farlane.worldgen.atlas import EditableAtlas

_NAME_TRIES = 6


def roll_person(book: Rulebook, source: Source, role: str = "", place: int = 0) -> Person:
    """Not yet saved, and not yet met."""
    name = phrase("people.name", book, source)[:SHORT] or "Someone"
    # The rest follows from the name, so keeping a person takes no more dice than naming one.
    rest = SeededSource(name, place)
    return Person(
        name=name,
        role=(role or phrase("people.role", book, rest))[:SHORT],
        place=place,
        want=phrase("people.want", book, rest),
        manner=phrase("people.manner", book, rest)[:SHORT],
        unmet=True,
        withheld=("want",),
    )


def roll_stranger(atlas: EditableAtlas, source: Source, role: str = "", place: int = 0) -> Person:
    """As ``roll_person`` but, if the tables allow, with a name, want and manner of their own."""
    # One who shares a name with the crew is taken for kin, or for the same person.
    crew = {part for member in atlas.records.all(Member) for part in member.name.split()}
    for _ in range(_NAME_TRIES):
        person = roll_person(atlas.book, source, role, place)
        if crew.isdisjoint(person.name.split()) and not atlas.records.named(Person, person.name):
            break
    rest = SeededSource(person.name, "again")
    for trait in ("want", "manner") * _NAME_TRIES:
        if atlas.records.flagged(Person, trait, getattr(person, trait)):
            words = phrase(f"people.{trait}", atlas.book, rest)[:SHORT]
            person = structs.replace(person, **{trait: words})
    return person


def office_holder(atlas: EditableAtlas, place: Place, office: Office) -> Person:
    """One who has not been saved yet has the id 0, and is the same each time."""
    locals_ = atlas.records.flagged(Person, "place", place.id)
    if holder := next((p for p in locals_ if p.office == office and not p.dead), None):
        return holder
    return successor(atlas, partial(_rolled_holder, atlas, place, office))


def successor(atlas: EditableAtlas, roll: Callable[[int], Person]) -> Person:
    """The first that ``roll`` gives, by number, whose name is free, if the tables allow."""
    tries = enumerate(map(roll, count()))
    return next(p for n, p in tries if n >= _NAME_TRIES or not _is_taken(atlas, p.name))


def _rolled_holder(atlas: EditableAtlas, place: Place, office: Office, number: int) -> Person:
    source = SeededSource(atlas.records.seed(), f"{office} {place.id} {number}")
    person = roll_person(
        atlas.book, source, phrase(f"people.{office}", atlas.book, source), place.id
    )
    return structs.replace(person, office=office)


def _is_taken(atlas: EditableAtlas, name: str) -> bool:
    """So that one who has died, moved or been deleted is not their own successor."""
    return bool(atlas.records.named(Person, name) or atlas.records.flagged(Stub, "last_name", name))


def people_at(atlas: EditableAtlas, place: Place) -> list[Person]:
    """With the port's two first, whether they have been saved or not."""
    holders = [office_holder(atlas, place, office) for office in OFFICES if place.civilised]
    others = atlas.records.flagged(Person, "place", place.id)
    return [*holders, *(person for person in others if person not in holders)]
