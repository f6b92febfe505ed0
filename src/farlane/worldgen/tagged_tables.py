"""Tables whose rows say when they fit. ``table_roller`` rolls on them.

Whatever is being rolled has tags, such as ``frozen`` or ``airless``. A row's facts may give more
``tags``, and say what it ``needs`` (all of them; ``cold|frozen`` is either), what it ``never``
goes with, and what makes it more ``likely``. A row without facts fits anything.
A row that is only ``{another.table}`` stands for all of that table's rows.
A row may be made of parts (see ``row_parts``), each of which must fit as well.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, compress
from zlib import crc32

from farlane.dice.distribution import affordable, ways
from farlane.dice.tables import Row, Table
from farlane.wording import capitalised, folded
from farlane.worldgen.row_parts import GAP, PART, PartFinder, fixed_length

Tags = frozenset[str]
NO_TAGS: Tags = frozenset()

_MOST_WAYS = 10**7
# A row comes up this many times as often for each of its likely tags that holds.
_LIKELY = 4
_MOST_CACHED = 200
_MOST_REMEMBERED = 5_000
_KEYS = 10**6
_BITS = bytes.maketrans(b"01", b"\0\1")


class TaggedRow:
    """A row, with its facts read."""

    typed = False  # the user wrote it

    def __init__(self, row: Row, weight: int = 1, table: str = "") -> None:
        self.text, self.facts, self.weight = row.result, row.facts, weight
        self.table, self._low = table, row.low
        self.tags = _tag_set(self.listed("tags"))
        self.needs = self.conditions("needs")
        self.is_fixed = "{" not in self.text
        self.has_parts = not self.is_fixed and bool(PART.search(self.text))
        self.never = _tag_set(self.listed("never"))
        self.likely = _tag_set(self.listed("likely"))
        # How it reads in the middle of a sentence.
        self.words = str(self.facts.get("words", self.text[:1].lower() + self.text[1:]))

    @cached_property
    def key(self) -> int:
        """It stays the same for as long as the row's place and meaning do, whatever its words."""
        meaning = sorted((name, fact) for name, fact in self.facts.items() if name != "words")
        return crc32(repr(((self.table, self._low), meaning)).encode()) % _KEYS

    @property
    def frame(self) -> "TaggedRow":
        """The row as its table has it."""
        return self

    def listed(self, fact: str) -> tuple[str, ...]:
        value = self.facts.get(fact, ())
        return value if isinstance(value, tuple) else tuple(str(value).split())

    def conditions(self, fact: str) -> tuple[Tags, ...]:
        return _conditions(self.listed(fact))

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
        return self.never.isdisjoint(tags) and not any(map(tags.isdisjoint, self.needs))

    def misfits(self, tags: Tags) -> int:
        """How many of its conditions these tags break."""
        return len(self.never & tags) + sum(map(tags.isdisjoint, self.needs))

    @cached_property
    def pieces(self) -> list[str]:
        """The fixed text around its braces."""
        return GAP.split(self.text)[::2]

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


# Rows share these, as a large sector keeps thousands of composed rows.
@lru_cache(maxsize=2000)
def _tag_set(listed: tuple[str, ...]) -> Tags:
    return frozenset(listed)


@lru_cache(maxsize=2000)
def _conditions(listed: tuple[str, ...]) -> tuple[Tags, ...]:
    return tuple(_tag_set(tuple(either.split("|"))) for either in listed)


class ComposedRow(TaggedRow):
    """A row with its parts in place. It gives all that they give, and needs all that they need."""

    def __init__(self, frame: TaggedRow, parts: Sequence[TaggedRow]) -> None:
        self._frame, self.parts = frame, tuple(parts)
        rows = (frame, *parts)
        own = NO_TAGS.union(*(row.tags for row in rows))
        needs = (need for row in rows for need in row.listed("needs"))
        facts = {
            **frame.facts,
            "tags": tuple(sorted(own)),
            # What parts ask of each other was settled when they were dealt.
            "needs": tuple(need for need in needs if own.isdisjoint(need.split("|"))),
            "never": tuple(tag for row in rows for tag in sorted(row.never - own)),
            "there": tuple(need for row in rows for need in row.listed("there")),
        }
        text = _with_parts(frame.text, iter(parts))
        super().__init__(Row(low=1, high=1, result=text, facts=facts))
        self.key, self.is_fixed = frame.key, False

    @property
    def frame(self) -> TaggedRow:
        return self._frame


