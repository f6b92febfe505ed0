"""A user's table, as it was read and before it joins the rules."""

from typing import NamedTuple

from msgspec import Struct

from farlane.errors import Refusal
from farlane.formats.tables.rolls import Roll

MOST_ROWS = 10_000


class BroughtRow(Struct, frozen=True):
    roll: str  # such as "7", "2-4" or "12+"; empty in a bare list
    text: str


class BroughtTable(Struct, frozen=True, kw_only=True):
    title: str
    dice: str  # empty for a bare list
    rows: list[BroughtRow]
    report: list[str]  # what was read, and what could not be used


class Entry(NamedTuple):
    where: str  # such as "line 4"
    roll: Roll | None
    text: str


class Found(Struct, kw_only=True):
    """What one form's reader makes of the text."""

    entries: list[Entry]
    title: str = ""
    dice: str = ""  # as the text itself names them
    remarks: list[str] = []


def too_many_rows() -> Refusal:
    return Refusal(f"A table may have {MOST_ROWS:,} rows at most. Split it into smaller ones.")
