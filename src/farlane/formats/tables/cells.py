"""Read a table from its cells: which columns hold rolls or weights, and which hold words."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from farlane.errors import Refusal
from farlane.formats.spreadsheet import heading_key
from farlane.formats.tables.grids import Grid, Rows, is_number, is_roll_heading, range_in_cell
from farlane.formats.tables.rows import (
    BLANK,
    HIGHEST_START,
    TEXT_HEADINGS,
    WEIGHT_HEADINGS,
    ParsedRow,
    ParsedTable,
    RollRange,
    by_weight,
    count_consecutive,
    dice_named,
    is_note,
    plain_dice,
    read_range,
    read_weight,
    with_title,
)
from farlane.formats.text import TextLine, line_numbers, quoted
from farlane.wording import listing

_MOST_COLUMNS = 40
_HIGHS = ("max", "maximum", "to", "high", "highest", "end", "upper", "rangemax", "rollmax")


def read_grid(grid: Grid, columns: str, split: bool) -> list[ParsedTable]:
    """One table or, with ``split``, those side by side. ``columns`` is "each" to roll each."""
    if any(any(cells[_MOST_COLUMNS:]) for _, cells in grid.rows):
        raise Refusal(f"It has more than {_MOST_COLUMNS} columns, too many for a random table.")
    width = min(max((len(cells) for _, cells in grid.rows), default=0), _MOST_COLUMNS)
    padded = [(number, (cells + [""] * width)[:width]) for number, cells in grid.rows]
    above, headings, rows = _split_at_headings(padded, width)
    unused = [line.number for line in grid.below if line.text.strip()]
    while len(rows) > 2 and is_note(rows[-1][1][0]) and not any(rows[-1][1][1:]):
        unused, rows = [rows[-1][0], *unused], rows[:-1]
    numeric = [column for column in range(width) if _holds_numbers(rows, column)]
    weights = [at for at in numeric if _holds_weights(rows, at, headings[at])]
    starts = _roll_columns(rows, headings, [at for at in numeric if at not in weights], split)
    for left, right in pairwise(starts):
        if not _continues_table(rows, headings, left, right):
            sides = grid.cut_before(right)
            return [table for side in sides for table in read_grid(side, columns, split)]
    found = ParsedTable(rows=[], dice=next(filter(None, map(_dice_in, headings)), ""))
    _add_rows(found, rows, headings, starts, weights)
    _put_into_words(found, columns, grid.separator, any(headings))
    with_title(found, [*grid.above, *above])
    words = [head for at, head in enumerate(headings) if head and at not in numeric]
    if len(words) == 1 and heading_key(words[0]) not in TEXT_HEADINGS:
        found.heading = words[0]
    if dated := [n for n, cells in rows if any(_is_date(cells[column]) for column in numeric)]:
        found.remarks.append(f"Dates such as 2-Jan were read as ranges: {line_numbers(dated)}.")
    found.leave_out("below the table", unused)
    return [found]


def _is_date(cell: str) -> bool:
    return bool(range_in_cell(cell)) and not read_range(cell) and not cell.startswith("=")


def _split_at_headings(rows: Rows, width: int) -> tuple[list[TextLine], list[str], Rows]:
    first = next((at for at, (_, cells) in enumerate(rows) if _is_row(cells)), 1)
    # A first row with a mistyped number must not pass for the headings.
    named = [at + 1 for at, (_, cells) in enumerate(rows[:first]) if _names_numbers(cells)]
    first = max(named, default=first)
    if not first or not rows:
        return [], [""] * width, rows
    headings = rows[first - 1][1]
    above = [TextLine(number, " ".join(cells)) for number, cells in rows[: first - 1]]
    return above, headings, [row for row in rows[first:] if row[1] != headings]


def _names_numbers(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    short = (cell for cell in filled if len(cell.split()) < 3)
    return len(filled) > 1 and any(
        is_roll_heading(cell) or cell == "%" or heading_key(cell) in WEIGHT_HEADINGS
        for cell in short
    )


def _is_row(cells: Sequence[str]) -> bool:
    filled = list(filter(None, cells))
    if not filled or (is_roll_heading(filled[0]) and len(filled[0].split()) < 3):
        return False
    return is_number(filled[0]) or is_number(filled[-1])


def _holds_numbers(rows: Rows, column: int) -> bool:
    filled = [cells[column] for _, cells in rows if cells[column]]
    return sum(map(is_number, filled)) * 2 > len(filled)


def _dice_in(heading: str) -> str:
    return plain_dice(heading.strip("`").removeprefix("dice:")) or dice_named(heading)


def _add_rows(
    found: ParsedTable, rows: Rows, headings: list[str], starts: list[int], weights: list[int]
) -> None:
    """Each column of rolls starts a block of rows. With none, the rows go by any weights."""
    # Beside weights, a column that only counts the rows is no roll.
    counted = [RollRange(n, n) for n in range(1, len(rows) + 1)]
    if weights and not found.dice and all(_rolls(rows, at) == counted for at in starts):
        _add_weighted(found, rows, headings, weights[0], starts)
    elif not starts:
        every = range(len(headings))
        found.rows = [_row(number, None, cells, headings, every) for number, cells in rows]
    else:
        spans = pairwise([0, *starts[1:], len(headings)])
        for at, span in zip(starts, spans, strict=True):
            words = [c for c in range(*span) if _rolls(rows, at) != _rolls(rows, c)]
            found.rows += _block(rows, headings, at, words)


def _holds_weights(rows: Rows, column: int, heading: str) -> bool:
    """A ``%`` heading may stand over percentile rolls too, which rise and don't add up to 100."""
    cells = [cells[column] for _, cells in rows if cells[column]]
    rolls = _rolls(rows, column)
    if any(roll.low != roll.high for roll in rolls):
        return False
    if heading_key(heading) in WEIGHT_HEADINGS:
        return True
    counts_up = len(rolls) > 2 and count_consecutive(rolls) == len(rolls) - 1
    percent = "%" in heading or all(cell.endswith("%") for cell in cells)
    total = sum(read_weight(cell) or 0 for cell in cells)
    return percent and not counts_up and (90 <= total <= 110 or rolls != sorted(set(rolls)))


