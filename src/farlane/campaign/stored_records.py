"""Records in SQLite. Every write is noted under the action that made it, for undo."""

import re
import sqlite3
import sys
from collections.abc import Iterable
from functools import cache
from typing import Any, get_type_hints

import msgspec
from msgspec import structs

from farlane import references
from farlane.control_characters import without_controls
from farlane.errors import Refusal
from farlane.rulebook.plain_data import decode_dice, encode_dice
from farlane.validation import in_plain_words
from farlane.wording import folded
from farlane.world.hexes import Box
from farlane.world.records import R, Record, Records, stub_of
from farlane.world.reference_names import ReferenceNames

COLUMNS = "name, folded, x, y, x2, y2, body"

_ENCODER = msgspec.json.Encoder(enc_hook=encode_dice)
_INSERT = f"INSERT OR REPLACE INTO records (kind, id, {COLUMNS}) VALUES (?,?,?,?,?,?,?,?,?)"
_REFERS = references.THEN.encode()
_NEAR = "x BETWEEN :left AND :right AND y BETWEEN :top AND :bottom"
_FAR = "x2 BETWEEN :left AND :right AND y2 BETWEEN :top AND :bottom"


def _inside(columns: str) -> str:
    return (
        f"SELECT {columns} FROM records INDEXED BY records_by_corner "
        f"WHERE kind = :kind AND {_NEAR} UNION ALL "
        f"SELECT {columns} FROM records INDEXED BY records_by_far_corner "
        f"WHERE kind = :kind AND (x2 != x OR y2 != y) AND {_FAR} AND NOT ({_NEAR})"
    )


@cache
def decoder(kind: type[Record]) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=decode_dice)


def columns_of(record: Record) -> tuple[Any, ...]:
    """The values of ``COLUMNS``."""
    name = getattr(record, "name", None)
    near, far = record.extent() or ((None, None), (None, None))
    return name, name and folded(references.plain(name)), *near, *far, _ENCODER.encode(record)


def _row(record: Record) -> tuple[Any, ...]:
    return record.KIND, record.id, *columns_of(record)


def _check_readable(record: Record, body: bytes) -> None:
    """A house rule can push a number out of its range, and the file must still open."""
    try:
        decoder(type(record)).decode(body)
    except msgspec.ValidationError as error:
        fields = get_type_hints(type(record), include_extras=True)
        metas = {name: getattr(hint, "__metadata__", (None,))[0] for name, hint in fields.items()}
        titles = {name: meta.title for name, meta in metas.items() if meta and meta.title}
        fault = in_plain_words(error, titles=titles)
        raise Refusal(
            f"The {record.DECLARED.noun} cannot be saved like that, so nothing was changed. {fault}"
        ) from None


