"""The search index, which is kept in the campaign's file and made from the rest of it.

It holds the words of stored text, and a token for each thing that the text refers to. So a rename
changes one row, and a search looks for a word or for any thing that now has it in its name.
The index only offers candidates: ``finding.py`` reads each as its audience would.
"""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

import msgspec

from farlane import references
from farlane.campaign import journal
from farlane.campaign.journal import Prose
from farlane.campaign.search.texts import SEARCHED, texts_of, texts_of_an_entry
from farlane.campaign.search_words import words_in
from farlane.campaign.stored_records import StoredRecords, decoder
from farlane.world.records import Record, Stub
from farlane.world.reference_names import ReferenceNames
from farlane.world.systems import System

ENTRY = "entry"

_FTS = "tokenize = 'ascii', columnsize = 0"
_TABLES = {
    # Whatever has been written since the index was last brought up to date.
    "search_stale": "TABLE search_stale (kind TEXT, id INTEGER)",
    "search_things": "VIRTUAL TABLE search_things USING fts5"
    f"(name, text, kind UNINDEXED, token UNINDEXED, detail = column, {_FTS})",
    "search_journal": f"VIRTUAL TABLE search_journal USING fts5(text, detail = none, {_FTS})",
}
_WATCHED = {"records": "{row}.kind", "actions": f"'{ENTRY}'"}
_EVENTS = {"INSERT": "new", "UPDATE": "new", "DELETE": "old"}
_KINDS = {**SEARCHED, Stub.KIND: Stub}
_KIND_BITS = 16
_PROSE_ROWS = 2**60  # in the journal's table, prose comes after the entries
_TOKEN_MARK = "§"  # no word has it
_MOST_NAMESAKES = 400  # things that one word of a query can stand for
_NAME_DEPTH = 3  # an item can be called after a faction, and that after a place


class Candidate(NamedTuple):
    kind: str
    id: int
    name: str  # its words, without those that it has by reference


