"""Read a random table from text, whose content tells its form."""

import re
from collections.abc import Callable
from functools import partial
from itertools import chain, dropwhile, groupby, pairwise
from typing import Any, NamedTuple

from farlane import limits
from farlane.control_characters import without_controls
from farlane.dice import notation
from farlane.dice.distribution import affordable, ways
from farlane.errors import Refusal
from farlane.formats.tables.cells import read_grid
from farlane.formats.tables.foundry import read_foundry, split_foundry
from farlane.formats.tables.grids import find_grid
from farlane.formats.tables.lists import read_lists
from farlane.formats.tables.markup import plain_markdown, without_decoration
from farlane.formats.tables.page_headers import find_page_headers
from farlane.formats.tables.pasted import (
    find_numbered_rows,
    split_side_by_side,
    with_pairs_as_ranges,
)
from farlane.formats.tables.roll20 import is_roll20, read_roll20, split_roll20
from farlane.formats.tables.rows import (
    MOST_ROWS,
    ParsedRow,
    ParsedTable,
    RollRange,
    dice_for,
    plain_dice,
    too_many_rows,
    with_title,
    without_front_matter,
)
from farlane.formats.tables.splitting import split_tables
from farlane.formats.tables.squares import read_square, with_dice_joined
from farlane.formats.text import (
    TextLine,
    abridged,
    is_binary,
    is_json,
    lines_of,
    quoted,
    tidy,
)
from farlane.rulebook.table_drafts import COLUMN_READINGS, DraftRow, DraftTable
from farlane.wording import capitalised, count, listing

MOST_CHARACTERS = 1_000_000  # of anything but JSON, most of which is not the table's words
_MOST_NUMBERS = 5 * MOST_ROWS
_PAGE = re.compile(r"\s*+<(?:!doctype|\?xml|html|table)", re.IGNORECASE)
_DATASWORN_YAML = re.compile(
    r"^datasworn_version: |^ {0,40}(?:oracles|rows):\s{2,60}(?:- )?(?:\{ ?)?\w+:", re.MULTILINE
)


class ImportedTable(DraftTable, frozen=True, kw_only=True):
    """Its rows are only words so far, as effects depend on the rulebook."""

    remarks: list[str]  # what was read, and what could not be used


class _Source(NamedTuple):
    """One table of a text, found but not yet read. It may prove to be several, side by side."""

    label: str  # names it if it cannot be read
    parse: Callable[[], list[ParsedTable]]


def read_tables(text: str, label: str = "") -> list[ImportedTable]:
    """Every table in a text. One that cannot be read has no rows, and its remarks say why.

    ``label`` is the name of the text's sheet or file. It is the title of a lone table with none.
    """
    sources = _find_tables(text, "", "")
    tables: list[ImportedTable] = []
    for source in sources:
        try:
            found = source.parse()
            alone = len(sources) == len(found) == 1
            tables += [_imported(each, "", label if alone else "") for each in found]
        except Refusal as refusal:
            title = capitalised(source.label) if sources[1:] else label
            tables.append(ImportedTable(title=title, remarks=[str(refusal)]))
    return tables


def read_table_text(text: str, dice: str = "", columns: str = "", label: str = "") -> ImportedTable:
    """The one table in a text. ``dice`` override what the text says."""
    given = _given_dice(dice)
    first, *others = _find_tables(text, given, columns)
    if others:
        raise Refusal(
            f"There are {len(others) + 1:,} tables here. The second is {others[0].label}. "
            "Bring them one at a time."
        )
    table, *beside = first.parse()
    tables, remedy = f"{len(beside) + 1:,} tables", "together, with no other dice, columns or name"
    if any(_is_surely_apart(each, table) for each in beside):
        raise Refusal(
            f"There are {tables} here, side by side. Bring them one at a time, or {remedy}."
        )
    if beside:
        (table,) = _find_tables(text, given, columns, split=False)[0].parse()
        table.remarks.append(f"It was read as one. If it is {tables}, bring them {remedy}.")
    return _imported(table, given, label)


def _is_surely_apart(other: ParsedTable, first: ParsedTable) -> bool:
    """One with the first's own rolls, or with more rolls, cannot be a column of its results."""
    rolls, first_rolls = ([row.roll for row in each.rows if row.roll] for each in (other, first))
    is_numbered = bool(rolls) and not other.renumbered
    return is_numbered and (rolls == first_rolls or len(rolls) > len(first_rolls))


def _given_dice(dice: str) -> str:
    if dice.strip() and not notation.dice(dice).pools:
        raise Refusal(f"“{dice}” has no dice in it. Try something like d6, 2d6 or d66.")
    return plain_dice(dice)


