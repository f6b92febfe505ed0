"""A rulebook's house rules, as a pack that a person can read."""

from typing import Any

from farlane.dice.tables import Row, Table
from farlane.rulebook.book import Numbers, Rulebook
from farlane.rulebook.coding import plain
from farlane.rulebook.packs import FORMAT_VERSION

_FIRST_KEYS = ("result", "text", "effects")


def written_row(row: Row) -> dict[str, Any]:
    keys = plain(row)
    del keys["low"], keys["high"]
    roll = row.low if row.low == row.high else f"{row.low}-{row.high}"
    return {"roll": roll, **{key: keys[key] for key in _FIRST_KEYS if key in keys}, **keys}


def written_table(table: Table) -> dict[str, Any]:
    return {
        "title": table.title,
        "dice": table.dice.text,
        "rows": list(map(written_row, table.rows)),
    }


def house_pack(book: Rulebook) -> dict[str, Any]:
    numbers = book.house.numbers
    pack = {name: _without_nulls(numbers.get(name, {})) for name in Numbers.__struct_fields__}
    pack["tables"] = {name: written_table(table) for name, table in book.house.tables.items()}
    return {"format": FORMAT_VERSION, **{name: part for name, part in pack.items() if part}}


def _without_nulls(group: dict[str, Any]) -> dict[str, Any]:
    """TOML has no null, and leaves such a key out."""
    return {
        key: _without_nulls(value) if isinstance(value, dict) else value
        for key, value in group.items()
        if value is not None
    }


def pack_text(book: Rulebook) -> str:
    import tomli_w

    heading = (
        "# House rules for Farlane. Whatever is not here is as the standard rules have it.\n\n"
    )
    return heading + tomli_w.dumps(house_pack(book))
