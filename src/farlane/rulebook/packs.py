"""Lay a pack of house rules over a rulebook."""

import tomllib
from collections import ChainMap
from collections.abc import Iterator
from typing import Any

from msgspec import structs

from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook
from farlane.rulebook.checking import faults_in
from farlane.rulebook.coding import convert, plain
from farlane.rulebook.sections.campaign import Trigger
from farlane.rulebook.table_reading import read_table
from farlane.wording import count, folded, suggestion

FORMAT_VERSION = 1
SECTIONS = tuple(name for name in Rulebook.__struct_fields__ if name not in ("tables", "triggers"))


class FaultyPack(Refusal):
    def __init__(self, faults: list[str]) -> None:
        lines = "".join(f"\n- {fault}" for fault in faults)
        super().__init__(
            f"These rules have {count(len(faults), 'fault')}, and were not used:{lines}"
        )
        self.faults = faults


def read_pack(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise FaultyPack([f"It is not a rule pack in TOML: {error}."]) from None


def lay_over(book: Rulebook, pack: dict[str, Any]) -> Rulebook:
    """The merged rules. Raises ``FaultyPack`` with every fault, not just the first."""
    faults: list[str] = []
    changes: dict[str, Any] = {}
    tables = {}
    for name, written in pack.items():
        if name == "format" and written != FORMAT_VERSION:
            faults.append(f"It has format {written}, and this Farlane reads {FORMAT_VERSION}.")
        elif name in ("format", "name", "description"):
            continue
        elif name not in Rulebook.__struct_fields__:
            near = suggestion(name, Rulebook.__struct_fields__)
            faults.append(f"There is no section “{name}”.{near}")
        elif not isinstance(written, dict):
            faults.append(f"“{name}” is a section. Write it as [{name}], with its keys below.")
        elif name == "tables":
            read = (read_table(key, table, faults) for key, table in _named_tables(written))
            tables = {table.name: table for table in read if table}
        elif name == "triggers":
            changes[name] = _triggers(book, written, faults)
        else:
            changes[name] = _section(name, getattr(book, name), written, faults)
    merged = structs.replace(book, **changes, tables=ChainMap(tables, book.tables))  # type: ignore[arg-type]
    if faults := faults + faults_in(merged, tables):
        raise FaultyPack(faults)
    return merged


def _named_tables(written: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """``[tables.transit.mishap]`` means the same as ``[tables."transit.mishap"]``."""
    for key, value in written.items():
        name = prefix + folded(key)
        if isinstance(value, dict) and value and all(isinstance(v, dict) for v in value.values()):
            yield from _named_tables(value, f"{name}.")
        else:
            yield name, value


def _section(name: str, section: Any, written: dict[str, Any], faults: list[str]) -> Any:
    for key, value in written.items():
        try:
            section = convert(_merged(plain(section), {key: value}), type(section))
        except Refusal as refusal:
            faults.append(f"{name}.{key}: {str(refusal).replace(f' - at `{key}`', '')}")
    return section


def _triggers(book: Rulebook, written: dict[str, Any], faults: list[str]) -> dict[str, Trigger]:
    triggers = dict(book.triggers)
    for name, value in written.items():
        try:
            triggers[name] = convert(_merged(plain(triggers.get(name, {})), value), Trigger)
        except Refusal as refusal:
            faults.append(f"Trigger {name}: {refusal}")
    return triggers


def _merged(under: Any, over: Any) -> Any:
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    return {**under, **{key: _merged(under.get(key), value) for key, value in over.items()}}
