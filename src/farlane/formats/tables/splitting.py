"""Divide a text that holds several tables, so that each has the lines above it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from farlane.formats.tables.page_headers import in_sequence
from farlane.formats.tables.pasted import opening_rolls
from farlane.formats.tables.rows import HIGHEST_START, RULE, heading_level, is_heading
from farlane.formats.tables.squares import TWO_DICE_HEADING
from farlane.formats.text import TextLine, unbulleted

# Obsidian's name for the block above. A small number there is a row's weight.
_BLOCK_ID = re.compile(r"(?:^|\s(?!\^[0-9]{1,5}\s*$))\^[\w-]{1,80}\s*$")


def split_tables(lines: Sequence[TextLine]) -> list[list[TextLine]]:
    lines = [TextLine(number, _BLOCK_ID.sub("", text)) for number, text in lines]
    if ends := list(_markdown_ends(lines)):
        cuts = ends[:-1]
    else:
        cuts = list(_restarts(lines)) or list(_list_ends(lines))[:-1]
    parts = [lines[start:end] for start, end in pairwise([0, *cuts, len(lines)])]
    return [_under_own_heading(part) for part in parts] if cuts else parts


def _markdown_ends(lines: Sequence[TextLine]) -> Iterator[int]:
    """The index after each Markdown table."""
    piped = [False, False, *("|" in line.text for line in lines), False]
    within = False
    for at in range(len(lines) + 1):
        if within and not piped[at + 2]:
            within = False
            yield at
        elif piped[at + 2] and piped[at + 1] and not piped[at] and RULE.fullmatch(lines[at].text):
            within = True


def _restarts(lines: Sequence[TextLine]) -> Iterator[int]:
    """The index at which each later table's title starts, where the numbers start again."""
    if any(TWO_DICE_HEADING.match(line.text) for line in lines):  # its second die starts again
        return
    rolls = list(in_sequence(opening_rolls(lines)).items())
    run = 1  # rows so far that follow one another
    for (last_at, last), (at, roll), (_, after) in zip(rolls, rolls[1:], rolls[2:], strict=False):
        again = roll.low < last.low and roll.low <= HIGHEST_START and after.follows(roll)
        if again and run > 1 and at > last_at + 1:
            run = 1
            yield _title_start(lines, last_at + 1, at)
        run += roll.follows(last)


def _title_start(lines: Sequence[TextLine], start: int, end: int) -> int:
    """Between two tables' rows: the first blank line or heading, or else the last line."""
    for at in range(start, end):
        if not lines[at].text.strip(' \t,;"') or heading_level(lines[at].text):
            return at
    worded = [at for at in range(start, end) if not is_heading(lines[at].text)]
    wrapped = not worded or lines[worded[-1]].text.rstrip().endswith(".")
    return max(worded, default=start - 1) + wrapped


def _list_ends(lines: Sequence[TextLine]) -> Iterator[int]:
    """The index after each Markdown section that holds a list with no numbers."""
    if len({marker.roll for marker in opening_rolls(lines).values() if marker.marked}) > 1:
        return
    starts = [at for at, line in enumerate(lines) if heading_level(line.text)]
    for start, end in pairwise([*starts, len(lines)]):
        if sum(unbulleted(line.text) != line.text for line in lines[start:end]) > 1:
            yield end


def _under_own_heading(lines: list[TextLine]) -> list[TextLine]:
    """Earlier headings belong to the whole text. One such as ``Category: Ports`` is no title."""
    first_row = next((at for at, line in enumerate(lines) if _is_content(line.text)), len(lines))
    above = enumerate(lines[:first_row])
    headings = [at for at, line in above if heading_level(line.text) and ": " not in line.text]
    return lines[max(headings, default=0) :]


def _is_content(text: str) -> bool:
    return "|" in text or text[:1].isdigit() or unbulleted(text) != text
