"""Tell a sector file's form, and split its worlds into fields."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from farlane.formats.lines import Line
from farlane.formats.sheets import find_sheet, standard_headings
from farlane.formats.traveller import legacy
from farlane.formats.traveller.fields import HEADINGS, PROFILE, Entry

UNHEADED = "Under no heading"
_RULE = re.compile(r" *-+( +-+){1,200} *")


class Listing(NamedTuple):
    form: str
    headings: list[str]
    entries: list[Entry]
    others: list[Line]  # lines that are neither worlds, headings nor comments


def find_listing(lines: Sequence[Line]) -> Listing | None:
    return _from_sheet(lines) or _from_columns(lines) or _from_legacy(lines)


def _enough(headings: list[str]) -> bool:
    return "Hex" in headings and ("Name" in headings or "UWP" in headings)


def _from_sheet(lines: Sequence[Line]) -> Listing | None:
    sheet = find_sheet(lines, HEADINGS, _enough)
    if sheet is None:
        return None
    entries = [
        Entry(row.number, row.cells | ({UNHEADED: " ".join(row.extra)} if row.extra else {}))
        for row in sheet.rows
    ]
    titles = [lines[number - 1] for number in sheet.titles]
    return Listing("a table", list(filter(None, sheet.headings)), entries, titles)


def _from_columns(lines: Sequence[Line]) -> Listing | None:
    used = [line for line in lines if not line.skipped]
    for index, (head, rule) in enumerate(pairwise(used)):
        if not _RULE.fullmatch(rule.text):
            continue
        starts = [run.start() for run in re.finditer("-+", rule.text)]
        spans = [slice(start, end) for start, end in pairwise([*starts, None])]
        headings = standard_headings([head.text[span] for span in spans], HEADINGS)
        if _enough(headings):
            columns = {name: span for name, span in zip(headings, spans, strict=True) if name}
            frame = (head.text.rstrip(), rule.text.rstrip())
            rows = [line for line in used[index + 2 :] if line.text.rstrip() not in frame]
            entries = [_column_entry(line, columns) for line in rows]
            return Listing("columns", list(columns), entries, used[:index])
    return None


def _column_entry(line: Line, columns: dict[str, slice]) -> Entry:
    text = line.text.rstrip()
    fields = {heading: text[span].strip() for heading, span in columns.items() if text[span]}
    if "UWP" in columns and not PROFILE.match(text[columns["UWP"]]):
        # An edit has pushed the line out of its columns.
        fields = legacy.read_line(text) or fields
    return Entry(line.number, fields)


def _from_legacy(lines: Sequence[Line]) -> Listing | None:
    entries, others = [], []
    for line in lines:
        if line.skipped:
            continue
        if not line.text.startswith(("$", "@")) and (fields := legacy.read_line(line.text)):
            entries.append(Entry(line.number, fields))
        else:
            others.append(line)
    return Listing("the legacy form", list(entries[0].fields), entries, others) if entries else None
