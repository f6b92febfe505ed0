"""Choose the sheet of a workbook that holds the crew."""

import re

from farlane.formats.workbooks.reader import SheetText, text_of

_CREW_WORDS = re.compile(r"\b(?:name|species|class|reactions?|speed|combat|toughness|savvy|luck)\b")
_CREW_SHEET = re.compile(r"\b(?:crew|roster|characters|party)\b", re.IGNORECASE)


def crew_text(data: bytes) -> SheetText:
    return text_of(data, _fit)


def _fit(sheet: SheetText) -> int:
    """A sheet of foes has the same headings, so its name counts for more than they do."""
    words = len(set(_CREW_WORDS.findall(sheet.text.lower())))
    return words + (10 if words and _CREW_SHEET.search(sheet.name) else 0)
