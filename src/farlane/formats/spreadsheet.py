"""The one CSV reader: cells, separators, and rows under a heading row."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from farlane.errors import Refusal
from farlane.formats.text import TextLine, tidy
from farlane.wording import folded

# Stands for a line break in a workbook's cell, so that line numbers stay row numbers.
BREAK_IN_CELL = "\u2028"

_SEPARATORS = "\t,;|"
_HEADING_WITHIN = 100  # lines from the top, blanks and comments aside
_MOST_COLUMNS = 200
_NUMBER_COLUMN = re.compile(r"#[\t,;|]+\w")  # a first heading, not a comment
_MARKDOWN_RULE = re.compile(r"[\s|:]*+---[-\s|:]*+")


class SpreadsheetRow(NamedTuple):
    number: int
    cells: dict[str, str]  # a short row lacks its last headings
    extra: list[str]  # filled cells under no heading


class Spreadsheet(NamedTuple):
    headings: list[str]
    rows: list[SpreadsheetRow]
    titles: list[int]  # the numbers of the filled lines above the headings


def heading_key(heading: str) -> str:
    """Letter case, spacing and punctuation don't count in a heading."""
    return re.sub(r"[\W_]", "", folded(heading))


def spellings(standards: Mapping[str, str]) -> dict[str, str]:
    """Each spelling's standard heading, from the others listed with commas beside it."""
    return {
        heading_key(spelling): standard
        for standard, others in standards.items()
        for spelling in (standard, *filter(None, others.split(",")))
    }


def standard_headings(cells: Sequence[str], known: Mapping[str, str]) -> list[str]:
    """A heading that is already taken keeps its own spelling, or is numbered."""
    keys = [heading_key(cell) for cell in cells]
    headings: list[str] = []
    for column, (cell, key) in enumerate(zip(cells, keys, strict=True), 1):
        standard = known.get(key, tidy(cell))
        taken = standard in headings or (key != heading_key(standard) in keys)
        heading = tidy(cell) if taken else standard
        headings.append(f"{heading} {column}" if heading and heading in headings else heading)
    return headings


def find_separator(lines: Sequence[TextLine], score: Callable[[list[list[str]]], int]) -> str:
    """The separator whose cells score highest, or nothing if none scores."""
    scores = {mark: score([split_cells(line.text, mark) for line in lines]) for mark in _SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else ""


def find_spreadsheet(
    lines: Sequence[TextLine], known: Mapping[str, str], enough: Callable[[list[str]], bool]
) -> Spreadsheet | None:
    """The rows under the first line that, split by some separator, has ``enough`` headings."""

    def score(rows: list[list[str]]) -> int:
        return len(rows[0]) if enough(standard_headings(rows[0][:_MOST_COLUMNS], known)) else 0

    titles: list[int] = []
    filled = (line for line in lines if not line.skipped or _NUMBER_COLUMN.match(line.text))
    for line in islice(filled, _HEADING_WITHIN):
        if separator := find_separator([line], score):
            cells, below = split_cells(line.text, separator), lines[line.number :]
            if below and (both := _with_subheadings(cells, below[0].text, separator, known)):
                cells, below = both, below[1:]
            headings = standard_headings(cells[:_MOST_COLUMNS], known)
            rows = _headed_rows(below, separator, headings, known)
            return Spreadsheet(headings, list(rows), titles)
        if line.text.strip(_SEPARATORS + ' "'):
            titles.append(line.number)
    return None


def _with_subheadings(
    upper: list[str], text: str, separator: str, known: Mapping[str, str]
) -> list[str]:
    """Headings on two rows, as where "Stats" spans several. Nothing, if ``text`` is no such row."""
    lower = split_cells(text, separator)
    columns = list(zip_longest(upper, lower, fillvalue=""))
    fills_a_gap = any(heading_key(under) in known and not over for over, under in columns)
    if fills_a_gap and sum(heading_key(cell) in known for cell in lower) > 2:
        return [under or over for over, under in columns]
    return []


def _headed_rows(
    lines: Sequence[TextLine], separator: str, headings: list[str], known: Mapping[str, str]
) -> Iterator[SpreadsheetRow]:
    first = next(heading for heading in headings if heading)
    for number, cells in read_rows(lines, separator, len(headings)):
        named = {head: cell for head, cell in zip(headings, cells, strict=False) if head}
        opening = named.get(first, "")
        if not any(cells) or opening.startswith("#"):
            continue
        # Sheets that were pasted together repeat their headings.
        repeated = known.get(heading_key(opening), opening) == first and len(named) > 1
        if repeated and standard_headings(cells[: len(headings)], known) == headings:
            continue
        loose = [cell for head, cell in zip(headings, cells, strict=False) if not head]
        yield SpreadsheetRow(number, named, list(filter(None, loose + cells[len(headings) :])))


def read_rows(
    lines: Sequence[TextLine], separator: str, width: int
) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the number of its first line. A full row has ``width`` cells."""
    remaining = iter(lines)
    for line in remaining:
        if line.skipped or (separator == "|" and _MARKDOWN_RULE.fullmatch(line.text)):
            continue
        # Plain tab files have no quoting, so only the last cell of a full row can run on.
        full = separator == "\t" and line.text.count("\t") >= width - 1 > 1
        last_is_quoted = line.text.rpartition("\t")[2].startswith('"')
        if line.text.count('"') % 2 and (last_is_quoted or not full):
            yield line.number, _read_row(line, remaining, separator)
        else:
            yield line.number, split_cells(line.text, separator)


def split_cells(text: str, separator: str) -> list[str]:
    """One line's cells. Quotation marks that don't enclose a cell are part of it."""
    try:
        return _csv_row([text], separator)
    except csv.Error:
        return [cell.strip() for cell in text.split(separator)]


def _csv_row(texts: Iterable[str], separator: str) -> list[str]:
    cells = next(csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True))
    return [cell.strip().replace(BREAK_IN_CELL, "\n") for cell in cells]


def _read_row(first: TextLine, remaining: Iterator[TextLine], separator: str) -> list[str]:
    """``csv`` takes more lines from ``remaining`` for as long as a quoted cell is open."""
    taken: list[str] = []

    def texts() -> Iterator[str]:
        for line in chain([first], remaining):
            taken.append(line.text)
            yield line.text + "\n"
        raise _never_closed(first)

    try:
        return _csv_row(texts(), separator)
    except csv.Error:
        text = "\n".join(taken)
        if len(taken) > 1 and text.count('"') % 2:
            raise _never_closed(first) from None
        return split_cells(text, separator)


def _never_closed(line: TextLine) -> Refusal:
    return Refusal(
        f"Line {line.number} opens a quotation mark that is never closed, so the file may be "
        "cut off. Close the quotation, or save the file again."
    )
