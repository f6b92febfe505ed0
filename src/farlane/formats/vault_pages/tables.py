"""A user's table, in the form that Obsidian's Dice Roller plug-in rolls."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from farlane.dice.tables import Table
from farlane.formats.markdown import escaped, table
from farlane.formats.tables.writing import portable, row_text
from farlane.formats.vault_pages.blocks import page


def table_page(own: Table, tables: Mapping[str, Table], path: str) -> bytes:
    formula, rows = portable(own)
    cells = (
        [str(low) if low == high else f"{low}-{high}", row_text(row, tables, escaped, escaped)]
        for low, high, row in rows
    )
    return page(
        own.title,
        {"type": "table", "tags": ["table"]},
        f"`dice: [[{PurePosixPath(path).stem}^table]]`",
        table([f"dice: {formula}", "Result"], cells),
        "^table",
    )
