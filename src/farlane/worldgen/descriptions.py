"""Write the description of a world, its aliens, a nebula or an anomaly."""

import re
from collections.abc import Mapping
from functools import partial

from msgspec import structs

from farlane.references import styled
from farlane.rulebook.phrases import Slots
from farlane.wording import count
from farlane.world.chart import Place
from farlane.world.records import Note
from farlane.world.systems import Body, Society, world_ref
from farlane.worldgen.hooks import Vicinity
from farlane.worldgen.known_facts import Placement, Site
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

PHENOMENA = ("nebula", "anomaly")
_PHENOMENON_PARTS = ("look", "hazard", "lure")
_LONGEST_ROW = 1_000
_SO_MANY = re.compile(r"\{([Pp])opulation\} of \{people\}")
_SMALL = r"one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|few|many"
_NUMBERS = "dozen|score|hundred|thousand|[mb]illion|trillion"
_A_NUMBER = re.compile(rf"(?:\d\s*(?:[kmb]|bn)?|\b(?:{_NUMBERS}|{_SMALL}))\+?$", re.IGNORECASE)
_A_PLURAL = re.compile(rf"\b(?:(?:{_NUMBERS})s|handful|couple|lots?)$", re.IGNORECASE)

_RolledText = tuple[TaggedRow, str]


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
        "sight": _sentence(body.sight),
        "aliens": _sentence(society.aliens),
        "custom": _sentence(society.custom),
        "trouble": _sentence(society.trouble),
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


def _sentence(text: str) -> str:
    return text + "." if text[-1:].isalnum() else text


class PhenomenonWriter:
    """Writes a nebula's or an anomaly's description and secret.

    A Place has no locks, so text that its tables could not have given is taken as the user's.
    """

    def __init__(self, site: Site, near: Vicinity) -> None:
        self._site, self._place, self._near = site, site.place, near
        self._names = {"name": styled(site.place.ref, "s")}

    def described(self, *, reroll: bool) -> Place:
        """With all rolled text replaced or, without ``reroll``, only what is no longer true."""
        place = self._place
        tags: Tags = frozenset({"wormhole"} if place.wormhole else ())
        description = place.description
        before = self._split(description, _PHENOMENON_PARTS)
        if before or not description:
            sentences = []
            for number, part in enumerate(_PHENOMENON_PARTS):
                text = self._text(part, tags, before[number] if before else None, reroll)
                row = self._row(part, text)
                tags = tags.union(row.tags if row else ())
                sentences.append(text)
            description = " ".join(filter(None, sentences))
        return structs.replace(place, description=description, notes=self._notes(tags, reroll))

    def _notes(self, tags: Tags, reroll: bool) -> tuple[Note, ...]:
        notes = list(self._place.notes)
        for number, note in enumerate(notes):
            if row := self._row("secret", note.text):
                # One that the referee has shown to the players stays as they saw it.
                text = self._text("secret", tags, (row, note.text), reroll) if note.secret else ""
                notes[number] = Note(text or note.text, note.secret)
                return tuple(notes)
        secret = self._text("secret", tags, None, reroll) if reroll else ""
        return (Note(secret, secret=True), *notes) if secret else tuple(notes)

    def _text(self, part: str, tags: Tags, before: _RolledText | None, reroll: bool) -> str:
        site, table = self._site, f"{self._place.kind}.{part}"
        if before:
            row, text = before
            if not reroll and self._near.still_true(text, row, tags, self._names):
                return text
            site.roller.mark_used(table, row)
        slots = {**site.namer.slots(site.culture), **self._names}
        return self._near.roll_text(table, tags, slots, site.roller)[0]

    def _row(self, part: str, text: str) -> TaggedRow | None:
        return self._site.roller.table(f"{self._place.kind}.{part}").row_for(text)

    def _split(self, text: str, parts: tuple[str, ...]) -> list[_RolledText] | None:
        """The text as a row of each table in turn, if it is that and nothing more."""
        if not parts or not text:
            return None if parts or text else []
        ends = [at + 1 for at, letter in enumerate(text[:_LONGEST_ROW]) if letter in ".?!”"]
        for end in ends:
            row = self._row(parts[0], text[:end])
            if row and (rest := self._split(text[end:].lstrip(), parts[1:])) is not None:
                return [(row, text[:end]), *rest]
        return None
