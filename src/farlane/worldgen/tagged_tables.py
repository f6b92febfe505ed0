"""A table whose rows know when they fit.

Whatever is being rolled has tags, such as ``frozen`` or ``airless``. A row's facts may give more
``tags``, and say what it ``needs`` (all of them; ``cold|frozen`` is either), what it ``never``
goes with, and what makes it more ``likely``. A row without facts fits anything.
A row that is only ``{another.table}`` stands for all of that table's rows.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import accumulate

from farlane.dice.distribution import affordable, ways
from farlane.dice.source import Source
from farlane.dice.tables import Row, Table
from farlane.rulebook.book import Rulebook
from farlane.rulebook.check import TABLE_LINK
from farlane.rulebook.phrases import Slots, fill_braces
from farlane.wording import folded
from farlane.worldgen.chance import ROLLING

Tags = frozenset[str]
NO_TAGS: Tags = frozenset()

# A row comes up this many times as often for each of its likely tags that holds.
LIKELY = 4
_MOST_REMEMBERED = 500
_GAP = re.compile(r"\{[^{}]+\}|\b[Aa]\(n\)")


class TaggedRow:
    """A row, with its facts read."""

    typed = False

    def __init__(self, row: Row, weight: int = 1) -> None:
        self.text, self.facts, self.weight = row.result, row.facts, weight
        self.tags = frozenset(self.listed("tags"))
        self.needs = self.conditions("needs")
        self._needs_all = NO_TAGS.union(*(need for need in self.needs if len(need) == 1))
        self._needs_some = tuple(need for need in self.needs if len(need) > 1)
        self.never = frozenset(self.listed("never"))
        self.likely = frozenset(self.listed("likely"))
        # How it reads in the middle of a sentence.
        self.words = str(self.facts.get("words", self.text[:1].lower() + self.text[1:]))

    def listed(self, fact: str) -> tuple[str, ...]:
        value = self.facts.get(fact, ())
        return value if isinstance(value, tuple) else tuple(str(value).split())

    def conditions(self, fact: str) -> tuple[Tags, ...]:
        return tuple(frozenset(either.split("|")) for either in self.listed(fact))

    def number(self, fact: str, default: float, low: float, high: float) -> float:
        value = self.facts.get(fact)
        return value if isinstance(value, int | float) and low <= value <= high else default

    def fits(self, tags: Tags) -> bool:
        if not (self._needs_all <= tags and self.never.isdisjoint(tags)):
            return False
        return not (self._needs_some and any(map(tags.isdisjoint, self._needs_some)))

    def misfits(self, tags: Tags) -> int:
        return len(self.never & tags) + sum(map(tags.isdisjoint, self.needs))

    @cached_property
    def pieces(self) -> list[str]:
        return _GAP.split(self.text)

    def could_say(self, text: str) -> bool:
        """Whether ``text`` is this row with its braces filled in."""
        first, *rest = self.pieces
        if not rest or not text.startswith(first) or not text.endswith(rest[-1]):
            return text == self.text
        at = len(first)
        for piece in rest:
            if (at := text.find(piece, at)) < 0:
                return False
            at += len(piece)
        return any(piece.strip() for piece in self.pieces)


def typed_row(text: str) -> TaggedRow:
    """What the user wrote in place of a row. It fits anything."""
    entry = TaggedRow(Row(low=1, high=1, result=text))
    entry.typed = True
    if not text[1:].islower():
        entry.words = text  # it has names in it
    return entry


class WeightedRows:
    """Some rows, to be rolled among."""

    def __init__(self, entries: Iterable[TaggedRow], tags: Tags) -> None:
        self.entries = tuple(entries)
        weights = [
            e.weight * LIKELY ** len(e.likely & tags) if e.likely else e.weight
            for e in self.entries
        ]
        self.ends = tuple(accumulate(weights))


class TaggedTable:
    def __init__(self, table: Table, tables: Mapping[str, Table]) -> None:
        self.name = table.name
        self.entries = tuple(_tagged_rows(table, tables))
        self.gives = NO_TAGS.union(*(entry.tags for entry in self.entries))
        self._heeds = NO_TAGS.union(
            *(tags for entry in self.entries for tags in (entry.never, entry.likely, *entry.needs))
        )
        self._by_text = {entry.text: entry for entry in reversed(self.entries)}
        self._lots: dict[Tags, WeightedRows] = {}

    def fitting(self, tags: Tags) -> WeightedRows:
        tags &= self._heeds
        lot = self._lots.get(tags)
        if lot is None:
            if len(self._lots) >= _MOST_REMEMBERED:
                self._lots.clear()
            lot = self._lots[tags] = WeightedRows([e for e in self.entries if e.fits(tags)], tags)
        return lot

    def row_for(self, text: str) -> TaggedRow | None:
        """The row that gave ``text``, unless the user wrote it."""
        if entry := self._by_text.get(text):
            return entry
        said = (entry for entry in self.entries if entry.could_say(text))
        return max(said, key=lambda entry: sum(map(len, entry.pieces)), default=None)

    def read(self, text: str) -> TaggedRow:
        return self.row_for(text) or self.named(text) or typed_row(text)

    def named(self, text: str) -> TaggedRow | None:
        wanted = folded(text)
        return next((entry for entry in self.entries if folded(entry.text) == wanted), None)


def closest_fits(entries: Iterable[TaggedRow], tags: Tags) -> WeightedRows:
    """The rows that fit or, if none does, those that miss by least."""
    scored = [(entry.misfits(tags), entry) for entry in entries]
    least = min(score for score, _ in scored)
    return WeightedRows((entry for score, entry in scored if score == least), tags)


def _tagged_rows(table: Table, tables: Mapping[str, Table]) -> Iterator[TaggedRow]:
    linked = [tables.get(row.result[1:-1]) if row.result[:1] == "{" else None for row in table.rows]
    # Weights stay whole numbers when a linked table shares out its row's.
    scale = 100 if any(linked) else 1
    for row, inner in zip(table.rows, linked, strict=True):
        weight = _weight(table, row) * scale
        if inner is None or row.facts:
            yield TaggedRow(row, weight)
            continue
        shares = [_weight(inner, each) for each in inner.rows]
        total = sum(shares)
        for each, share in zip(inner.rows, shares, strict=True):
            yield TaggedRow(each, max(1, weight * share // total))


def _weight(table: Table, row: Row) -> int:
    if len(table.dice.sides) <= 1 or not affordable(table.dice):
        return row.high - row.low + 1
    return sum(n for total, n in ways(table.dice).items() if row.low <= total <= row.high) or 1


_ARTICLE = re.compile(r"\b([Aa])\(n\) (?=(.?))")
_QUICK_TRIES = 4


class TableRoller:
    def __init__(self, book: Rulebook, source: Source) -> None:
        self.book, self.source = book, source
        self._stocks: dict[str, TaggedTable] = {}
        self._deals: Counter[str] = Counter()
        self._fresh_from: dict[TaggedRow, int] = {}

    def stock(self, table: str) -> TaggedTable:
        if table not in self._stocks:
            self._stocks[table] = TaggedTable(self.book.table(table), self.book.tables)
        return self._stocks[table]

    def among(self, lot: WeightedRows) -> TaggedRow:
        return lot.entries[bisect_right(lot.ends, self.source.pick(ROLLING, range(lot.ends[-1])))]

    def lot(self, table: str, tags: Tags) -> WeightedRows:
        stock = self.stock(table)
        lot = stock.fitting(tags)
        return lot if lot.entries else closest_fits(stock.entries, tags)

    def draw(self, table: str, tags: Tags = NO_TAGS) -> TaggedRow:
        """As if the table were rolled until a row fitted."""
        return self.among(self.lot(table, tags))

    def deal(self, table: str, tags: Tags = NO_TAGS) -> TaggedRow:
        """As ``draw``, but from a deck: a row is not seen again until most others have been."""
        return self.spend(table, self.fresh(table, self.lot(table, tags)))

    def fresh(
        self, table: str, lot: WeightedRows, usable: Callable[[TaggedRow], object] | None = None
    ) -> TaggedRow:
        now, fresh_from = self._deals[table], self._fresh_from
        for _ in range(_QUICK_TRIES):
            entry = self.among(lot)
            if fresh_from.get(entry, 0) <= now and (not usable or usable(entry)):
                return entry
        unseen = [entry for entry in lot.entries if fresh_from.get(entry, 0) <= now]
        while unseen:
            entry = unseen.pop(self.source.pick(ROLLING, range(len(unseen))))
            if not usable or usable(entry):
                return entry
        oldest_first = sorted(lot.entries, key=lambda entry: fresh_from.get(entry, 0))
        return next(filter(usable, oldest_first), oldest_first[0])

    def spend(self, table: str, entry: TaggedRow) -> TaggedRow:
        self._deals[table] += 1
        self._fresh_from[entry] = self._deals[table] + len(self.stock(table).entries) * 3 // 4
        return entry

    def say(self, table: str, tags: Tags = NO_TAGS, slots: Slots | None = None) -> str:
        return self.fill(self.deal(table, tags).text, slots)

    def fill(self, text: str, slots: Slots | None = None) -> str:
        """``a(n)`` becomes a or an, to suit the word that follows."""
        if "{" not in text:
            return text
        if links := [link for link in TABLE_LINK.findall(text) if link in self.book.tables]:
            slots = {**{link: partial(self._dealt, link, slots) for link in links}, **(slots or {})}
        filled = fill_braces(text, self.book, self.source, slots)
        if "(n)" in filled:
            filled = _ARTICLE.sub(_article, filled)
        return " ".join(filled.split())

    def _dealt(self, table: str, slots: Slots | None) -> str:
        return fill_braces(self.deal(table).text, self.book, self.source, slots)


def _article(found: re.Match[str]) -> str:
    return found[1] + ("n " if found[2].lower() in set("aeiou") else " ")
