"""Read and write Foundry VTT's RollTable JSON, for versions 12 and 13."""

import html
import re
import warnings
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from farlane import limits
from farlane.dice.tables import Table
from farlane.errors import Refusal
from farlane.formats.tables.rows import (
    MOST_ROWS,
    ParsedRow,
    ParsedTable,
    RollRange,
    plain_dice,
    too_many_rows,
)
from farlane.formats.tables.writer import portable, row_text
from farlane.formats.text import quoted, tidy
from farlane.validation import in_plain_words
from farlane.wording import count

_INLINE_ROLL = re.compile(
    r"\[\[(?:/[a-z]{1,12} )?([^\[\]#]{1,200})(?:\[[^\[\]]{0,50}\])?(?:#[^\[\]]{0,200})?\]\]"
    r"(?:\{[^{}]{0,200}\})?"
)
_LINK = re.compile(r"@\w{1,30}\[([^\[\]]{1,300})\](?:\{([^{}]{0,300})\})?")
_BLOCK = re.compile(r"</?(?:p|br|div|li|tr|td|th|h[1-6])\b", re.IGNORECASE)

# What Foundry would turn into a roll or a link.
_ENRICHED = re.compile(r"\[(?=\[)|@(?=\w+\[)")


class _Result(Struct):
    range: list[int | None] | None = None
    weight: Any = None  # it counts only where there are no ranges
    type: str | int = "text"
    text: str | None = None
    name: str | None = None
    description: str | None = None


class _Table(Struct):
    results: list[_Result]
    name: str | None = None
    formula: str | None = None


def read_foundry(document: Any) -> ParsedTable:
    table = _the_table(document)
    rolls = _ranges(table.results) or _by_weight(table.results)
    entries = [
        ParsedRow(f"result {number}", roll, _text(result))
        for number, (roll, result) in enumerate(zip(rolls, table.results, strict=True), 1)
    ]
    formula = table.formula or ""
    found = ParsedTable(entries=entries, title=table.name or "", dice=plain_dice(formula))
    if formula and not found.dice:
        found.remarks.append(f"Its formula, {quoted(formula)}, is not dice that Farlane rolls.")
    if linked := sum(result.type not in ("text", 0, "0") for result in table.results):
        found.remarks.append(
            f"{count(linked, 'row')} led to other things in Foundry. Only their names are kept."
        )
    return found


def _the_table(document: Any) -> _Table:
    if isinstance(document, list) and document and all(map(_is_table, document)):
        if len(document) > 1:
            raise Refusal(f"There are {len(document):,} tables here. Bring them one at a time.")
        document = document[0]
    if not _is_table(document):
        raise Refusal(
            "This is JSON, but not a Foundry roll table: it has no results. In Foundry, "
            "right-click the table and choose Export Data."
        )
    if len(document["results"]) > MOST_ROWS:
        raise too_many_rows()
    try:
        return msgspec.convert(document, _Table, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(
            f"This Foundry table is damaged. {in_plain_words(error)} Export it again."
        ) from None


def _is_table(document: Any) -> bool:
    return isinstance(document, dict) and isinstance(document.get("results"), list)


def _ranges(results: list[_Result]) -> list[RollRange]:
    spans = [[end for end in result.range or () if end is not None] for result in results]
    if any(spans) and not all(spans):
        raise Refusal(
            f"Result {spans.index([]) + 1} has no range. In Foundry, balance the table's weights "
            "and export it again."
        )
    return [RollRange(span[0], span[-1]) for span in spans if span]


def _by_weight(results: list[_Result]) -> list[RollRange]:
    rolls: list[RollRange] = []
    for result in results:
        reached = rolls[-1].high if rolls else 0
        weight = result.weight if isinstance(result.weight, int) else 1
        rolls.append(RollRange(reached + 1, reached + max(weight, 1)))
    return rolls


def _text(result: _Result) -> str:
    written = result.description or result.text or ""
    if len(written) > limits.TEXT_CHARACTERS:
        raise Refusal(f"A row may have {limits.TEXT_CHARACTERS:,} characters at most.")
    rolled = _INLINE_ROLL.sub(lambda found: found[1].strip(), written)
    words = _without_html(_LINK.sub(lambda found: found[2] or found[1], rolled))
    name = (result.name or "").strip()
    return f"{name}: {words}" if name and words and not words.startswith(name) else words or name


def _without_html(markup: str) -> str:
    from bs4 import BeautifulSoup, ParserRejectedMarkup

    try:
        # It warns of text that looks like a file name or an address.
        with warnings.catch_warnings(action="ignore"):
            return tidy(BeautifulSoup(_BLOCK.sub(r" \g<0>", markup), "html.parser").get_text())
    except ParserRejectedMarkup:
        raise Refusal(
            f"The HTML of the row {quoted(markup)} is damaged. Mend it, and export it again."
        ) from None


def roll_table(table: Table, tables: Mapping[str, Table]) -> dict[str, object]:
    formula, rows = portable(table)
    results = []
    for low, high, row in rows:
        words = row_text(row, tables, _html, lambda dice: f"[[/r {dice}]]")
        # Version 12 reads the text, and version 13 the description.
        said = {"text": words, "description": words}
        results.append({"type": "text", "range": [low, high], "weight": high - low + 1, **said})
    return {"name": table.title, "formula": formula, "replacement": True, "results": results}


def _html(text: str) -> str:
    # Foundry looks for rolls after it has read entities, so only a break in the mark stops one.
    return _ENRICHED.sub("\\g<0>\u2060", html.escape(text, quote=False))
