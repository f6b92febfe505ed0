"""Read and write Foundry VTT's RollTable JSON."""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import gcd
from typing import Any

import msgspec
from msgspec import Struct

from farlane.dice import notation
from farlane.dice.distribution import affordable, ways
from farlane.dice.tables import Table
from farlane.errors import Refusal
from farlane.formats.tables.markup import check_row_length, plain_html
from farlane.formats.tables.rows import (
    BLANK,
    MOST_ROWS,
    ParsedRow,
    ParsedTable,
    RollRange,
    by_weight,
    dice_for,
    even_dice,
    plain_dice,
    too_many_rows,
)
from farlane.formats.tables.writer import portable, row_text
from farlane.formats.text import line_numbers, quoted, read_json
from farlane.validation import in_plain_words
from farlane.wording import count

# What Foundry would turn into a roll or a link.
_ENRICHED = re.compile(r"\[(?=\[)|@(?=\w+\[)")
_LABEL = re.compile(r"^/r(?:oll)? |\[[^\[\]]*\]|#.*")
_MOST_DRAWN = 100 * MOST_ROWS  # results, counted once for each total that draws them


class _Result(Struct):
    range: list[int | None] | None = None
    weight: Any = None
    type: str | int = "text"
    text: str | None = None  # up to version 12
    name: str | None = None
    description: str | None = None

    @property
    def roll(self) -> RollRange | None:
        ends = [end for end in self.range or () if end is not None]
        return RollRange(ends[0], ends[-1]) if ends and ends[0] <= ends[-1] else None

    @property
    def share(self) -> int:
        return int(self.weight) if re.fullmatch("[0-9]{1,9}", str(self.weight)) else 1

    @property
    def words(self) -> str:
        name, words = plain_html(self.name or ""), plain_html(self.description or self.text or "")
        both = name and words and not words.startswith(name)
        return f"{name}: {words}" if both else words or name


class _Table(Struct):
    results: list[_Result]
    name: str | None = None
    formula: str | int | None = None
    replacement: bool | None = True


def split_foundry(text: str) -> list[dict[str, Any]]:
    """The tables in one export, in a list, in an adventure or in a compendium's ``.db`` file."""
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) > 1 and all(line[0] == "{" and line.rstrip()[-1] == "}" for line in lines):
        # A later line replaces an earlier one with its id, or marks it as deleted.
        saved = enumerate(map(read_json, lines))
        document = list({str(each.get("_id", at)): each for at, each in saved}.values())
    else:
        document = read_json(text)
    if isinstance(document, dict):
        document = document.get("tables") or document.get("items") or [document]
    tables = list(filter(_is_table, document)) if isinstance(document, list) else []
    if not tables:
        raise Refusal(
            "This is JSON, but not a Foundry roll table: it has no results. In Foundry, "
            "right-click the table and choose Export Data."
        )
    return tables


def _is_table(document: Any) -> bool:
    results = document.get("results") if isinstance(document, dict) else None
    return isinstance(results, list) and bool(results)


def read_foundry(document: dict[str, Any], dice: str = "") -> ParsedTable:
    """With the odds that Foundry gives it. ``dice`` stand in for its formula."""
    table = _checked(document)
    rows = [
        ParsedRow(f"result {number}", result.roll, result.words or BLANK)
        for number, result in enumerate(table.results, 1)
    ]
    found = ParsedTable(rows=rows, title=table.name or "", remarks=list(_losses(table)))
    if _goes_by_weight(table):
        shares = [result.share for result in table.results]
        return by_weight(found, list(zip(rows, shares, strict=True)))
    found.dice = dice or _dice_of(table, found.remarks)
    return _as_drawn(found)


