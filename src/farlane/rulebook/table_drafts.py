"""A table as a user types or pastes it, on its way into the rulebook."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import chain, count
from typing import Any, TypeVar

from msgspec import Struct, structs

from farlane.dice.notation import is_dice
from farlane.dice.tables import Row, Table
from farlane.rulebook.book import Rulebook
from farlane.rulebook.packs import FaultyPack, apply_pack, origin_of, written_row
from farlane.rulebook.stated_effects import guesses, says_nothing_happens, stated_effects
from farlane.wording import folded, listing, short_listing

OWN_FAMILY = "own"
# The ways to read several columns of results, and the top of a d66 that is printed as a square.
COLUMN_READINGS = {
    "across": "One roll, read across the row",
    "each": "A roll for each column",
    "units": "The first die is down the side",
    "tens": "The first die is along the top",
}

_LOOSE_DICE = re.compile(
    r"\{[^{}]*\}|(?:(?<![\w.])|(?<=\bCr))("
    r"(?:[0-9]*d(?:[0-9]+|%)(?:[dk][hl][0-9]*|-[lh](?!\w)|ro?[0-9]+|cs[<>=]+[0-9]+)?|[0-9]+df"
    r"|[0-9]+d(?= ?[+x×*] ?[0-9]+\b|-[0-9]+\b)"
    r"|(?-i:[12]D(?= [a-z]{2,}[a-z]s\b)))"  # 2D thugs are counted, but a 3D printer is not
    r"(?: ?[+x×*] ?[0-9]+(?:,[0-9]{3})*|-[0-9]+)?)(?!\w)",
    re.IGNORECASE,
)


class DraftRow(Struct, frozen=True, kw_only=True):
    roll: str = ""  # empty in a plain list
    result: str
    text: str = ""
    effects: tuple[str, ...] = ()
    text_only: bool = False
    was: int | None = None  # its place in the table being edited, whose other parts it keeps
    column: str = ""  # its heading, where each column is rolled by itself


class DraftTable(Struct, frozen=True, kw_only=True):
    name: str = ""  # the table that it replaces, if any
    title: str = ""
    dice: str = ""
    rows: tuple[DraftRow, ...] = ()
    columns: str = ""  # which of COLUMN_READINGS was taken, if there was a choice

    @property
    def readings(self) -> dict[str, str]:
        """The ways in which its columns could be read."""
        pair = ("across", "each") if self.columns in ("across", "each") else ("units", "tens")
        return {key: COLUMN_READINGS[key] for key in pair} if self.columns else {}

    @property
    def column_names(self) -> list[str]:
        names = (row.column for row in self.rows if row.column and row.result.strip())
        return list(dict.fromkeys(names)) if self.columns == "each" else []

    def name_in(self, book: Rulebook) -> str:
        if self.name.strip():
            return folded(self.name)
        return unused_key(f"{OWN_FAMILY}.{_stem(self.title) or 'table'}", book.tables)


Draft = TypeVar("Draft", bound=DraftTable)


def _stem(title: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", folded(title))[:5])


def unused_key(stem: str, taken: Container[str]) -> str:
    keys = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(key for key in keys if key not in taken)


def with_stated_effects(draft: Draft, book: Rulebook) -> Draft:
    """A row gets effects only if all of its words are understood."""
    rows = (
        structs.replace(
            row,
            effects=stated_effects(row.result, book.money.small_unit),
            text_only=says_nothing_happens(row.result),
        )
        for row in draft.rows
    )
    return structs.replace(draft, rows=tuple(rows))


def doubts_about(draft: DraftTable, book: Rulebook) -> Iterator[str]:
    """Remarks on the rows that got no effects, but whose words may call for some or for a roll."""

    def named(rows: list[DraftRow]) -> str:
        return short_listing((row.roll or f"“{row.result[:50]}”" for row in rows), 10)

    plain = [row for row in draft.rows if not row.effects]
    if rows := [row for row in plain if guesses(row.result, book.money.small_unit)]:
        yield (
            "A row that is not wholly understood gets no effects. In play it pauses for your "
            f"ruling, and offers a guess. See {'rows' if rows[1:] else 'row'} {named(rows)}."
        )
    if rows := [row for row in plain if _has_unrolled_dice(row.result)]:
        yield (
            "A bare 2D or 3D may be a word. To have it rolled, write it in braces, as {2D}. "
            f"See {named(rows)}."
        )


def rolling_dice_in(text: str, effects: Sequence[str] = ()) -> str:
    """``1d6 pirates`` becomes ``{1d6} pirates``, unless an effect rolls those dice itself."""

    def braced(found: re.Match[str]) -> str:
        loose = (found[1] or "").replace(",", "")
        unrolled = is_dice(loose) and loose.lower().replace(" ", "") not in " ".join(effects)
        return f"{{{loose}}}" if unrolled else found[0]

    return _LOOSE_DICE.sub(braced, text)


def _has_unrolled_dice(text: str) -> bool:
    rest = re.sub(r"\{[^{}]*\}", "", rolling_dice_in(text))
    return bool(re.search(r"\b[1-9]D\b", rest))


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
    if draft.column_names:
        return _with_columns(book, name, draft)
    old = book.tables.get(name)
    return apply_pack(book, {"tables": {name: written_draft(draft, old)}})


def _with_columns(book: Rulebook, name: str, draft: DraftTable) -> Rulebook:
    """Each column becomes a table, and the table called ``name`` rolls them all."""
    headings, links = draft.column_names, dict[str, str]()
    for heading in headings:
        stem = f"{name if '.' in name else f'{OWN_FAMILY}.{name}'}-{_stem(heading) or 'column'}"
        # Bringing a table again replaces its columns too.
        again = name in book.tables and f"{{{stem}}}" in book.tables[name].rows[0].result
        links[heading] = unused_key(stem, links.values() if again else {*book.tables})
        rows = tuple(row for row in draft.rows if (row.column or headings[0]) == heading)
        title = f"{draft.title}: {heading}" if draft.title.strip() else heading
        book = with_table(
            book, DraftTable(name=links[heading], title=title, dice=draft.dice, rows=rows)
        )
    if any(row.effects for row in draft.rows):  # a table in braces gives only its words
        effects = tuple(f"roll {link}" for link in links.values())
        whole = DraftRow(result=f"Roll for {listing(headings)}", effects=effects)
    else:
        words = "; ".join(f"{heading}: {{{link}}}" for heading, link in links.items())
        whole = DraftRow(result=words, text_only=True)
    return with_table(book, DraftTable(name=name, title=draft.title, rows=(whole,)))


def faults_of(book: Rulebook, draft: DraftTable) -> list[str]:
    try:
        with_table(book, draft)
    except FaultyPack as faulty:
        return faulty.faults
    return []


def written_draft(draft: DraftTable, old: Table | None = None) -> dict[str, Any]:
    """As a pack would have it. A table that is edited stays in its collection, and credited."""
    rows = [_written(row, old.rows if old else ()) for row in draft.rows if row.result.strip()]
    numbered = any("roll" in row for row in rows)
    written = {"title": draft.title.strip() or (old.title if old else ""), "rows": rows}
    dice = {"dice": draft.dice} if draft.dice.strip() and numbered else {}
    return {**written, **dice, **(origin_of(old) if old else {})}


def _written(row: DraftRow, old_rows: tuple[Row, ...]) -> dict[str, Any]:
    old = old_rows[row.was] if row.was is not None and 0 <= row.was < len(old_rows) else None
    kept = {key: value for key, value in written_row(old).items() if key != "roll"} if old else {}
    texts = {"result": row.result.strip(), "text": row.text.strip()}
    for key, text in texts.items():
        if text != kept.get(key):
            texts[key] = rolling_dice_in(text, row.effects)
    roll = {"roll": row.roll} if row.roll.strip() else {}
    return kept | roll | texts | {"effects": list(row.effects), "text_only": row.text_only}
