"""Find every table in some files: a folder, a workbook, a text of several, or a Datasworn book."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from msgspec import structs

from farlane import limits
from farlane.control_characters import without_controls
from farlane.errors import Refusal
from farlane.formats.tables.datasworn import is_book, read_datasworn
from farlane.formats.tables.files import has_rolls, sheet_title
from farlane.formats.tables.reader import ImportedTable, read_tables
from farlane.formats.text import tidy
from farlane.formats.workbooks.reader import WorksheetText, is_workbook, read_workbook
from farlane.rulebook.table_collections import FoundTable
from farlane.rulebook.table_drafts import (
    OWN_FAMILY,
    unused_key,
)
from farlane.user_files import check_length, decode, read_bytes
from farlane.wording import folded

LOOSE_TABLES = "Imported tables"  # the collection of those that came with no folder or book

_NOT_A_TABLE = re.compile(r"read ?me|licen[cs]e|credits|changelog|notes|about|index|instructions")
_WORDS_OF_PROSE = 20  # in the average line


class TableFile(NamedTuple):
    path: str  # with the folder that was chosen, if one was, and "/" between
    data: bytes
    fault: str = ""  # why it could not be read


class FoundTables(NamedTuple):
    tables: list[FoundTable]
    remarks: list[str]

    @property
    def are_many(self) -> bool:
        """A workbook's other sheets are not tables, unless they look like them."""
        likely = [each for each in self.tables if each.state != "doubtful"]
        return len(likely) > 1 or any(each.from_book for each in likely)


def files_at(paths: Sequence[Path]) -> Iterator[TableFile]:
    """Those named, and all within those that are folders."""
    listed: list[tuple[str, Path]] = []
    for path in paths:
        if not path.exists():
            raise Refusal(f"There is no file or folder {path}. Check its name.")
        for file in _within(path) if path.is_dir() else [path]:
            inside = file.relative_to(path).as_posix()
            listed.append((f"{path.resolve().name}/{inside}" if file != path else path.name, file))
            if len(listed) > limits.FILES_AT_ONCE:
                raise Refusal(f"That is more than {limits.FILES_AT_ONCE:,} files. Bring fewer.")
    for name, file in listed:
        try:
            yield TableFile(name, read_bytes(file))
        except Refusal as refusal:
            yield TableFile(name, b"", str(refusal))


def holds_many(path: Path) -> bool:
    return path.is_dir() or (path.is_file() and find_tables(files_at([path])).are_many)


def _within(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _is_hidden(name)]
        files = (Path(parent, name) for name in names if not _is_hidden(name))
        yield from filter(Path.is_file, files)


def _is_hidden(name: str) -> bool:
    """As are the files that a system or a spreadsheet program leaves behind."""
    return name.startswith((".", "~$")) or name.lower() in ("thumbs.db", "desktop.ini", "__macosx")


def find_tables(files: Iterable[TableFile]) -> FoundTables:
    """A file that cannot be read is listed as a refused table."""
    by_file: list[tuple[list[str], list[FoundTable]]] = []
    remarks: list[str] = []
    size = tables = 0
    for file in files:
        path = PurePosixPath(tidy(without_controls(file.path)))
        if path.parts[1:] and any(map(_is_hidden, path.parts[1:])):
            continue
        if (size := size + len(file.data)) > limits.BYTES_AT_ONCE:
            raise Refusal(f"That is more than {limits.BYTES_AT_ONCE // 2**20} MB. Bring less.")
        found = _in_file(file, path, remarks)
        if (tables := tables + len(found)) > limits.TABLES_AT_ONCE:
            raise Refusal(f"That is more than {limits.TABLES_AT_ONCE:,} tables. Bring fewer.")
        by_file.append(([folded(part) for part in path.parts], found))
    if not by_file:
        raise Refusal("There are no files there. Choose the tables' files, or their folder.")
    # Names are given in an order that is the same each time, so a second import finds the first.
    by_file.sort(key=lambda pair: pair[0])
    return FoundTables(_named_apart(each for _, found in by_file for each in found), remarks)


def _named_apart(tables: Iterable[FoundTable]) -> list[FoundTable]:
    named: dict[str, FoundTable] = {}
    for each in tables:
        if each.from_book and each.name in named:
            each = each.marked("refused", f"It is also in {named[each.name].file}.")
        name = unused_key(each.name, named)
        named[name] = structs.replace(each, name=name)
    return list(named.values())


def _in_file(file: TableFile, path: PurePosixPath, remarks: list[str]) -> list[FoundTable]:
    try:
        if file.fault:
            raise Refusal(file.fault)
        check_length(len(file.data), path.name)
        if is_workbook(file.data):
            workbook = read_workbook(file.data)
            remarks += [f"{path.name}: {remark}" for remark in workbook.remarks]
            sheets = [sheet.as_text(rolls=True) for sheet in workbook.sheets]
        elif is_book(text := decode(file.data)):
            return read_datasworn(text, str(path))
        else:
            sheets = [WorksheetText(text)]
    except Refusal as refusal:
        return [_placed(path, path.name, several=False).marked("refused", str(refusal))]
    tables = [(sheet, table) for sheet in sheets for table in _tables_on(sheet, path)]
    return [_found(path, sheet, table, len(tables) > 1) for sheet, table in tables]


def _tables_on(sheet: WorksheetText, path: PurePosixPath) -> list[ImportedTable]:
    try:
        return read_tables(sheet.text, sheet_title(sheet) or path.stem)
    except Refusal as refusal:
        return [ImportedTable(remarks=[str(refusal)])]


def _placed(path: PurePosixPath, title: str, several: bool) -> FoundTable:
    """Its collection is the folder that was chosen, or else its file if that has ``several``."""
    collection, *groups = [*path.parts[:-1], *([path.stem] if several else [])] or [LOOSE_TABLES]
    within = [collection, *groups[-2:]] if path.parts[1:] or several else []
    keys = ("-".join(re.findall(r"\w+", folded(part)))[:26].strip("-") for part in (*within, title))
    return FoundTable(
        name=".".join([OWN_FAMILY, *(key or "table" for key in keys)]),
        title=title[: limits.NAME_CHARACTERS],
        file=str(path),
        collection=collection[: limits.NAME_CHARACTERS],
        group=" › ".join(groups)[: limits.NAME_CHARACTERS],
    )


def _found(
    path: PurePosixPath,
    sheet: WorksheetText,
    table: ImportedTable,
    several: bool,
) -> FoundTable:
    label = sheet_title(sheet) or path.stem
    found = _placed(path, table.title or label, several)
    if not table.rows:
        return found.marked("refused", *table.remarks)
    found = structs.replace(found, draft=table, remarks=(*sheet.remarks, *table.remarks[1:]))
    if _is_doubtful(sheet, table, label):
        return found.marked("doubtful", "It has no rolls, and may not be a random table.")
    return found


def _is_doubtful(sheet: WorksheetText, table: ImportedTable, label: str) -> bool:
    """Any lines of text can pass for a plain list, and any sheet for a table."""
    if sheet.name and "\t" in sheet.text and not has_rolls(sheet):
        return True
    words = sum(len(row.result.split()) for row in table.rows) / len(table.rows)
    unlike_a_list = len(table.rows) < 2 or words > _WORDS_OF_PROSE
    return not table.dice and bool(unlike_a_list or _NOT_A_TABLE.fullmatch(folded(label)))
