"""A d66 whose two dice are printed apart: on the sides of a square, or in a column each."""

import re

from farlane.formats.tables.grids import Grid, range_in_cell
from farlane.formats.tables.rows import (
    BLANK,
    MOST_ROWS,
    ParsedRow,
    ParsedTable,
    RollRange,
    too_many_rows,
    with_title,
)
from farlane.formats.text import TextLine

_FACES = [1, 2, 3, 4, 5, 6]
_TENS = re.compile(r"([1-6])(?:0s?|[x_*]|1 ?[-–] ?\1[6])", re.IGNORECASE)
_UNITS = re.compile(r"[x_*]([1-6])", re.IGNORECASE)
_DIE = re.compile(r"\b(?:(first|1st|tens)|second|2nd|units|ones)\b", re.IGNORECASE)
TWO_DICE_HEADING = re.compile(r"""(?i)[|\s]*+(?:"?(?:1d6?|d6)"?[\s,;|]++){2}"?(?!1?d6?\b)\w""")


def with_dice_joined(grid: Grid) -> Grid | None:
    """The same rows with one column of rolls, if there is a column for each die."""
    heads = (TWO_DICE_HEADING.match("|".join(cells)) for _, cells in grid.rows)
    if (at := next((at for at, head in enumerate(heads) if head), None)) is None:
        return None
    (number, headings), *body = grid.rows[at:]
    rows, tens = [*grid.rows[:at], (number, ["d66", *headings[2:]])], ""
    for number, cells in body:
        first, units, *words = [*cells, "", ""]
        tens = first or tens  # a book prints it once, beside the first of its rows
        if _faces(tens) and _faces(units):
            rows += [(number, [str(roll), *words]) for roll in _rolls(tens, units)]
        else:  # the rest of a row, a note or a fault
            rows.append((number, [" and ".join(filter(None, [first, units])), *words]))
        if len(rows) > MOST_ROWS:
            raise too_many_rows()
    return grid._replace(rows=rows)


def read_square(grid: Grid, columns: str) -> ParsedTable | None:
    """``columns`` is "tens" or "units", to say which digit the headings along the top give."""
    rows = [(number, _trimmed(cells)) for number, cells in grid.rows]
    at = next((at for at, (_, cells) in enumerate(rows[:10]) if _headings(cells)), None)
    if at is None:
        return None
    top, body = _headings(rows[at][1]), rows[at + 1 :]
    side = [cells[0] for _, cells in body if cells]
    if _faces_of(side) != _FACES or any(len(cells) > len(top) + 1 for _, cells in body):
        return None
    above = [*grid.above, *(TextLine(n, " ".join(cells)) for n, cells in rows[:at])]
    labels = [line for line in above[-2:] if _DIE.search(line.text) and len(line.text.split()) < 4]
    if columns not in ("tens", "units"):
        columns = "tens" if _top_is_tens(top, labels) else "units"
    entries = [
        ParsedRow(f"line {number}", roll, text or BLANK)
        for number, cells in body
        if cells
        for heading, text in zip(top, cells[1:] + [""] * len(top), strict=False)
        for roll in (_rolls(heading, cells[0]) if columns == "tens" else _rolls(cells[0], heading))
    ]
    first = "along the top" if columns == "tens" else "down the side"
    remarks = [f"It is a square of two dice. The first, for the tens, was read {first}."]
    found = ParsedTable(rows=entries, dice="d66", columns=columns, remarks=remarks)
    found.leave_out("below the table", (number for number, text in grid.below if text.strip()))
    return with_title(found, [line for line in above if line not in labels])


def _trimmed(cells: list[str]) -> list[str]:
    filled = [at for at, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1] if filled else []


def _headings(cells: list[str]) -> list[str]:
    """The faces along the top, without what is in the corner."""
    return next(
        (each for each in (cells, cells[1:]) if len(each) > 1 and _faces_of(each) == _FACES), []
    )


def _faces_of(labels: list[str]) -> list[int]:
    return [face for label in labels for face in _faces(label) or [0]]


def _faces(label: str) -> range:
    """``3``, ``3-4``, ``30`` or ``x3``."""
    if digit := _TENS.fullmatch(label) or _UNITS.fullmatch(label):
        return range(int(digit[1]), int(digit[1]) + 1)
    roll = range_in_cell(label)
    return range(roll.low, roll.high + 1) if roll and 0 < roll.low <= roll.high <= 6 else range(0)


def _top_is_tens(top: list[str], labels: list[TextLine]) -> bool:
    named = _DIE.search(labels[0].text) if labels else None
    return all(map(_TENS.fullmatch, top)) or bool(named and named[1])


def _rolls(tens: str, units: str) -> list[RollRange]:
    ends = _faces(units)
    return [RollRange(10 * ten + ends[0], 10 * ten + ends[-1]) for ten in _faces(tens)]