def _checked(document: dict[str, Any]) -> _Table:
    if len(document["results"]) > MOST_ROWS:
        raise too_many_rows()
    try:
        return msgspec.convert(document, _Table, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(
            f"This Foundry table is damaged. {in_plain_words(error)} Export it again."
        ) from None


def _losses(table: _Table) -> Iterator[str]:
    if linked := sum(result.type not in ("text", 0, "0") for result in table.results):
        yield f"{count(linked, 'row')} led to other things in Foundry. Only their names are kept."
    if table.replacement is False:
        yield "Foundry draws each of its rows only once. Here a row can come up again."


def _goes_by_weight(table: _Table) -> bool:
    """Foundry numbers a table by weight when it has no formula. Ranges that say more are kept."""
    rolls = [result.roll for result in table.results]
    weighted = any(result.share != 1 for result in table.results)
    ranged = all(rolls) and len(set(rolls)) == len(rolls)
    return not any(rolls) or (not table.formula and (weighted or not ranged))


def _dice_of(table: _Table, remarks: list[str]) -> str:
    formula = _LABEL.sub("", str(table.formula or "")).strip().lower()
    likely = dice_for([result.roll for result in table.results if result.roll])
    if sides := re.fullmatch("1?d(666?)", formula):
        # Foundry's d66 has 66 sides, unless the rows are plainly for tens and units.
        return likely if likely == f"d{sides[1]}" else even_dice(1, int(sides[1]))
    # In Foundry, x makes a die explode.
    if "x" not in formula and (dice := plain_dice(formula)) and affordable(notation.dice(dice)):
        return dice
    if formula:
        remarks.append(
            f"Its formula, {quoted(formula)}, is not dice that Farlane rolls, so the dice were "
            "worked out from its rows."
        )
    return likely


def _as_drawn(found: ParsedTable) -> ParsedTable:
    """Foundry draws every result that holds the roll, and rolls again if none does."""
    results, chances = found.rows, ways(notation.dice(found.dice))
    drawn = _drawn_at(results, list(chances))
    if not any(drawn.values()):
        raise Refusal(f"No row of it can come up on {found.dice}. Give the dice to roll it with.")
    runs = [(held, list(totals)) for held, totals in groupby(drawn, drawn.__getitem__) if held]
    found.rows = [_joined([results[at] for at in held], totals) for held, totals in runs]
    found.remarks += _differences(found.dice, len(results), [held for held, _ in runs])
    if missed := [total for total, held in drawn.items() if not held]:
        found.remarks.append(
            f"No row holds {_numbers(missed)} on {found.dice}, which Foundry would roll again. "
            "The dice were changed to give the same odds with one roll."
        )
        weights = [sum(chances[total] for total in totals) for _, totals in runs]
        unit = gcd(*chances.values())
        return by_weight(found, [(r, w // unit) for r, w in zip(found.rows, weights, strict=True)])
    return found


def _drawn_at(results: Sequence[ParsedRow], totals: list[int]) -> dict[int, list[int]]:
    """For each total, the indexes of the results that hold it."""
    drawn: dict[int, list[int]] = {total: [] for total in totals}
    work = 0
    for at, roll in enumerate(result.roll for result in results):
        held = (
            totals[bisect_left(totals, roll.low) : bisect_right(totals, roll.high)] if roll else []
        )
        if (work := work + len(held)) > _MOST_DRAWN:
            raise Refusal("Too many of its rows overlap. In Foundry, balance the table's weights.")
        for total in held:
            drawn[total].append(at)
    return drawn


def _joined(results: Sequence[ParsedRow], totals: list[int]) -> ParsedRow:
    check_row_length(sum(len(result.text) for result in results))
    words = "; ".join(result.text for result in results)
    return ParsedRow(results[0].where, RollRange(totals[0], totals[-1]), words)


def _differences(dice: str, results: int, rows: Sequence[list[int]]) -> Iterator[str]:
    if shared := sorted({at + 1 for held in rows if len(held) > 1 for at in held}):
        yield (
            f"Results {_numbers(shared)} overlap. Foundry draws every one that holds the roll, "
            "so they share a row here."
        )
    if never := sorted(set(range(results)).difference(*rows)):
        yield (
            f"Left out, as {dice} never draws {'it' if len(never) == 1 else 'them'}: "
            f"result{'s' * (len(never) > 1)} {_numbers([at + 1 for at in never])}. "
            "Larger dice would keep any that has a range."
        )


def _numbers(numbers: Sequence[int]) -> str:
    """``1–3 and 9``."""
    return line_numbers(numbers).partition(" ")[2]


def roll_table(table: Table, tables: Mapping[str, Table]) -> dict[str, object]:
    formula, rows = portable(table)
    results = []
    for low, high, row in rows:
        words = row_text(row, tables, _html, lambda dice: f"[[/r {dice}]]")
        # Version 12 reads the text, and version 13 the description.
        said = {"text": words, "description": words}
        results.append({"type": "text", "range": [low, high], "weight": high - low + 1, **said})
    head = {"name": table.title} | ({"description": _html(table.credit)} if table.credit else {})
    return {**head, "formula": formula, "replacement": True, "results": results}


def _html(text: str) -> str:
    # Foundry looks for rolls after it has read entities, so only a break in the mark stops one.
    return _ENRICHED.sub("\\g<0>\u2060", html.escape(text, quote=False))
