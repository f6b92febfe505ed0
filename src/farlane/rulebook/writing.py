"""A rulebook's differences from the standard one, as a pack that a person can read."""

from typing import Any

from farlane.dice.tables import Row, Table
from farlane.rulebook.book import Rulebook
from farlane.rulebook.coding import plain
from farlane.rulebook.packs import FORMAT_VERSION, SECTIONS
from farlane.rulebook.standard_pack import standard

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
    usual = standard()
    pack = {
        name: _unlike(plain(getattr(book, name)), plain(getattr(usual, name))) for name in SECTIONS
    }
    pack["triggers"] = _unlike(plain(book.triggers), plain(usual.triggers))
    own = (table for table in book.tables.values() if table.standing == "house")
    pack["tables"] = {table.name: written_table(table) for table in own}
    return {"format": FORMAT_VERSION, **{name: part for name, part in pack.items() if part}}


def _unlike(ours: dict[str, Any], usual: dict[str, Any]) -> dict[str, Any]:
    """TOML has no null, and leaves such a key out."""
    return {
        key: _unlike(value, usual.get(key) or {}) if isinstance(value, dict) else value
        for key, value in ours.items()
        if value != usual.get(key) and value is not None
    }


def pack_text(book: Rulebook) -> str:
    import tomli_w

    heading = (
        "# House rules for Farlane. Whatever is not here is as the standard rules have it.\n\n"
    )
    return heading + tomli_w.dumps(house_pack(book))
