"""Read a sector's systems, worlds and black holes as a chart."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec import structs

from farlane.errors import Refusal
from farlane.formats.spreadsheet import heading_key
from farlane.formats.text import abridged, quoted
from farlane.formats.without_number.entities import (
    Entity,
    facts_of,
    note,
    notes_on,
    prose_of,
    referees_notes,
    spelt_out,
    tree_of,
    words,
)
from farlane.formats.world_tags import traits_for
from farlane.wording import count, listing
from farlane.world.chart import Chart, Place, check_size
from farlane.world.draft import Draft
from farlane.world.hexes import Spot
from farlane.world.records import Note
from farlane.world.systems import MOST_MOONS, MOST_ORBITS, WHOLE, Body, Orbit, Society, System
from farlane.worldgen.names import designation

_STATIONS = ("deepSpaceStation", "refuelingStation", "researchBase")
_ORBITING = ("planet", "asteroidBelt", *_STATIONS)
_EMPTY = ("kind", "settled")  # the locks of a body with no people
_ABANDONED = "failed"
_ALIEN = "alien"

# For each attribute, Farlane's trait; then words to look for, in turn, and the rows that agree.
_TRAIT_WORDS = {
    "atmosphere": (
        "atmosphere",
        {
            "corrosive": "Corrosive",
            "invasive": "Toxic",
            "inert": "Toxic",
            "airless": "None|Trace|Very thin",
            "thick": "Tainted",
            "breath": "Breathable",
        },
    ),
    "temperature": (
        "climate",
        {
            "coldto": "Cool",
            "towarm": "Warm",
            "frozen": "Frozen|Ice age",
            "cold": "Cold",
            "temperate": "Temperate",
            "warm": "Hot|Sweltering",
            "burning": "Scorching",
        },
    ),
    "biosphere": (
        "life",
        {
            "nonative": "None",
            "microb": "Microbes",
            "remnant": "Simple|Sparse",
            **dict.fromkeys(("miscible", "hybrid", "engineered"), "Sparse|Abundant|Teeming"),
        },
    ),
}
_POPULATIONS = {  # largest first
    "billion": "Billions",
    "hundredsofmillions": "Hundreds of millions",
    "severalmillion": "Millions",
    _ALIEN: "",
    "thanamillion": "Tens of thousands|Hundreds of thousands",
    "outpost": "Hundreds|Thousands",
    _ABANDONED: "",
}
_AGES = {
    "TL0": "Early Primitive",
    "TL1": "Late Primitive",
    "TL2": "Late Mechanical",
    "TL3": "Late Atomic",
    "TL4": "Middle Interstellar",
    "TL4+": "Late Interstellar",
    "TL5": "Early Galactic",
}

_PLACES = ("system", "blackHole")


def is_sector(document: Any) -> bool:
    sectors = document.get("sector") if isinstance(document, dict) else None
    return isinstance(sectors, dict) and any(isinstance(one, dict) for one in sectors.values())


def read_without_number(document: dict[str, Any]) -> Draft:
    if len(document["sector"]) > 1:
        raise Refusal("It holds more than one sector. Export them one at a time.")
    sector, strays = tree_of(document)
    faults = [
        f"{_called(stray)} was left out, as it is in no part of the sector." for stray in strays
    ]
    placed = _placed(sector, faults)
    if not placed:
        raise Refusal(f"Its sector has no systems. {' '.join(faults[:1])}".strip())
    draft = Draft(chart=_chart(sector, placed))
    for number, (spot, entity) in enumerate(sorted(placed.items(), key=lambda pair: pair[0]), 1):
        bodies = _orbiting(entity) if entity.kind == "system" else []
        place = _place(number, spot, entity, bodies)
        draft.places.append(place)
        if entity.kind == "system":
            draft.systems.append(_system_of(place, bodies))
            if not bodies:
                faults.append(f"{place.name} shows no worlds, so it was given a belt.")
    draft.report = [*_summary(sector), *abridged(faults)]
    return draft


def _called(entity: Entity) -> str:
    return f"The {spelt_out(entity.kind)} {quoted(entity.name)}"


def _number(entity: Entity, key: str) -> int:
    figures = re.fullmatch(r"([0-9]{1,9})(\.0)?", words(entity.written.get(key)))
    return int(figures[1]) if figures else 0


def _placed(sector: Entity, faults: list[str]) -> dict[Spot, Entity]:
    placed: dict[Spot, Entity] = {}
    for entity in (child for child in sector.children if child.kind in _PLACES):
        spot = Spot(_number(entity, "x"), _number(entity, "y"))
        if min(spot) > 0 and spot not in placed:
            placed[spot] = entity
        else:
            cause = "its hex is taken" if spot in placed else "it has no hex"
            faults.append(f"{_called(entity)} is kept as notes on the chart, as {cause}.")
    return placed


def _chart(sector: Entity, placed: dict[Spot, Entity]) -> Chart:
    columns = max(_number(sector, "columns"), *(spot.x for spot in placed))
    rows = max(_number(sector, "rows"), *(spot.y for spot in placed))
    check_size(columns, rows)
    return Chart(
        name=sector.name,
        kind="void",
        columns=columns,
        rows=rows,
        notes=(*_prose_notes(sector), *_notes(sector, but=placed.values())),
        fields=facts_of(sector.attributes()),
    )


def _prose_notes(entity: Entity) -> list[Note]:
    prose = prose_of(entity.attributes())
    return [note(prose, False)] if prose else []


def _notes(entity: Entity, but: Iterable[Entity]) -> tuple[Note, ...]:
    """On its children, ``but`` those that have a place of their own, and then its secrets."""
    taken = set(map(id, but))
    others = (child for child in entity.children if id(child) not in taken)
    return (*(each for child in others for each in notes_on(child)), *referees_notes(entity))


def _place(number: int, spot: Spot, entity: Entity, bodies: list[Entity]) -> Place:
    place = Place(
        id=number,
        name=entity.name,
        kind="system",
        spot=spot,
        hidden=entity.hidden,
        description=note(prose_of(entity.attributes()), False).text,
        fields=facts_of(entity.attributes()),
        notes=_notes(entity, but=bodies),
    )
    if entity.kind == "system":
        return place
    description = place.description or "A black hole."
    return structs.replace(place, kind="anomaly", civilised=False, description=description)


def _summary(sector: Entity) -> list[str]:
    _, *entities = sector.family()
    kinds = Counter(entity.kind for entity in entities)
    order = sorted(kinds, key=lambda kind: (kind not in _PLACES, kind != "planet", -kinds[kind]))
    read = listing(count(kinds[kind], spelt_out(kind)) for kind in order)
    report = [
        f"Read {read} from Sectors Without Number.",
        "Its hex 0000 is 0101 here. Its file has no routes, so only neighbours are linked.",
        "Bases, mines and ruins are notes on their worlds.",
        "Tags, occupations and situations are secret notes, as that site hides them.",
    ]
    if hidden := sum(entity.hidden for entity in entities):
        report.append(f"Hidden from the players, as places or secret notes: {hidden:,}.")
    planets = (entity for entity in entities if entity.kind == "planet")
    if unknown := [*dict.fromkeys(text for planet in planets for text in _unknown_words(planet))]:
        report.append(
            f"Farlane does not know {listing(map(quoted, unknown[:3]), 'or')}. Such words are kept "
            "as written, but what is rolled may not agree with them. Export it in English."
        )
    return report


def _orbiting(system: Entity) -> list[Entity]:
    """What fills an orbit, the main world first. What is hidden becomes a note instead."""
    found = [child for child in system.children if child.kind in _ORBITING and not child.hidden]
    return sorted(found, key=_rank)[:MOST_ORBITS]


def _rank(entity: Entity) -> tuple[int, int]:
    size = _word_in(entity.attributes().get("population", ""), _POPULATIONS)
    return _ORBITING.index(entity.kind), [*_POPULATIONS, ""].index(size)


def _word_in(text: str, words: dict[str, str]) -> str:
    return next((word for word in words if word in heading_key(text)), "")


def _unknown_words(planet: Entity) -> list[str]:
    """Values that are the referee's own, or are not in English."""
    attributes = planet.attributes()
    known = {key: words for key, (_, words) in _TRAIT_WORDS.items()} | {"population": _POPULATIONS}
    given = ((attributes[key], words) for key, words in known.items() if key in attributes)
    return [text for text, words in given if not _word_in(text, words)]


