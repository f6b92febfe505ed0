"""Find the running headers and page numbers that come with text copied from a PDF."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from farlane.formats.tables.pasted import RowMarker, opening_rolls
from farlane.formats.tables.rows import RollRange, heads_columns, read_range
from farlane.formats.text import TextLine, tidy

_PAGE_MARK = re.compile(
    r"^\W*(?:[Pp]age |PAGE )?[0-9]+(?: ?(?:of|/) ?[0-9]+)?[^\w.]*$|^(?:©|Copyright\b)|\([Oo]rder #"
    r"|^(?:[0-9]+\W+)?(?:Chapter|CHAPTER|Appendix|APPENDIX|Part|PART) (?:[0-9]+|[A-Z]\w*)\b.*[^.]$"
    r"|\((?i:cont(?:inued|'d|’d|\.)?)\)$|^(?i:continued (?:on|from|overleaf))"
)
_PAGE_NUMBER = re.compile(r"^[0-9]{1,3}\W+|\W[0-9]{1,3}$")
_LONGEST = 80
_GAP = 3


def find_page_headers(lines: Sequence[TextLine]) -> set[int]:
    """The numbers of the lines that belong to the page, and not to the numbered table on it."""
    filled = [TextLine(number, tidy(text)) for number, text in lines if text.strip()]
    markers = _row_markers(filled)
    rows = in_sequence(markers)
    if len(rows) < 2 or len(rows) * 2 < len(markers):
        return set()
    first, loose = min(rows), _loose_lines(filled, markers, rows)
    above = {_form(text) for at, text in loose.items() if at < first}
    below = {at: text for at, text in loose.items() if at > first and _is_label(text)}
    forms = Counter(map(_form, loose.values()))
    found = {at for at, text in loose.items() if _PAGE_MARK.search(text)}
    for at, text in below.items():
        times = forms[_form(text)]
        # A line that ends most rows, such as "Damage 2", is part of them.
        numbered = _PAGE_NUMBER.search(text) and times * 3 <= max(len(rows), 6)
        apart = filled[at - 1].text.endswith((".", "!", "?")) and " " in _form(text)
        if (
            _form(text) in above
            or (numbered and times > 1)
            or (apart and (numbered or text.isupper()))
        ):
            found.add(at)
    found |= _beside(found, below, forms)
    return {filled[at].number for at in found | _headers_above(loose, first, forms, found)}


def _row_markers(filled: Sequence[TextLine]) -> dict[int, RowMarker]:
    """A page's number may happen to be a row's too. Its line is the one that runs on each page."""
    markers = opening_rolls(filled)
    numbers = Counter(marker.roll.low for marker in markers.values())
    texts = Counter(_form(line.text) for line in filled)
    for at, marker in list(markers.items()):
        text = filled[at].text
        running = _PAGE_MARK.search(text) or texts[_form(text)] > 1
        if running and numbers[marker.roll.low] == 2 and _form(text) and not marker.marked:
            numbers[markers.pop(at).roll.low] -= 1
    return markers


def in_sequence(markers: dict[int, RowMarker]) -> dict[int, RollRange]:
    """The lines whose number leads on from the row before, or to the next."""
    rows: dict[int, RollRange] = {}
    rolls, last = [marker.roll for marker in markers.values()], None
    for place, (at, roll) in enumerate(zip(markers, rolls, strict=True)):
        coming = rolls[place + 1 : place + 3]
        skipped = last and coming and coming[0].follows(last)
        leads = any(each.follows(roll) for each in coming[: 1 if last else 2])
        if not skipped and (leads or (last and roll.follows(last))):
            rows[at] = last = roll
    return rows


def _loose_lines(
    lines: Sequence[TextLine], markers: dict[int, RowMarker], rows: dict[int, RollRange]
) -> dict[int, str]:
    """By index, the short lines that neither open a row nor might, with a mistyped number."""
    kept = set(rows) | {at for at, marker in markers.items() if marker.roll.low != marker.roll.high}
    # The line after a number that stands alone holds its row's words.
    kept |= {at + 1 for at in kept if read_range(lines[at].text)}
    for (start, last), (end, roll) in pairwise(rows.items()):
        if not roll.follows(last):
            kept |= {at for at in range(start, end) if at in markers}
    # After the last row, a number close above it is a row past a gap.
    end, last = max(rows.items())
    kept |= {at for at in markers if at > end and 0 < markers[at].roll.low - last.high <= _GAP}
    short = (at for at, line in enumerate(lines) if len(line.text) <= _LONGEST)
    return {at: lines[at].text for at in short if at not in kept}


def _form(text: str) -> str:
    """What stays the same from page to page."""
    return _PAGE_NUMBER.sub("", text).strip().casefold()


def _is_label(text: str) -> bool:
    """Neither the end of a sentence nor the rest of one."""
    words = _PAGE_NUMBER.sub("", text)
    return heads_columns(text) or not (words[:1].islower() or text.endswith((".", "!", "?", ",")))


def _beside(found: set[int], loose: dict[int, str], forms: Counter[str]) -> set[int]:
    """Headers next to a page's number, which are in capitals or come on several pages."""
    labels = {at for at, text in loose.items() if not text[0].isdigit()}
    headers = {at for at in labels if loose[at].isupper() or forms[_form(loose[at])] > 1}
    return {at for at in headers if at - 1 in found or at + 1 in found}


def _headers_above(
    loose: dict[int, str], first: int, forms: Counter[str], found: set[int]
) -> set[int]:
    """What comes again on a later page is a header, but one line must stay to be the title."""
    above = [at for at in loose if at < first and at not in found]
    titles = [at for at in above if _is_label(loose[at]) and not heads_columns(loose[at])]
    return {at for at in titles[:-1] if forms[_form(loose[at])] > 1}