def exists(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'search_stale'").fetchone())


def build(db: sqlite3.Connection) -> None:
    """From nothing. Triggers then note every write, by whatever path it comes."""
    for name, definition in _TABLES.items():
        db.execute(f"DROP TABLE IF EXISTS {name}")
        db.execute(f"CREATE {definition}")
    for table, kind in _WATCHED.items():
        for event, row in _EVENTS.items():
            db.execute(
                f"CREATE TRIGGER IF NOT EXISTS search_{table}_{event} AFTER {event} ON {table} "
                f"BEGIN INSERT INTO search_stale VALUES ({kind.format(row=row)}, {row}.id); END"
            )
    everything = "SELECT kind, id FROM records UNION ALL SELECT ?, id FROM actions"
    _add(db, db.execute(everything, (ENTRY,)).fetchall())


def update(db: sqlite3.Connection) -> None:
    """Call it before a transaction that has written anything ends."""
    if not exists(db):
        return
    stale = db.execute("SELECT DISTINCT kind, id FROM search_stale").fetchall()
    db.execute("DELETE FROM search_stale")
    for kind, id in stale:
        if kind == ENTRY or kind in _KINDS:
            table, row = _place_of(kind, id)
            db.execute(f"DELETE FROM {table} WHERE rowid = ?", (row,))
    _add(db, stale)


def _place_of(kind: str, id: int) -> tuple[str, int]:
    """Its table and its row. A place shares its id with its system and its brief."""
    if kind in (ENTRY, Prose.KIND):
        return "search_journal", id if kind == ENTRY else _PROSE_ROWS + id
    return "search_things", (id << _KIND_BITS) + crc32(kind.encode()) % 2**_KIND_BITS


def _add(db: sqlite3.Connection, wanted: Iterable[tuple[str, int]]) -> None:
    records = StoredRecords(db)
    names = ReferenceNames(records)
    rows = {_place_of(kind, id): (kind, id) for kind, id in wanted if kind in (ENTRY, *_KINDS)}
    # FTS5 is much quicker when rows come in order.
    for (table, row), (kind, id) in sorted(rows.items()):
        with suppress(msgspec.DecodeError, UnicodeDecodeError):  # “check” reports damage
            if columns := _columns(db, names, kind, id):
                marks = ", ".join("?" * len(columns))
                sql = f"INSERT INTO {table} (rowid, {', '.join(columns)}) VALUES (?, {marks})"
                db.execute(sql, (row, *columns.values()))


def _columns(db: sqlite3.Connection, names: ReferenceNames, kind: str, id: int) -> dict[str, str]:
    if kind == ENTRY:
        entry = journal.entry_numbered(db, id)
        if entry is None or entry.kind == "edit":
            return {}
        return {"text": _terms(names, [entry.title, *(t.words for t in texts_of_an_entry(entry))])}
    sql = "SELECT body FROM records WHERE kind = ? AND id = ?"
    if not (found := db.execute(sql, (kind, id)).fetchone()):
        return {}
    record: Record = decoder(_KINDS[kind]).decode(found[0])
    if isinstance(record, Stub):
        return {
            "name": _terms(names, [record.last_name]),
            "kind": kind,
            "token": token(record.name),
        }
    text = _terms(names, (each.words for each in texts_of(record)))
    if isinstance(record, Prose):
        return {"text": text}
    called = (
        [b.name for b in record.bodies] if isinstance(record, System) else [record.display_name]
    )
    return {"name": _terms(names, called), "text": text, "kind": kind, "token": token(record.key)}


def token(key: str) -> str:
    """The worlds of one system share a token."""
    kind, _, ids = key.partition(".")
    id = ids.partition(".")[0]
    name = re.sub("[^a-z0-9]", "", f"{System.KIND if kind == 'world' else kind}{id}")
    return _TOKEN_MARK + name


def _terms(names: ReferenceNames, texts: Iterable[str]) -> str:
    tokens = []

    def words(reference: references.Reference) -> str:
        tokens.append(token(reference.key))
        on_the_chart = reference.key.startswith(("place.", "world."))
        follows = not reference.as_written and (on_the_chart or names.thing(reference.key))
        return " " if follows else f" {reference.name} "

    whole = " ".join(texts)
    if references.has_references(whole):
        whole = references.with_references(references.unguarded(whole), words)
    return " ".join(dict.fromkeys([*words_in(whole), *tokens]))


def _any_of(terms: Iterable[str]) -> str:
    return f"({' OR '.join(terms)})"


def _quoted(tokens: Iterable[str]) -> list[str]:
    return [f'"{each}"' for each in tokens]


def _word_or_its_namesakes(db: sqlite3.Connection, word: str) -> str:
    """A word has only letters and digits, so nothing in it is read as FTS5's own syntax."""
    tokens: dict[str, None] = {}
    terms = [f'"{word}"*']
    sql = "SELECT token FROM search_things WHERE search_things MATCH ? LIMIT ?"
    for _ in range(_NAME_DEPTH):
        rows = db.execute(sql, (f"name: {_any_of(terms)}", _MOST_NAMESAKES - len(tokens)))
        new = [each for (each,) in rows if each not in tokens]
        tokens |= dict.fromkeys(new)
        if not (terms := _quoted(new)):
            break
    return _any_of([f'"{word}"*', *_quoted(tokens)])


def having_words(db: sqlite3.Connection, words: Sequence[str]) -> str:
    """An expression for ``things``, ``entries`` and ``prose``."""
    return " AND ".join(_word_or_its_namesakes(db, word) for word in words)


def referring_to(keys: Iterable[str]) -> str:
    """An expression for ``things``, ``entries`` and ``prose``."""
    return _any_of(_quoted(map(token, keys)))


def things(db: sqlite3.Connection, expression: str, by_name: bool = False) -> list[Candidate]:
    """The newest first."""
    sql = (
        f"SELECT kind, rowid >> {_KIND_BITS}, name FROM search_things "
        "WHERE search_things MATCH ? AND kind != ? ORDER BY rowid DESC"
    )
    wanted = f"name: ({expression})" if by_name else expression
    return list(map(Candidate._make, db.execute(sql, (wanted, Stub.KIND))))


def entries(db: sqlite3.Connection, expression: str) -> Iterator[int]:
    """Their ids, the newest first, read only as they are needed."""
    return _journal_rows(db, expression, 0)


def prose(db: sqlite3.Connection, expression: str) -> Iterator[int]:
    return _journal_rows(db, expression, _PROSE_ROWS)


def _journal_rows(db: sqlite3.Connection, expression: str, first: int) -> Iterator[int]:
    """A page at a time, since a query that is left half read keeps the file locked."""
    sql = (
        "SELECT rowid FROM search_journal WHERE search_journal MATCH ? "
        "AND rowid >= ? AND rowid < ? ORDER BY rowid DESC LIMIT ?"
    )
    before, most = first + _PROSE_ROWS, 32
    while True:
        rows = [row for (row,) in db.execute(sql, (expression, first, before, most))]
        yield from (row - first for row in rows)
        if len(rows) < most:
            return
        before, most = rows[-1], most * 4
