"""Read a crew list: typed text, a table with a Name column, or a table with text around it."""

import re
from collections.abc import Sequence

from farlane.errors import Refusal
from farlane.formats.crew import lines, values
from farlane.formats.crew.keys import KEYS, SCORES, SECTIONS, TOTALS, field_of, score_of
from farlane.formats.crew.lines import Piece
from farlane.formats.crew.typed_text import TextReader
from farlane.formats.spreadsheet import SpreadsheetRow, find_spreadsheet
from farlane.formats.text import TextLine, is_binary, lines_of
from farlane.rulebook.book import Rulebook
from farlane.wording import folded
from farlane.world.crew_list import CrewList, Listed, UnusedLine

MOST_CHARACTERS = 200_000
MOST_LINES = 3_000
MOST_MEMBERS = 200
MOST_THINGS = 500  # items and rumours
MOST_VALUES = 10_000
_VALUE = re.compile(r"[^\s,;|:·•][^\n\t,;|:·•]*")
_SUMS = ("total", "totals", "sum", "average")


def read_crew(text: str, book: Rulebook) -> CrewList:
    """Gear is known by the catalogue in ``book``. Values are checked when they are brought in."""
    if is_binary(text):
        raise Refusal("That is a binary file, not a crew list. Paste text, or save it as CSV.")
    if len(text) > MOST_CHARACTERS or len(all_lines := lines_of(text)) > MOST_LINES:
        most = f"{MOST_CHARACTERS:,} characters on {MOST_LINES:,} lines"
        raise Refusal(f"A crew list can have {most}. Paste less at once.")
    if len(_VALUE.findall(text)) > MOST_VALUES:
        raise Refusal(f"A crew list can have {MOST_VALUES:,} keys and values. Paste less at once.")
    rows, others = _table_and_text(all_lines)
    typed = TextReader(list(lines.cut_lines(others)), book)
    for thing in typed.things:
        if rows and thing.kind == "member" and thing.values.keys().isdisjoint((*SCORES, "dead")):
            thing.use = False  # beside a table, a name with no score may be a title
    things = [*(_member_in(row, book) for row in rows if _is_member(row)), *typed.things]
    _check_size(things, bool(typed.ship.values or typed.crew.values))
    unused = [UnusedLine(row.number, text) for row in rows if (text := _unused_cells(row))]
    crew = CrewList([], sorted([*unused, *typed.unused], key=lambda each: each.line))
    for thing in (typed.ship, typed.crew, *things):
        if thing.kind == "member" and values.is_robot(thing):
            thing.values["robot"] = "yes"
        crew.add(thing)
    return crew


def _check_size(things: list[Listed], has_more: bool) -> None:
    members = sum(thing.kind == "member" for thing in things)
    if members > MOST_MEMBERS:
        raise Refusal(f"That lists {members:,} members, and {MOST_MEMBERS} are allowed.")
    if len(things) - members > MOST_THINGS:
        raise Refusal(f"That lists more than {MOST_THINGS} items and rumours, the most allowed.")
    if not (things or has_more):
        raise Refusal(
            "There is no one in that list. Give a name, then lines such as “Combat: +1”, "
            "or a table with a Name column."
        )


def _table_and_text(typed: Sequence[TextLine]) -> tuple[list[SpreadsheetRow], list[TextLine]]:
    """The rows that are members, and the lines above and below them."""
    sheet = find_spreadsheet(typed, KEYS, lambda heads: "name" in heads and len(heads) > 1)
    sideways = sheet and any(field_of(row.cells.get("name", "")) in SCORES for row in sheet.rows)
    if sheet is None or (sideways and sum(map(bool, sheet.headings)) < 3):
        return [], list(typed)  # "Name", a tab and a name can begin a block too
    top = max(sheet.titles, default=0)
    end = next((row.number for row in sheet.rows if _ends_table(row, typed)), len(typed) + 1)
    rows = [row for row in sheet.rows if row.number < end]
    while typed[end - 2].skipped:  # a heading belongs with what follows it
        end -= 1
    if sideways:  # the names are across the top
        by_key = {row.cells.get("name") or "notes": row.cells for row in rows}
        names = [heading for heading in sheet.headings if heading not in ("", "name")]
        columns = (
            {key: row.get(n, "") for key, row in by_key.items()} | {"name": n} for n in names
        )
        rows = [SpreadsheetRow(top + 1, cells, []) for cells in columns]
    return rows, [*typed[:top], TextLine(top, ""), *map(_unquoted, typed[end - 1 :])]


def _unquoted(line: TextLine) -> TextLine:
    """Beside a table, a line may be a row of quoted cells."""
    return line._replace(text=re.sub(r'(?:^|(?<=[,;\t]))"|"(?=[,;\t]|$)', "", line.text))


def _ends_table(row: SpreadsheetRow, typed: Sequence[TextLine]) -> bool:
    """A line about the whole crew, or text after a gap."""
    first, *more = filter(None, (*row.cells.values(), *row.extra))
    fields = {piece.field for piece in lines.pieces_of(lines.without_markup(first))[:1]}
    after_gap = not more and typed[row.number - 2].skipped
    return after_gap or bool(fields & {*TOTALS, *SECTIONS})


def _is_member(row: SpreadsheetRow) -> bool:
    """A row of units, of sums or of an unfilled form is not."""
    return folded(row.cells.get("name", "")).strip("*: ") not in ("", *_SUMS)


def _unused_cells(row: SpreadsheetRow) -> str:
    cells = row.extra if _is_member(row) else [*row.cells.values(), *row.extra]
    return ", ".join(filter(None, cells))


def _member_in(row: SpreadsheetRow, book: Rulebook) -> Listed:
    member = Listed("member", row.number)
    lettered = sum(len(heading) < 3 and bool(score_of(heading)) for heading in row.cells) > 1
    for heading, cell in row.cells.items():
        text = lines.without_markup(cell) if heading == "name" else cell
        key = (lettered and score_of(heading)) or heading
        values.enter(member, Piece(key, text), row.number, book)
    return member
