"""The one CSV reader: cells, separators, and rows under a heading row."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from farlane.errors import Refusal
from farlane.formats.text import TextLine, tidy
from farlane.wording import folded

SEPARATORS = "\t,;|"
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


def find_spreadsheet(
    lines: Sequence[TextLine], known: Mapping[str, str], enough: Callable[[list[str]], bool]
) -> Spreadsheet | None:
    """The rows under the first line that, split by some separator, has ``enough`` headings."""
    titles: list[int] = []
    filled = (line for line in lines if not line.skipped or _NUMBER_COLUMN.match(line.text))
    for line in islice(filled, _HEADING_WITHIN):
        for separator in sorted(SEPARATORS, key=line.text.count, reverse=True):
            cells = split_cells(line.text, separator)[:_MOST_COLUMNS]
            headings = standard_headings(cells, known)
            if enough(headings):
                below = lines[line.number :]
                return Spreadsheet(headings, list(_rows(below, separator, headings, known)), titles)
        if line.text.strip(SEPARATORS + ' "'):
            titles.append(line.number)
    return None


def split_cells(text: str, separator: str) -> list[str]:
    """One line's cells. Quotation marks that don't enclose a cell are part of it."""
    try:
        cells = next(_reader(iter([text]), separator))
    except csv.Error:
        cells = text.split(separator)
    return [cell.strip() for cell in cells]


def _reader(texts: Iterator[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)


def _rows(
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
    remaining = iter(lines)
    for line in remaining:
        if line.skipped or (separator == "|" and _MARKDOWN_RULE.fullmatch(line.text)):
            continue
        # Plain tab files have no quoting, so a full row is whole whatever marks it holds.
        whole = separator == "\t" and line.text.count("\t") >= width - 1 > 1
        opened = line.text.count('"') % 2 and re.search(rf'(^|[{separator}]) *"', line.text)
        closed_later = opened and not (whole and not _opens_last_cell(line.text))
        text = _with_rest_of_cell(line, remaining) if closed_later else line.text
        yield line.number, split_cells(text, separator)


def _opens_last_cell(text: str) -> bool:
    return text.rpartition("\t")[2].startswith('"')


def _with_rest_of_cell(first: TextLine, remaining: Iterator[TextLine]) -> str:
    texts = [first.text]
    for line in remaining:
        texts.append(line.text)
        if line.text.count('"') % 2:
            return "\n".join(texts)
    raise Refusal(
        f"Line {first.number} opens a quotation mark that is never closed, so the file may be "
        "cut off. Close the quotation, or save the file again."
    )
