"""Take one random table from a file that may be a workbook."""

import re

from msgspec import structs

from farlane.formats.tables.reader import pasted_table
from farlane.formats.workbooks.reader import SheetText, text_of
from farlane.rulebook.table_drafts import DraftTable

_DICE_HEADING = re.compile(r"^(?:[0-9]*d[0-9%]+|%|roll|weight)\t", re.IGNORECASE | re.MULTILINE)
_ROW = re.compile(r"^[0-9][-–+%0-9]*[\t .:]", re.MULTILINE)
_UNNAMED = re.compile(r"(?:sheet|tabelle|feuille?|hoja|foglio|blad) ?[0-9]*", re.IGNORECASE)


def table_text(data: bytes) -> SheetText:
    return text_of(data, has_rolls, rolls=True)


def has_rolls(sheet: SheetText) -> int:
    """How surely, from 0 to 2. Any sheet of notes could pass for a plain list."""
    return bool(_DICE_HEADING.search(sheet.text)) + (len(_ROW.findall(sheet.text)) > 1)


def sheet_title(sheet: SheetText) -> str:
    return "" if _UNNAMED.fullmatch(sheet.name) else sheet.name


def table_from(
    sheet: SheetText, dice: str = "", name: str = "", columns: str = ""
) -> tuple[DraftTable, list[str]]:
    draft, report = pasted_table(sheet.text, dice, name, columns)
    title = draft.title if name else draft.title or sheet_title(sheet)
    return structs.replace(draft, title=title), sheet.remarks + report
