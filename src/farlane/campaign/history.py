"""Undo and redo. Each swaps an action's records with those on its other side."""

import sqlite3

from farlane.campaign.stored import COLUMNS

_NEXT_STEP = {
    False: "SELECT max(step) FROM actions WHERE undone = 0 AND step > 0",
    True: "SELECT min(step) FROM actions WHERE undone = 1",
}


def next_title(db: sqlite3.Connection, undone: bool) -> str:
    """What a redo (if ``undone``) or an undo would work on, or nothing."""
    sql = (
        f"SELECT title FROM actions WHERE undone = ? AND step = ({_NEXT_STEP[undone]}) ORDER BY id"
    )
    row = db.execute(sql, (undone,)).fetchone()
    return row[0] if row else ""


def cross(db: sqlite3.Connection, undone: bool) -> None:
    """Redo the next step (if ``undone``), or undo the last."""
    sql = f"SELECT id FROM actions WHERE undone = ? AND step = ({_NEXT_STEP[undone]})"
    for (action,) in sorted(db.execute(sql, (undone,)), reverse=not undone):
        _swap(db, action)
        db.execute("UPDATE actions SET undone = ? WHERE id = ?", (not undone, action))


def _swap(db: sqlite3.Connection, action: int) -> None:
    values = {"action": action}
    other_side = db.execute(
        f"SELECT kind, id, {COLUMNS} FROM changes WHERE action = :action", values
    ).fetchall()
    db.execute(
        f"UPDATE changes SET ({COLUMNS}) = (SELECT {COLUMNS} FROM records "
        "WHERE records.kind = changes.kind AND records.id = changes.id) WHERE action = :action",
        values,
    )
    db.executemany("DELETE FROM records WHERE kind = ? AND id = ?", (r[:2] for r in other_side))
    db.executemany(
        f"INSERT INTO records (kind, id, {COLUMNS}) VALUES (?,?,?,?,?,?,?,?,?)",
        (row for row in other_side if row[-1] is not None),
    )


def forget_undone(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM changes WHERE action IN (SELECT id FROM actions WHERE undone = 1)")
    db.execute("DELETE FROM actions WHERE undone = 1")
