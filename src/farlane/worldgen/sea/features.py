"""Roll a planet, starbase, lair, derelict or wormhole: its name, its look and who is there."""

import re
from functools import partial

from farlane.dice.source import Source
from farlane.rulebook.book import Rulebook
from farlane.rulebook.phrases import WORDING, fill_braces, phrase
from farlane.wording import capitalised
from farlane.world.chart import Place
from farlane.world.hexes import Spot
from farlane.world.records import SHORT, Note
from farlane.world.sea import HEADINGS, Feature
from farlane.worldgen.atlas import EditableAtlas

TERRAIN = "Main terrain"
# What the crew learns by going there, with the table for each.
LEARNED: dict[str, dict[str, str]] = {
    "planet": {"People": "aether.people", "Monsters": "aether.monster", "Trade": "aether.ware"},
    "starbase": {"Ruler": "aether.ruler", "Garrison": "aether.garrison"},
    "lair": {"Home of": "aether.denizen", "Hoard": "aether.hoard"},
    "derelict": {"Fate": "aether.fate", "Cargo": "aether.cargo"},
}
PORTS = ("planet", "starbase")

_TRIES = 12
_REMEMBERED = 12
_ENDING = 24  # characters, which is past any name that was rolled into a phrase


def roll_feature(
    atlas: EditableAtlas, spot: Spot, kind: Feature, source: Source, name: str = ""
) -> Place:
    """It is not yet saved, nor known to the crew."""
    book, learned = atlas.book, LEARNED.get(kind, {})
    latest = atlas.records.latest(Place, _REMEMBERED)
    fresh = partial(_unlike, latest, book, source)
    fields, look = {}, ""
    if kind == "planet":
        fields[TERRAIN] = phrase("aether.planet", book, source)
        look = phrase(_by_terrain("look", fields[TERRAIN], book), book, source)
    fields |= {title: fresh(table) for title, table in learned.items()}
    return Place(
        name=name or _fresh_name(atlas, latest, spot, kind, source),
        kind=kind,
        spot=spot,
        description=fresh(f"aether.find.{kind}", look),
        civilised=kind in PORTS,
        wormhole=kind == "wormhole",
        unexplored=True,
        fields=fields,
        withheld=unlearned(kind),
        notes=(Note(fresh(f"aether.secret.{kind}"), True),) if learned else (),
    )


def _unlike(latest: list[Place], book: Rulebook, source: Source, table: str, look: str = "") -> str:
    """A phrase that none of the latest features has, if the table allows."""
    texts = ((p.description, *p.fields.values(), *(n.text for n in p.notes)) for p in latest)
    endings = {text[-_ENDING:] for each in texts for text in each}
    for _ in range(_TRIES):
        words = phrase(table, book, source, {"look": look})
        if words[-_ENDING:] not in endings:
            break
    return words


def unlearned(kind: str) -> tuple[str, ...]:
    """What is withheld from the players until the crew has been there."""
    return tuple(f"field.{title}" for title in LEARNED.get(kind, ()))


def _by_terrain(family: str, terrain: str, book: Rulebook) -> str:
    """A terrain of the user's own, with no table for it, counts as exotic."""
    name = f"aether.{family}.{re.sub(r'[^a-z]+', '-', terrain.lower())}"
    return name if name in book.tables else f"aether.{family}.exotic"


def _fresh_name(
    atlas: EditableAtlas, latest: list[Place], spot: Spot, kind: Feature, source: Source
) -> str:
    """One that is not on the chart and, at first, that starts unlike the latest."""
    starts = {place.name.removeprefix("The ")[:4] for place in latest}
    for tried in range(2 * _TRIES):
        name = phrase(f"aether.{kind}-name", atlas.book, source).strip()[: SHORT - 8]
        alike = tried < _TRIES and name.removeprefix("The ")[:4] in starts
        if name and not alike and not atlas.records.named(Place, name):
            return name
    return f"{name or kind.capitalize()} {atlas.chart.label(spot)}"


def land_around(planet: Place, book: Rulebook, source: Source) -> list[str]:
    """The landing, and then a day's walk on each side. No landmark comes twice."""
    lands = _by_terrain("land", planet.fields.get(TERRAIN, ""), book)
    table, used = book.table("aether.landmark"), []
    lines = []
    for where in ("the landing", *HEADINGS):
        rows = (source.roll_on(WORDING, table) for _ in range(_TRIES))
        row = next((row for row in rows if row not in used), table.rows[0])
        used.append(row)
        land, landmark = phrase(lands, book, source), fill_braces(row.result, book, source)
        lines.append(f"{capitalised(where)}: {land}, {landmark}.")
    return lines
