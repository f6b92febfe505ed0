"""A system's planets, moons, belts and stations, as the orbits that they fill."""

from msgspec import structs

from farlane.formats.sheets import heading_key
from farlane.formats.without_number.entities import (
    Entity,
    facts_of,
    note,
    notes_on,
    prose_of,
    referees_notes,
    spelt_out,
    words,
)
from farlane.formats.world_words import traits_for
from farlane.rules.setting.names import designation
from farlane.world.chart import Place
from farlane.world.systems import MOST_MOONS, MOST_ORBITS, WHOLE, Body, Orbit, Society, System

_STATIONS = ("deepSpaceStation", "refuelingStation", "researchBase")
_ORBITING = ("planet", "asteroidBelt", *_STATIONS)
_EMPTY = ("kind", "settled")  # the locks of a body with no people
_ABANDONED = "failed"
_ALIEN = "alien"

# For each attribute, Farlane's trait; then words to look for, in turn, and the rows that agree.
_PHYSICAL = {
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


def orbiting(system: Entity) -> list[Entity]:
    """What fills an orbit, the main world first. What is hidden becomes a note instead."""
    found = [child for child in system.children if child.kind in _ORBITING and not child.hidden]
    return sorted(found, key=_standing)[:MOST_ORBITS]


def _standing(entity: Entity) -> tuple[int, int]:
    size = _word_in(entity.attributes().get("population", ""), _POPULATIONS)
    return _ORBITING.index(entity.kind), [*_POPULATIONS, ""].index(size)


def _word_in(text: str, words: dict[str, str]) -> str:
    return next((word for word in words if word in heading_key(text)), "")


def unknown_words(planet: Entity) -> list[str]:
    """Values that are the referee's own, or are not in English."""
    attributes = planet.attributes()
    known = {key: words for key, (_, words) in _PHYSICAL.items()} | {"population": _POPULATIONS}
    given = ((attributes[key], words) for key, words in known.items() if key in attributes)
    return [text for text, words in given if not _word_in(text, words)]


def system_of(place: Place, entities: list[Entity]) -> System:
    orbits = tuple(_orbit(number, entity) for number, entity in enumerate(entities, 1))
    rubble = Orbit(number=1, kind="belt", body=Body(name=designation(place.name, 1), locked=_EMPTY))
    return System(
        id=place.id, spot=place.spot, stars=(), orbits=orbits or (rubble,), locked=("main_orbit",)
    )


def _orbit(number: int, entity: Entity) -> Orbit:
    if entity.kind in _STATIONS:
        return Orbit(number=number, kind="deep-space station", body=_station(entity))
    if entity.kind != "planet":
        return Orbit(number=number, kind="belt", body=_body(entity, []))
    moons = [c for c in entity.children if c.kind == "moon" and not c.hidden][:MOST_MOONS]
    planet = _planet(_body(entity, moons), entity.attributes(), _seen_from_orbit(entity))
    return Orbit(
        number=number, kind="terrestrial", body=planet, moons=tuple(_body(m, []) for m in moons)
    )


def _body(entity: Entity, moons: list[Entity]) -> Body:
    attributes, prose = entity.attributes(), prose_of(entity.attributes())
    others = (child for child in entity.children if not any(child is moon for moon in moons))
    return Body(
        name=entity.name,
        fields=facts_of(attributes),
        notes=(
            *([note(prose, False)] if prose else []),
            *(each for child in others for each in notes_on(child)),
            *referees_notes(entity),
        ),
        locked=("name", *_EMPTY),
    )


def _seen_from_orbit(planet: Entity) -> dict[str, str]:
    """A desert world is rolled dry. What a tag says of the people would give it away."""
    traits = traits_for(words(tag["name"]) for tag in planet.tags)
    return {key: rows for key, rows in traits.items() if key not in Society.__struct_fields__}


def _planet(body: Body, attributes: dict[str, str], tagged: dict[str, str]) -> Body:
    traits = tagged | {
        trait: rows.get(_word_in(attributes[key], rows), attributes[key])
        for key, (trait, rows) in _PHYSICAL.items()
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
