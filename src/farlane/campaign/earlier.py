"""The crew and the ship as they were at the end of an earlier turn, read from the undo history."""

import sqlite3

from msgspec import structs

from farlane.campaign.stored_records import StoredRecords, decoder
from farlane.world.crew import Item, Member
from farlane.world.records import R
from farlane.world.reference_names import ReferenceNames
from farlane.world.ship import Ship

_KINDS = (Member, Item, Ship)


class EarlierRecords(StoredRecords):
    """Each has the name and the secrecy that it has now. Other kinds are all as they are now."""

    def __init__(self, db: sqlite3.Connection, turn: int) -> None:
        super().__init__(db)
        self._names = ReferenceNames(StoredRecords(db))
        sql = "SELECT max(id) FROM actions WHERE turn <= ? AND NOT undone"
        (self._last,) = db.execute(sql, (turn,)).fetchone()

    def all(self, kind: type[R]) -> list[R]:
        if kind not in _KINDS:
            return super().all(kind)
        found: dict[int, R | None] = {record.id: record for record in super().all(kind)}
        # Each change keeps the record as it was before, so the earliest is read last.
        later = self._db.execute(
            "SELECT changes.id, body FROM changes JOIN actions ON actions.id = action "
            "WHERE action > ? AND changes.kind = ? AND NOT undone ORDER BY action DESC",
            (self._last, kind.KIND),
        )
        found |= {id: body and decoder(kind).decode(body) for id, body in later}
        return [self._as_known_now(record) for _, record in sorted(found.items()) if record]

    def _as_known_now(self, record: R) -> R:
        if (now := self._names.thing(record.key)) is None:
            return record
        facts = {
            "name": now.stub.last_name,
            "hidden": now.stub.hidden,
            "withheld": now.stub.withheld,
        }
        return structs.replace(record, **{k: v for k, v in facts.items() if hasattr(record, k)})

    def get(self, kind: type[R], id: int = 0) -> R | None:
        if kind not in _KINDS:
            return super().get(kind, id)
        return next((record for record in self.all(kind) if record.id == id), None)

    def flagged(self, kind: type[R], flag: str, value: int | str = True) -> list[R]:
        if kind not in _KINDS:
            return super().flagged(kind, flag, value)
        return [record for record in self.all(kind) if getattr(record, flag) == value]