def _with_parts(text: str, parts: Iterator[TaggedRow]) -> str:
    def words(link: re.Match[str]) -> str:
        part = _with_parts(next(parts).text, parts)
        if link[1][0].islower():
            return part
        return "{" + capitalised(part[1:]) if part[:1] == "{" else capitalised(part)

    return PART.sub(words, text)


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
            r.weight if r.likely.isdisjoint(tags) else r.weight * _LIKELY ** len(r.likely & tags)
            for r in self.rows
        ]
        self.ends = tuple(accumulate(weights))
        self.rolls = range(self.ends[-1] if weights else 0)


class TaggedTable:
    def __init__(
        self,
        table: Table,
        tables: Mapping[str, Table],
        others: Callable[[str], "TaggedTable"] | None = None,
    ) -> None:
        """``others`` gives the tables of its rows' parts. Without it, those rows are not read."""
        self.name, self._others = table.name, others
        self.rows = tuple(_tagged_rows(table, tables))
        self.gives = NO_TAGS.union(*(row.tags for row in self.rows))
        asked_about = (tags for row in self.rows for tags in (row.never, row.likely, *row.needs))
        self._relevant = NO_TAGS.union(*asked_about)
        self._by_text = {row.text: row for row in reversed(self.rows)}
        self._rolled: dict[str, TaggedRow] = {}
        self._fitting: dict[Tags, WeightedRows] = {}
        # As one bit for each row: those that each tag rules out, and those that have each need.
        self._barred_by: dict[str, int] = defaultdict(int)
        self._needing: dict[Tags, int] = defaultdict(int)
        for number, row in enumerate(reversed(self.rows)):
            for tag in row.never:
                self._barred_by[tag] |= 1 << number
            for need in row.needs:
                self._needing[need] |= 1 << number

    def fitting(self, tags: Tags) -> WeightedRows:
        tags &= self._relevant
        if (pool := self._fitting.get(tags)) is None:
            if len(self._fitting) >= _MOST_CACHED:
                self._fitting.clear()
            pool = self._fitting[tags] = WeightedRows(self._rows_fitting(tags), tags)
        return pool

    def _rows_fitting(self, tags: Tags) -> Iterator[TaggedRow]:
        count, unfit = len(self.rows), 0
        for tag in tags:
            unfit |= self._barred_by[tag]
        for need, rows in self._needing.items():
            if need.isdisjoint(tags):
                unfit |= rows
        fit = f"{(1 << count) - 1 - unfit:0{count}b}"
        return compress(self.rows, fit.encode().translate(_BITS))

    def remember(self, text: str, row: TaggedRow) -> None:
        """Save searching for the row of a text that has just been rolled."""
        if len(self._rolled) >= _MOST_REMEMBERED:
            del self._rolled[next(iter(self._rolled))]
        self._rolled[text] = row

    def row_for(self, text: str) -> TaggedRow | None:
        """The row that gave ``text``, unless the user wrote it."""
        if row := self._by_text.get(text) or self._rolled.get(text):
            return row
        said = (row for row in self.rows if not row.has_parts and row.matches(text))
        best = max(said, key=lambda row: sum(map(len, row.pieces)), default=None)
        if row := best or self._composed_row_for(text):
            self.remember(text, row)
        return row

    def _composed_row_for(self, text: str) -> TaggedRow | None:
        frames, others = [row for row in self.rows if row.has_parts], self._others
        if not (frames and others):
            return None
        finder = PartFinder(text, lambda name: others(name).rows)
        found = ((frame, finder.parts_of(frame)) for frame in frames)
        readings = [(frame, *parts) for frame, parts in found if parts]
        best = max(readings, key=fixed_length, default=None)
        return ComposedRow(best[0], best[1:]) if best else None

    def read(self, text: str, keys: Container[int] = ()) -> TaggedRow:
        """The row for a stored trait, or a stand-in for the user's own words.

        ``keys`` are its world's, and find a row that has been reworded since.
        """
        if row := self.row_for(text) or self.named(text):
            return row
        return next((row for row in self.rows if row.key in keys), None) or typed_row(text)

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
    even = len(table.dice.sides) <= 1 and all(pool.is_plain for pool in table.dice.pools)
    if even or not affordable(table.dice):
        return row.width
    totals, own = ways(table.dice), table.totals_of(row)
    weight = sum(n for total, n in totals.items() if total in own)
    # Exploding dice have too many ways to pick among.
    return weight // (sum(totals.values()) // _MOST_WAYS + 1) or 1
