"""A table as a user types or pastes it, on its way into the rulebook."""

import re
from collections.abc import Container, Sequence
from itertools import chain, count
from typing import Any

from msgspec import Struct

from farlane.dice.notation import is_dice
from farlane.dice.tables import Row, Table
from farlane.rulebook.book import Rulebook
from farlane.rulebook.packs import FaultyPack, apply_pack, written_row
from farlane.rulebook.stated_effects import says_nothing_happens, stated_effects
from farlane.wording import folded

OWN_FAMILY = "own"

_LOOSE_DICE = re.compile(
    r"\{[^{}]*\}|(?<![\w.])([0-9]*d(?:[0-9]+|%)(?: ?[+x×*] ?[0-9]+(?:,[0-9]{3})*|-[0-9]+)?)(?!\w)",
    re.IGNORECASE,
)


class DraftRow(Struct, frozen=True, kw_only=True):
    roll: str = ""  # empty in a plain list
    result: str
    text: str = ""
    effects: tuple[str, ...] = ()
    text_only: bool = False
    was: int | None = None  # its place in the table being edited, whose other parts it keeps


class DraftTable(Struct, frozen=True, kw_only=True):
    name: str = ""  # the table that it replaces, if any
    title: str = ""
    dice: str = ""
    rows: tuple[DraftRow, ...] = ()

    def name_in(self, book: Rulebook) -> str:
        if self.name.strip():
            return folded(self.name)
        words = re.findall(r"[a-z0-9]+", folded(self.title))[:5]
        return unused_key(f"{OWN_FAMILY}.{'-'.join(words) or 'table'}", book.tables)


def unused_key(stem: str, taken: Container[str]) -> str:
    keys = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(key for key in keys if key not in taken)


def pasted_row(roll: str, text: str, small_credits: bool = False) -> DraftRow:
    """It has effects only if all of its words are understood. Saving it marks its other dice."""
    effects = stated_effects(text, small_credits)
    return DraftRow(roll=roll, result=text, effects=effects, text_only=says_nothing_happens(text))


def rolling_dice_in(text: str, effects: Sequence[str] = ()) -> str:
    """``1d6 pirates`` becomes ``{1d6} pirates``, unless an effect rolls those dice itself."""

    def braced(found: re.Match[str]) -> str:
        loose = (found[1] or "").replace(",", "")
        unrolled = is_dice(loose) and loose.lower().replace(" ", "") not in " ".join(effects)
        return f"{{{loose}}}" if unrolled else found[0]

    return _LOOSE_DICE.sub(braced, text)


def draft_of(table: Table) -> DraftTable:
    rows = tuple(
        DraftRow(
            roll=str(written_row(row)["roll"]),
            result=row.result,
            text=row.text,
            effects=row.effects,
            text_only=row.text_only or (table.standing != "house" and not row.effects),
            was=place,
        )
        for place, row in enumerate(table.rows)
    )
    return DraftTable(name=table.name, title=table.title, dice=table.dice.text, rows=rows)


def with_table(book: Rulebook, draft: DraftTable) -> Rulebook:
    """Raises ``FaultyPack`` with every fault that the table has."""
    name = draft.name_in(book)
    old = book.tables.get(name)
    rows = [_written(row, old.rows if old else ()) for row in draft.rows if row.result.strip()]
    numbered = any("roll" in row for row in rows)
    written = {"title": draft.title.strip() or (old.title if old else ""), "rows": rows}
    dice = {"dice": draft.dice} if draft.dice.strip() and numbered else {}
    return apply_pack(book, {"tables": {name: written | dice}})


def faults_of(book: Rulebook, draft: DraftTable) -> list[str]:
    try:
        with_table(book, draft)
    except FaultyPack as faulty:
        return faulty.faults
    return []


def _written(row: DraftRow, old_rows: tuple[Row, ...]) -> dict[str, Any]:
    old = old_rows[row.was] if row.was is not None and 0 <= row.was < len(old_rows) else None
    kept = {key: value for key, value in written_row(old).items() if key != "roll"} if old else {}
    texts = {"result": row.result.strip(), "text": row.text.strip()}
    for key, text in texts.items():
        if text != kept.get(key):
            texts[key] = rolling_dice_in(text, row.effects)
    roll = {"roll": row.roll} if row.roll.strip() else {}
    return kept | roll | texts | {"effects": list(row.effects), "text_only": row.text_only}
