"""A table pasted from a book or a blog: numbered rows, which may wrap or stand in columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from farlane.dice.notation import dice
from farlane.errors import Refusal
from farlane.formats.tables.rows import (
    HIGHEST_START,
    MOST_ROWS,
    NAMED_DICE,
    ROLL,
    ParsedRow,
    ParsedTable,
    RollRange,
    count_consecutive,
    dice_named,
    is_heading,
    is_note,
    range_of_match,
    with_title,
)
from farlane.formats.text import TextLine, quoted

_MARKER = re.compile(
    rf"(?<![^\s,;|])[(\[*_]{{0,3}}{ROLL}[*_]{{0,2}}"
    r"(?:(?P<stop>[)\]]?[.:)\]](?![0-9])| {0,3}[-–—=:|]>?(?=\s)|[—–=](?![0-9]))[*_]{0,2}\s*+"
    r"|\s++|$|(?<=[0-9])(?=(?-i:[A-Z][a-z]{2})))",
    re.IGNORECASE,
)
_WIDE_GAPS = ("  ", "\t")


class RowMarker(NamedTuple):
    """A number in the text that may open a row."""

    roll: RollRange
    start: int
    end: int
    punctuated: bool
    capital: bool  # the words after it do not open in lower case
    set_apart: bool  # by a wide gap before it
    after_stop: bool
    dashed: bool  # as in "3- Pirates"

    @property
    def marked(self) -> bool:
        """More than a plain number."""
        return self.punctuated or str(self.roll) != str(self.roll.low)

    @property
    def weight(self) -> int:
        """How many signs there are that it opens a row, and is not a number within one."""
        return self.marked + self.capital + self.set_apart + self.after_stop


def _markers_in(text: str, start: int) -> Iterator[RowMarker]:
    """The markers from ``start`` on that have words after them."""
    return (_marker(found) for found in _MARKER.finditer(text, start) if found.end() < len(text))


def _marker(found: re.Match[str]) -> RowMarker:
    start, end = found.span()
    before = found.string[max(start - 3, 0) : start]
    roll = range_of_match(found)
    # In "3- Pirates" the dash only sets the number off.
    dashed = bool(found["down"]) and len(found["down"]) == 1
    return RowMarker(
        roll._replace(downwards=False) if dashed else roll,
        start,
        end,
        punctuated=bool(found["stop"]) or dashed,
        capital=not found.string[end : end + 1].islower(),
        set_apart=before.endswith(_WIDE_GAPS),
        after_stop=before.rstrip().endswith(tuple(",;.!?|:")),
        dashed=dashed,
    )


_BULLET = re.compile(r"^\s*+(?:[-*+–—] |[•·◦▪]|#(?=[0-9])) *+(?=[(\[*_]{0,3}[0-9])")
_PAIR = re.compile(r"^ *+([0-9]{1,3}) ?[,/&] ?([0-9]{1,3})(?=[:.]? +[A-Za-z])")
_MINUS = re.compile(r"^([0-9]{1,3}) [-−]([1-9][0-9]{0,5})\b")
_FIRST_CELL = re.compile(r'^"?([-–+0-9]{1,13})"?[,;](?![0-9]{3}\b)')
_MOST_PAGE_COLUMNS = 10


def find_numbered_rows(lines: Sequence[TextLine]) -> ParsedTable | None:
    lines = [TextLine(number, _BULLET.sub("", text).rstrip()) for number, text in lines]
    above, body = _from_first_row(_with_minus_apart(lines))
    body = _one_column(body)
    rows = _opening_rows(body)
    entries, unused = _entries(body, rows)
    if not _is_numbered(entries, rows, body):
        return None
    # Where no other row has one, the lowest row's dash means "or less".
    lowest, *others = sorted(rows.values())
    if lowest.dashed and not any(row.dashed or row.punctuated for row in others):
        at = [entry.roll for entry in entries].index(lowest.roll)
        entries[at] = entries[at]._replace(roll=lowest.roll._replace(downwards=True))
    found = with_title(ParsedTable(rows=entries), above)
    found.leave_out("as no part of a row", unused)
    return found


def opening_rolls(lines: Sequence[TextLine]) -> dict[int, RowMarker]:
    """By index, the number that each line opens with, after any bullet or as its first cell."""
    texts = (_FIRST_CELL.sub(r"\1 ", _BULLET.sub("", line.text).strip()) for line in lines)
    return {at: _marker(found) for at, text in enumerate(texts) if (found := _MARKER.match(text))}


def with_pairs_as_ranges(lines: list[TextLine]) -> list[TextLine]:
    """``1,2 Attack`` and ``3,4 Flee`` are not a spreadsheet's rows 1 and 3."""
    pairs = [pair for line in lines if (pair := _PAIR.match(line.text))]
    numbers = [int(number) for pair in pairs for number in pair.groups()]
    if len(pairs) < 2 or any(after <= before for before, after in pairwise(numbers)):
        return lines
    if any(int(pair[2]) != int(pair[1]) + 1 for pair in pairs):
        return lines
    return [TextLine(number, _PAIR.sub(r"\1-\2", text)) for number, text in lines]


