"""A campaign as plain data, for changing every stored form of something at once.

A path leads to objects wherever they are kept: in the records, on both sides of the undo history,
in the steps that wait and in the journal. ``*`` is each item of a list or a dict.

    member                            a kind of record
    fight/enemies/*/boarders/captain  a part of one
    step/event.consult/context        a part of a waiting step, by its tag
    entry/lines/*                     a part of a journal entry
    rules/transit                     a section of the standard and of the house rules
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from msgspec.json import decode, encode

from farlane.campaign.record_kinds import read_record
from farlane.campaign.stored_records import COLUMNS, columns_of
from farlane.campaign.stored_rules import HouseNumbers, StandardNumbers

Data = dict[str, Any]

_TABLES = ("records", "changes")
_ENTRY_JSON = ("lines", "path", "writing", "facts")
_ENTRY = ("id", "title", "day", "turn", "kind", *_ENTRY_JSON)


class RecordChange(NamedTuple):
    """What one action did to a record. None means that it did not exist."""

    action: int
    before: Data | None
    after: Data | None


class SavedData:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self._rewritten: set[tuple[str, int]] = set()

    def edit(self, path: str, change: Callable[[Data], object]) -> None:
        """``change`` alters each object in place. A field that has its default is not in it."""
        root, *keys = path.split("/")
        if root == "entry":
            self._edit_entries(keys, change)
        elif root == "rules":
            for kind in (StandardNumbers, HouseNumbers):
                self.edit("/".join((kind.KIND, "numbers", *keys)), change)
        elif root == "step":
            self.edit(
                "agenda/frames/*/saved_step",
                lambda step: step["step"] == keys[0] and _change(step, keys[1:], change),
            )
        else:
            self.replace(root, lambda record: _change(record, keys, change))

    def replace(self, kind: str, convert: Callable[[Data], Data | None], into: str = "") -> None:
        """Each form of each record becomes what ``convert`` returns, as the kind ``into``."""
        for table in _TABLES:
            sql = f"SELECT rowid FROM {table} WHERE kind = ? AND body NOTNULL"
            for (row,) in self.db.execute(sql, (kind,)).fetchall():
                (old,) = self._column(f"SELECT body FROM {table} WHERE rowid = ?", row)
                self._rewrite(table, row, old, convert(decode(old)))
            if into:
                self._rewritten.update((table, row) for row in self._column(sql, kind))
                self.db.execute(f"UPDATE {table} SET kind = ? WHERE kind = ?", (into, kind))

    def _rewrite(self, table: str, row: int, old: bytes, record: Data | None) -> None:
        if record is None:
            self._rewritten.discard((table, row))
            self.db.execute(
                "DELETE FROM records WHERE rowid = ?"
                if table == "records"
                else f"UPDATE changes SET ({COLUMNS}) = ({'NULL, ' * 6}NULL) WHERE rowid = ?",
                (row,),
            )
        elif (body := encode(record)) != old:
            self._rewritten.add((table, row))
            self.db.execute(f"UPDATE {table} SET body = ? WHERE rowid = ?", (body, row))

    def add(self, kind: str, record: Data) -> None:
        """A record that has always been there, as far as undo can tell."""
        added = self.db.execute(
            "INSERT INTO records (kind, id, body) VALUES (?, ?, ?)",
            (kind, record.get("id", 0), encode(record)),
        )
        self._rewritten.add(("records", added.lastrowid or 0))

    def add_changing(self, kind: str, record: Data, exists: bool, actions: Iterable[int]) -> None:
        """One that ``exists`` now or not, and that each of these actions made or deleted."""
        if exists:
            self.add(kind, record)
        undone = {n: self._column("SELECT undone FROM actions WHERE id = ?", n)[0] for n in actions}
        # From the present outwards, each action's other side is the opposite of the last.
        for side, reverse in ((0, True), (1, False)):
            there = exists
            for action in sorted((n for n in undone if undone[n] == side), reverse=reverse):
                there = not there
                added = self.db.execute(
                    "INSERT INTO changes (action, kind, id, body) VALUES (?, ?, ?, ?)",
                    (action, kind, record["id"], encode(record) if there else None),
                )
                if there:
                    self._rewritten.add(("changes", added.lastrowid or 0))

    def undone(self) -> set[int]:
        return set(self._column("SELECT id FROM actions WHERE undone"))

    def new_id(self) -> int:
        self.db.execute("UPDATE campaign SET last_id = last_id + 1")
        return int(self._column("SELECT last_id FROM campaign")[0])

    def records(self, kind: str) -> list[Data]:
        """As they stand."""
        sql = "SELECT body FROM records WHERE kind = ? ORDER BY id"
        return [decode(body) for body in self._column(sql, kind)]

    def forms(self, kind: str) -> Iterator[Data]:
        """As they stand, and as they are anywhere in the history."""
        for table in _TABLES:
            sql = f"SELECT body FROM {table} WHERE kind = ? AND body NOTNULL"
            yield from map(decode, self._column(sql, kind))

    def first_forms(self, kind: str) -> dict[int, Data]:
        """By id, those that the campaign began with, as they were then."""
        forms = {record.get("id", 0): record for record in self.records(kind)}
        first = forms | {id: changes[0].before for id, changes in self.history(kind).items()}
        return {id: record for id, record in first.items() if record}

    def history(self, kind: str) -> dict[int, list[RecordChange]]:
        """By id, what each action did to the record, the earliest first. Undone actions count."""
        rows = self.db.execute(
            "SELECT changes.id, action, undone, body FROM changes "
            "JOIN actions ON actions.id = action WHERE changes.kind = ? ORDER BY action",
            (kind,),
        )
        sides: dict[int, list[tuple[int, int, Data | None]]] = {}
        for id, action, undone, body in rows:
            sides.setdefault(id, []).append((action, undone, body and decode(body)))
        return {id: self._changes(kind, id, each) for id, each in sides.items()}

    def _changes(
        self, kind: str, id: int, sides: list[tuple[int, int, Data | None]]
    ) -> list[RecordChange]:
        now = self._column("SELECT body FROM records WHERE kind = ? AND id = ?", kind, id)
        actions = [action for action, undone, _ in sorted(sides, key=lambda side: side[1])]
        forms = [
            *(form for _, undone, form in sides if not undone),
            decode(now[0]) if now else None,
            *(form for _, undone, form in sides if undone),
        ]
        return list(map(RecordChange, actions, forms, forms[1:]))

    def entry(self, id: int) -> Data:
        sql = f"SELECT {', '.join(_ENTRY)} FROM actions WHERE id = ?"
        row = zip(_ENTRY, self.db.execute(sql, (id,)).fetchone(), strict=True)
        return {name: decode(value) if name in _ENTRY_JSON else value for name, value in row}

    def _edit_entries(self, keys: list[str], change: Callable[[Data], object]) -> None:
        columns = ", ".join(f"{name} = :{name}" for name in _ENTRY)
        sql = f"UPDATE actions SET {columns} WHERE id = :id"
        for id in self._column("SELECT id FROM actions"):
            entry = self.entry(id)
            old = encode(entry)
            if encode(_change(entry, keys, change)) != old:
                self.db.execute(sql, entry | {name: encode(entry[name]) for name in _ENTRY_JSON})

    def _column(self, sql: str, *values: object) -> list[Any]:
        return [value for (value,) in self.db.execute(sql, values)]

    def finish(self, everything: bool = False) -> None:
        """Read what was changed as today's records, and fill in the columns that find them."""
        for table in _TABLES:
            if everything:
                rows = self._column(f"SELECT rowid FROM {table} WHERE body NOTNULL")
            else:
                rows = [row for where, row in self._rewritten if where == table]
            for row in rows:
                sql = f"SELECT kind, id, body FROM {table} WHERE rowid = ?"
                record = read_record(*self.db.execute(sql, (row,)).fetchone())
                sql = f"UPDATE {table} SET ({COLUMNS}) = (?, ?, ?, ?, ?, ?, ?) WHERE rowid = ?"
                self.db.execute(sql, (*columns_of(record), row))


def _change(whole: Data, keys: list[str], change: Callable[[Data], object]) -> Data:
    found: list[Any] = [whole]
    for key in keys:
        if key == "*":
            found = [v for each in found for v in (each.values() if type(each) is dict else each)]
        else:
            found = [each[key] for each in found if each.get(key) is not None]
    for each in found:
        if each is not None:
            change(each)
    return whole
