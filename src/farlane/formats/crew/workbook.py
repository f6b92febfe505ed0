"""Choose the sheets of a workbook that hold the crew, its ship, its money and its stash."""

import re

from farlane.formats.crew.keys import TOTALS, field_of
from farlane.formats.spreadsheet import heading_key
from farlane.formats.workbooks.reader import Worksheet, WorksheetText, text_of

_CREW_WORDS = re.compile(r"\b(?:name|species|class|reactions?|speed|combat|toughness|savvy|luck)\b")
_CREW_SHEET = re.compile(r"\b(?:crew|roster|characters|party)\b", re.IGNORECASE)
_SECTIONS = ("ship", "stash", "rumours", "credits")
_QUANTITIES = ("qty", "quantity", "count", "number", "amount")


def crew_text(data: bytes) -> WorksheetText:
    return text_of(data, _fit, sequel=_as_section)


def _fit(sheet: WorksheetText) -> int:
    """A sheet of foes has the same headings, so its name counts for more than they do."""
    words = len(set(_CREW_WORDS.findall(sheet.text.lower())))
    return words + (10 if words and _CREW_SHEET.search(sheet.name) else 0)


def _as_section(sheet: Worksheet) -> str:
    """A sheet with a name such as Ship or Stash, as that part of a list would be typed."""
    if (section := field_of(sheet.name)) not in _SECTIONS:
        return ""
    rows = [[str(cell) for cell in row] for row in sheet.rows if any(row)]
    if field_of("".join(rows[0])) == section:  # its own title
        rows = rows[1:]
    if section == "stash":
        lines = _stash_lines(rows)
    else:
        top = [cell for row in rows[:1] for cell in row if cell]
        across = len(rows) == 2 and (len(top) > 2 or all(map(field_of, top)))
        pairs = zip(*rows, strict=True) if across else rows
        lines = [": ".join(filter(None, cells)) for cells in pairs]
    if section != "credits":
        lines.insert(0, f"{sheet.name}:")
    elif not all(field_of(line.partition(":")[0]) in TOTALS for line in lines):
        return ""  # a ledger
    return "".join(f"{line}\n" for line in lines)


def _stash_lines(rows: list[list[str]]) -> list[str]:
    """Under headings, a number is the quantity only in a column that says so."""
    if not rows or field_of(next(filter(None, rows[0]))) not in ("name", "gear"):
        return [", ".join(filter(None, row)) for row in rows]
    lines = []
    for row in rows[1:]:
        cells = [(head, cell) for head, cell in zip(rows[0], row, strict=True) if cell]
        lines.append(" ".join([cells[0][1], *(_after_item(*cell) for cell in cells[1:])]))
    return lines


def _after_item(heading: str, cell: str) -> str:
    if heading_key(heading) in _QUANTITIES:
        return f"x{cell}"
    return f"({heading} {cell})" if cell[0].isdigit() else f"({cell})"