def _with_minus_apart(lines: list[TextLine]) -> list[TextLine]:
    """``1 -2 credits`` is not rows 1 to 2 if there is a row 2, and nor is ``6 -1 Hull``."""
    lows = {marker.roll.low for marker in opening_rolls(lines).values()}

    def apart(found: re.Match[str]) -> str:
        is_range = int(found[2]) > int(found[1]) and int(found[1]) + 1 not in lows
        return found[0] if is_range else found[0].replace(" -", "  -").replace(" −", "  −")

    return [TextLine(number, _MINUS.sub(apart, text)) for number, text in lines]


def _from_first_row(lines: list[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
    rows = _opening_rows(lines)
    for index, row in rows.items():
        # A title may open with a number too, as "100 Trinkets" and "4.2 Mishaps" do.
        following = next((other for at, other in rows.items() if at > index), None)
        descending = following and row.roll.follows(following.roll) and row.capital
        if following is None or following.roll.low >= row.roll.low or row.marked or descending:
            before = _after_title(lines[:index], lines[index:], row)
            return before or (lines[:index], lines[index:])
    return _after_title(lines, [], None) or (lines, [])


def _after_title(
    lines: list[TextLine], rest: list[TextLine], row: RowMarker | None
) -> tuple[list[TextLine], list[TextLine]] | None:
    """Rows may start on the title's own line, as in ``Site (d6): 1-2 surface, 3-4 moon``."""
    for index, (number, text) in enumerate(lines):
        inside = list(_markers_in(text, 0))
        for first, second in pairwise([*inside, *filter(None, [row])]):
            title = TextLine(number, text[: first.start])
            set_off = title.text.rstrip().endswith((":", ")", "—", "–")) or first.weight > 1
            if set_off and first.roll.low <= HIGHEST_START and second.roll.follows(first.roll):
                body = TextLine(number, text[first.start :])
                return [*lines[:index], title], [body, *lines[index + 1 :], *rest]
    return None


def _one_column(lines: list[TextLine]) -> list[TextLine]:
    done: list[TextLine] = []
    for _ in range(_MOST_PAGE_COLUMNS):
        left, lines = _next_column(lines)
        done += left
        if not lines:
            break
    return done + lines


def _opening_rows(lines: Sequence[TextLine]) -> dict[int, RowMarker]:
    """By index, the lines that open a row. A wrapped line may open with a number too."""
    matches = (_MARKER.match(text, len(text) - len(text.lstrip())) for _, text in lines)
    opening = {at: _marker(found) for at, found in enumerate(matches) if found}
    markers = list(opening.values())
    capitals = sum(marker.capital for marker in markers) * 2 > len(markers)
    stops = sum(marker.punctuated for marker in markers) * 2 > len(markers)
    rows: dict[int, RowMarker] = {}
    last = None
    for (index, marker), after in zip(opening.items(), [*markers[1:], None], strict=False):
        odd = (capitals and not marker.capital) or (stops and not marker.punctuated)
        if last is None or not _is_wrapped_line(marker, last, after, odd):
            rows[index] = last = marker
    return rows


def _is_wrapped_line(
    marker: RowMarker, last: RowMarker, after: RowMarker | None, odd: bool
) -> bool:
    next_fits = after is not None and after.roll.follows(last.roll)
    if odd:
        opens = marker.roll.follows(last.roll) or (marker.marked and marker.capital)
        return next_fits or not opens
    stray = abs(marker.roll.low - last.roll.high) > 1
    return next_fits and stray and (not marker.marked or marker.roll.high < last.roll.low)


def _entries(
    lines: Sequence[TextLine], rows: dict[int, RowMarker]
) -> tuple[list[ParsedRow], list[int]]:
    entries: list[ParsedRow] = []
    unused: list[int] = []
    for start, end in pairwise([*rows, len(lines)]):
        own = lines[start:end]
        if end == len(lines) and start - min(rows) == len(rows) - 1 > 1:  # no other row wraps
            notes = next((at for at, line in enumerate(own) if at and is_note(line.text)), len(own))
            unused += [line.number for line in own[notes:] if line.text.strip()]
            own = own[:notes]
        text = _joined(own, rows[start], unused)
        # The last row's plain numbers are its own words, unless other lines held several rows.
        crowded = end < len(lines) or len(rows) == 1 or len(entries) >= len(rows)
        entries += _rows_within_line(lines[start].number, text, rows[start], rows.get(end), crowded)
        if len(entries) > MOST_ROWS:
            break
    return entries, unused


def _joined(lines: Sequence[TextLine], row: RowMarker, unused: list[int]) -> str:
    """A row's words run on to the next blank line."""
    parts, ended = [lines[0].text[row.end :]], False
    for line in lines[1:]:
        words = line.text.strip()
        if words[:1].islower() and parts[-1][-1:].isalpha():  # a sentence, broken by a page
            ended = False
        if not words:
            ended = ended or any(parts)
        elif ended or is_heading(words) or (words.isdigit() and parts[-1].endswith(".")):
            unused.append(line.number)
        elif re.search(r"[a-z][-\xad]$", parts[-1][-2:]) and words[0].islower():
            parts[-1] = parts[-1].removesuffix("\xad") + words
        else:
            parts.append(words)
    return " ".join(parts)


def _rows_within_line(
    number: int, text: str, row: RowMarker, following: RowMarker | None, crowded: bool
) -> Iterator[ParsedRow]:
    """``crowded`` is whether a plain number within the text may open a row."""
    inside = list(_markers_in(text, 0))
    if not crowded:
        # Numbers that start again are a small table within the row.
        nested = any(marker.marked and marker.roll.low <= row.roll.high for marker in inside)
        inside = [] if nested else [m for m in inside if m.marked and m.after_stop]
    by_low: dict[int, list[RowMarker]] = {}
    for marker in inside:
        if not following or marker.roll.low < following.roll.low:
            by_low.setdefault(marker.roll.low, []).append(marker)
    at = 0
    while cut := _next_cut(number, by_low, row, at):
        yield ParsedRow(f"line {number}", row.roll, text[at : cut.start].rstrip(" \t,;|"))
        row, at = cut, cut.end
    yield ParsedRow(f"line {number}", row.roll, text[at:].rstrip(" \t,;|"))


def _next_cut(
    number: int, by_low: dict[int, list[RowMarker]], row: RowMarker, at: int
) -> RowMarker | None:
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


def _is_numbered(
    entries: Sequence[ParsedRow], rows: dict[int, RowMarker], lines: Sequence[TextLine]
) -> bool:
    """If not, it is a plain list in which some things open with a number."""
    rolls = sorted(entry.roll for entry in entries if entry.roll)
    if len({*rolls}) < 2:
        return len(rolls) == 1 and rolls[0].low == 1 < rolls[0].high and not lines[1:]
    in_step = count_consecutive(rolls)
    rising = rolls == [entry.roll for entry in entries]
    clear = all(row.marked or (row.capital and rising) for row in rows.values())
    return in_step * 2 >= len({*rolls}) or (clear and len(rows) > 1 and len(rows) * 3 > len(lines))


_WORDS = re.compile(r"\S+(?: \S+)*")
_SLACK = 3  # characters by which a column may be out of line


def split_side_by_side(lines: list[TextLine]) -> list[list[TextLine]]:
    """The lines of each table, where a further column of rolls starts again."""
    tables: list[list[TextLine]] = []
    while len(tables) < _MOST_PAGE_COLUMNS and (cuts := _second_table(lines)):
        left, lines = _cut_in_two(lines, cuts)
        tables.append(left)
    return [*tables, lines]


def _second_table(lines: Sequence[TextLine]) -> dict[int, int]:
    """By line index, where it starts. Dice in its heading tell it, or else a gap and a capital."""
    if not (rows := _opening_rows(lines)):
        return {}
    top, highest = min(rows), max(row.roll.high for row in rows.values())
    named = list(NAMED_DICE.finditer(lines[top - 1].text))[1:] if top else []
    inside = _markers_in(lines[top].text, rows[top].end + 1)
    again = (m for m in inside if m.roll.low <= HIGHEST_START and m.roll.low != highest + 1)
    starts = [marker for marker in again if named or (marker.set_apart and marker.capital)]
    if not starts:
        return {}
    before = max(starts, key=lambda marker: marker.weight).roll.low - 1
    cuts = _cuts(
        lines[top:], {at - top: row for at, row in rows.items()}, RollRange(before, before)
    )
    if count_consecutive(cut.roll for cut in cuts.values()) < max(len(cuts) - 1, 1 if named else 2):
        return {}
    if named and not _fills_its_dice(list(cuts.values()), dice_named(named[0][0])):
        return {}
    if not named and _is_a_column_of_counts(lines, rows, top + max(cuts), before + 1):
        return {}
    heading = {top - 1: named[0].start()} if named else {}
    return heading | {top + at: cut.start for at, cut in cuts.items()}


def _fills_its_dice(markers: Sequence[RowMarker], written: str) -> bool:
    """A title may name other dice, for a price or a count, and the rows may have numbers too."""
    if all(marker.set_apart for marker in markers):
        return True
    first, last = markers[0].roll, markers[-1].roll
    return bool(written) and first.low <= dice(written).low and last.high >= dice(written).high


def _is_a_column_of_counts(
    lines: Sequence[TextLine], rows: dict[int, RowMarker], last_line: int, start: int
) -> bool:
    """Rolls start as low as the first table's, and no stray number stands below their last."""
    below = (_markers_in(lines[at].text, row.end + 1) for at, row in rows.items() if at > last_line)
    has_strays = any(marker.set_apart for markers in below for marker in markers)
    return has_strays or start > max(rows[min(rows)].roll.low, 1)


def _next_column(lines: list[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
    """The first column, and the rest if it carries the numbers on."""
    rows = _opening_rows(lines)
    cuts = _cuts(lines, rows, max((row.roll for row in rows.values()), default=RollRange(0, 0)))
    first_is_clear = any(cut.set_apart and cut.capital for cut in cuts.values())
    if len(rows) < 2 or len(cuts) < max(len(rows) // 2, 1 if first_is_clear else 2):
        return lines, []
    return _cut_in_two(lines, {at: cut.start for at, cut in cuts.items()})


def _cut_in_two(
    lines: Sequence[TextLine], cuts: dict[int, int]
) -> tuple[list[TextLine], list[TextLine]]:
    """If every cut is at a wide gap, the other lines are cut at the same edge."""
    edge = min(cuts.values())
    aligned = all(lines[at].text[:cut].endswith(_WIDE_GAPS) for at, cut in cuts.items())
    left: list[TextLine] = []
    right: list[TextLine] = []
    for index, (number, text) in enumerate(lines):
        at = cuts[index] if index in cuts else _gap_at(text, edge) if aligned else len(text)
        for column, part in ((left, text[:at]), (right, text[at:])):
            if part.strip() or (column is left and not text.strip()):
                column.append(TextLine(number, part.rstrip()))
    return left, right


def _cuts(
    lines: Sequence[TextLine], rows: dict[int, RowMarker], last: RollRange
) -> dict[int, RowMarker]:
    """By line index, the markers within lines that lead on from ``last``."""
    cuts: dict[int, RowMarker] = {}
    for index, line in enumerate(lines):
        inside = _markers_in(line.text, rows[index].end + 1 if index in rows else 0)
        fitting = [marker for marker in inside if _carries_on(marker, last, bool(cuts))]
        if fitting:
            cuts[index] = max(fitting, key=lambda m: (m.roll.follows(last), m.weight))
            last = cuts[index].roll
    return cuts if min(cuts, default=0) <= min(rows, default=0) else {}


def _carries_on(marker: RowMarker, last: RollRange, begun: bool) -> bool:
    mistyped = begun and marker.set_apart and marker.roll.low > last.low
    return marker.roll.follows(last) or mistyped


def _gap_at(text: str, edge: int) -> int:
    starts = (words.start() for words in _WORDS.finditer(text))
    return next((start for start in starts if start >= edge - _SLACK), len(text))
