"""A list with no rolls, in which each row is as likely as the next unless it has a weight."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from farlane.errors import Refusal
from farlane.formats.spreadsheet import heading_key, split_cells
from farlane.formats.tables.markup import without_braces
from farlane.formats.tables.rows import (
    RULE,
    TEXT_HEADINGS,
    ParsedRow,
    ParsedTable,
    by_weight,
    with_title,
)
from farlane.formats.text import TextLine, line_numbers, unbulleted

_DICE_TITLE = re.compile(r"^d[0-9]+ |\([0-9]?d[0-9]+\)$|^[0-9]?d[0-9]+$", re.IGNORECASE)
_WEIGHT = re.compile(r"\^ ?([0-9]{1,6}(?:/[1-9][0-9]{0,5})?|[0-9]{0,6}\.[0-9]{1,6})$")
_COMMENT = re.compile(r"(?<!\S)//.*")
_LONGEST_INLINE = 60


def read_lists(lines: Sequence[TextLine], split: bool) -> list[ParsedTable]:
    """One list or, with ``split``, each of Perchance's."""
    filled = [line for line in lines if line.text.strip() and not RULE.fullmatch(line.text)]
    named = _perchance_lists(filled)
    if len(named) == 1 or (named and split):
        return [_weighed(_from_perchance(title, rows)) for title, *rows in named]
    return [_weighed(_plain_list([TextLine(number, text.strip()) for number, text in filled]))]


def _perchance_lists(lines: Sequence[TextLine]) -> list[list[TextLine]]:
    """Each is a name at the margin, with its rows indented under it. Nothing, for other text."""
    bare = (TextLine(number, _COMMENT.sub("", text).rstrip()) for number, text in lines)
    lines = [line for line in bare if line.text]
    starts = [at for at, line in enumerate(lines) if not line.text[0].isspace()]
    lists = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    named = all(rows and re.fullmatch(r"[$\w]+", title.text) for title, *rows in lists)
    bulleted = any(unbulleted(text.strip()) != text.strip() for _, text in lines)
    return lists if starts[:1] == [0] and named and not bulleted else []


def _from_perchance(title: TextLine, lines: Sequence[TextLine]) -> ParsedTable:
    rows = [
        ParsedRow(f"line {number}", None, without_braces(text.strip())) for number, text in lines
    ]
    found = ParsedTable(rows=rows, title=title.text.lstrip("$"))
    if coded := [number for number, text in lines if re.search(r"[\[{]", text)]:
        where = line_numbers(coded)
        found.remarks.append(f"What Perchance would fill in is kept as words: {where}.")
    return found


def _weighed(found: ParsedTable) -> ParsedTable:
    """Perchance writes ``meteor^2`` for a row that is twice as likely."""
    marks = [_WEIGHT.search(row.text) for row in found.rows]
    if not any(marks):
        return found
    first = next(filter(None, marks))
    found.remarks.append(f"An ending such as “{first[0]}” was read as its row's weight.")
    weighted = [
        (row._replace(text=row.text[: mark.start()]), Fraction(mark[1])) if mark else (row, 1)
        for row, mark in zip(found.rows, marks, strict=True)
    ]
    return by_weight(found, weighted)


def _plain_list(filled: Sequence[TextLine]) -> ParsedTable:
    if len(filled) == 1:
        return _list_on_one_line(filled[0])
    bulleted = [at for at, line in enumerate(filled) if unbulleted(line.text) != line.text]
    has_bullets = len(bulleted) > 1 and len(bulleted) * 3 >= len(filled) - bulleted[0]
    start = bulleted[0] if has_bullets else int(_has_title(filled))
    entries: list[ParsedRow] = []
    for number, text in filled[start:]:
        if has_bullets and unbulleted(text) == text:
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text} {text}")
        else:
            entries.append(ParsedRow(f"line {number}", None, _unquoted(unbulleted(text))))
    if len(entries) < 2:
        raise _no_table()
    return with_title(ParsedTable(rows=entries), filled[:start])


def _has_title(lines: Sequence[TextLine]) -> bool:
    if len(lines) < 3:
        return False
    first, second, third = lines[:3]
    set_apart = second.number - first.number > third.number - second.number
    marked = first.text.startswith(("# ", "##")) or first.text.endswith(":")
    named = heading_key(first.text) in TEXT_HEADINGS or _DICE_TITLE.search(first.text)
    return set_apart or marked or bool(named)


def _unquoted(text: str) -> str:
    """A spreadsheet of one column quotes the cells that hold commas."""
    cells = split_cells(text, ",")
    return cells[0] if len(cells) == 1 and re.search('[,;"]', cells[0]) else text


def _list_on_one_line(line: TextLine) -> ParsedTable:
    title, _, listed = line.text.rpartition(": ")
    separator = next((mark for mark in "\t•;|" if mark in listed), ",")
    things = [thing for thing in split_cells(listed, separator) if thing]
    if len(things) < 3 or max(map(len, things)) > _LONGEST_INLINE:
        raise _no_table()
    entries = [ParsedRow(f"line {line.number}", None, thing) for thing in things]
    return with_title(ParsedTable(rows=entries), [TextLine(line.number, title)])


def _no_table() -> Refusal:
    return Refusal(
        "This is not a table: it has fewer than two rows. Put each row on a line of its own, "
        "such as “1-2 Pirates”, or give a plain list."
    )