def _system_of(place: Place, entities: list[Entity]) -> System:
    orbits = tuple(_orbit(number, entity) for number, entity in enumerate(entities, 1))
    rubble = Orbit(number=1, kind="belt", body=Body(name=designation(place.name, 1), locked=_EMPTY))
    orbits = orbits or (rubble,)
    return System(id=place.id, spot=place.spot, stars=(), orbits=orbits, locked=("main_orbit",))


def _orbit(number: int, entity: Entity) -> Orbit:
    if entity.kind in _STATIONS:
        return Orbit(number=number, kind="deep-space station", body=_station(entity))
    if entity.kind != "planet":
        return Orbit(number=number, kind="belt", body=_body(entity, []))
    moons = [c for c in entity.children if c.kind == "moon" and not c.hidden][:MOST_MOONS]
    planet = _planet(_body(entity, moons), entity.attributes(), _physical_traits(entity))
    bodies = tuple(_body(moon, []) for moon in moons)
    return Orbit(number=number, kind="terrestrial", body=planet, moons=bodies)


def _body(entity: Entity, moons: list[Entity]) -> Body:
    return Body(
        name=entity.name,
        fields=facts_of(entity.attributes()),
        notes=(*_prose_notes(entity), *_notes(entity, but=moons)),
        locked=("name", *_EMPTY),
    )


