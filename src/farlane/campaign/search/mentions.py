"""What mentions a thing, for the referee. It goes by references, and not by words."""

import sqlite3
from collections.abc import Iterator
from itertools import islice

from farlane import references
from farlane.campaign import journal
from farlane.campaign.journal import Prose
from farlane.campaign.search import index
from farlane.campaign.search.reader import Document, Hit, Reader
from farlane.campaign.search.texts import SEARCHED, Text, texts_of_an_entry
from farlane.campaign.search_words import Query
from farlane.rules.engine.game import Game
from farlane.world.records import Record


def mentions(db: sqlite3.Connection, game: Game, thing: Record, most: int) -> list[Hit]:
    """Up to ``most`` other things, and then as many entries of the journal, the newest first."""
    found = _Mentions(Reader(db, game), thing)
    return [*islice(found.in_things(), most), *islice(found.in_journal(), most)]


class _Mentions:
    def __init__(self, reader: Reader, thing: Record) -> None:
        self._reader, self._thing = reader, thing
        self._name = Query(thing.display_name)
        self._expression = index.referring_to([thing.key])

    def _refers(self, text: str) -> bool:
        return any(each.key == self._thing.key for each in references.references_in(text))

    def _passage(self, hit: Hit, texts: list[Text]) -> Hit:
        """``texts`` are as they are stored."""
        if text := next((each for each in texts if self._refers(each.words)), None):
            words = self._name.excerpt(self._reader.names.words(text.words))
            return hit._replace(text=words, secret=text.secret)
        return hit

    def in_things(self) -> Iterator[Hit]:
        reader = self._reader
        stored = Reader(reader.db, Game(reader.stored, reader.game.book))
        for kind, id, _ in index.things(reader.db, self._expression):
            if not self._is_the_thing(kind, id):
                for document in stored.documents(kind, id):
                    yield from self._in_document(kind, id, document)

    def _is_the_thing(self, kind: str, id: int) -> bool:
        """A place shares its id with its system and its brief. Unrelated records share only 0."""
        return id == self._thing.id and (id != 0 or kind == self._thing.KIND)

    def _in_document(self, kind: str, id: int, document: Document) -> Iterator[Hit]:
        texts = [text for text in document.texts if self._refers(text.words)]
        notes = [text for text in texts if text.is_note]
        others = [text for text in texts if not text.is_note]
        for text in others[:1] + notes:
            yield self._passage(document.hit(text), [text])
        record = self._reader.stored.get(SEARCHED[kind], id)
        if not texts and record and self._refers(record.display_name):
            yield document.hit()

    def in_journal(self) -> Iterator[Hit]:
        return self._reader.journal(self._expression, self._in_entry)

    def _in_entry(self, document: Document) -> Hit:
        kind, _, id = document.key.partition(".")
        if kind == Prose.KIND:
            prose = self._reader.stored.get(Prose, int(id))
            return self._passage(document.hit(), [Text(prose.text, prose.secret)] if prose else [])
        entry = journal.entry_numbered(self._reader.db, int(id))
        return self._passage(document.hit(), list(texts_of_an_entry(entry)) if entry else [])
