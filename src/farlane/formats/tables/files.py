"""Take one random table from a file that may be a workbook."""

import re
from pathlib import PurePath

from msgspec import structs

from farlane.errors import Refusal
from farlane.formats.tables.datasworn import is_book
from farlane.formats.tables.reader import ImportedTable, read_table_text
from farlane.formats.workbooks.reader import WorksheetText, text_of
from farlane.rulebook.book import Rulebook
from farlane.rulebook.packs import DATASWORN_HINT
from farlane.rulebook.table_drafts import doubts_about, with_stated_effects

_DICE_HEADING = re.compile(r"^(?:[0-9]*d[0-9%]+|%|roll|weight)\t", re.IGNORECASE | re.MULTILINE)
_ROW = re.compile(r"^[0-9][-–+%0-9]*[\t .:]", re.MULTILINE)
_UNNAMED = re.compile(r"(?:sheet|tabelle|feuille?|hoja|foglio|blad) ?[0-9]*", re.IGNORECASE)


def table_text(data: bytes) -> WorksheetText:
    return text_of(data, has_rolls, rolls=True)


def has_rolls(sheet: WorksheetText) -> int:
    """How surely, from 0 to 2. Any sheet of notes could pass for a plain list."""
    return bool(_DICE_HEADING.search(sheet.text)) + (len(_ROW.findall(sheet.text)) > 1)


def sheet_title(sheet: WorksheetText) -> str:
    return "" if _UNNAMED.fullmatch(sheet.name) else sheet.name


def table_from(
    sheet: WorksheetText,
    book: Rulebook,
    *,
    dice: str = "",
    name: str = "",
    columns: str = "",
    file: str = "",
) -> ImportedTable:
    """With its effects. ``name`` is the table that it replaces, which has a title already."""
    if is_book(sheet.text):
        raise Refusal(f"This cannot be taken as one table. {DATASWORN_HINT}")
    label = "" if name else sheet_title(sheet)
    table = with_stated_effects(read_table_text(sheet.text, dice, columns, label), book)
    title = table.title or ("" if name else PurePath(file).stem)
    remarks = [*sheet.remarks, *table.remarks, *doubts_about(table, book)]
    return structs.replace(table, name=name, title=title, remarks=remarks)