def _add_weighted(
    found: ParsedTable, rows: Rows, headings: list[str], column: int, counters: list[int]
) -> None:
    words = [at for at in range(len(headings)) if at != column and at not in counters]
    # A sheet may end with the sum of its weights.
    last = heading_key("".join(rows[-1][1][at] for at in words))
    if len(rows) > 2 and last in ("", "total", "sum"):
        found.leave_out("as the sum of the weights", [rows[-1][0]])
        rows = rows[:-1]
    usual = "1" if heading_key(headings[column]).startswith("weight") else ""
    weights = [_weight(number, cells[column] or usual) for number, cells in rows]
    entries = [_row(number, None, cells, headings, words) for number, cells in rows]
    name = f"The column {quoted(headings[column])} was" if headings[column] else "The chances were"
    found.remarks.append(f"{name} read as weights, which add up to {float(sum(weights)):,g}.")
    by_weight(found, list(zip(entries, weights, strict=True)))


def _weight(number: int, cell: str) -> Fraction:
    if (weight := read_weight(cell)) is None:
        cause = f"{quoted(cell)} is not a weight" if cell else "the weight is missing"
        raise Refusal(f"On line {number}, {cause}. Give a number from 0 up.")
    return weight


def _rolls(rows: Rows, column: int) -> list[RollRange]:
    return [roll for _, cells in rows if (roll := range_in_cell(cells[column]))]


def _roll_columns(rows: Rows, headings: list[str], numeric: list[int], split: bool) -> list[int]:
    """Those of the ``numeric`` columns that hold rolls, and not prices or the like."""
    rolled = [at for at in numeric if _rolls(rows, at)]
    named = [at for at in rolled if is_roll_heading(headings[at])]
    leading = [at for at in rolled if not any(any(cells[:at]) for _, cells in rows)]
    runs = (at for at in rolled if _mostly_in_step(_rolls(rows, at)))
    starts = (named or leading or list(runs))[:1]
    for right in rolled if starts else ():
        left = starts[-1]
        if right <= left + 1 or not any(any(cells[right + 1 :]) for _, cells in rows):
            continue
        same_results = headings[right + 1] == headings[left + 1] != ""
        if not (right in named or headings[right] in ("", headings[left]) or same_results):
            continue
        is_another = split and _is_a_table(rows, headings, left, right)
        if is_another or _continues_table(rows, headings, left, right):
            starts.append(right)
    return starts


def _mostly_in_step(rolls: Sequence[RollRange]) -> bool:
    return count_consecutive(rolls) * 2 >= len(set(rolls))


def _continues_table(rows: Rows, headings: list[str], left: int, right: int) -> bool:
    """Whether a further column of rolls carries the numbers on, down or across."""
    lefts, first = _rolls(rows, left), _rolls(rows, right)[0]
    other_dice = len({_dice_in(headings[left]), _dice_in(headings[right])} - {""}) > 1
    follows = first.follows(lefts[-1]) or first.follows(lefts[0])
    return follows and not other_dice and not any(map(first.overlaps, lefts))


def _is_a_table(rows: Rows, headings: list[str], left: int, right: int) -> bool:
    """Whether a further column has rolls of its own. A copy of the first is for more results."""
    lefts, rights = _rolls(rows, left), _rolls(rows, right)
    if rights == lefts or rights[0].low > HIGHEST_START or len(set(rights)) < len(rights):
        return False
    if _dice_in(headings[right]):
        return _mostly_in_step(rights)
    return rights[0].low == lefts[0].low and count_consecutive(rights) == len(rights) - 1 > 1