class StoredRecords:
    def __init__(self, db: sqlite3.Connection, action: int | None = None) -> None:
        """With no ``action``, there is no undoing what is written."""
        self._db = db
        self._action = action

    def name_of(self, record: Record) -> str:
        return record.ref

    def seed(self) -> str:
        return str(self._db.execute("SELECT seed FROM campaign").fetchone()[0])

    def _select(self, kind: type[R], sql: str, **values: object) -> list[R]:
        decode = decoder(kind).decode
        return [decode(row[0]) for row in self._db.execute(sql, {"kind": kind.KIND, **values})]

    def get(self, kind: type[R], id: int = 0) -> R | None:
        sql = "SELECT body FROM records WHERE kind = :kind AND id = :id"
        return next(iter(self._select(kind, sql, id=id)), None)

    def all(self, kind: type[R]) -> list[R]:
        return self._select(kind, "SELECT body FROM records WHERE kind = :kind ORDER BY id")

    def latest(self, kind: type[R], most: int) -> list[R]:
        sql = "SELECT body FROM records WHERE kind = :kind ORDER BY id DESC LIMIT :most"
        return self._select(kind, sql, most=most)[::-1]

    def named(self, kind: type[R], name: str) -> list[R]:
        sql = "SELECT body FROM records WHERE kind = :kind AND folded = :name ORDER BY +id"
        return self._select(kind, sql, name=folded(name))

    def names(self, *kinds: type[Record]) -> list[str]:
        sql = f"SELECT name FROM records WHERE kind IN ({', '.join('?' * len(kinds))}) ORDER BY id"
        return [name for (name,) in self._db.execute(sql, [kind.KIND for kind in kinds])]

    def names_by_id(self, kind: type[Record]) -> dict[int, str]:
        """As they are stored. It is quicker than reading large records."""
        sql = "SELECT id, name FROM records WHERE kind = ? ORDER BY id"
        return dict(self._db.execute(sql, (kind.KIND,)))

    def named_in(self, kind: type[R], text: str) -> list[R]:
        text = folded(without_controls(text, put=" "))
        words = set(re.findall(r"[^\W_]+|\S", text))
        starts = _ENCODER.encode([*words, *(f"the {word}" for word in words)]).decode()
        sql = (
            "SELECT body FROM records WHERE rowid IN (SELECT records.rowid FROM json_each(:starts) "
            "CROSS JOIN records ON kind = :kind AND folded >= value AND folded < value || :last "
            "WHERE instr(:text, iif(folded LIKE 'the %', substr(folded, 5), folded))) ORDER BY id"
        )
        return self._select(kind, sql, starts=starts, text=text, last=chr(sys.maxunicode))

    def called_after_others(self, kind: type[R]) -> list[R]:
        sql = "SELECT body FROM records WHERE kind = :kind AND instr(name, :mark) ORDER BY id"
        return self._select(kind, sql, mark=references.THEN)

    def matching(self, kind: type[R], words: str, most: int) -> list[R]:
        sql = (
            "SELECT body FROM records WHERE kind = :kind AND folded IS NOT NULL "
            "AND instr(folded, :words) ORDER BY instr(folded, :words) > 1, folded LIMIT :most"
        )
        return self._select(kind, sql, words=folded(words), most=most)

    def flagged(self, kind: type[R], flag: str, value: int | str = True) -> list[R]:
        sql = "SELECT body FROM records WHERE kind = :kind AND instr(body, :pair) ORDER BY id"
        likely = self._select(kind, sql, pair=_ENCODER.encode({flag: value})[1:-1])
        return [record for record in likely if getattr(record, flag) == value]

    def inside(self, kind: type[R], box: Box) -> list[R]:
        return self._select(kind, f"{_inside('body, id')} ORDER BY id", **box._asdict())

    def crossing(self, kind: type[R], box: Box) -> list[R]:
        sql = (
            "SELECT body FROM records INDEXED BY records_by_corner "
            "WHERE kind = :kind AND x IS NOT NULL "
            "AND max(x, x2) >= :left AND min(x, x2) <= :right "
            "AND max(y, y2) >= :top AND min(y, y2) <= :bottom ORDER BY id"
        )
        return self._select(kind, sql, **box._asdict())

    def corners(self, kind: type[Record], box: Box) -> list[tuple[int, int, int, int]]:
        values = {"kind": kind.KIND, **box._asdict()}
        return self._db.execute(_inside("x, y, x2, y2"), values).fetchall()

    def add(self, record: R) -> R:
        record = structs.replace(record, id=self.new_id())
        self.put(record)
        return record

    def new_id(self) -> int:
        self._db.execute("UPDATE campaign SET last_id = last_id + 1")
        return int(self._db.execute("SELECT last_id FROM campaign").fetchone()[0])

    def put(self, record: Record) -> None:
        if self.get(type(record), record.id) != record:
            row = _row(record)
            _check_readable(record, row[-1])
            self._remember(record)
            self._db.execute(_INSERT, row)

    def delete(self, record: Record) -> None:
        if record.display_name and (last := self.get(type(record), record.id)):
            self.add(stub_of(last))
        self._remember(record)
        self._db.execute("DELETE FROM records WHERE kind = ? AND id = ?", (record.KIND, record.id))

    def fill(self, records: Iterable[Record]) -> None:
        """Write a new campaign's records, which come with their own ids."""
        self._db.executemany(_INSERT, map(_row, records))
        self._db.execute("UPDATE campaign SET last_id = (SELECT max(id) FROM records)")

    def _remember(self, record: Record) -> None:
        if self._action is not None:
            self._db.execute(
                f"INSERT OR IGNORE INTO changes (action, kind, id, {COLUMNS}) "
                f"SELECT :action, :kind, :id, {COLUMNS} FROM (SELECT 1) "
                "LEFT JOIN records ON kind = :kind AND id = :id",
                {"action": self._action, "kind": record.KIND, "id": record.id},
            )


class WordedRecords(StoredRecords):
    """For reading: every reference is put into words, as the referee reads them."""

    def __init__(self, db: sqlite3.Connection) -> None:
        super().__init__(db)
        self.stored = StoredRecords(db)
        self._names = ReferenceNames(self.stored)

    def name_of(self, record: Record) -> str:
        return record.display_name

    def names(self, *kinds: type[Record]) -> list[str]:
        return list(map(self._names.words, super().names(*kinds)))

    def _select(self, kind: type[R], sql: str, **values: object) -> list[R]:
        decode, worded = decoder(kind).decode, self._names.worded
        bodies = (row[0] for row in self._db.execute(sql, {"kind": kind.KIND, **values}).fetchall())
        return [worded(decode(each)) if _REFERS in each else decode(each) for each in bodies]


def as_stored(records: Records) -> Records:
    """The same records, with their references not yet put into words."""
    return records.stored if isinstance(records, WordedRecords) else records
