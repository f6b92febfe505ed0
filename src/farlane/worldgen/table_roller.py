"""Draw and deal the rows of tagged tables that fit, and fill in their braces."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial

from farlane import limits
from farlane.dice.seeded import SeededSource
from farlane.dice.source import Source
from farlane.rulebook.book import Rulebook
from farlane.rulebook.check import TABLE_LINK
from farlane.rulebook.phrases import BRACES, Slots, fill_braces, too_many_rolls
from farlane.wording import capitalised
from farlane.worldgen.atlas import EditableAtlas
from farlane.worldgen.chance import ROLLING
from farlane.worldgen.row_parts import PART
from farlane.worldgen.tagged_tables import (
    NO_TAGS,
    ComposedRow,
    TaggedRow,
    TaggedTable,
    Tags,
    WeightedRows,
    closest_fits,
)

# The name in braces, whether it has a capital, and the fixed text that follows.
_Gap = tuple[str, bool, str]
_QUICK_TRIES = 4
# A row with parts is different each time, so it is out of the deck for only this many deals.
_SHORT_REST = 5
_ARTICLE = re.compile(r"\b([Aa])\(n\) (?=(.?))")

_Usable = Callable[[TaggedRow], object]


def _any_row(_: TaggedRow) -> bool:
    return True


class TableRoller:
    """Rolls rows that fit, and remembers those it has dealt, so that neighbours get other ones."""

    def __init__(
        self, book: Rulebook, source: Source, tables: dict[str, TaggedTable] | None = None
    ) -> None:
        """``tables`` holds those that have been read, if other rollers share them."""
        self.book, self.source = book, source
        self._tables = {} if tables is None else tables
        self._deals: dict[str, int] = defaultdict(int)
        self._back_at: dict[TaggedRow, int] = {}  # the deal of its table at which a row returns

    def table(self, name: str) -> TaggedTable:
        if (table := self._tables.get(name)) is None:
            table = TaggedTable(self.book.table(name), self.book.tables, self.table)
            self._tables[name] = table
        return table

    def draw(self, table: str, tags: Tags = NO_TAGS) -> TaggedRow:
        """As if the table were rolled until a row fitted."""
        return self.pick(self.candidates(table, tags))

    def deal(self, table: str, tags: Tags = NO_TAGS) -> TaggedRow:
        """As ``draw``, but from a deck: a row is not seen again until most others have been."""
        return self.mark_used(table, self.pick_unused(table, self.candidates(table, tags)))

    def deal_text(self, table: str, tags: Tags = NO_TAGS, slots: Slots | None = None) -> str:
        return self.fill(self.deal(table, tags).text, slots)

    def compose(self, row: TaggedRow, tags: Tags, usable: _Usable = _any_row) -> TaggedRow:
        """The row with its parts dealt. Each must fit the tags, and those of the parts before."""
        if not row.has_parts:
            return row
        parts: list[TaggedRow] = []

        def deal_parts(text: str, tags: Tags, depth: int) -> Tags:
            for table in map(str.lower, PART.findall(text)):
                if depth >= limits.TABLE_DEPTH or len(parts) >= limits.TABLE_ROLLS:
                    raise too_many_rolls(table)
                pool = self.candidates(table, tags)
                part = self.pick_unused(table, pool, lambda r: r not in parts and usable(r))
                parts.append(self.mark_used(table, part))
                if part.tags:
                    tags |= part.tags
                if part.has_parts:
                    tags = deal_parts(part.text, tags, depth + 1)
            return tags

        deal_parts(row.text, tags | row.tags, 0)
        return ComposedRow(row, parts)

    def filled(self, table: str, row: TaggedRow, slots: Slots | None = None) -> str:
        """The text of a row of this table, which can then be traced to it quickly."""
        text = self.fill(row.text, slots)
        if text != row.text or row is not row.frame:
            self.table(table).remember(text, row)
        return text

    def candidates(self, table: str, tags: Tags) -> WeightedRows:
        fitting = self.table(table).fitting(tags)
        return fitting if fitting.rows else closest_fits(self.table(table).rows, tags)

    def pick(self, pool: WeightedRows) -> TaggedRow:
        if len(pool.rows) == 1:
            return pool.rows[0]
        return pool.rows[bisect_right(pool.ends, self.source.pick(ROLLING, pool.rolls))]

    def pick_unused(self, table: str, pool: WeightedRows, usable: _Usable = _any_row) -> TaggedRow:
        """A usable row that has not been dealt lately or, failing that, the one dealt first."""
        now, back_at = self._deals[table], self._back_at
        for _ in range(_QUICK_TRIES):
            row = self.pick(pool)
            if back_at.get(row, 0) <= now and usable(row):
                return row
        unused = [row for row in pool.rows if back_at.get(row, 0) <= now]
        while unused:
            if usable(row := unused.pop(self.source.pick(ROLLING, range(len(unused))))):
                return row
        oldest_first = sorted(pool.rows, key=lambda row: back_at.get(row, 0))
        return next(filter(usable, oldest_first), oldest_first[0])

    def mark_used(self, table: str, row: TaggedRow) -> TaggedRow:
        self._deals[table] += 1
        frame, rest = row.frame, len(self.table(table).rows) * 3 // 4
        if frame.has_parts:
            rest = min(rest, _SHORT_REST)
        self._back_at[frame] = self._deals[table] + rest
        return row

    def mark_text_used(self, table: str, text: str) -> TaggedRow | None:
        """Mark the row that gave ``text``, if any did."""
        row = self.table(table).row_for(text)
        for part in row.parts if isinstance(row, ComposedRow) else ():
            self.mark_used(part.table, part)
        return row and self.mark_used(table, row)

    def fill(self, text: str, slots: Slots | None = None) -> str:
        """Fill in the braces. ``a(n)`` becomes a or an, to suit the word that follows."""
        if "{" not in text:
            return text
        start, gaps = _gaps(text)
        if slots and all(name in slots for name, _, _ in gaps):
            filled = start + _with_slots(gaps, slots)
        else:
            links = [link for link in TABLE_LINK.findall(text) if link in self.book.tables]
            dealers = {link: partial(self._dealt, link, slots) for link in links}
            filled = fill_braces(text, self.book, self.source, {**dealers, **(slots or {})})
        if "(n)" in filled:
            filled = _ARTICLE.sub(_article, filled)
        return " ".join(filled.split())

    def _dealt(self, table: str, slots: Slots | None) -> str:
        return fill_braces(self.deal(table).text, self.book, self.source, slots)


@lru_cache(maxsize=2000)
def _gaps(text: str) -> tuple[str, list[_Gap]]:
    """The text before its first braces, and each gap."""
    start, *rest = BRACES.split(text)
    pairs = zip(rest[::2], rest[1::2], strict=True)
    return start, [(name.lower(), name[0].isupper(), after) for name, after in pairs]


def _with_slots(gaps: list[_Gap], slots: Slots) -> str:
    """A quick ``fill_braces``, for a text that has only slots."""
    filled = ""
    for name, capital, after in gaps:
        slot = slots[name]
        words = slot if isinstance(slot, str) else slot()
        filled += (capitalised(words) if capital else words) + after
    return filled


def roller_of(atlas: EditableAtlas) -> TableRoller:
    """A fresh roller, mainly for looking rows up. It shares the tables that others have read."""
    return TableRoller(atlas.book, SeededSource(), atlas.rule_memo(TaggedTable, dict))


def _article(found: re.Match[str]) -> str:
    return found[1] + ("n " if found[2].lower() in set("aeiou") else " ")