def _block(rows: Rows, headings: list[str], at: int, columns: list[int]) -> list[ParsedRow]:
    paired = at + 1 in columns[:-1] and _is_upper_end(rows, headings, at)
    words = [column for column in columns if not (paired and column == at + 1)]
    entries: list[ParsedRow] = []
    for number, cells in rows:
        roll = range_in_cell(cells[at]) or _spelt_out_roll(cells[at])
        if roll and paired and (upper := range_in_cell(cells[at + 1])):
            roll = upper._replace(low=roll.low)
        row = _row(number, roll, cells, headings, words)
        if roll:
            entries.append(row)
        elif cells[at] and any(text for _, text in row.cells):
            raise Refusal(
                f"On line {number}, {quoted(cells[at])} is not a roll. Write it like 2-4 or 12+. "
                "If a spreadsheet made it a date, format that column as text."
            )
        elif entries and words:
            entries[-1] = _continued(entries[-1], row, cells[at])
    return entries


def _spelt_out_roll(cell: str) -> RollRange | None:
    """``+1 to +2`` and ``3, 4, 5`` are rolls only in a column that is known to hold them."""
    if re.fullmatch(r"[0-9]{1,3}(?: ?[,/] ?[0-9]{1,3})+", cell):
        first, *others = map(int, re.findall("[0-9]+", cell))
        consecutive = others == list(range(first + 1, first + 1 + len(others)))
        return RollRange(first, others[-1]) if consecutive else None
    return read_range(re.sub(r"\+(?=[0-9])", "", cell))


def _continued(row: ParsedRow, rest: ParsedRow, loose: str) -> ParsedRow:
    """A line with no roll carries on each cell above it. ``loose`` is text that lost its column."""
    more = [text for _, text in rest.cells]
    more[max((at for at, (_, text) in enumerate(row.cells) if text), default=0)] += loose
    cells = zip(row.cells, more, strict=True)
    return row._replace(cells=[(head, f"{text} {end}".strip()) for (head, text), end in cells])


def _is_upper_end(rows: Rows, headings: Sequence[str], at: int) -> bool:
    if not _holds_numbers(rows, at + 1):
        return False
    lows, highs = _rolls(rows, at), _rolls(rows, at + 1)
    chained = all(low.follows(high) for high, low in zip(highs, lows[1:], strict=False))
    return heading_key(headings[at + 1]) in _HIGHS or (chained and len(lows) == len(highs))


def _row(
    number: int, roll: RollRange | None, cells: list[str], headings: list[str], words: Sequence[int]
) -> ParsedRow:
    return ParsedRow(f"line {number}", roll, "", [(headings[at], cells[at]) for at in words])


def _put_into_words(found: ParsedTable, columns: str, separator: str, headed: bool) -> None:
    """Give each row its words: all its cells together, or a row for each cell."""
    filled = {at for row in found.rows for at, (_, text) in enumerate(row.cells) if text}
    headings = {at: head for row in found.rows[::-1] for at, (head, _) in enumerate(row.cells)}
    names = _column_names({at: headings[at] for at in sorted(filled)})
    listed = listing(map(quoted, names.values()))
    if len(names) > 1 and columns == "each":
        found.rows = list(_by_column(found.rows, names))
        found.columns = "each"
        found.remarks.append(f"Each of its columns is rolled by itself: {listed}.")
        return
    found.rows = [row._replace(text=_across(row, separator, headed)) for row in found.rows]
    if len(names) > 1:
        found.columns = "across"
        found.remarks.append(f"One roll gives a whole row, read across its columns: {listed}.")


def _column_names(headings: dict[int, str]) -> dict[int, str]:
    """A column with no heading of its own is numbered."""
    heads = list(headings.values())
    return {
        at: head if head and heads.count(head) == 1 else f"{head or 'Column'} {number}"
        for number, (at, head) in enumerate(headings.items(), 1)
    }


def _by_column(rows: Sequence[ParsedRow], names: dict[int, str]) -> Iterator[ParsedRow]:
    """A list's column may be short. Under dice, an empty cell still has its chance."""
    for at, name in names.items():
        for row in rows:
            text = "".join(text for _, text in row.cells[at : at + 1])
            if text or row.roll:
                yield row._replace(text=text or BLANK, column=name)


def _across(row: ParsedRow, separator: str, headed: bool) -> str:
    """The first cell, then the others under their headings."""
    filled = [(heading, text) for heading, text in row.cells if text]
    if separator == " ":  # the cells may be only the words of a phrase
        return " ".join(text for _, text in filled)
    # A price or a count cannot lead, as the first cell goes without its heading.
    leads = (at for at, (heading, text) in enumerate(filled) if not (heading and is_number(text)))
    if lead := next(leads, 0):
        filled.insert(0, filled.pop(lead))
    joiner = f"{separator} " if separator in ",;" and headed else "; "
    words = "".join(text for _, text in filled[:1])
    for heading, text in filled[1:]:
        if heading_key(heading) in TEXT_HEADINGS:
            words += f": {text}"
        else:
            words += f"; {heading}: {text}" if heading else joiner + text
    return words
