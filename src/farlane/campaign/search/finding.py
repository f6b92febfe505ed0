"""Find anything by its words."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, islice

from farlane.campaign.search import index
from farlane.campaign.search.actions import ACTIONS
from farlane.campaign.search.reader import BY_OTHER_WORDS, BY_TEXT, Document, Hit, Reader
from farlane.campaign.search.tables import listed_tables, tables_fitting
from farlane.campaign.search.texts import SEARCHED
from farlane.campaign.search_words import Query
from farlane.rules.engine.game import Game
from farlane.wording import capitalised, folded
from farlane.world.chart import Place
from farlane.worldgen.people import people_at

# Of two groups that fit equally well, the earlier is shown first. Any other kind follows "item".
_FIRST = ("place", "action", "member", "person", "faction", "thread", "world", "good", "item")
_LAST = ("note", "journal", "brief", "table")
_SHORTEST_IN_TEXT = 3  # fewer letters begin a word of almost every text


def find(db: sqlite3.Connection, game: Game, query: Query, most: int) -> dict[str, list[Hit]]:
    """Up to ``most`` of each kind, with the kind that fits best first."""
    if not query.words:
        return {}
    groups: dict[str, list[Hit]] = defaultdict(list)
    found = _Search(Reader(db, game), query, most).hits()
    for hit in sorted(found, key=lambda hit: (hit.kind != "place", hit.rank)):
        # A place's description repeats its main world's.
        repeats = (hit.text in each.text for each in groups.get("place", ()))
        if not (hit.kind == "world" and hit.text and any(repeats)):
            groups[hit.kind].append(hit)
    order = sorted(groups, key=lambda kind: (groups[kind][0].rank, _place_among_kinds(kind)))
    return {
        kind: [hit._replace(text=query.excerpt(hit.text)) for hit in groups[kind][:most]]
        for kind in order
    }


def find_names(db: sqlite3.Connection, game: Game, query: Query, most: int) -> list[Hit]:
    """Things by their names alone, the nearest first."""
    hits = _Search(Reader(db, game), query, most).by_name() if query.words else ()
    return sorted(hits, key=lambda hit: (hit.rank, _place_among_kinds(hit.kind)))


def _place_among_kinds(kind: str) -> int:
    order = (*_FIRST, "", *_LAST)
    return order.index(kind if kind in order else "")


class _Search:
    def __init__(self, reader: Reader, query: Query, most: int) -> None:
        self._reader, self._game, self._query, self._most = reader, reader.game, query, most
        self._expression = index.having_words(reader.db, query.words)
        self._found: Counter[str] = Counter()  # by the kind of record

    def hits(self) -> Iterator[Hit]:
        yield from chain(self._hex(), self.by_name(), self._locals(), self._goods())
        if not self._game.for_players:
            yield from chain(self._actions(), self._tables())
        if any(len(w) >= _SHORTEST_IN_TEXT or not w.isascii() for w in self._query.words):
            yield from self._by_text()
            yield from islice(self._reader.journal(self._expression, self._in_entry), self._most)
        if not self._found:
            yield from self._inside_a_name()

    def by_name(self) -> Iterator[Hit]:
        query = self._query
        candidates = index.things(self._reader.db, self._expression, by_name=True)
        for kind, id, _ in sorted(candidates, key=lambda c: (query.closeness(c.name), c.name)):
            if self._found[kind] < self._most:
                for document in filter(self._has_the_name, self._reader.documents(kind, id)):
                    self._found[kind] += 1
                    long = SEARCHED[kind].DECLARED.titled_by != "name"
                    yield document.hit(
                        rank=BY_OTHER_WORDS if long else query.closeness(document.name)
                    )

    def _has_the_name(self, document: Document) -> bool:
        """A system's name finds the system, and not each world that is called after it."""
        if document.kind == "brief" or (
            document.kind == "world" and self._query.fits(document.detail)
        ):
            return False
        return self._query.fits(document.name)

    def _by_text(self) -> Iterator[Hit]:
        """A kind that has enough results is still read for its notes, until there are enough."""
        notes = 0
        for kind, id, _ in index.things(self._reader.db, self._expression):
            full = self._found[kind] >= self._most
            if full and (notes >= self._most or not self._has_notes(kind, id)):
                continue
            for hit in chain.from_iterable(
                map(self._in_document, self._reader.documents(kind, id))
            ):
                if hit.kind == "note":
                    notes += 1
                else:
                    self._found[kind] += 1
                yield hit

    def _has_notes(self, kind: str, id: int) -> bool:
        sql = "SELECT 1 FROM records WHERE kind = ? AND id = ? AND instr(body, ?)"
        return bool(self._reader.db.execute(sql, (kind, id, b'"notes":')).fetchone())

    def _in_document(self, document: Document) -> Iterator[Hit]:
        query, named = self._query, self._query.fits(document.name)
        for note in (text for text in document.texts if text.is_note):
            if query.fits(note.words) or (not named and query.fits(note.words, document.name)):
                yield document.hit(note)
        if not named and (hit := self._best_passage(document)):
            yield hit

    def _best_passage(self, document: Document) -> Hit | None:
        texts = [text for text in document.texts if not text.is_note]
        if not (texts and self._query.fits(document.name, *(text.words for text in texts))):
            return None
        return document.hit(
            max(texts, key=lambda t: (self._query.words_found(t.words), not t.secret))
        )

    def _in_entry(self, document: Document) -> Hit | None:
        """Only an entry that has a title of its own is found by it."""
        titled = document.key.startswith(index.ENTRY) and bool(document.detail)
        hit = self._best_passage(document if titled else document._replace(name=""))
        if hit is None and titled and self._query.fits(document.name):
            return document.hit()
        return hit and hit._replace(name=document.name)

    def _hex(self) -> Iterator[Hit]:
        game, chart = self._game, self._game.chart
        if (spot := chart.hex_at(self._query.typed)) and chart.box.holds(spot):
            place = game.place_at(spot)
            key = place.key if place else f"hex.{spot.x}.{spot.y}"
            if not (place and self._query.fits(place.name)):
                name = place.name if place else capitalised(game.name_at(spot))
                yield Hit("place", name, key, chart.label(spot) or "", rank=0)

    def _inside_a_name(self) -> Iterator[Hit]:
        """For someone who remembers only how a place's name ends."""
        if len(folded(self._query.typed)) >= _SHORTEST_IN_TEXT and self._query.typed.isalpha():
            for place in self._game.records.matching(Place, self._query.typed, self._most):
                yield self._reader.documents_of(place)[0].hit(rank=BY_TEXT)

    def _locals(self) -> Iterator[Hit]:
        """The people of the ship's port, who are shown before they are saved."""
        game = self._game
        if game.here and not game.for_players:
            for person in people_at(game, game.here):
                if not person.id and self._query.fits(person.name, person.role):
                    key, rank = f"local.{game.here.id}", self._query.closeness(person.name)
                    yield Hit("person", person.name, key, person.role, rank=rank)

    def _goods(self) -> Iterator[Hit]:
        for name in filter(self._query.fits, self._game.book.goods):
            yield Hit("good", name, f"good.{name}", rank=self._query.closeness(name))

    def _actions(self) -> Iterator[Hit]:
        query, chart = self._query, self._game.chart.kind
        for action in ACTIONS:
            if chart in action.charts and query.fits(action.title, action.other_words):
                rank = query.closeness(action.title) if query.fits(action.title) else BY_OTHER_WORDS
                yield Hit("action", action.title, f"action.{action.key}", rank=rank)

    def _tables(self) -> Iterator[Hit]:
        query = self._query
        for table in tables_fitting(listed_tables(self._reader.db, self._game), query):
            chosen = table.group in ("favourite", "own", "alone", "collected")
            rank = max(1, query.closeness(table.title)) if chosen else BY_TEXT
            rank = 0 if table.name == query.typed.lower() else rank
            yield Hit("table", table.title, f"table.{table.name}", table.name, rank=rank)
