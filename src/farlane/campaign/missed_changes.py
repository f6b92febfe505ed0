"""Whether an action from a page that is a little out of date clashes with what the page missed.

The campaign keeps the stamps of its latest revisions, back to the last undo or redo. For those,
the undo history tells just which fields of which records were changed.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Any, Self

import msgspec

from farlane import references
from farlane.campaign import journal, writing
from farlane.campaign.agenda import Agenda
from farlane.campaign.journal import JournalEntry

STAMPS_KEPT = 64


class MissedChanges:
    def __init__(self, db: sqlite3.Connection, seen: int, own: frozenset[int]) -> None:
        self._db, self._own = db, own
        later = takewhile(lambda entry: entry.id > seen, journal.newest_first(db))
        self._entries = [entry for entry in later if entry.id not in own]

    @classmethod
    def since(cls, db: sqlite3.Connection, seen: str) -> Self | None:
        """``seen`` is a stamp, and then any revisions that the same page has made since.

        None if the stamp is too old, is from before an undo, or is of another copy.
        """
        revision, tags = db.execute("SELECT revision, stamp FROM campaign").fetchone()
        recent = {f"{revision - n}-{tag}": revision - n for n, tag in enumerate(tags.split())}
        stamp, *made = seen.split(" ")
        own = frozenset(number for number in recent.values() if str(number) in made)
        return cls(db, recent[stamp], own) if stamp in recent else None

    def play_moved_on(self) -> bool:
        """Something was played, or an edit changed the question."""
        sql = "SELECT 1 FROM changes WHERE action = ? AND kind = ?"
        return any(
            entry.kind != "edit" or self._db.execute(sql, (entry.id, Agenda.KIND)).fetchone()
            for entry in self._entries
        )

    def repeats(self, entry: JournalEntry, written: Sequence[writing.WrittenPassage]) -> bool:
        """The same hand has done just this already, as a double tap does."""
        return bool(entry.facts.by or written) and any(
            _wording(each, writing.written_in(self._db, "id = ?", each.id))
            == _wording(entry, written)
            for each in self._entries
        )

    def overwritten_by(self, action: int) -> bool:
        """Whether that action, which is under way, has changed a field that a missed one did."""
        sql = "SELECT kind, id FROM changes WHERE action = ? AND kind != ?"
        records = self._db.execute(sql, (action, Agenda.KIND)).fetchall()
        return any(self._overwritten(kind, id) for kind, id in records)

    def _overwritten(self, kind: str, id: int) -> bool:
        actions = [*(entry.id for entry in self._entries), *self._own]
        marks = ", ".join("?" * len(actions))
        versions = self._db.execute(
            f"SELECT action, body FROM changes WHERE action IN ({marks}, "
            "(SELECT revision + 1 FROM campaign)) AND kind = ? AND id = ? ORDER BY action",
            (*actions, kind, id),
        ).fetchall()
        if len(versions) < 2:
            return False
        sql = "SELECT body FROM records WHERE kind = ? AND id = ?"
        (after,) = self._db.execute(sql, (kind, id)).fetchone() or (None,)
        _, before = versions[-1]  # as the action under way found it
        missed: set[str] = set()
        # Each change keeps the record as it was before, so the next one has what it became.
        for (action, old), (_, new) in pairwise(versions):
            if action not in self._own:
                missed |= _changed(old, new)
        if after is None:
            return bool(missed)
        # A new note overwrites nothing, even if it takes a place where another has been.
        added_notes = {key for key in _fields(after) if key.startswith("notes.")}
        added_notes -= _fields(before).keys()
        return bool(missed & (_changed(before, after) - added_notes))


def _wording(entry: JournalEntry, written: Sequence[writing.WrittenPassage]) -> list[str]:
    texts = [entry.facts.by, entry.title, *(line.text for line in entry.lines)]
    texts += (passage.text for passage in written)
    return list(map(references.plain, texts))


def _changed(before: bytes | None, after: bytes | None) -> set[str]:
    old, new = _fields(before), _fields(after)
    return {key for key in old.keys() | new.keys() if old.get(key) != new.get(key)}


def _fields(body: bytes | None) -> dict[str, Any]:
    return dict(_flattened(msgspec.json.decode(body))) if body else {}


def _flattened(record: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each note and each custom field counts as a field by itself."""
    for name, value in record.items():
        if isinstance(value, dict) or name == "notes":
            parts = value.items() if isinstance(value, dict) else enumerate(value)
            yield from ((f"{name}.{key}", part) for key, part in parts)
        else:
            yield name, value
