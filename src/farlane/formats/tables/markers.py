"""Find the numbers in pasted text that may open a row."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from farlane.formats.tables.rolls import ROLL, Roll, roll_of

_MARKER = re.compile(
    rf"(?<![^\s,;|])[(\[*_]{{0,3}}{ROLL}[*_]{{0,2}}"
    r"(?:(?P<stop>[)\]]?[.:)\]](?![0-9])| {0,3}[-–—=:|]>?(?=\s)|[—–=](?![0-9]))[*_]{0,2}\s*+"
    r"|\s++|$|(?<=[0-9])(?=(?-i:[A-Z][a-z]{2})))",
    re.IGNORECASE,
)


class Marker(NamedTuple):
    roll: Roll
    start: int
    end: int
    punctuated: bool
    capital: bool  # the words after it do not open in lower case
    set_apart: bool  # by a wide gap before it
    after_stop: bool

    @property
    def marked(self) -> bool:
        """More than a plain number."""
        return self.punctuated or str(self.roll) != str(self.roll.low)

    @property
    def weight(self) -> int:
        """How many signs there are that it opens a row, and is not a number within one."""
        return self.marked + self.capital + self.set_apart + self.after_stop


def opening_marker(text: str) -> Marker | None:
    found = _MARKER.match(text, len(text) - len(text.lstrip()))
    return _marker(found) if found else None


def markers_in(text: str, start: int) -> Iterator[Marker]:
    """Those with words after them."""
    return (_marker(found) for found in _MARKER.finditer(text, start) if found.end() < len(text))


def _marker(found: re.Match[str]) -> Marker:
    start, end = found.span()
    before = found.string[max(start - 3, 0) : start]
    roll = roll_of(found)
    # In "3- Pirates" the dash only sets the number off.
    dashed = bool(found["down"]) and len(found["down"]) == 1
    return Marker(
        roll._replace(downwards=False) if dashed else roll,
        start,
        end,
        punctuated=bool(found["stop"]) or dashed,
        capital=not found.string[end : end + 1].islower(),
        set_apart=before.endswith(("  ", "\t")),
        after_stop=before.rstrip().endswith(tuple(",;.!?|:")),
    )
