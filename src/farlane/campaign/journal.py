"""The journal: what each action said and rolled, and the user's own prose between entries."""

import sqlite3
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice, repeat
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, structs

from farlane import references
from farlane.campaign.search_words import Query
from farlane.campaign.stored_records import StoredRecords
from farlane.dice.play import Line, Roll
from farlane.world.chart import Place
from farlane.world.hexes import Box, Spot
from farlane.world.name_links import unmarked
from farlane.world.records import AS_WRITTEN, LONG, Record, classed, declare
from farlane.world.reference_names import ReferenceNames

# Play opens an entry of the story; more carries the last one on; an edit is bookkeeping.
EntryKind = Literal["play", "more", "edit"]

_LAST = 2**62

# dice/ lies below the records, so its parts of an entry are classed here.
classed(open="text roll kind about key facts", secret="secret")(Line)
classed(open="dice faces total how target meaning")(Roll)


@declare(
    "prose",
    open="after text picture",
    secret="secret",
    editable=True,
    called="the story",
    order=120,
)
class Prose(Record, frozen=True, kw_only=True):
    after: int  # the entry that it follows
    text: Annotated[str, Meta(title="Text", max_length=LONG, extra=AS_WRITTEN)] = ""
    secret: Annotated[bool, Meta(title="Secret")] = False
    picture: str = ""

    def extent(self) -> tuple[Spot, Spot]:
        """Prose is found by its place in the journal, as other records are by the chart."""
        return Spot(self.after, 0), Spot(self.after, 0)


@classed(open="opens_turn resumes stops by", secret="secret")
class EntryFacts(Struct, frozen=True, omit_defaults=True):
    opens_turn: bool = False
    resumes: str = ""  # the title of the entry that it goes on with, after an interruption
    secret: bool = False  # the players are not told that it happened, only what came of it
    stops: tuple[str, ...] = ()  # the place at each spot of the path, if there was one
    by: str = ""  # the member whose player did it, from a seat


@classed(open="id kind title day turn lines path prose facts")
class JournalEntry(Struct, frozen=True, kw_only=True):
    id: int
    kind: EntryKind
    title: str
    day: int
    turn: int
    lines: tuple[Line, ...]
    path: tuple[Spot, ...] = ()  # where the ship was, from first to last
    prose: tuple[Prose, ...] = ()
    facts: EntryFacts = EntryFacts()

    @property
    def stops(self) -> Iterator[tuple[Spot, str]]:
        """Each spot of its path, with the place that was there, or nothing."""
        return zip(self.path, chain(self.facts.stops, repeat("")), strict=False)

    def mentions(self, words: str) -> bool:
        texts = [
            self.title,
            self.facts.by,
            *(part.text for part in self.lines),
            *(p.text for p in self.prose),
        ]
        meanings = (line.roll.meaning for line in self.lines if line.roll)
        return Query(words).allows(unmarked(" ".join([*texts, *meanings])))


_LINES = msgspec.json.Decoder(tuple[Line, ...])
_PATH = msgspec.json.Decoder(tuple[Spot, ...])
_FACTS = msgspec.json.Decoder(EntryFacts)


def write(
    db: sqlite3.Connection, entry: JournalEntry, step: int, writing: Sequence[Record] = ()
) -> None:
    lists = map(msgspec.json.encode, (entry.lines, entry.path, writing, entry.facts))
    db.execute(
        "INSERT INTO actions VALUES (?, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?)",
        (entry.id, step, entry.title, entry.day, entry.turn, entry.kind, *lists),
    )


def newest_first(db: sqlite3.Connection, before: int | None = None) -> Iterator[JournalEntry]:
    """With their text as it is stored."""
    records = StoredRecords(db)
    rows = db.execute(
        "SELECT id, kind, title, day, turn, lines, path, facts FROM actions "
        "WHERE id < ? AND NOT undone ORDER BY id DESC",
        (_LAST if before is None else before,),
    )
    for id, kind, title, day, turn, lines, path, facts in rows:
        yield JournalEntry(
            id=id,
            kind=kind,
            title=title,
            day=day,
            turn=turn,
            lines=_LINES.decode(lines),
            path=_PATH.decode(path),
            facts=_FACTS.decode(facts),
            prose=tuple(records.inside(Prose, Box(id, 0, id, 0))),
        )


def entry_numbered(db: sqlite3.Connection, id: int) -> JournalEntry | None:
    """As it is stored, without its path or its prose. None if it is undone."""
    sql = "SELECT kind, title, day, turn, lines, facts FROM actions WHERE id = ? AND NOT undone"
    if not (row := db.execute(sql, (id,)).fetchone()):
        return None
    kind, title, day, turn, lines, facts = row
    lines, facts = _LINES.decode(lines), _FACTS.decode(facts)
    return JournalEntry(id=id, kind=kind, title=title, day=day, turn=turn, lines=lines, facts=facts)


def story(db: sqlite3.Connection, most: int | None = None) -> list[JournalEntry]:
    """The latest entries but for edits, oldest first, as stored. Paths follow places that moved."""
    records = StoredRecords(db)

    @cache
    def spot_of(stop: str) -> Spot | None:
        id = "".join(references.keys_in(stop)).removeprefix("place.")
        place = records.get(Place, int(id)) if id.isdecimal() else None
        return place.spot if place else None

    entries = islice((entry for entry in newest_first(db) if entry.kind != "edit"), most)
    return [
        structs.replace(entry, path=tuple(spot_of(stop) or spot for spot, stop in entry.stops))
        for entry in entries
    ][::-1]


def read(
    db: sqlite3.Connection,
    most: int | None = None,
    *,
    before: int | None = None,
    search: str = "",
    edits: bool = True,
) -> list[JournalEntry]:
    """The latest entries that fit, oldest first, as the referee reads them."""
    stored = (entry for entry in newest_first(db, before) if edits or entry.kind != "edit")
    entries = map(ReferenceNames(StoredRecords(db)).worded, stored)
    wanted = (entry for entry in entries if not search or entry.mentions(search))
    return list(islice(wanted, most))[::-1]


def spots_reached(db: sqlite3.Connection, after: int) -> set[Spot]:
    """Where the ship has come to since that entry."""
    rows = db.execute("SELECT path FROM actions WHERE id > ? AND NOT undone", (after,))
    return {spot for (path,) in rows for spot in _PATH.decode(path)[1:]}


def check(db: sqlite3.Connection) -> None:
    """Read every entry, the undone ones too."""
    for lines, path, facts in db.execute("SELECT lines, path, facts FROM actions"):
        _FACTS.decode(facts)
        _LINES.decode(lines)
        _PATH.decode(path)


def story_end(db: sqlite3.Connection) -> int:
    """The entry that new prose follows."""
    return read(db, 1, edits=False)[0].id


def latest_play(db: sqlite3.Connection, title: str | None = None) -> tuple[str, EntryFacts]:
    """The title and facts of the last entry that has a heading, or that has this one."""
    sql = (
        "SELECT title, facts FROM actions WHERE kind = 'play' AND NOT undone "
        "AND (title = coalesce(?, title) OR id = 0) ORDER BY id DESC"
    )
    title, facts = db.execute(sql, (title,)).fetchone()
    return str(title), _FACTS.decode(facts)