def _imported(found: ParsedTable, given: str, label: str) -> ImportedTable:
    """Gaps and overlaps are kept as they are, for the preview to show."""
    given = "" if found.renumbered else given
    parts = [list(rows) for _, rows in groupby(_checked(found), lambda row: row.column)]
    parts = [_in_order(part) for part in parts]
    size = max(map(len, parts))
    rolls = [entry.roll for entry in parts[0] if entry.roll]
    if rolls:
        dice, reason = _choose_dice(given, found.dice, rolls)
        summary = f"Read {count(size, 'row')}, rolled on {dice}{reason}."
    elif not given and len(parts) == 1 and (totals := _totals_for_rows(found.dice, size)):
        parts = [[e._replace(roll=RollRange(n, n)) for e, n in zip(parts[0], totals, strict=True)]]
        dice, summary = found.dice, f"Read {size} rows, and numbered them for {found.dice}."
    else:
        dice, summary = given, f"Read a list of {count(size, 'row')}, with no numbers."
    rows = tuple(
        DraftRow(roll=_roll_text(row.roll, dice), result=row.text, column=_clean(row.column))
        for row in chain(*parts)
    )
    if rolls and not all(_within(roll, dice) for roll in rolls):
        found.remarks.append(f"Some rows lie past the ends of {dice}, so they need a modifier.")
    title = (_clean(found.title) or _clean(label or found.heading))[: limits.NAME_CHARACTERS]
    remarks = [summary, *abridged(found.remarks)]
    return ImportedTable(title=title, dice=dice, rows=rows, remarks=remarks, columns=found.columns)


def _find_tables(text: str, dice: str, columns: str, split: bool = True) -> list[_Source]:
    """Without ``split``, what looks like tables side by side, or like named lists, is one."""
    if columns and columns not in COLUMN_READINGS:
        raise Refusal(f"Columns are read {listing(COLUMN_READINGS, 'or')}, not {quoted(columns)}.")
    text = text.lstrip("\ufeff")
    _check_text(text)
    if is_json(text):
        return [_foundry_source(each, at, dice) for at, each in enumerate(split_foundry(text), 1)]
    front, lines = without_front_matter(lines_of(text))
    if is_roll20(lines):
        return [_source(part, lambda lines: [read_roll20(lines)]) for part in split_roll20(lines)]
    if sum(bool(line.text.strip()) for line in lines) > 2 * MOST_ROWS:
        raise too_many_rows()
    if len(re.findall("[0-9]+", text)) > _MOST_NUMBERS:
        raise Refusal(f"It has more than {_MOST_NUMBERS:,} numbers, too many for a random table.")
    parts = split_tables([TextLine(number, without_decoration(line)) for number, line in lines])
    read = partial(
        _read_lines, front=front if len(parts) == 1 else {}, columns=columns, split=split
    )
    return [_source(part, read) for part in parts]


def _foundry_source(document: dict[str, Any], number: int, dice: str) -> _Source:
    label = _clean(str(document.get("name") or f"Table {number}"))
    return _Source(label, lambda: [read_foundry(document, dice)])


def _source(lines: list[TextLine], read: Callable[[list[TextLine]], list[ParsedTable]]) -> _Source:
    first = next((line.number for line in lines if line.text.strip()), 1)
    return _Source(f"the table from line {first}", partial(read, lines))


def _check_text(text: str) -> None:
    most = limits.FILE_BYTES if is_json(text) else MOST_CHARACTERS
    if len(text) > most:
        raise Refusal(f"A table may have {most:,} characters at most, and this has {len(text):,}.")
    if not text.strip():
        raise Refusal("There is no table here: the text is empty. Paste its rows, or load a file.")
    if is_binary(text):
        raise Refusal("This is not text. Copy the table and paste it, or save the sheet as CSV.")
    if _PAGE.match(text):
        raise Refusal("This is the code of a web page. Copy the table from the page itself.")
    if not is_json(text) and _DATASWORN_YAML.search(text):
        raise Refusal(
            "This is a YAML source file of Datasworn, which Farlane does not read. Bring the JSON "
            "file that is built from it, such as datasworn/starforged/starforged.json."
        )


def _read_lines(
    lines: list[TextLine], front: dict[str, str], columns: str, split: bool
) -> list[ParsedTable]:
    lines = with_pairs_as_ranges(lines)
    grid, page_headers = find_grid(lines), set()
    if joined := grid and with_dice_joined(grid):
        grid = joined
    elif (not grid or grid.separator.isspace()) and (page_headers := find_page_headers(lines)):
        lines = [line for line in lines if line.number not in page_headers]
        grid = find_grid(lines)
    if grid:
        square = read_square(grid, columns)
        tables = [square] if square else read_grid(grid, columns, split)
        side_by_side = len(tables) > 1
    else:
        sides = split_side_by_side(lines) if split else [lines]
        tables = [table for side in sides for table in _read_pasted(side, split)]
        side_by_side = len(sides) > 1
    if side_by_side:
        tables = _sharing_a_title(tables, lines, columns)
    first = tables[0]
    if joined:
        first.remarks.append("It has a column for each die. The first was read as a d66's tens.")
    first.leave_out("as a page's header or number", page_headers)
    first.title = front.get("name") or front.get("title") or first.title
    first.dice = first.dice or plain_dice(front.get("dice", ""))
    return tables


