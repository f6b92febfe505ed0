"""Take one random table from a file that may be a workbook."""

import re

from msgspec import structs

from farlane.errors import Refusal
from farlane.formats.datasworn import is_book
from farlane.formats.tables.reader import pasted_table
from farlane.formats.workbooks.reader import WorksheetText, text_of
from farlane.rulebook.packs import DATASWORN_HINT
from farlane.rulebook.table_drafts import DraftTable

_DICE_HEADING = re.compile(r"^(?:[0-9]*d[0-9%]+|%|roll|weight)\t", re.IGNORECASE | re.MULTILINE)
_ROW = re.compile(r"^[0-9][-–+%0-9]*[\t .:]", re.MULTILINE)
_TOP_LINES = 10
_UNNAMED = re.compile(r"(?:sheet|tabelle|feuille?|hoja|foglio|blad) ?[0-9]*", re.IGNORECASE)


def table_text(data: bytes) -> WorksheetText:
    return text_of(data, has_rolls, rolls=True)


def has_rolls(sheet: WorksheetText) -> int:
    """How surely, from 0 to 2. Any sheet of notes could pass for a plain list."""
    return bool(_DICE_HEADING.search(sheet.text)) + (len(_ROW.findall(sheet.text)) > 1)


def sheet_title(sheet: WorksheetText) -> str:
    return "" if _UNNAMED.fullmatch(sheet.name) else sheet.name


def title_or(label: str, title: str, text: str) -> str:
    """A column's heading, such as “Encounter”, says less than the name of its sheet or file."""
    for line in text.split("\n", _TOP_LINES)[:_TOP_LINES]:
        cells = [cell for part in re.split(r"[\t,;|]", line) if (cell := part.strip(' "\r'))]
        if cells == [title]:
            break
        if title in cells:
            return label or title
    return title or label


def table_from(
    sheet: WorksheetText,
    dice: str = "",
    name: str = "",
    columns: str = "",
    small_credits: bool = False,
) -> tuple[DraftTable, list[str]]:
    if is_book(sheet.text):
        raise Refusal(f"This cannot be taken as one table. {DATASWORN_HINT}")
    draft, report = pasted_table(sheet.text, dice, name, columns, small_credits)
    title = draft.title if name else title_or(sheet_title(sheet), draft.title, sheet.text)
    return structs.replace(draft, title=title), sheet.remarks + report
