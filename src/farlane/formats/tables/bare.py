"""A list with no numbers, in which each thing is as likely as the next."""

import re
from collections.abc import Sequence

from farlane.errors import Refusal
from farlane.formats.lines import Line, unbulleted
from farlane.formats.sheets import heading_key, split
from farlane.formats.tables.brought import Entry, Found
from farlane.formats.tables.titles import RULE, TEXT_HEADINGS, titled

_DICE_TITLE = re.compile(r"^d[0-9]+ |\([0-9]?d[0-9]+\)$|^[0-9]?d[0-9]+$", re.IGNORECASE)
_LONGEST_INLINE = 60


def read_bare(lines: Sequence[Line]) -> Found:
    filled = [
        Line(n, text.strip()) for n, text in lines if text.strip() and not RULE.fullmatch(text)
    ]
    if len(filled) == 1:
        return _inline(filled[0])
    bulleted = [at for at, line in enumerate(filled) if unbulleted(line.text) != line.text]
    has_bullets = len(bulleted) > 1 and len(bulleted) * 3 >= len(filled) - bulleted[0]
    start = bulleted[0] if has_bullets else int(_has_title(filled))
    entries: list[Entry] = []
    for number, text in filled[start:]:
        if has_bullets and unbulleted(text) == text:
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text} {text}")
        else:
            entries.append(Entry(f"line {number}", None, _unquoted(unbulleted(text))))
    if len(entries) < 2:
        raise _no_table()
    return titled(Found(entries=entries), filled[:start])


def _has_title(lines: Sequence[Line]) -> bool:
    if len(lines) < 3:
        return False
    first, second, third = lines[:3]
    set_apart = second.number - first.number > third.number - second.number
    marked = first.text.startswith("# ") or first.text.startswith("##") or first.text.endswith(":")
    named = heading_key(first.text) in TEXT_HEADINGS or _DICE_TITLE.search(first.text)
    return set_apart or marked or bool(named)


def _unquoted(text: str) -> str:
    """A spreadsheet of one column quotes the cells that hold commas."""
    cells = split(text, ",")
    return cells[0] if len(cells) == 1 and re.search('[,;"]', cells[0]) else text


def _inline(line: Line) -> Found:
    title, _, listed = line.text.rpartition(": ")
    separator = next((mark for mark in "\t•;|" if mark in listed), ",")
    things = [thing for thing in split(listed, separator) if thing]
    if len(things) < 3 or max(map(len, things)) > _LONGEST_INLINE:
        raise _no_table()
    entries = [Entry(f"line {line.number}", None, thing) for thing in things]
    return titled(Found(entries=entries), [Line(line.number, title)])


def _no_table() -> Refusal:
    return Refusal(
        "This is not a table: it has fewer than two rows. Put each row on a line of its own, "
        "such as “1-2 Pirates”, or give a plain list."
    )
