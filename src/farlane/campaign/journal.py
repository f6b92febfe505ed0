"""The journal: what each action said and rolled, and the user's own prose between entries."""

import sqlite3
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from farlane.campaign.stored_records import StoredRecords
from farlane.dice.play import Line, Roll
from farlane.wording import folded
from farlane.world.hexes import Box, Spot
from farlane.world.records import LONG, Record, classed, declare

# Play opens an entry of the story; more carries the last one on; an edit is bookkeeping.
EntryKind = Literal["play", "more", "edit"]

_LAST = 2**62

# dice/ lies below the records, so its parts of an entry are classed here.
classed(open="text roll kind about key", secret="secret")(Line)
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
    text: Annotated[str, Meta(title="Text", max_length=LONG)] = ""
    secret: Annotated[bool, Meta(title="Secret")] = False
    picture: str = ""

    def extent(self) -> tuple[Spot, Spot]:
        """Prose is found by its place in the journal, as other records are by the chart."""
        return Spot(self.after, 0), Spot(self.after, 0)


@classed(open="id kind title day turn lines path prose")
class JournalEntry(Struct, frozen=True, kw_only=True):
    id: int
    kind: EntryKind
    title: str
    day: int
    turn: int
    lines: tuple[Line, ...]
    path: tuple[Spot, ...] = ()  # where the ship was, from first to last
    prose: tuple[Prose, ...] = ()

    def mentions(self, words: str) -> bool:
        texts = [self.title, *(part.text for part in self.lines), *(p.text for p in self.prose)]
        whole = folded(" ".join([*texts, *(line.roll.meaning for line in self.lines if line.roll)]))
        return all(word in whole for word in folded(words).split())


_LINES = msgspec.json.Decoder(tuple[Line, ...])
_PATH = msgspec.json.Decoder(tuple[Spot, ...])


def write(
    db: sqlite3.Connection, entry: JournalEntry, step: int, writing: Sequence[Record] = ()
) -> None:
    lists = map(msgspec.json.encode, (entry.lines, entry.path, writing))
    db.execute(
        "INSERT INTO actions VALUES (?, ?, 0, ?, ?, ?, ?, ?, ?, ?)",
        (entry.id, step, entry.title, entry.day, entry.turn, entry.kind, *lists),
    )


def newest_first(db: sqlite3.Connection, before: int | None = None) -> Iterator[JournalEntry]:
    records = StoredRecords(db)
    rows = db.execute(
        "SELECT id, kind, title, day, turn, lines, path FROM actions "
        "WHERE id < ? AND NOT undone ORDER BY id DESC",
        (_LAST if before is None else before,),
    )
    for id, kind, title, day, turn, lines, path in rows:
        yield JournalEntry(
            id=id,
            kind=kind,
            title=title,
            day=day,
            turn=turn,
            lines=_LINES.decode(lines),
            path=_PATH.decode(path),
            prose=tuple(records.inside(Prose, Box(id, 0, id, 0))),
        )


def read(
    db: sqlite3.Connection,
    most: int | None = None,
    *,
    before: int | None = None,
    search: str = "",
    edits: bool = True,
) -> list[JournalEntry]:
    """The latest entries that fit, oldest first."""
    entries = (entry for entry in newest_first(db, before) if edits or entry.kind != "edit")
    wanted = (entry for entry in entries if not search or entry.mentions(search))
    return list(islice(wanted, most))[::-1]


def check(db: sqlite3.Connection) -> None:
    """Read every entry, the undone ones too."""
    for lines, path in db.execute("SELECT lines, path FROM actions"):
        _LINES.decode(lines)
        _PATH.decode(path)


def story_end(db: sqlite3.Connection) -> int:
    """The entry that new prose follows."""
    return read(db, 1, edits=False)[0].id


def last_heading(db: sqlite3.Connection) -> str:
    sql = "SELECT title FROM actions WHERE kind = 'play' AND NOT undone ORDER BY id DESC"
    return str(db.execute(sql).fetchone()[0])
