"""A workbook's sheets as tab-separated text, so that whatever reads CSV reads them too."""

import csv
import pickle
import re
import struct
import subprocess
import zlib
from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta
from io import StringIO
from typing import NamedTuple
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from farlane import limits
from farlane.child_processes import module_command
from farlane.errors import Refusal
from farlane.formats.spreadsheet import BREAK_IN_CELL
from farlane.formats.text import quoted
from farlane.formats.workbooks import loader
from farlane.formats.workbooks.layout import Layout, damaged
from farlane.formats.workbooks.xls import xls_layout
from farlane.formats.workbooks.zipped import zipped_layout
from farlane.user_files import decode
from farlane.wording import count, short_listing

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = (BadZipFile, ExpatError, struct.error, zlib.error, EOFError, OSError, LookupError)
_ROLL = re.compile(r"[0-9]+ ?(?:[-–] ?[0-9]*|\+)?")

Cell = str | date
Rows = list[list[Cell]]


class WorksheetText(NamedTuple):
    text: str
    remarks: list[str] = []  # noqa: RUF012
    name: str = ""  # the sheet's


class Worksheet(NamedTuple):
    name: str
    rows: Rows  # dates are kept as dates, and all else is as it was typed

    def as_text(self, rolls: bool = False) -> WorksheetText:
        """Line N is row N. With ``rolls``, ranges that were made into dates are put back."""
        rows, remarks = _with_ranges(self.rows) if rolls else (self.rows, [])
        filled = [at for at, column in enumerate(zip(*rows, strict=True)) if any(column)]
        texts = [[str(cell) for cell in row[filled[0] : filled[-1] + 1]] for row in rows]
        if len(filled) == 1:  # a list, or lines of text, which need no quoting
            lines = "".join(row[0].replace(BREAK_IN_CELL, " ") + "\n" for row in texts)
            return WorksheetText(lines, remarks, self.name)
        written = StringIO()
        csv.writer(written, delimiter="\t", lineterminator="\n").writerows(texts)
        return WorksheetText(written.getvalue(), remarks, self.name)


class Workbook(NamedTuple):
    sheets: list[Worksheet]  # those that are neither hidden nor empty
    hidden: int

    @property
    def remarks(self) -> list[str]:
        """A hidden sheet's very name may be a secret."""
        return [f"Left out {count(self.hidden, 'hidden sheet')}."] if self.hidden else []


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def text_of(
    data: bytes,
    fit: Callable[[WorksheetText], int],
    rolls: bool = False,
    sequel: Callable[[Worksheet], str] = lambda sheet: "",
) -> WorksheetText:
    """Any file as text. Of a workbook, it is the first of the sheets that ``fit`` scores best.

    ``sequel`` gives the text that another sheet adds below it, if any.
    """
    if not is_workbook(data):
        return WorksheetText(decode(data))
    workbook = read_workbook(data)
    sheets = [sheet.as_text(rolls) for sheet in workbook.sheets]
    best = max(sheets, key=lambda sheet: _score(sheet, fit)) if sheets[1:] else sheets[0]
    rest = {each.name: sequel(each) for each in workbook.sheets if each.name != best.name}
    others = [quoted(name) for name, text in rest.items() if not text]
    left = f", and not {short_listing(others, word='or')}" if others else ""
    which = f"Read the sheet {quoted(best.name)}{left}."
    remarks, whole = [which, *workbook.remarks, *best.remarks], best.text
    for name in filter(rest.get, rest):
        remarks.append(f"Read {quoted(name)} too, as lines from {whole.count(chr(10)) + 2}.")
        whole += f"\n{rest[name]}"
    return best._replace(text=whole, remarks=remarks)


def _score(sheet: WorksheetText, fit: Callable[[WorksheetText], int]) -> int:
    try:
        return fit(sheet)
    except Refusal:
        return 0


def read_workbook(data: bytes) -> Workbook:
    layout, loaded = _layout(data), _load(data)
    if len(loaded) != len(layout.formats):
        raise damaged()
    sheets = [
        Worksheet(name, _as_typed(rows, formats))
        for (name, _, rows), formats in zip(loaded, layout.formats, strict=True)
    ]
    hidden = sum(hidden for _, hidden, _ in loaded)
    if not (filled := [sheet for sheet in sheets if any(map(any, sheet.rows))]):
        cause = "Its only filled sheets may be hidden. Unhide the one that you want."
        raise Refusal(f"It is a workbook with nothing to read. {cause if hidden else ''}".strip())
    return Workbook(filled, hidden)


def _layout(data: bytes) -> Layout:
    try:
        return zipped_layout(data) if data.startswith(_ZIP) else xls_layout(data)
    except Refusal:
        raise
    except (*_DAMAGE, ValueError, NotImplementedError):
        raise damaged() from None


def _load(data: bytes) -> list[tuple[str, bool, list[list[object]]]]:
    """Each sheet's name, whether it is hidden and, if it is not, its cells."""
    try:
        done = subprocess.run(
            module_command(loader.__name__, str(limits.WORKBOOK_MEMORY)),
            input=data,
            capture_output=True,
            timeout=limits.WORKBOOK_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Refusal(
            f"It was not read within {limits.WORKBOOK_SECONDS} seconds. Save the sheet as CSV."
        ) from None
    if b"memory" in done.stderr.lower() or len(done.stdout) > limits.WORKBOOK_BYTES:
        raise Refusal("It is damaged, or holds too much to read. Save the sheet as CSV.")
    if done.returncode:
        raise damaged()
    return list(pickle.loads(done.stdout))


def _as_typed(rows: list[list[object]], formats: dict[tuple[int, int], str]) -> Rows:
    return [
        [_typed(value, formats.get((y, x), "")) for x, value in enumerate(row)]
        for y, row in enumerate(rows)
    ]


def _typed(value: object, number_format: str) -> Cell:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float):
        if number_format == "%":
            return f"{value * 100:.13g}%"
        return f"{value:.15g}".zfill(len(number_format))
    if isinstance(value, datetime):
        return value.isoformat(" ", "minutes") if value.hour or value.minute else value.date()
    if isinstance(value, date):
        return value
    if isinstance(value, timedelta):
        return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    return BREAK_IN_CELL.join(str(value).replace("\t", " ").strip().splitlines())


def _with_ranges(rows: Rows) -> tuple[Rows, list[str]]:
    """Rolls are in the first filled column, or in any that has other rolls."""
    columns = [list(column) for column in zip(*rows, strict=True)]
    first = next(column for column in columns if any(column))
    mended = []
    for column in columns:
        if column is first or any(_ROLL.fullmatch(str(cell)) for cell in column):
            for at, cell in enumerate(column):
                if isinstance(cell, date):
                    column[at] = _range_of(cell, column[:at])
                    mended.append(column[at])
    if not mended:
        return rows, []
    listed = short_listing(map(str, mended))
    remark = f"The spreadsheet had made dates of some rolls. They are read as {listed}."
    return [list(row) for row in zip(*columns, strict=True)], [remark]


def _range_of(day: date, above: Sequence[Cell]) -> str:
    """``3-4`` becomes 3 April or March 4, by country. ``3-40`` becomes 1 March 1940."""
    follows_a_roll = _ROLL.fullmatch(str(next(filter(None, reversed(above)), "")))
    if day.day == 1 and (day.month == 1 or follows_a_roll):
        return f"{day.month}-{day.year % 100 or 100}"
    return "{}-{}".format(*sorted((day.month, day.day)))
