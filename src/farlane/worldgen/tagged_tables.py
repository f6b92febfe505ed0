"""Tables whose rows say when they fit, and the roller that all of a sector's tables go through.

Whatever is being rolled has tags, such as ``frozen`` or ``airless``. A row's facts may give more
``tags``, and say what it ``needs`` (all of them; ``cold|frozen`` is either), what it ``never``
goes with, and what makes it more ``likely``. A row without facts fits anything.
A row that is only ``{another.table}`` stands for all of that table's rows.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import accumulate
from zlib import crc32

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
_LIKELY = 4
_MOST_CACHED = 500
_QUICK_TRIES = 4
_KEYS = 10**6
_ARTICLE = re.compile(r"\b([Aa])\(n\) (?=(.?))")
_GAP = re.compile(r"\{[^{}]+\}|\b[Aa]\(n\)")


class TaggedRow:
    """A row, with its facts read."""

    typed = False  # the user wrote it

    def __init__(self, row: Row, weight: int = 1, table: str = "") -> None:
        self.text, self.facts, self.weight = row.result, row.facts, weight
        self._place = table, row.low
        self.tags = frozenset(self.listed("tags"))
        self.needs = self.conditions("needs")
        self._needs_all = NO_TAGS.union(*(need for need in self.needs if len(need) == 1))
        self._needs_some = tuple(need for need in self.needs if len(need) > 1)
        self.never = frozenset(self.listed("never"))
        self.likely = frozenset(self.listed("likely"))
        # How it reads in the middle of a sentence.
        self.words = str(self.facts.get("words", self.text[:1].lower() + self.text[1:]))

    @cached_property
    def key(self) -> int:
        """It stays the same for as long as the row's place and meaning do, whatever its words."""
        meaning = sorted((name, fact) for name, fact in self.facts.items() if name != "words")
        return crc32(repr((self._place, meaning)).encode()) % _KEYS

    def listed(self, fact: str) -> tuple[str, ...]:
        value = self.facts.get(fact, ())
        return value if isinstance(value, tuple) else tuple(str(value).split())

    def conditions(self, fact: str) -> tuple[Tags, ...]:
        return tuple(frozenset(either.split("|")) for either in self.listed(fact))

    def number(self, fact: str, default: float, low: float, high: float) -> float:
        value = self.facts.get(fact)
        return value if isinstance(value, int | float) and low <= value <= high else default

    @property
    def profile_digits(self) -> str:
        """The digits that stand for this row in a profile such as A788899-C."""
        return str(self.facts.get("profile", ""))

    def as_count(self, most: int, default: int) -> int:
        return min(int(self.text), most) if re.fullmatch("[0-9]{1,3}", self.text) else default

    def fits(self, tags: Tags) -> bool:
        if not (self._needs_all <= tags and self.never.isdisjoint(tags)):
            return False
        return not (self._needs_some and any(map(tags.isdisjoint, self._needs_some)))

    def misfits(self, tags: Tags) -> int:
        """How many of its conditions these tags break."""
        return len(self.never & tags) + sum(map(tags.isdisjoint, self.needs))

    @cached_property
    def pieces(self) -> list[str]:
        """The fixed text around its braces."""
        return _GAP.split(self.text)

    def matches(self, text: str) -> bool:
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
    row = TaggedRow(Row(low=1, high=1, result=text))
    row.typed = True
    if not text[1:].islower():
        row.words = text  # it has names in it
    return row


class WeightedRows:
    """Rows to pick from, each weighted for these tags."""

    def __init__(self, rows: Iterable[TaggedRow], tags: Tags) -> None:
        self.rows = tuple(rows)
        weights = [
            r.weight * _LIKELY ** len(r.likely & tags) if r.likely else r.weight for r in self.rows
        ]
        self.ends = tuple(accumulate(weights))


