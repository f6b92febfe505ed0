"""Find the cells of a table: in Markdown, in a spreadsheet's text, or lined up with spaces."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from farlane.formats.spreadsheet import find_separator, heading_key, read_rows, split_cells
from farlane.formats.tables.markup import plain_markdown
from farlane.formats.tables.rows import (
    ROLL_HEADINGS,
    RULE,
    TEXT_HEADINGS,
    WEIGHT_HEADINGS,
    RollRange,
    dice_named,
    read_range,
    read_weight,
)
from farlane.formats.text import TextLine, unbulleted

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(r"([0-9]{1,2})[-. ]{1,2}([a-z]{3})|([a-z]{3})[- ]([0-9]{1,2})")
_PIPE = re.compile(r"(?<!\\)\|(?![^\[\]|]{1,300}\]\])")  # not the bar within [[a note|its name]]
_PERCENT = r"([0-9]{1,3}(?:[.,][0-9]{1,4})? ?%)"
_PERCENT_FIRST = re.compile(rf"\(?{_PERCENT}\)?(?:[:,;]| [-–—])?\s+(\S.*)")
_PERCENT_LAST = re.compile(rf"(.*[^\s:,;–—-])[\s:,;–—-]{{1,40}}\(?{_PERCENT}\)?")
_NUMBER_HEADING = re.compile(r"^#(?=[\t,;])")  # which is not a comment
_SURE_HEADINGS = {"roll", *TEXT_HEADINGS, *WEIGHT_HEADINGS}
_SAMPLE = 200

Rows = Sequence[tuple[int, list[str]]]  # each with its line's number


class Grid(NamedTuple):
    rows: Rows
    separator: str
    above: Sequence[TextLine]
    below: Sequence[TextLine] = ()

    def cut_before(self, column: int) -> tuple["Grid", "Grid"]:
        """The lines above and below go with the left side."""
        left = [(number, cells[:column]) for number, cells in self.rows if any(cells[:column])]
        right = [(number, cells[column:]) for number, cells in self.rows if any(cells[column:])]
        return self._replace(rows=left), Grid(right, self.separator, ())


def range_in_cell(cell: str) -> RollRange | None:
    """Spreadsheets turn 1-2 into 2-Jan or 01-Feb. The smaller number came first either way."""
    date = _DATE.fullmatch(cell.lower())
    if date and (month := date[2] or date[3]) in _MONTHS:
        low, high = sorted([int(date[1] or date[4]), _MONTHS.index(month) + 1])
        return RollRange(low, high)
    return read_range(cell.removeprefix("=").strip('"'))


def is_number(cell: str) -> bool:
    return bool(range_in_cell(cell)) or read_weight(cell) is not None


def is_roll_heading(cell: str) -> bool:
    return heading_key(cell) in ROLL_HEADINGS or cell.startswith("dice:") or bool(dice_named(cell))


def find_grid(lines: Sequence[TextLine]) -> Grid | None:
    return _markdown_grid(lines) or _csv_grid(lines) or _percent_grid(lines) or _spaced_grid(lines)


def _markdown_grid(lines: Sequence[TextLine]) -> Grid | None:
    rules = [at for at, line in enumerate(lines) if "|" in line.text and RULE.fullmatch(line.text)]
    piped = [at for at, line in enumerate(lines) if line.text.lstrip(" >").startswith("|")]
    if not rules and len(piped) < 2:
        return None
    start = min(piped[:1] + [max(rule - 1, 0) for rule in rules[:1]])
    within = [at for at in range(start, len(lines)) if "|" in lines[at].text]
    # A link below the table may have a bar in it too.
    last = max(piped) if piped else within[-1]
    while last + 1 < len(lines) and "|" in lines[last + 1].text:
        last += 1
    body = [line for line in lines[start : last + 1] if not RULE.fullmatch(line.text)]
    rows = [(number, _markdown_cells(text)) for number, text in body if text.strip()]
    return Grid(rows, "|", lines[:start], lines[last + 1 :])


def _markdown_cells(text: str) -> list[str]:
    cells = _PIPE.split(text.strip().lstrip("> ").removeprefix("|"))
    return [plain_markdown(cell).strip() for cell in cells]


def _csv_grid(lines: Sequence[TextLine]) -> Grid | None:
    lines = [TextLine(number, _NUMBER_HEADING.sub("No.", text)) for number, text in lines]
    sample = [line for line in lines if not line.skipped][:_SAMPLE]
    if not (separator := find_separator(sample, _table_score) or _separator_of_words(sample)):
        return None
    wide = (line for line in sample if sum(map(bool, split_cells(line.text, separator))) > 1)
    start = next(wide).number
    above = [line for line in lines if line.number < start and not line.text.startswith("sep=")]
    rows = read_rows([line for line in lines if line.number >= start], separator, 2)
    return Grid([row for row in rows if any(row[1])], separator, above)


def _table_score(rows: list[list[str]]) -> int:
    """How many rows have a cell that is only a number, if enough do or a heading says so."""
    wide = [cells for row in rows if len(cells := list(filter(None, row))) > 1]
    headed = bool(wide) and any(heading_key(cell) in _SURE_HEADINGS for cell in wide[0])
    rolled = sum(is_number(cells[0]) or is_number(cells[-1]) for cells in wide)
    if headed and len(wide) * 2 > len(rows):
        return len(wide)
    return rolled if rolled > 1 and rolled * 2 >= len(wide) and rolled * 4 >= len(rows) else 0


def _separator_of_words(lines: Sequence[TextLine]) -> str:
    """That of columns with no numbers, which are even, and have no space after their commas."""
    for separator in "\t,;":
        rows = [split_cells(line.text, separator) for line in lines]
        even = len(rows) > 2 and {len(cells) for cells in rows} == {max(len(rows[0]), 2)}
        worded = all(len(cell) > 1 and not cell[0].isdigit() for row in rows[:2] for cell in row)
        if even and worded and f"{separator} " not in lines[0].text:
            return separator
    return ""


def _percent_grid(lines: Sequence[TextLine]) -> Grid | None:
    """Lines such as ``10% Meteor`` or ``Meteor (10%)``, whose chances add up to about 100."""
    filled = [line for line in lines if line.text.strip()]
    headed = any(line.text.lstrip().startswith("% ") for line in filled[:3])
    rows: list[tuple[int, list[str]]] = []
    for number, text in reversed(filled):
        words = unbulleted(text.strip())
        if headed:
            words = re.sub(r"^([0-9.]+) ", r"\1% ", words)
        if first := _PERCENT_FIRST.fullmatch(words):
            rows.append((number, [first[1], first[2]]))
        elif words.endswith(("%", "%)")) and (last := _PERCENT_LAST.fullmatch(words)):
            rows.append((number, [last[2], last[1]]))
        else:
            break
    total = sum(read_weight(cells[0]) or 0 for _, cells in rows)
    above = filled[: len(filled) - len(rows)]
    fits = len(rows) > max(len(above), 1) and 90 <= total <= 110
    if headed and fits and above:
        rows.append((above[-1].number, above.pop().text.split(maxsplit=1)))
    return Grid(rows[::-1], "\t", above) if fits else None


def _spaced_grid(lines: Sequence[TextLine]) -> Grid | None:
    """Rows of a roll and as many cells as the line above has headings."""
    filled = [line for line in lines if line.text.strip() and not RULE.fullmatch(line.text)]
    for gap, fewest in (("  ", 3), (" ", 4)):
        rows = [(number, re.split(f"{gap}+", text.strip())) for number, text in filled]
        rolled = [at for at, (_, cells) in enumerate(rows) if _is_spaced_row(cells)]
        start = next((at for at in rolled if at), 0)
        if not start or rolled[-1] - start < 2 or (width := len(rows[start][1])) < fewest:
            continue
        (number, headings), body = rows[start - 1], rows[start : rolled[-1] + 1]
        # Above a square, the headings are all numbers and the corner may be empty.
        if len(headings) == width - 1 and all(map(range_in_cell, headings)):
            headings = ["", *headings]
        headed = is_roll_heading(headings[0]) or all(map(range_in_cell, headings[1:]))
        below = filled[rolled[-1] + 1 :]
        even = all(len(cells) == width and range_in_cell(cells[0]) for _, cells in body)
        wrapped = below and below[0].number == body[-1][0] + 1 and below[0].text[0] == " "
        if headed and even and not wrapped and len(headings) == width:
            return Grid([(number, headings), *body], gap, filled[: start - 1], below)
    return None


def _is_spaced_row(cells: Sequence[str]) -> bool:
    """A roll and then words. The headings of a d66's square are all numbers."""
    return len(cells) > 1 and bool(range_in_cell(cells[0])) and not all(map(range_in_cell, cells))
