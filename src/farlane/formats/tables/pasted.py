"""A numbered table pasted from a book or a blog."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from farlane.errors import Refusal
from farlane.formats.lines import Line, line_numbers, quoted
from farlane.formats.tables.brought import MOST_ROWS, Entry, Found
from farlane.formats.tables.columns import next_column
from farlane.formats.tables.markers import Marker, markers_in, opening_marker
from farlane.formats.tables.titles import is_heading, titled

_BULLET = re.compile(r"^\s*+(?:[-*+–—] |[•·◦▪]|#(?=[0-9])) *+(?=[(\[*_]{0,3}[0-9])")
_PAIR = re.compile(r"^ *+([0-9]{1,3}) ?[,/&] ?([0-9]{1,3})(?=[:.]? +[A-Za-z])")
_MOST_COLUMNS = 10


def find_pasted(lines: Sequence[Line]) -> Found | None:
    lines = [Line(number, _BULLET.sub("", text).rstrip()) for number, text in lines]
    above, body = _from_first_row(lines)
    body = _one_column(body)
    rows = _opening_rows(body)
    entries, unused = _entries(body, rows)
    if not _numbered(entries, rows, body):
        return None
    remarks = [f"Left out, as no part of a row: {line_numbers(unused)}."] if unused else []
    return titled(Found(entries=entries, remarks=remarks), above)


def with_pairs_as_ranges(lines: list[Line]) -> list[Line]:
    """``1,2 Attack`` and ``3,4 Flee`` are not a spreadsheet's rows 1 and 3."""
    pairs = [pair for line in lines if (pair := _PAIR.match(line.text))]
    numbers = [int(number) for pair in pairs for number in pair.groups()]
    if len(pairs) < 2 or any(after <= before for before, after in pairwise(numbers)):
        return lines
    if any(int(pair[2]) != int(pair[1]) + 1 for pair in pairs):
        return lines
    return [Line(number, _PAIR.sub(r"\1-\2", text)) for number, text in lines]


