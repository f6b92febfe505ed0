"""Put a sector's systems and black holes on a chart."""

import re
from collections import Counter
from typing import Any

from msgspec import structs

from farlane.errors import Refusal
from farlane.formats.lines import abridged, quoted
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
from farlane.formats.without_number.worlds import orbiting, system_of, unknown_words
from farlane.wording import count, listing
from farlane.world.chart import Chart, Place, check_size
from farlane.world.draft import Draft
from farlane.world.hexes import Spot
from farlane.world.records import Note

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
    placed, others = _placed(sector, faults)
    if not placed:
        raise Refusal(f"Its sector has no systems. {' '.join(faults[:1])}".strip())
    draft = Draft(chart=_chart(sector, placed, others))
    for number, (spot, entity) in enumerate(sorted(placed.items(), key=lambda pair: pair[0]), 1):
        bodies = orbiting(entity) if entity.kind == "system" else []
        place = _place(number, spot, entity, bodies)
        draft.places.append(place)
        if entity.kind == "system":
            draft.systems.append(system_of(place, bodies))
            faults += [f"{place.name} shows no worlds, so it was given a belt."] * (not bodies)
    draft.report = [*_summary(sector), *abridged(faults)]
    return draft


def _called(entity: Entity) -> str:
    return f"The {spelt_out(entity.kind)} {quoted(entity.name)}"


def _number(entity: Entity, key: str) -> int:
    figures = re.fullmatch(r"([0-9]{1,9})(\.0)?", words(entity.written.get(key)))
    return int(figures[1]) if figures else 0


def _placed(sector: Entity, faults: list[str]) -> tuple[dict[Spot, Entity], list[Entity]]:
    placed: dict[Spot, Entity] = {}
    others = []
    for entity in sector.children:
        spot = Spot(_number(entity, "x"), _number(entity, "y"))
        if entity.kind in _PLACES and min(spot) > 0 and spot not in placed:
            placed[spot] = entity
            continue
        others.append(entity)
        if entity.kind in _PLACES:
            cause = "its hex is taken" if spot in placed else "it has no hex"
            faults.append(f"{_called(entity)} is kept as notes on the chart, as {cause}.")
    return placed, others


def _chart(sector: Entity, placed: dict[Spot, Entity], others: list[Entity]) -> Chart:
    columns = max(_number(sector, "columns"), *(spot.x for spot in placed))
    rows = max(_number(sector, "rows"), *(spot.y for spot in placed))
    check_size(columns, rows)
    prose = prose_of(sector.attributes())
    return Chart(
        name=sector.name,
        kind="void",
        columns=columns,
        rows=rows,
        notes=(*[note(prose, False)] * bool(prose), *_notes(sector, others)),
        fields=facts_of(sector.attributes()),
    )


def _notes(entity: Entity, within: list[Entity]) -> tuple[Note, ...]:
    return (*(each for child in within for each in notes_on(child)), *referees_notes(entity))


def _place(number: int, spot: Spot, entity: Entity, bodies: list[Entity]) -> Place:
    others = [child for child in entity.children if not any(child is body for body in bodies)]
    place = Place(
        id=number,
        name=entity.name,
        kind="system",
        spot=spot,
        hidden=entity.hidden,
        description=note(prose_of(entity.attributes()), False).text,
        fields=facts_of(entity.attributes()),
        notes=_notes(entity, others),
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
    if unknown := [*dict.fromkeys(text for planet in planets for text in unknown_words(planet))]:
        report.append(
            f"Farlane does not know {listing(map(quoted, unknown[:3]), 'or')}. Such words are kept "
            "as written, but what is rolled may not agree with them. Export it in English."
        )
    return report
