"""A table in cells, from a spreadsheet or from Markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from farlane.errors import Refusal
from farlane.formats.spreadsheet import find_separator, heading_key, read_rows, split_cells
from farlane.formats.tables.markup import plain_markdown
from farlane.formats.tables.rows import (
    ROLL_HEADINGS,
    RULE,
    TEXT_HEADINGS,
    ParsedRow,
    ParsedTable,
    RollRange,
    count_consecutive,
    dice_named,
    plain_dice,
    read_roll,
    with_title,
)
from farlane.formats.text import TextLine, line_numbers, quoted

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(r"([0-9]{1,2})[-. ]{1,2}([a-z]{3})|([a-z]{3})[- ]([0-9]{1,2})")
_PIPE = re.compile(r"(?<!\\)\|")
_SAMPLE = 200

Rows = Sequence[tuple[int, list[str]]]

_MOST_COLUMNS = 40
_WEIGHTS = ("weight", "weights", "weighting", "chance", "chances", "odds", "frequency")
_HIGHS = ("max", "maximum", "to", "high", "highest", "end", "upper", "rangemax", "rollmax")


class Grid(NamedTuple):
    rows: list[tuple[int, list[str]]]  # each with its line's number
    separator: str
    above: list[TextLine]
    below: Sequence[TextLine] = ()


def _roll_in(cell: str) -> RollRange | None:
    """Spreadsheets turn 1-2 into 2-Jan or 01-Feb. The smaller number came first either way."""
    date = _DATE.fullmatch(cell.lower())
    if date and (month := date[2] or date[3]) in _MONTHS:
        low, high = sorted([int(date[1] or date[4]), _MONTHS.index(month) + 1])
        return RollRange(low, high)
    return read_roll(cell.removeprefix("=").strip('"'))


def find_grid(lines: Sequence[TextLine]) -> Grid | None:
    return _markdown_grid(lines) or _csv_grid(lines)


def _markdown_grid(lines: Sequence[TextLine]) -> Grid | None:
    rules = [at for at, line in enumerate(lines) if "|" in line.text and RULE.fullmatch(line.text)]
    piped = [at for at, line in enumerate(lines) if line.text.lstrip(" >").startswith("|")]
    if not rules and len(piped) < 2:
        return None
    start = min(piped[:1] + [max(rule - 1, 0) for rule in rules[:1]])
    within = [at for at in range(start, len(lines)) if "|" in lines[at].text]
    body = [line for line in lines[start : within[-1] + 1] if not RULE.fullmatch(line.text)]
    rows = [(number, _markdown_cells(text)) for number, text in body if text.strip()]
    below = [line for line in lines[within[-1] + 1 :] if not line.text.startswith("^")]
    return Grid(rows, "|", list(lines[:start]), below)


def _markdown_cells(text: str) -> list[str]:
    cells = _PIPE.split(text.strip().lstrip("> ").removeprefix("|"))
    return [plain_markdown(cell).strip() for cell in cells]


def _csv_grid(lines: Sequence[TextLine]) -> Grid | None:
    sample = [line for line in lines if not line.skipped][:_SAMPLE]
    if not (separator := find_separator(sample, _table_score)):
        return None
    wide = (line for line in sample if sum(map(bool, split_cells(line.text, separator))) > 1)
    start = next(wide).number
    above = [line for line in lines if line.number < start and not line.text.startswith("sep=")]
    rows = read_rows([line for line in lines if line.number >= start], separator, 2)
    return Grid([row for row in rows if any(row[1])], separator, above)


def _table_score(rows: list[list[str]]) -> int:
    """How many rows have a cell that is only a roll, if enough do or a heading says so."""
    wide = [cells for row in rows if len(cells := list(filter(None, row))) > 1]
    headed = bool(wide) and any(heading_key(cell) in TEXT_HEADINGS for cell in wide[0])
    rolled = sum(bool(_roll_in(cells[0]) or _roll_in(cells[-1])) for cells in wide)
    if headed and len(wide) * 2 > len(rows):
        return len(wide)
    return rolled if rolled > 1 and rolled * 2 >= len(wide) and rolled * 4 >= len(rows) else 0


def read_grid(grid: Grid) -> ParsedTable:
    if any(any(cells[_MOST_COLUMNS:]) for _, cells in grid.rows):
        raise Refusal(f"It has more than {_MOST_COLUMNS} columns, too many for a random table.")
    width = min(max((len(cells) for _, cells in grid.rows), default=0), _MOST_COLUMNS)
    padded = [(number, (cells + [""] * width)[:width]) for number, cells in grid.rows]
    above, headings, rows = _split_at_headings(padded, width)
    rolled = [column for column in range(width) if _holds_numbers(rows, column)]
    joiner = f"{grid.separator} " if grid.separator in ",;" and any(headings) else "; "
    found = ParsedTable(entries=list(_entries(rows, headings, rolled, joiner)))
    found.dice = next(filter(None, map(_dice_in, headings)), "")
    with_title(found, [*grid.above, *above])
    words = [head for at, head in enumerate(headings) if head and at not in rolled]
    if not found.title and len(words) == 1 and heading_key(words[0]) not in TEXT_HEADINGS:
        found.title = words[0]
    if dated := [n for n, cells in rows if any(_is_date(cells[column]) for column in rolled)]:
        found.remarks.append(f"Dates such as 2-Jan were read as ranges: {line_numbers(dated)}.")
    if unused := [line.number for line in grid.below if line.text.strip()]:
        found.remarks.append(f"Left out, below the table: {line_numbers(unused)}.")
    return found


def _is_date(cell: str) -> bool:
    return bool(_roll_in(cell)) and not read_roll(cell) and not cell.startswith("=")


def _split_at_headings(rows: Rows, width: int) -> tuple[list[TextLine], list[str], Rows]:
    first = next((at for at, (_, cells) in enumerate(rows) if _is_row(cells)), 1)
    if not first or not rows:
        return [], [""] * width, rows
    headings = rows[first - 1][1]
    above = [TextLine(number, " ".join(cells)) for number, cells in rows[: first - 1]]
    return above, headings, [row for row in rows[first:] if row[1] != headings]


def _is_row(cells: Sequence[str]) -> bool:
    filled = list(filter(None, cells))
    if any(heading_key(cell) in ROLL_HEADINGS or cell.startswith("dice:") for cell in filled[:1]):
        return False
    return bool(filled) and bool(_roll_in(filled[0]) or _roll_in(filled[-1]))


def _holds_numbers(rows: Rows, column: int) -> bool:
    filled = [cells[column] for _, cells in rows if cells[column]]
    return sum(bool(_roll_in(cell)) for cell in filled) * 2 > len(filled)


def _dice_in(heading: str) -> str:
    return plain_dice(heading.strip("`").removeprefix("dice:")) or dice_named(heading)


def _entries(
    rows: Rows, headings: list[str], rolled: list[int], joiner: str
) -> Iterator[ParsedRow]:
    """``rolled`` are the columns of numbers. Each column of rolls starts a block of rows."""
    keys = [heading_key(heading) for heading in headings]
    weights = [column for column in rolled if keys[column] in _WEIGHTS]
    named = [at for at in rolled if keys[at] in ROLL_HEADINGS or dice_named(headings[at])]
    leading = [at for at in rolled if not any(cells[:at] != [""] * at for _, cells in rows)]
    unnamed = (at for at in leading or rolled if at not in weights and _is_roll_column(rows, at))
    starts = named[:1] or list(unnamed)
    if not starts:
        yield from _weighted(rows, headings, weights[:1], joiner)
        return
    for column in rolled:
        if column > starts[-1] + 1 and _continues_table(rows, starts[-1], column):
            starts.append(column)
    spans = pairwise([0, *starts[1:], len(headings)])
    for at, span in zip(starts, spans, strict=True):
        yield from _block(rows, headings, at, range(*span), joiner)


def _rolls(rows: Rows, column: int) -> list[RollRange]:
    return [roll for _, cells in rows if (roll := _roll_in(cells[column]))]


def _is_roll_column(rows: Rows, column: int) -> bool:
    """Whether the numbers are rolls, and not prices or the like."""
    rolls = set(_rolls(rows, column))
    leftmost = not any(any(cells[:column]) for _, cells in rows)
    return leftmost or count_consecutive(rolls) * 2 >= len(rolls)


def _continues_table(rows: Rows, left: int, right: int) -> bool:
    """Whether a further column of numbers is more of the same table, down or across."""
    lefts, rights = _rolls(rows, left), _rolls(rows, right)
    worded = any(any(cells[right + 1 :]) for _, cells in rows)
    if worded and lefts == rights and len(lefts) > 2:
        raise Refusal("There are two tables here, side by side. Bring them one at a time.")
    return worded and (rights[0].follows(lefts[-1]) or rights[0].follows(lefts[0]))


def _block(rows: Rows, headings: list[str], at: int, span: range, joiner: str) -> list[ParsedRow]:
    paired = at + 2 in span and _is_upper_end(rows, headings, at)
    words = [column for column in span if column != at and not (paired and column == at + 1)]
    entries: list[ParsedRow] = []
    for number, cells in rows:
        text, roll = _row_text(cells, headings, words, joiner), _roll_in(cells[at])
        if roll and paired and (upper := _roll_in(cells[at + 1])):
            roll = upper._replace(low=roll.low)
        if roll:
            entries.append(ParsedRow(f"line {number}", roll, text))
        elif cells[at] and text:
            raise Refusal(
                f"On line {number}, {quoted(cells[at])} is not a roll. Write it like 2-4 or 12+. "
                "If a spreadsheet made it a date, format that column as text."
            )
        elif entries and (more := text or cells[at]):
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text} {more}")
    return entries


def _is_upper_end(rows: Rows, headings: Sequence[str], at: int) -> bool:
    if not _holds_numbers(rows, at + 1):
        return False
    lows, highs = _rolls(rows, at), _rolls(rows, at + 1)
    chained = all(low.follows(high) for high, low in zip(highs, lows[1:], strict=False))
    return heading_key(headings[at + 1]) in _HIGHS or (chained and len(lows) == len(highs))


def _weighted(
    rows: Rows, headings: list[str], weights: list[int], joiner: str
) -> Iterator[ParsedRow]:
    words = [column for column in range(len(headings)) if column not in weights]
    reached = 0
    for number, cells in rows:
        roll = None
        for column in weights:
            weight = _roll_in(cells[column] or "1")
            if weight is None or weight.low != weight.high or weight.low < 1:
                raise Refusal(
                    f"On line {number}, {quoted(cells[column])} is not a weight. "
                    "Give a whole number from 1 up."
                )
            roll, reached = RollRange(reached + 1, reached + weight.low), reached + weight.low
        yield ParsedRow(f"line {number}", roll, _row_text(cells, headings, words, joiner))


def _row_text(cells: list[str], headings: list[str], columns: Sequence[int], joiner: str) -> str:
    """The first cell, then the others under their headings."""
    filled = [column for column in columns if cells[column]]
    text = "".join(cells[column] for column in filled[:1])
    for column in filled[1:]:
        heading = headings[column]
        if heading_key(heading) in TEXT_HEADINGS:
            text += f": {cells[column]}"
        else:
            text += f"; {heading}: {cells[column]}" if heading else joiner + cells[column]
    return text
