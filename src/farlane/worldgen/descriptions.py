"""Write the description of a world, or of its aliens."""

import re
from collections.abc import Mapping
from functools import partial

from msgspec import structs

from farlane.rulebook.phrases import Slots
from farlane.wording import count, with_full_stop
from farlane.world.systems import Body, Society, world_ref
from farlane.worldgen.sites import Placement
from farlane.worldgen.tagged_tables import TaggedRow, Tags
from farlane.worldgen.traits import rows_of, tags_from

# The parts of a paragraph, and the table that words each.
_PARAGRAPH_TABLES = {
    "opening": "world.opening",
    "glance": "world.glance",
    "peopled": "society.introduction",
    "living": "society.living",
    "history": "society.history",
    "craft": "tech.remark",
}
_TRAITS = (
    *("form", "size", "gravity", "atmosphere", "climate", "water", "life", "terrain", "minerals"),
    *("people", "population", "generations", "port", "government", "law", "dwelling", "trade"),
    *("age", "breakthrough"),
)

_SO_MANY = re.compile(r"\{([Pp])opulation\} of \{people\}")
_SMALL = r"one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|few|many"
_NUMBERS = "dozen|score|hundred|thousand|[mb]illion|trillion"
_A_NUMBER = re.compile(rf"(?:\d\s*(?:[kmb]|bn)?|\b(?:{_NUMBERS}|{_SMALL}))\+?$", re.IGNORECASE)
_A_PLURAL = re.compile(rf"\b(?:(?:{_NUMBERS})s|handful|couple|lots?)$", re.IGNORECASE)


def describe_world(
    body: Body, placement: Placement, rows: Mapping[str, TaggedRow] | None = None
) -> Body:
    """The body with a new paragraph about its traits. ``rows`` saves looking them up again."""
    roller, society = placement.site.roller, body.society or Society()
    rows = rows or rows_of(body, placement.kind, roller)
    tags = placement.tags | tags_from(rows.values(), body, placement.kind)
    words = {key: _words(rows[key], body, key) if key in rows else "" for key in _TRAITS}
    name = world_ref(placement.site.place.id, body)
    words |= {"name": name, "sun": placement.sun, "host": placement.host}
    typed = "population" in rows and rows["population"].typed
    counted = _head_count(words["population"]) if typed else ""

    def deal(table: str) -> str:
        pattern = roller.deal(table, tags).text
        return roller.fill(_SO_MANY.sub(counted, pattern) if counted else pattern, words)

    slots: Slots = {
        **words,
        **{part: partial(deal, table) for part, table in _PARAGRAPH_TABLES.items()},
        "sight": with_full_stop(body.sight),
        "aliens": with_full_stop(society.aliens),
        "custom": with_full_stop(society.custom),
        "trouble": with_full_stop(society.trouble),
        "remarks": " ".join(placement.known.remarks),
    }
    pattern = roller.draw("world.paragraph", tags).text
    paragraph = f"{roller.fill(pattern, slots)} {body.added}".strip()
    return structs.replace(body, paragraph=paragraph, outdated=False)


def _head_count(population: str) -> str:
    """How a typed population reads where the tables have "millions of settlers"."""
    if _A_NUMBER.search(population):
        return r"{\1opulation} {people}"
    return r"{\1eople} ({population})" if population and not _A_PLURAL.search(population) else ""


def describe_aliens(tags: Tags, placement: Placement) -> str:
    roller, namer = placement.site.roller, placement.site.namer
    slots = {part: roller.deal(f"alien.{part}", tags).words for part in ("body", "speech", "mind")}
    slots["species"] = placement.known.species or namer.word(roller.draw("alien.tongue").text)
    return roller.deal_text("alien.introduction", tags, slots)


def _words(row: TaggedRow, body: Body, key: str) -> str:
    if key == "generations" and body.society and row.typed:
        return count(body.society.generations, "generation")
    if "{" not in row.words:
        return row.words
    # A house-ruled row with braces was filled in when it was rolled.
    return str(getattr(body if hasattr(body, key) else body.society, key))
