"""Split a spreadsheet or a Markdown table into cells."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

from farlane.errors import Refusal
from farlane.formats.lines import Line
from farlane.formats.sheets import SEPARATORS, heading_key, records, split
from farlane.formats.tables.rolls import Roll, read_roll
from farlane.formats.tables.titles import RULE, TEXT_HEADINGS

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(r"([0-9]{1,2})[-. ]{1,2}([a-z]{3})|([a-z]{3})[- ]([0-9]{1,2})")
_PIPE = re.compile(r"(?<!\\)\|")
_MARKDOWN = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])|`dice: ?(?P<dice>[^`]{1,200})`|(?P<entity>&#?\w{2,8};)"
    r"|\[\[(?:[^\[\]|]{1,300}\|)?(?P<page>[^\[\]]{1,300})\]\]"
    r"|\[(?P<link>[^\[\]]{1,300})\]\([^()\s]{1,500}\)|(?P<gap><br ?/?>)|\*\*|__"
)
_SAMPLE = 200


class Grid(NamedTuple):
    rows: list[tuple[int, list[str]]]  # each with its line's number
    separator: str
    above: list[Line]
    below: Sequence[Line] = ()


def roll_in(cell: str) -> Roll | None:
    """Spreadsheets turn 1-2 into 2-Jan or 01-Feb. The smaller number came first either way."""
    date = _DATE.fullmatch(cell.lower())
    if date and (month := date[2] or date[3]) in _MONTHS:
        low, high = sorted([int(date[1] or date[4]), _MONTHS.index(month) + 1])
        return Roll(low, high)
    return read_roll(cell.removeprefix("=").strip('"'))


def find_grid(lines: Sequence[Line]) -> Grid | None:
    return _markdown(lines) or _spreadsheet(lines)


def plain_markdown(text: str) -> str:
    def plain(found: re.Match[str]) -> str:
        kind = found.lastgroup
        return "" if not kind else " " if kind == "gap" else html.unescape(found[kind])

    return _MARKDOWN.sub(plain, text)


def _markdown(lines: Sequence[Line]) -> Grid | None:
    rules = [at for at, line in enumerate(lines) if "|" in line.text and RULE.fullmatch(line.text)]
    piped = [at for at, line in enumerate(lines) if line.text.lstrip(" >").startswith("|")]
    if not rules and len(piped) < 2:
        return None
    if len(rules) > 1 and all(rule - 1 in piped and rule - 2 not in piped for rule in rules):
        raise Refusal(f"There are {len(rules)} tables here. Bring them one at a time.")
    start = min(piped[:1] + [max(rule - 1, 0) for rule in rules[:1]])
    within = [at for at in range(start, len(lines)) if "|" in lines[at].text]
    body = [line for line in lines[start : within[-1] + 1] if not RULE.fullmatch(line.text)]
    rows = [(number, _markdown_cells(text)) for number, text in body if text.strip()]
    below = [line for line in lines[within[-1] + 1 :] if not line.text.startswith("^")]
    return Grid(rows, "|", list(lines[:start]), below)


def _markdown_cells(text: str) -> list[str]:
    cells = _PIPE.split(text.strip().lstrip("> ").removeprefix("|"))
    return [plain_markdown(cell).strip() for cell in cells]


def _spreadsheet(lines: Sequence[Line]) -> Grid | None:
    sample = [line for line in lines if not line.skipped][:_SAMPLE]
    separator = max(SEPARATORS, key=lambda mark: _fit(sample, mark))
    if not _fit(sample, separator):
        return None
    start = next(line.number for line in sample if sum(map(bool, split(line.text, separator))) > 1)
    above = [line for line in lines if line.number < start and not line.text.startswith("sep=")]
    rows = records([line for line in lines if line.number >= start], separator, 2)
    return Grid([row for row in rows if any(row[1])], separator, above)


def _fit(lines: Sequence[Line], separator: str) -> int:
    """How many lines have a cell that is only a roll, if enough do or a heading says so."""
    rows = [list(filter(None, split(line.text, separator))) for line in lines]
    wide = [cells for cells in rows if len(cells) > 1]
    headed = bool(wide) and any(heading_key(cell) in TEXT_HEADINGS for cell in wide[0])
    rolled = sum(bool(roll_in(cells[0]) or roll_in(cells[-1])) for cells in wide)
    if headed and len(wide) * 2 > len(rows):
        return len(wide)
    return rolled if rolled > 1 and rolled * 2 >= len(wide) and rolled * 4 >= len(rows) else 0
