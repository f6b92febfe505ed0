"""Many tables on their way into the rulebook together, and the collections that they stay in."""

import re
from collections.abc import Collection, Container, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct, structs

from farlane.dice.tables import Table
from farlane.rulebook.book import HouseRules, Rulebook, with_house_rules
from farlane.rulebook.check import faults_in
from farlane.rulebook.phrases import TABLE_CALL
from farlane.rulebook.table_drafts import DraftTable, with_stated_effects, written_draft
from farlane.rulebook.table_reading import read_table
from farlane.wording import count, folded

# Only a new table is brought in unasked. One that "differs" would replace what the campaign has.
State = Literal["new", "doubtful", "differs", "same", "refused"]

_FAULT = re.compile(r"Table ([^\s,:]+)[,:] (.*)", re.DOTALL)
_MOST_FAULTS = 5


class FoundTable(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    file: str
    collection: str = ""
    group: str = ""
    credit: str = ""
    draft: DraftTable = DraftTable()  # its dice and rows
    remarks: tuple[str, ...] = ()
    state: State = "new"
    # Other tables of its book call it by this name, and its rows are taken word for word.
    from_book: bool = False
    table: Table | None = None  # once it is checked

    def marked(self, state: State, *remarks: str) -> "FoundTable":
        return structs.replace(self, state=state, remarks=(*remarks, *self.remarks))


class TableCollection(NamedTuple):
    title: str
    tables: list[Table]

    @property
    def credits(self) -> list[str]:
        return list(dict.fromkeys(table.credit for table in self.tables if table.credit))

    @property
    def groups(self) -> dict[str, list[Table]]:
        groups: dict[str, list[Table]] = {}
        for table in sorted(self.tables, key=lambda table: (folded(table.group), table.name)):
            groups.setdefault(table.group, []).append(table)
        return groups

    @staticmethod
    def short_title(table: Table) -> str:
        """Without the words that its group's heading has."""
        parts = table.title.split(": ")
        while parts[1:] and parts[0] in table.group:
            del parts[0]
        return ": ".join(parts)


def collections_of(tables: Iterable[Table]) -> list[TableCollection]:
    found: dict[str, list[Table]] = {}
    for table in tables:
        if table.collection:
            found.setdefault(table.collection, []).append(table)
    return [TableCollection(title, found[title]) for title in sorted(found, key=folded)]


def checked(
    book: Rulebook, found: Sequence[FoundTable], just_text: bool = False
) -> list[FoundTable]:
    """Each is refused with its faults, or is compared with what the campaign already has.

    ``just_text`` gives their rows no effects.
    """
    built = [_built(each, book, just_text) for each in found]
    tables = _linked(book, built, {each.name for each in built if each.table})
    faults: dict[str, list[str]] = {}
    for fault in faults_in(_with(book, tables), tables):
        if about := _FAULT.fullmatch(fault):
            faults.setdefault(about[1], []).append(about[2][:1].upper() + about[2][1:])
    own = {_contents(table): table for table in book.house.tables.values()}
    return [
        each.marked("refused", *faults[each.name][:_MOST_FAULTS])
        if each.name in faults
        else _compared(each, tables.get(each.name), book, own)
        for each in built
    ]


def _built(found: FoundTable, book: Rulebook, just_text: bool) -> FoundTable:
    if found.state == "refused":
        return found
    draft = found.draft
    if just_text or found.from_book:
        rows = tuple(structs.replace(row, text_only=True) for row in draft.rows)
        draft = structs.replace(draft, rows=rows)
    else:
        draft = with_stated_effects(draft, book)
    if effects := sum(bool(row.effects) for row in draft.rows):
        remark = f"The words of {count(effects, 'row')} were read as effects."
        found = structs.replace(found, remarks=(*found.remarks, remark))
    written = _word_for_word(draft) if found.from_book else written_draft(draft)
    keys = {key: getattr(found, key) for key in ("title", "collection", "group", "credit")}
    faults: list[str] = []
    if table := read_table(found.name, written | keys, faults):
        return structs.replace(found, table=table)
    return found.marked(
        "refused", *(f.replace(f" {found.name}", "") for f in faults[:_MOST_FAULTS])
    )


def _word_for_word(draft: DraftTable) -> dict[str, Any]:
    """As ``written_draft``, but dice among the words are not put in braces to be rolled."""
    keys = ("roll", "result", "text", "text_only")
    return {"dice": draft.dice, "rows": [{k: getattr(row, k) for k in keys} for row in draft.rows]}


def _contents(table: Table) -> tuple[object, ...]:
    return tuple((row.low, row.high, row.result) for row in table.rows)


def _compared(
    found: FoundTable, table: Table | None, book: Rulebook, own: dict[tuple[object, ...], Table]
) -> FoundTable:
    if table is None or found.table is None:
        return found
    if missing := _calls(found.table) - _calls(table):
        names = ", ".join(sorted(missing))
        found = found.marked(found.state, f"It calls for {names}, which is not here to be rolled.")
    if old := book.house.tables.get(found.name):
        if (old.dice.text, old.rows) == (table.dice.text, table.rows):
            return found.marked("same", "You have it already.")
        return found.marked("differs", f"You have “{old.title}”, which differs. This replaces it.")
    if not found.from_book and (twin := own.get(_contents(table))):
        return found.marked("same", f"You have it already, as {twin.name}.")
    return found


def _calls(table: Table) -> set[str]:
    texts = (text for row in table.rows for text in (row.result, row.text))
    return {call["table"] for text in texts for call in TABLE_CALL.finditer(text)}


def with_tables(book: Rulebook, found: Sequence[FoundTable], taken: Collection[str]) -> Rulebook:
    """``found`` has been checked."""
    return _with(book, _linked(book, found, taken))


def _with(book: Rulebook, tables: dict[str, Table]) -> Rulebook:
    return with_house_rules(book, HouseRules(book.house.numbers, {**book.house.tables, **tables}))


def _linked(book: Rulebook, found: Sequence[FoundTable], taken: Container[str]) -> dict[str, Table]:
    """The tables taken. A call for one that will not be there is put into words."""
    titles, known = {each.name: each.title for each in found}, set(book.tables)

    def kept(call: re.Match[str]) -> str:
        name = call["table"]
        if name in taken or name in known:
            return call[0]
        return f"(roll on {titles.get(name) or name.rpartition('.')[2].replace('_', ' ')})"

    def linked(table: Table) -> Table:
        rows = (
            structs.replace(
                row, result=TABLE_CALL.sub(kept, row.result), text=TABLE_CALL.sub(kept, row.text)
            )
            for row in table.rows
        )
        return structs.replace(table, rows=tuple(rows))

    return {each.name: linked(each.table) for each in found if each.table and each.name in taken}
