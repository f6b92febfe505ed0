"""Undo and redo. Each swaps an action's records with those on its other side."""

import sqlite3

from farlane.campaign import journal, writing
from farlane.campaign.stored_records import COLUMNS, StoredRecords
from farlane.world.chart import Atlas
from farlane.world.reference_names import ReferenceNames
from farlane.world.turns import Clock

KEPT_WRITING = "The writing that earlier undos kept"


def next_title(db: sqlite3.Connection, undone: bool) -> str:
    """What a redo (if ``undone``) or an undo would work on, or nothing."""
    if found := _next_step(db, undone):
        _, title, by = found
        return ReferenceNames(StoredRecords(db)).words(
            f"{title}, by {by}’s player" if by else title
        )
    return KEPT_WRITING if not undone and _floating(db) else ""


def _next_step(db: sqlite3.Connection, undone: bool) -> tuple[int, str, str | None] | None:
    """Its number, its title and its seat. The step that keeps the writing is passed over."""
    floating, _ = _floating(db) or (0, 0)
    others = "FROM actions WHERE undone = :undone AND id != :floating"
    order = "" if undone else "DESC"
    nearest = f"SELECT step {others} AND step > 0 ORDER BY step {order} LIMIT 1"
    found: tuple[int, str, str | None] | None = db.execute(
        "SELECT step, title, json_extract(CAST(facts AS TEXT), '$.by') "
        f"{others} AND step = ({nearest}) ORDER BY id",
        {"undone": undone, "floating": floating},
    ).fetchone()
    return found


def _floating(db: sqlite3.Connection) -> tuple[int, int] | None:
    """The id of the step that keeps the writing, and the first undone step whose writing it has.

    It is the only step that stands and is later than an undone one.
    """
    found: tuple[int, int] | None = db.execute(
        "SELECT id, step FROM actions WHERE id = (SELECT max(id) FROM actions) AND NOT undone "
        "AND EXISTS (SELECT 1 FROM actions WHERE undone = 1)"
    ).fetchone()
    return found


def undo_or_redo(
    db: sqlite3.Connection, undone: bool, revision: int
) -> list[writing.WrittenPassage]:
    """Redo the next step (if ``undone``), or undo the last. Returns any writing that came back."""
    step, *_ = _next_step(db, undone) or (None,)
    first_kept, kept_before = None, []
    if floating := _floating(db):
        action, first_kept = floating
        kept_before = writing.written_in(db, "id = ?", action)
        _swap(db, action)
        db.execute("DELETE FROM changes WHERE action = ?", (action,))
        db.execute("DELETE FROM actions WHERE id = ?", (action,))
    if step is None:
        return []
    written = writing.written_in(db, "undone = ? AND step = ?", undone, step)
    sql = "SELECT id FROM actions WHERE undone = ? AND step = ?"
    for (action,) in sorted(db.execute(sql, (undone, step)), reverse=not undone):
        _swap(db, action)
        db.execute("UPDATE actions SET undone = ? WHERE id = ?", (not undone, action))
    if not (undone or any(passage.stays_through_undo for passage in written)):
        first_kept = step + 1
    if first_kept is None:
        return []
    kept = _keep_writing(db, max(first_kept, step + 1), revision)
    return kept[: max(0, len(kept) - len(kept_before))]


def _keep_writing(db: sqlite3.Connection, first: int, action: int) -> list[writing.WrittenPassage]:
    """Write again the prose and notes of the undone steps from ``first`` on."""
    undone = writing.undone_writing(db, first)
    records = StoredRecords(db, action)
    kept = writing.write_again(db, records, (p for p in undone if p.stays_through_undo))
    if kept:
        clock = Atlas(records).the(Clock)
        entry = journal.JournalEntry(
            id=action, kind="edit", title=KEPT_WRITING, day=clock.day, turn=clock.turn, lines=()
        )
        journal.write(db, entry, first, kept)
    return kept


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


def forget_undone(db: sqlite3.Connection, written: list[writing.WrittenPassage]) -> None:
    """``written`` is what the action that takes their place wrote, and need not be set aside."""
    writing.set_aside_undone(db, written)
    dropped = "FROM changes WHERE action IN (SELECT id FROM actions WHERE undone = 1)"
    # Any other picture that they held has just been set aside.
    put_back = db.execute(
        f"SELECT 1 {dropped} AND kind = ?", (writing.WrittenPassage.KIND,)
    ).fetchone()
    db.execute(f"DELETE {dropped}")
    db.execute("DELETE FROM actions WHERE undone = 1")
    if put_back:
        writing.drop_unheld_pictures(db)