def _physical_traits(planet: Entity) -> dict[str, str]:
    """What its tags say of the land. Tags are secret, so what they say of people is not used."""
    traits = traits_for(words(tag["name"]) for tag in planet.tags)
    return {key: rows for key, rows in traits.items() if key not in Society.__struct_fields__}


def _planet(body: Body, attributes: dict[str, str], tagged: dict[str, str]) -> Body:
    traits = tagged | {
        trait: rows.get(_word_in(attributes[key], rows), attributes[key])
        for key, (trait, rows) in _TRAIT_WORDS.items()
        if key in attributes
    }
    # With no word of its people, the dice say whether it has any.
    known = "population" in attributes
    locked = tuple(key for key in (*body.locked, *traits) if known or key != "settled")
    society = _society(attributes) if known else None
    return structs.replace(body, **traits, society=society, locked=locked)


def _society(attributes: dict[str, str]) -> Society | None:
    size = _word_in(attributes["population"], _POPULATIONS)
    if size == _ABANDONED:
        return None
    level = attributes.get("techLevel", "").upper().replace(" ", "").replace("PLUS", "+")
    traits = {
        "population": _POPULATIONS.get(size, attributes["population"]),
        "people": "aliens" if size == _ALIEN else "Humans" if size else "",
        "age": _AGES.get(level, ""),
    }
    given = {key: value for key, value in traits.items() if value}
    return structs.replace(Society(locked=tuple(given)), **given)


def _station(entity: Entity) -> Body:
    """The file says all there is to say of it, so nothing is rolled."""
    form = f"A {spelt_out(entity.kind)}"
    return structs.replace(
        _body(entity, []),
        form=form,
        scale=1,
        paragraph=f"{form}.",
        society=Society(locked=(WHOLE,)),
        locked=(WHOLE, "paragraph"),
    )
