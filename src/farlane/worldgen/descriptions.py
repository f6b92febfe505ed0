"""Write the description of a world, its aliens, a nebula or an anomaly."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec import structs

from farlane.wording import count
from farlane.world.chart import Place
from farlane.world.records import Note
from farlane.world.systems import Body
from farlane.worldgen.hooks import Vicinity, in_sentence
from farlane.worldgen.known_facts import Site
from farlane.worldgen.tagged_tables import TableRoller, TaggedRow, Tags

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


def describe_world(
    body: Body,
    rows: Mapping[str, TaggedRow],
    tags: Tags,
    names: Mapping[str, str],
    remarks: tuple[str, ...],
    teller: TableRoller,
) -> str:
    words = {key: _words(rows[key], body, key) if key in rows else "" for key in _TRAITS}
    words |= names
    society = body.society
    slots: dict[str, str | Callable[[], str]] = {
        **words,
        **{
            part: partial(teller.say, table, tags, words)
            for part, table in _PARAGRAPH_TABLES.items()
        },
        "sight": _sentence(body.sight),
        "aliens": _sentence(society.aliens) if society else "",
        "custom": _sentence(society.custom) if society else "",
        "trouble": _sentence(society.trouble) if society else "",
        "remarks": " ".join(remarks),
    }
    return teller.fill(teller.draw("world.paragraph", tags).text, slots)


def _words(row: TaggedRow, body: Body, key: str) -> str:
    if key == "generations" and body.society and row.typed:
        return count(body.society.generations, "generation")
    if "{" not in row.words:
        return row.words
    # A house-ruled row with braces was filled in when it was rolled.
    return str(getattr(body if hasattr(body, key) else body.society, key))


def _sentence(text: str) -> str:
    return text + "." if text[-1:].isalnum() else text


def describe_aliens(tags: Tags, species: str, site: Site) -> str:
    teller = site.teller
    slots = {part: teller.deal(f"alien.{part}", tags).words for part in ("body", "speech", "mind")}
    slots["species"] = species or site.namer.word(teller.draw("alien.tongue").text)
    return teller.say("alien.introduction", tags, slots)


PHENOMENA = ("nebula", "anomaly")
_PHENOMENON_PARTS = ("look", "hazard", "lure")
_LONGEST_ROW = 1_000

_RolledText = tuple[TaggedRow, str]


class PhenomenonWriter:
    """A Place has no locks, so text that its tables could not have said is taken as the user's."""

    def __init__(self, site: Site, near: Vicinity) -> None:
        self._site, self._place, self._near = site, site.place, near
        self._names = {"name": in_sentence(site.place.name)}

    def told(self, *, afresh: bool) -> Place:
        """With whatever was rolled before told afresh, or else only where it is no longer true."""
        place = self._place
        tags: Tags = frozenset({"wormhole"} if place.wormhole else ())
        description = place.description
        before = self._parts(description, _PHENOMENON_PARTS)
        if before or not description:
            sentences = []
            for number, part in enumerate(_PHENOMENON_PARTS):
                text = self._tell(part, tags, before[number] if before else None, afresh)
                row = self._row(part, text)
                tags = tags.union(row.tags if row else ())
                sentences.append(text)
            description = " ".join(filter(None, sentences))
        return structs.replace(place, description=description, notes=self._notes(tags, afresh))

    def _notes(self, tags: Tags, afresh: bool) -> tuple[Note, ...]:
        notes = list(self._place.notes)
        for number, note in enumerate(notes):
            if row := self._row("secret", note.text):
                # One that the referee has shown to the players stays as they saw it.
                text = self._tell("secret", tags, (row, note.text), afresh) if note.secret else ""
                notes[number] = Note(text or note.text, note.secret)
                return tuple(notes)
        secret = self._tell("secret", tags, None, afresh) if afresh else ""
        return (Note(secret, secret=True), *notes) if secret else tuple(notes)

    def _tell(self, part: str, tags: Tags, before: _RolledText | None, afresh: bool) -> str:
        site, table = self._site, f"{self._place.kind}.{part}"
        if before:
            row, text = before
            if not afresh and self._near.still_true(text, row, tags, self._names):
                return text
            site.teller.spend(table, row)
        slots = {**site.namer.slots(site.culture), **self._names}
        return self._near.tell(table, tags, slots, site.teller)[0]

    def _row(self, part: str, text: str) -> TaggedRow | None:
        return self._site.teller.stock(f"{self._place.kind}.{part}").row_for(text)

    def _parts(self, text: str, parts: tuple[str, ...]) -> list[_RolledText] | None:
        """The text as a row of each table in turn, if it is that and nothing more."""
        if not parts or not text:
            return None if parts or text else []
        ends = [at + 1 for at, letter in enumerate(text[:_LONGEST_ROW]) if letter in ".?!”"]
        for end in ends:
            row = self._row(parts[0], text[:end])
            if row and (rest := self._parts(text[end:].lstrip(), parts[1:])) is not None:
                return [(row, text[:end]), *rest]
        return None
