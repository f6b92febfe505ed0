"""Keep track of the names that references become, so that a page can make links of them.

While a page is being made, each such name is followed by a mark. A mark is a random code in
Unicode's noncharacters, and is new for each page, so no stored text can hold one that counts.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from farlane.world.records import Record

MARK = re.compile("[\ufde0-\ufdef]+")
CODE_LENGTH = 8

_DIGITS = str.maketrans("0123456789abcdef", "".join(map(chr, range(0xFDE0, 0xFDF0))))


class NameLink(NamedTuple):
    words: str
    key: str


_codes: ContextVar[dict[NameLink, str] | None] = ContextVar("codes", default=None)


@contextmanager
def marking_names() -> Iterator[dict[NameLink, str]]:
    """Yields the code of each name that is marked within it."""
    codes: dict[NameLink, str] = {}
    token = _codes.set(codes)
    try:
        yield codes
    finally:
        _codes.reset(token)


def is_marking() -> bool:
    return _codes.get() is not None


def marked(words: str, key: str) -> str:
    if (codes := _codes.get()) is None or not words:
        return words
    if (link := NameLink(words, key)) not in codes:
        codes[link] = os.urandom(CODE_LENGTH // 2).hex().translate(_DIGITS)
    return words + codes[link]


def marked_name(record: Record) -> str:
    """For a name that a sheet takes from a record, and not from a reference."""
    return marked(record.display_name, record.key) if record.id else record.display_name


def unmarked(text: str) -> str:
    return MARK.sub("", text) if is_marking() else text
