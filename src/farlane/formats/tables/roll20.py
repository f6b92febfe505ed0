"""Read the chat commands that Roll20's TableExport script writes."""

import re
from collections.abc import Sequence

from farlane.formats.tables.markup import plain_html
from farlane.formats.tables.rows import ParsedRow, ParsedTable, by_weight
from farlane.formats.text import TextLine

_COMMAND = re.compile(r"\s*!import-table(-item)?\s+--", re.IGNORECASE)
_ESCAPE = re.compile(r"<%%([0-9]{2,3}|-)%%>")
_WEIGHT = re.compile(r"\s*([0-9]{1,9})")


def is_roll20(lines: Sequence[TextLine]) -> bool:
    return any(_COMMAND.match(line.text) for line in lines)


def split_roll20(lines: Sequence[TextLine]) -> list[list[TextLine]]:
    """The lines of each table. One that is no command stays with the table before it."""
    tables: dict[str, list[TextLine]] = {}
    name = next(_arguments(line)[0] for line in lines if _COMMAND.match(line.text))
    for line in lines:
        if _COMMAND.match(line.text):
            name = _arguments(line)[0]
        tables.setdefault(name, []).append(line)
    return list(tables.values())


def read_roll20(lines: Sequence[TextLine]) -> ParsedTable:
    found, weighted, unused = ParsedTable(rows=[]), [], []
    for line in lines:
        if command := _COMMAND.match(line.text):
            name, text, weight = _arguments(line)
            found.title = _unescaped(name) if " " in name else re.sub("[-_]", " ", _unescaped(name))
            if command[1]:
                row = ParsedRow(f"line {line.number}", None, plain_html(_unescaped(text)))
                weighted.append((row, _weight(weight)))
        elif line.text.strip():
            unused.append(line.number)
    found.leave_out("as no command of Roll20's", unused)
    return by_weight(found, weighted)


def _arguments(line: TextLine) -> list[str]:
    """The table's name, the row's words and its weight."""
    return [part.strip() for part in [*re.split(r"\s--", line.text), "", ""][1:4]]


def _weight(text: str) -> int:
    """The script takes anything but a positive number for 1."""
    number = _WEIGHT.match(text)
    return max(int(number[1]), 1) if number else 1


def _unescaped(text: str) -> str:
    plain = _ESCAPE.sub(lambda found: "--" if found[1] == "-" else chr(int(found[1])), text)
    return plain.replace("[TABLEEXPORT:ESCAPE]", " --")
