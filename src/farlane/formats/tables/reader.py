"""Read a random table from text, whose content tells its form."""

import re
from itertools import pairwise

from msgspec import Struct

from farlane import limits
from farlane.control_characters import without_controls
from farlane.dice import notation
from farlane.dice.distribution import affordable, ways
from farlane.errors import Refusal
from farlane.formats.tables.cells import find_grid, plain_markdown, read_grid
from farlane.formats.tables.foundry import read_foundry
from farlane.formats.tables.pasted import find_numbered_rows, read_plain_list, with_pairs_as_ranges
from farlane.formats.tables.rows import (
    MOST_ROWS,
    ParsedRow,
    ParsedTable,
    RollRange,
    dice_for,
    plain_dice,
    too_many_rows,
    without_front_matter,
)
from farlane.formats.text import TextLine, abridged, is_json, lines_of, read_json, tidy
from farlane.rulebook.table_drafts import DraftTable, pasted_row
from farlane.wording import capitalised, count

MOST_CHARACTERS = 1_000_000  # of anything but JSON, most of which is not the table's words
_MOST_NUMBERS = 5 * MOST_ROWS
_PAGE = re.compile(r"\s*+<(?:!doctype|\?xml|html|table)", re.IGNORECASE)


class ImportedRow(Struct, frozen=True):
    roll: str  # such as "7", "2-4" or "12+"; empty in a plain list
    text: str


class ImportedTable(Struct, frozen=True, kw_only=True):
    title: str
    dice: str  # empty for a plain list
    rows: list[ImportedRow]
    report: list[str]  # what was read, and what could not be used


def read_table_text(text: str, dice: str = "") -> ImportedTable:
    """Gaps and overlaps are kept as they are. ``dice`` overrides what the text says."""
    if dice.strip() and not notation.dice(dice).pools:
        raise Refusal(f"“{dice}” has no dice in it. Try something like d6, 2d6 or d66.")
    given = plain_dice(dice)
    found = _parse(text.lstrip("\ufeff"))
    entries = _checked(found)
    rolls = [entry.roll for entry in entries if entry.roll]
    if rolls:
        dice, reason = _choose_dice(given, found.dice, rolls)
        summary = f"Read {count(len(entries), 'row')}, rolled on {dice}{reason}."
    elif not given and (totals := _totals_for_rows(found.dice, len(entries))):
        entries = [e._replace(roll=RollRange(n, n)) for e, n in zip(entries, totals, strict=True)]
        dice, summary = found.dice, f"Read {len(entries)} rows, and numbered them for {found.dice}."
    else:
        dice, summary = given, f"Read a list of {count(len(entries), 'row')}, with no numbers."
    return ImportedTable(
        title=_clean(found.title)[: limits.NAME_CHARACTERS],
        dice=dice,
        rows=[ImportedRow(_roll_text(entry.roll, dice), entry.text) for entry in entries],
        report=[summary, *abridged(found.remarks)],
    )


def _parse(text: str) -> ParsedTable:
    most = limits.FILE_BYTES if is_json(text) else MOST_CHARACTERS
    if len(text) > most:
        raise Refusal(f"A table may have {most:,} characters at most, and this has {len(text):,}.")
    if not text.strip():
        raise Refusal("There is no table here: the text is empty. Paste its rows, or load a file.")
    if "\0" in text.rstrip("\0") or text.startswith(("%PDF", "PK\x03\x04")):
        raise Refusal("This is not text. Copy the table and paste it, or save the sheet as CSV.")
    if _PAGE.match(text):
        raise Refusal("This is the code of a web page. Copy the table from the page itself.")
    if is_json(text):
        return read_foundry(read_json(text))
    front, lines = without_front_matter(lines_of(text))
    if sum(bool(line.text.strip()) for line in lines) > 2 * MOST_ROWS:
        raise too_many_rows()
    if len(re.findall("[0-9]+", text)) > _MOST_NUMBERS:
        raise Refusal(f"It has more than {_MOST_NUMBERS:,} numbers, too many for a random table.")
    found = _read_lines(with_pairs_as_ranges(lines))
    found.title = front.get("name") or front.get("title") or found.title
    found.dice = found.dice or plain_dice(front.get("dice", ""))
    return found


def _read_lines(lines: list[TextLine]) -> ParsedTable:
    if grid := find_grid(lines):
        return read_grid(grid)
    found = find_numbered_rows(lines) or read_plain_list(lines)
    found.entries = [entry._replace(text=plain_markdown(entry.text)) for entry in found.entries]
    return found


def _clean(text: str) -> str:
    """On one line, without soft hyphens and word joiners. Any kind of line break is a space."""
    return tidy(without_controls(text, keep=r"\t-\r\x85", also=r"\xad\u2060"))


def _checked(found: ParsedTable) -> list[ParsedRow]:
    if len(found.entries) > MOST_ROWS:
        raise too_many_rows()
    entries = []
    for where, roll, text in found.entries:
        if len(text) > limits.TEXT_CHARACTERS:
            raise Refusal(
                f"{capitalised(where)} is over {limits.TEXT_CHARACTERS:,} characters long."
            )
        if roll and roll.high < roll.low:
            raise Refusal(f"The roll {roll} runs backwards ({where}). Put the lower number first.")
        if roll and max(-roll.low, roll.high) > limits.DICE_SIDES // 2:
            raise Refusal(f"The roll {roll} is too large for dice ({where}). Use smaller numbers.")
        if words := _clean(text):
            entries.append(ParsedRow(where, roll, words))
        else:
            found.remarks.append(f"Left out, as it has no words: {where}.")
    if not entries:
        raise Refusal("This is not a table: no row has any words. Write rows like “1-2 Pirates”.")
    return _in_order(entries)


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
    if named in ("", "d666"):
        return likely, ", as its numbers suggest"
    if named in ("d10", "d100") and likely == f"{named}-1":
        return likely, ", as its numbers start from 0"
    if named in ("2d6", "d6") and likely == "d66":
        return likely, ", as its numbers are tens and units"
    return named, ""


def _totals_for_rows(dice: str, rows: int) -> list[int]:
    """The totals, if several dice give just one for each row."""
    several = dice and len(notation.dice(dice).sides) > 1 and affordable(notation.dice(dice))
    totals = list(ways(notation.dice(dice))) if several else []
    return totals if len(totals) == rows else []


def _roll_text(roll: RollRange | None, dice: str) -> str:
    if roll and roll.downwards:
        roll = roll._replace(low=min(roll.low, notation.dice(dice).low))
    return str(roll or "")


def pasted_table(text: str, dice: str = "", name: str = "") -> tuple[DraftTable, list[str]]:
    """A table from a book, a blog or a file, and what was made of it."""
    table = read_table_text(text, dice)
    rows = tuple(pasted_row(row.roll, row.text) for row in table.rows)
    return DraftTable(name=name, title=table.title, dice=table.dice, rows=rows), table.report
