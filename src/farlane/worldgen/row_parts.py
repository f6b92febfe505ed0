"""Rows that are made of parts, and finding out which parts gave a text.

In a row, a link to a ``secret.*`` or ``trouble.*`` table is a part. Parts can have parts.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Generic, Protocol, TypeVar

from farlane import limits

PART = re.compile(r"\{((?:[Ss]ecret|[Tt]rouble)(?:\.[\w-]+)+)\}")
# What is filled in when a row is rolled.
GAP = re.compile(r"(\{[^{}]+\}|\b[Aa]\(n\))")

_LONGEST_GAP = 2 * limits.NAME_CHARACTERS


class _Worded(Protocol):
    text: str


R = TypeVar("R", bound=_Worded)


class PartFinder(Generic[R]):
    """Reads one text. Each step gives the positions at which it can end, and the parts so far."""

    def __init__(self, text: str, rows_of: Callable[[str], Iterable[R]]) -> None:
        self._text, self._rows_of = _plain(text), rows_of
        self._found: dict[tuple[str, int], dict[int, tuple[R, ...]]] = {}

    def parts_of(self, row: R) -> tuple[R, ...] | None:
        """The parts with which the row gives the whole text, in the order in which they start."""
        return self._row_from(row, 0, 0).get(len(self._text))

    def _row_from(self, row: R, start: int, depth: int) -> dict[int, tuple[R, ...]]:
        first, *rest = _pieces(row.text)
        if not self._text.startswith(first, start):
            return {}
        reached: dict[int, tuple[R, ...]] = {start + len(first): ()}
        for gap, fixed in zip(rest[::2], rest[1::2], strict=True):
            reached = _best_readings(
                (end + len(fixed), (*before, *parts))
                for at, before in reached.items()
                for end, parts in self._gap_from(gap, at, depth)
                if self._text.startswith(fixed, end)
            )
        return reached

    def _gap_from(self, gap: str, start: int, depth: int) -> Iterator[tuple[int, tuple[R, ...]]]:
        if part := PART.fullmatch(gap):
            yield from self._table_from(part[1], start, depth + 1).items()
        else:
            last = min(start + _LONGEST_GAP, len(self._text))
            yield from ((end, ()) for end in range(start + 1, last + 1))

    def _table_from(self, table: str, start: int, depth: int) -> dict[int, tuple[R, ...]]:
        if (table, start) not in self._found:
            # It is noted first, so that a table which starts with itself is read only once.
            self._found[table, start] = {}
            if depth <= limits.TABLE_DEPTH:
                self._found[table, start] = _best_readings(
                    (end, (row, *parts))
                    for row in self._rows_of(table)
                    for end, parts in self._row_from(row, start, depth).items()
                )
        return self._found[table, start]


def _best_readings(readings: Iterable[tuple[int, tuple[R, ...]]]) -> dict[int, tuple[R, ...]]:
    """A slot matches any words, so of two that end alike, keep the one with more fixed text."""
    best: dict[int, tuple[R, ...]] = {}
    for end, parts in readings:
        if end not in best or fixed_length(parts) > fixed_length(best[end]):
            best[end] = parts
    return best


def fixed_length(rows: Iterable[_Worded]) -> int:
    return sum(len(piece) for row in rows for piece in _pieces(row.text)[::2])


@lru_cache(maxsize=2000)
def _pieces(text: str) -> list[str]:
    """Fixed text and gaps in turn, starting and ending with fixed text."""
    return GAP.split(_plain(text))


def _plain(text: str) -> str:
    """A part may have been given a capital, and spaces are tidied when a row is filled in."""
    return " ".join(text.lower().split())