class TaggedTable:
    def __init__(self, table: Table, tables: Mapping[str, Table]) -> None:
        self.name = table.name
        self.rows = tuple(_tagged_rows(table, tables))
        self.gives = NO_TAGS.union(*(row.tags for row in self.rows))
        asked_about = (tags for row in self.rows for tags in (row.never, row.likely, *row.needs))
        self._relevant = NO_TAGS.union(*asked_about)
        self._by_text = {row.text: row for row in reversed(self.rows)}
        self._fitting: dict[Tags, WeightedRows] = {}
        # By position: the rows that each tag rules out, and those that have each need.
        self._barred_by: dict[str, set[int]] = defaultdict(set)
        self._needing: dict[Tags, set[int]] = defaultdict(set)
        for number, row in enumerate(self.rows):
            for tag in row.never:
                self._barred_by[tag].add(number)
            for need in row.needs:
                self._needing[need].add(number)

    def fitting(self, tags: Tags) -> WeightedRows:
        tags &= self._relevant
        if tags not in self._fitting:
            if len(self._fitting) >= _MOST_CACHED:
                self._fitting.clear()
            unfit = set[int]().union(
                *(self._barred_by[tag] for tag in tags),
                *(rows for need, rows in self._needing.items() if need.isdisjoint(tags)),
            )
            fit = [row for number, row in enumerate(self.rows) if number not in unfit]
            self._fitting[tags] = WeightedRows(fit, tags)
        return self._fitting[tags]

    def row_for(self, text: str) -> TaggedRow | None:
        """The row that gave ``text``, unless the user wrote it."""
        if row := self._by_text.get(text):
            return row
        said = (row for row in self.rows if row.matches(text))
        return max(said, key=lambda row: sum(map(len, row.pieces)), default=None)

    def read(self, text: str, keys: Container[int] = ()) -> TaggedRow:
        """The row for a stored trait, or a stand-in for the user's own words.

        ``keys`` are its world's, and find a row that has been reworded since.
        """
        reworded = (row for row in self.rows if row.key in keys)
        return self.row_for(text) or self.named(text) or next(reworded, None) or typed_row(text)

    def named(self, text: str) -> TaggedRow | None:
        wanted = folded(text)
        return next((row for row in self.rows if folded(row.text) == wanted), None)


def closest_fits(rows: Iterable[TaggedRow], tags: Tags) -> WeightedRows:
    """The rows that fit or, if none does, those that miss by least."""
    scored = [(row.misfits(tags), row) for row in rows]
    least = min(score for score, _ in scored)
    return WeightedRows((row for score, row in scored if score == least), tags)


def _tagged_rows(table: Table, tables: Mapping[str, Table]) -> Iterator[TaggedRow]:
    linked = [tables.get(row.result[1:-1]) if row.result[:1] == "{" else None for row in table.rows]
    # Weights stay whole numbers when a linked table shares out its row's.
    scale = 100 if any(linked) else 1
    for row, inner in zip(table.rows, linked, strict=True):
        weight = _weight(table, row) * scale
        if inner is None or row.facts:
            yield TaggedRow(row, weight, table.name)
            continue
        shares = [_weight(inner, each) for each in inner.rows]
        total = sum(shares)
        for each, share in zip(inner.rows, shares, strict=True):
            yield TaggedRow(each, max(1, weight * share // total), inner.name)


def _weight(table: Table, row: Row) -> int:
    if len(table.dice.sides) <= 1 or not affordable(table.dice):
        return row.high - row.low + 1
    return sum(n for total, n in ways(table.dice).items() if row.low <= total <= row.high) or 1


class TableRoller:
    """Rolls rows that fit, and remembers those it has dealt, so that neighbours get other ones."""

    def __init__(self, book: Rulebook, source: Source) -> None:
        self.book, self.source = book, source
        self._tables: dict[str, TaggedTable] = {}
        self._deals: Counter[str] = Counter()
        self._back_at: dict[TaggedRow, int] = {}  # the deal of its table at which a row returns

    def table(self, name: str) -> TaggedTable:
        if name not in self._tables:
            self._tables[name] = TaggedTable(self.book.table(name), self.book.tables)
        return self._tables[name]

    def draw(self, table: str, tags: Tags = NO_TAGS) -> TaggedRow:
        """As if the table were rolled until a row fitted."""
        return self.pick(self.candidates(table, tags))

    def deal(self, table: str, tags: Tags = NO_TAGS) -> TaggedRow:
        """As ``draw``, but from a deck: a row is not seen again until most others have been."""
        return self.mark_used(table, self.pick_unused(table, self.candidates(table, tags)))

    def deal_text(self, table: str, tags: Tags = NO_TAGS, slots: Slots | None = None) -> str:
        return self.fill(self.deal(table, tags).text, slots)

    def candidates(self, table: str, tags: Tags) -> WeightedRows:
        fitting = self.table(table).fitting(tags)
        return fitting if fitting.rows else closest_fits(self.table(table).rows, tags)

    def pick(self, pool: WeightedRows) -> TaggedRow:
        return pool.rows[bisect_right(pool.ends, self.source.pick(ROLLING, range(pool.ends[-1])))]

    def pick_unused(
        self, table: str, pool: WeightedRows, usable: Callable[[TaggedRow], object] = lambda _: True
    ) -> TaggedRow:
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
        self._back_at[row] = self._deals[table] + len(self.table(table).rows) * 3 // 4
        return row

    def mark_text_used(self, table: str, text: str) -> TaggedRow | None:
        """Mark the row that gave ``text``, if any did."""
        row = self.table(table).row_for(text)
        return row and self.mark_used(table, row)

    def fill(self, text: str, slots: Slots | None = None) -> str:
        """Fill in the braces. ``a(n)`` becomes a or an, to suit the word that follows."""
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
