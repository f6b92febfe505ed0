"""One of Farlane's tables as Foundry VTT's RollTable."""

import html
import re
from collections.abc import Mapping

from farlane.dice.tables import Table
from farlane.formats.tables.writing import portable, row_text

# What Foundry would turn into a roll or a link.
_ENRICHED = re.compile(r"\[(?=\[)|@(?=\w+\[)")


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
