"""Read what the index offers as one audience would, and say what was found."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import merge
from typing import NamedTuple

from farlane.campaign import journal
from farlane.campaign.journal import JournalEntry, Prose
from farlane.campaign.players_view import PlayersRecords
from farlane.campaign.record_lookup import title_of
from farlane.campaign.search import index
from farlane.campaign.search.texts import SEARCHED, Text, texts_of, texts_of_an_entry
from farlane.campaign.stored_records import StoredRecords
from farlane.rules.engine.game import Game
from farlane.wording import capitalised
from farlane.world.briefs import Brief
from farlane.world.chart import Place
from farlane.world.records import Record
from farlane.world.reference_names import ReferenceNames
from farlane.world.systems import System

# How well a thing fits, after the three degrees of ``Query.closeness``.
BY_OTHER_WORDS, BY_TEXT = 3, 4


class Hit(NamedTuple):
    kind: str
    name: str
    key: str  # of a record, or such as "world.12.3", "entry.40", "table.town.event", "action.pay"
    detail: str = ""  # a few words that tell it from its namesakes
    text: str = ""  # the passage that fitted, if its name did not
    secret: bool = False  # whether that passage is
    rank: int = BY_TEXT


class Document(NamedTuple):
    """What search looks through: a record, a world or an entry, with its texts."""

    kind: str
    name: str
    key: str
    detail: str
    texts: Sequence[Text]

    def hit(self, text: Text | None = None, rank: int = BY_TEXT) -> Hit:
        if text is None:
            return Hit(self.kind, self.name, self.key, self.detail, rank=rank)
        kind = "note" if text.is_note else self.kind
        return Hit(kind, self.name, self.key, self.detail, text.words, text.secret, rank)


class Reader:
    """``game`` is the referee's or the players'. Nothing is read but through its view."""

    def __init__(self, db: sqlite3.Connection, game: Game) -> None:
        self.db, self.game = db, game
        self.stored = StoredRecords(db)
        self._players = PlayersRecords(self.stored) if game.for_players else None
        self.names = ReferenceNames(self.stored)

    def documents(self, kind: str, id: int) -> list[Document]:
        """None for a record that this audience does not know."""
        record = self.game.records.get(SEARCHED[kind], id)
        return self.documents_of(record) if record else []

    def documents_of(self, record: Record) -> list[Document]:
        if not isinstance(record, System | Brief):
            name = self.game.in_words(
                record.display_name or capitalised(title_of(self.game, record))
            )
            texts = [each for each in texts_of(record) if each.words != record.display_name]
            return [Document(record.DECLARED.word, name, record.key, self._detail(record), texts)]
        if (place := self.game.records.get(Place, record.id)) is None:
            return []
        if isinstance(record, Brief):
            return [Document("brief", place.name, record.key, "", list(texts_of(record)))]
        return [
            Document(
                "world",
                self.game.in_words(body.name),
                f"world.{place.id}.{body.id}",
                place.name,
                list(texts_of(body)),
            )
            for body in record.bodies
        ]

    def _detail(self, record: Record) -> str:
        if isinstance(record, Place):
            about = self.game.chart.label(record.spot)
        else:
            about = getattr(record, "role", "")
        hidden = "hidden" if getattr(record, "hidden", False) else ""
        return " · ".join(filter(None, (about, hidden)))

    def _worded(self, entry: JournalEntry) -> JournalEntry | None:
        if self._players is None:
            return self.names.worded(entry)
        # The first entry tells what was read from the referee's files.
        return self._players.copied(entry) if entry.id else None

    def journal(self, expression: str, hit: Callable[[Document], Hit | None]) -> Iterator[Hit]:
        """Entries and prose, the newest first. ``hit`` says what fits in each, if anything."""
        entries = self._entries(index.entries(self.db, expression))
        prose = self._prose(index.prose(self.db, expression))
        for _, document in merge(prose, entries, key=lambda each: each[0], reverse=True):
            if found := hit(document):
                yield found

    def _entries(self, ids: Iterable[int]) -> Iterator[tuple[int, Document]]:
        for id in ids:
            stored = journal.entry_numbered(self.db, id)
            if entry := stored and self._worded(stored):
                day, texts = f"day {entry.day}", list(texts_of_an_entry(entry))
                name, detail = (
                    (entry.title, day) if entry.kind == "play" else (f"Day {entry.day}", "")
                )
                yield id, Document("journal", name, f"{index.ENTRY}.{id}", detail, texts)

    def _prose(self, ids: Iterable[int]) -> Iterator[tuple[int, Document]]:
        for id in ids:
            if prose := self.game.records.get(Prose, id):
                entry = journal.entry_numbered(self.db, prose.after)
                detail, texts = f"day {entry.day}" if entry else "", list(texts_of(prose))
                yield prose.after, Document("journal", "Your writing", prose.key, detail, texts)