def _from_first_row(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    rows = _opening_rows(lines)
    for index, row in rows.items():
        # A title may open with a number too, as "100 Trinkets" and "4.2 Mishaps" do.
        following = next((other for at, other in rows.items() if at > index), None)
        downhill = following and row.roll.follows(following.roll) and row.capital
        if following is None or following.roll.low >= row.roll.low or row.marked or downhill:
            before = _after_title(lines[:index], lines[index:], row)
            return before or (lines[:index], lines[index:])
    return _after_title(lines, [], None) or (lines, [])


def _after_title(
    lines: list[Line], rest: list[Line], row: Marker | None
) -> tuple[list[Line], list[Line]] | None:
    """Rows may start on the title's own line, as in ``Site (d6): 1-2 surface, 3-4 moon``."""
    for index, (number, text) in enumerate(lines):
        inside = list(markers_in(text, 0))
        for first, second in pairwise([*inside, *filter(None, [row])]):
            set_off = (
                text[: first.start].rstrip().endswith((":", ")", "—", "–")) or first.weight > 1
            )
            if set_off and first.roll.low <= 11 and second.roll.follows(first.roll):
                title, body = Line(number, text[: first.start]), Line(number, text[first.start :])
                return [*lines[:index], title], [body, *lines[index + 1 :], *rest]
    return None


def _one_column(lines: list[Line]) -> list[Line]:
    done: list[Line] = []
    for _ in range(_MOST_COLUMNS):
        left, lines = next_column(lines, _opening_rows(lines))
        done += left
        if not lines:
            break
    return done + lines


def _opening_rows(lines: Sequence[Line]) -> dict[int, Marker]:
    """By index, the lines that open a row. A wrapped line may open with a number too."""
    opening = {at: row for at, line in enumerate(lines) if (row := opening_marker(line.text))}
    markers = list(opening.values())
    capitals = sum(marker.capital for marker in markers) * 2 > len(markers)
    stops = sum(marker.punctuated for marker in markers) * 2 > len(markers)
    rows: dict[int, Marker] = {}
    last = None
    for (index, marker), after in zip(opening.items(), [*markers[1:], None], strict=False):
        odd = (capitals and not marker.capital) or (stops and not marker.punctuated)
        if last is None or not _is_wrap(marker, last, after, odd):
            rows[index] = last = marker
    return rows


def _is_wrap(marker: Marker, last: Marker, after: Marker | None, odd: bool) -> bool:
    needless = after is not None and after.roll.follows(last.roll)
    if odd:
        return needless or not (
            marker.roll.follows(last.roll) or (marker.marked and marker.capital)
        )
    stray = abs(marker.roll.low - last.roll.high) > 1
    return needless and stray and not marker.marked


def _entries(lines: Sequence[Line], rows: dict[int, Marker]) -> tuple[list[Entry], list[int]]:
    entries: list[Entry] = []
    unused: list[int] = []
    for start, end in pairwise([*rows, len(lines)]):
        text = _joined(lines[start:end], rows[start], unused)
        # The last row's plain numbers are its own words, unless other lines held several rows.
        crowded = end < len(lines) or len(rows) == 1 or len(entries) >= len(rows)
        entries += _run_together(lines[start].number, text, rows[start], rows.get(end), crowded)
        if len(entries) > MOST_ROWS:
            break
    return entries, sorted(set(unused))


def _joined(lines: Sequence[Line], row: Marker, unused: list[int]) -> str:
    """A row's words run on to the next blank line."""
    parts, ended = [lines[0].text[row.end :]], False
    for line in lines[1:]:
        words = line.text.strip()
        if not words:
            ended = ended or any(parts)
        elif ended or is_heading(words) or (words.isdigit() and parts[-1].endswith(".")):
            unused.append(line.number)
        elif re.search(r"[a-z][-\xad]$", parts[-1][-2:]) and words[0].islower():
            parts[-1] = parts[-1].removesuffix("\xad") + words
        else:
            parts.append(words)
    return " ".join(parts)


def _run_together(
    number: int, text: str, row: Marker, following: Marker | None, crowded: bool
) -> Iterator[Entry]:
    """``crowded`` is whether a plain number within the text may open a row."""
    inside = list(markers_in(text, 0))
    if not crowded:
        # Numbers that start again are a small table within the row.
        nested = any(marker.marked and marker.roll.low <= row.roll.high for marker in inside)
        inside = [] if nested else [m for m in inside if m.marked and m.after_stop]
    by_low: dict[int, list[Marker]] = {}
    for marker in inside:
        if not following or marker.roll.low < following.roll.low:
            by_low.setdefault(marker.roll.low, []).append(marker)
    at = 0
    while cut := _next_cut(number, by_low, row, at):
        yield Entry(f"line {number}", row.roll, text[at : cut.start].rstrip(" \t,;|"))
        row, at = cut, cut.end
    yield Entry(f"line {number}", row.roll, text[at:].rstrip(" \t,;|"))


def _next_cut(number: int, by_low: dict[int, list[Marker]], row: Marker, at: int) -> Marker | None:
    high = row.roll.high
    near = (marker for step in range(6) for marker in by_low.get(high + step, ()))
    later = [m for m in near if m.start > at and m.roll > row.roll]
    fitting = [m for m in later if m.roll.follows(row.roll)]
    if not fitting:  # a gap or an overlap, which the preview will show
        clear = (m for m in later if m.marked and m.after_stop)
        return min(clear, key=lambda marker: marker.start, default=None)
    best = max(marker.weight for marker in fitting)
    first, *rivals = (marker for marker in fitting if marker.weight == best)
    if best < 2 and any(rival.roll.low == first.roll.low for rival in rivals):
        raise Refusal(
            f"On line {number}, row {quoted(str(first.roll))} could start in more than one place. "
            "Put each row on a line of its own."
        )
    return first


def _numbered(entries: Sequence[Entry], rows: dict[int, Marker], lines: Sequence[Line]) -> bool:
    """Otherwise it is a bare list in which some things open with a number."""
    rolls = sorted(entry.roll for entry in entries if entry.roll)
    if len({*rolls}) < 2:
        return len(rolls) == 1 and rolls[0].low == 1 < rolls[0].high and not lines[1:]
    in_step = sum(after.follows(before) for before, after in pairwise(sorted({*rolls})))
    rising = rolls == [entry.roll for entry in entries]
    clear = all(row.marked or (row.capital and rising) for row in rows.values())
    return in_step * 2 >= len({*rolls}) or (clear and len(rows) > 1 and len(rows) * 3 > len(lines))