def _sharing_a_title(
    tables: list[ParsedTable], lines: list[TextLine], columns: str
) -> list[ParsedTable]:
    """A title that is alone on the top line belongs to all the tables that stand side by side."""
    top, *below = dropwhile(lambda line: not line.text.strip(), lines)
    alone = top._replace(text=top.text.rstrip(" \t,;"))
    title = with_title(ParsedTable(rows=[]), [alone]).title
    if not title or title != tables[0].title:
        return tables
    sides = _read_lines(below, {}, columns, split=True)
    if len(sides) != len(tables):
        return tables
    for number, (side, table) in enumerate(zip(sides, tables, strict=True), 1):
        own = side.title or side.heading
        side.title = f"{title}: {own}" if own else f"{title} {number}"
        side.dice = table.dice  # the title may have named them
    return sides


def _read_pasted(lines: list[TextLine], split: bool) -> list[ParsedTable]:
    numbered = find_numbered_rows(lines)
    tables = [numbered] if numbered else read_lists(lines, split)
    for table in tables:
        table.rows = [row._replace(text=plain_markdown(row.text)) for row in table.rows]
    return tables


def _clean(text: str) -> str:
    """On one line, without soft hyphens and word joiners. Any kind of line break is a space."""
    return tidy(without_controls(text, keep=r"\t-\r\x85", also=r"\xad\u2060"))


def _checked(found: ParsedTable) -> list[ParsedRow]:
    if len(found.rows) > MOST_ROWS:
        raise too_many_rows()
    entries = []
    for entry in found.rows:
        where, roll, text = entry.where, entry.roll, entry.text
        if len(text) > limits.TEXT_CHARACTERS:
            raise Refusal(
                f"{capitalised(where)} is over {limits.TEXT_CHARACTERS:,} characters long."
            )
        if roll and roll.high < roll.low:
            raise Refusal(f"The roll {roll} runs backwards ({where}). Put the lower number first.")
        if roll and max(-roll.low, roll.high) > limits.DICE_SIDES // 2:
            raise Refusal(f"The roll {roll} is too large for dice ({where}). Use smaller numbers.")
        if words := _clean(text):
            entries.append(entry._replace(text=words))
        else:
            found.remarks.append(f"Left out, as it has no words: {where}.")
    if not entries:
        raise Refusal("This is not a table: no row has any words. Write rows like “1-2 Pirates”.")
    return entries


def _in_order(entries: list[ParsedRow]) -> list[ParsedRow]:
    rolls = [entry.roll for entry in entries if entry.roll]
    if len(rolls) < 2:
        return entries
    for at, (before, roll) in enumerate(pairwise(rolls[:-1]), 1):
        if roll.low <= rolls[0].low < before.low and rolls[at + 1].follows(roll):
            raise Refusal(
                f"The numbers start again at {entries[at].where}, so there is more than one table "
                "here. Bring them one at a time."
            )
    # A lone 0 after 9 is the ten of a d10, and a lone 00 before 01 is nought.
    if rolls[-1] == RollRange(0, 0) and rolls[-2].high == 9:
        entries[-1] = entries[-1]._replace(roll=RollRange(10, 10))
    if rolls[0] == RollRange(100, 100) and rolls[1].low == 1:
        entries[0] = entries[0]._replace(roll=RollRange(0, 0))
    return sorted(entries, key=lambda entry: entry.roll or RollRange(0, 0))


def _choose_dice(given: str, named: str, rolls: list[RollRange]) -> tuple[str, str]:
    if given:
        return given, ""
    likely = dice_for(rolls)
    if not named:
        return likely, ", as its numbers suggest"
    if named in ("d10", "d100") and likely == f"{named}-1":
        return likely, ", as its numbers start from 0"
    if (named, likely) in (("2d6", "d66"), ("d6", "d66"), ("3d6", "d666")):
        return likely, ", as its numbers are tens and units"
    return named, ""


def _totals_for_rows(dice: str, rows: int) -> list[int]:
    """The totals, if several dice give just one for each row."""
    several = dice and len(notation.dice(dice).sides) > 1 and affordable(notation.dice(dice))
    totals = list(ways(notation.dice(dice))) if several else []
    return totals if len(totals) == rows else []


def _within(roll: RollRange, dice: str) -> bool:
    rolled = notation.dice(dice)
    return rolled.low <= roll.high and (roll.low <= rolled.high or rolled.open_above)


def _roll_text(roll: RollRange | None, dice: str) -> str:
    if roll and roll.downwards and roll.high < notation.dice(dice).low:
        return f"{roll.high}-"
    if roll and roll.downwards:
        roll = roll._replace(low=min(roll.low, notation.dice(dice).low))
    return str(roll or "")
