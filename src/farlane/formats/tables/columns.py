"""Put the columns of a printed page one under another."""

import re
from collections.abc import Sequence

from farlane.errors import Refusal
from farlane.formats.lines import Line
from farlane.formats.tables.markers import Marker, markers_in
from farlane.formats.tables.rolls import Roll

_WORDS = re.compile(r"\S+(?: \S+)*")
_SLACK = 3  # characters by which a column may be out of line


def next_column(lines: Sequence[Line], rows: dict[int, Marker]) -> tuple[list[Line], list[Line]]:
    """The first column, and the rest if it carries the numbers on. ``rows`` is by line index."""
    cuts = _cuts(lines, rows)
    first_is_clear = any(cut.set_apart and cut.capital for cut in cuts.values())
    if len(rows) < 2 or len(cuts) < max(len(rows) // 2, 1 if first_is_clear else 2):
        _refuse_twins(lines, rows)
        return list(lines), []
    edge = min(cut.start for cut in cuts.values())
    aligned = all(cut.set_apart for cut in cuts.values())
    left: list[Line] = []
    right: list[Line] = []
    for index, (number, text) in enumerate(lines):
        at = cuts[index].start if index in cuts else _gap_at(text, edge) if aligned else len(text)
        for column, part in ((left, text[:at]), (right, text[at:])):
            if part.strip() or (column is left and not text.strip()):
                column.append(Line(number, part.rstrip()))
    return left, right


def _cuts(lines: Sequence[Line], rows: dict[int, Marker]) -> dict[int, Marker]:
    cuts: dict[int, Marker] = {}
    last = max((row.roll for row in rows.values()), default=Roll(0, 0))
    for index, line in enumerate(lines):
        inside = markers_in(line.text, rows[index].end + 1 if index in rows else 0)
        fitting = [marker for marker in inside if _carries_on(marker, last, bool(cuts))]
        if fitting:
            cuts[index] = max(fitting, key=lambda m: (m.roll.follows(last), m.weight))
            last = cuts[index].roll
    return cuts if min(cuts, default=0) <= min(rows, default=0) else {}


def _carries_on(marker: Marker, last: Roll, begun: bool) -> bool:
    mistyped = begun and marker.set_apart and marker.roll.low > last.low
    return marker.roll.follows(last) or mistyped


def _gap_at(text: str, edge: int) -> int:
    starts = (words.start() for words in _WORDS.finditer(text))
    return next((start for start in starts if start >= edge - _SLACK), len(text))


def _refuse_twins(lines: Sequence[Line], rows: dict[int, Marker]) -> None:
    def twinned(index: int, row: Marker) -> bool:
        inside = markers_in(lines[index].text, row.end + 1)
        return any(other.roll == row.roll and other.set_apart for other in inside)

    if len(rows) > 2 and all(twinned(index, row) for index, row in rows.items()):
        raise Refusal("There are two tables here, side by side. Bring them one at a time.")
