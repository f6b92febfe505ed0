"""The crew, ship, people and threads as they were after an earlier turn, from the undo history."""

import sqlite3
from typing import Any

from msgspec import structs

from farlane.campaign.stored_records import StoredRecords, decoder
from farlane.world.crew import Item, Member
from farlane.world.people import Person
from farlane.world.records import R
from farlane.world.reference_names import ReferenceNames
from farlane.world.ship import Ship
from farlane.world.threads import Thread

_KINDS = (Member, Item, Ship, Person, Thread)


def actions_that_wrecked_the_ship(db: sqlite3.Connection) -> dict[int, Ship]:
    rows = db.execute(
        "SELECT action, body FROM changes JOIN actions ON actions.id = action "
        "WHERE changes.kind = ? AND body IS NOT NULL AND NOT undone ORDER BY action",
        (Ship.KIND,),
    )
    changes = [(action, decoder(Ship).decode(body)) for action, body in rows]
    # Each change keeps the ship as it was before, so the next one has what it became.
    after = [*(ship for _, ship in changes[1:]), *StoredRecords(db).all(Ship)]
    return {
        action: was
        for (action, was), now in zip(changes, after, strict=False)
        if was.hull and not now.hull and was.identity == now.identity
    }


class EarlierRecords(StoredRecords):
    """Each has the name and the secrecy that it has now. Other kinds are all as they are now."""

    def __init__(self, db: sqlite3.Connection, turn: int) -> None:
        super().__init__(db)
        self._names = ReferenceNames(StoredRecords(db))
        self._kinds: dict[str, list[Any]] = {}
        sql = "SELECT max(id) FROM actions WHERE turn <= ? AND NOT undone"
        (self._last,) = db.execute(sql, (turn,)).fetchone()

    def all(self, kind: type[R]) -> list[R]:
        if kind not in _KINDS:
            return super().all(kind)
        if kind.KIND not in self._kinds:
            self._kinds[kind.KIND] = self._as_they_were(kind)
        return list(self._kinds[kind.KIND])

    def _as_they_were(self, kind: type[R]) -> list[R]:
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
            "unmet": now.stub.unexplored or getattr(record, "unmet", False),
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
