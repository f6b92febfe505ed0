"""Rule packs: read one, lay it over a rulebook, and write a rulebook's house rules as one."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from farlane.dice.tables import Row, Table
from farlane.errors import Refusal
from farlane.rulebook.book import SECTIONS, HouseRules, Numbers, Rulebook, merged, with_house_rules
from farlane.rulebook.check import faults_in
from farlane.rulebook.format_1_dice import kept_pack
from farlane.rulebook.pack_limits import past_limits
from farlane.rulebook.plain_data import convert, to_plain
from farlane.rulebook.sections.campaign import Trigger
from farlane.rulebook.table_reading import read_table
from farlane.wording import count, folded, suggestion

FORMAT_VERSION = 2

DATASWORN_HINT = "It is a Datasworn book. Bring it under Tables, or with “rules FILE tables”."

_PARTS = (*SECTIONS, "triggers", "tables")

_FIRST_KEYS = ("result", "text", "effects")


class FaultyPack(Refusal):
    def __init__(self, faults: list[str]) -> None:
        lines = "".join(f"\n- {fault}" for fault in faults)
        how_many = count(len(faults), "fault")
        super().__init__(f"These rules have {how_many}, and were not used:{lines}")
        self.faults = faults


_FENCE = re.compile(r"\A```[a-z]*|```\s*\Z")  # round a pack that was copied from a chat


def read_pack(text: str) -> dict[str, Any]:
    text = _FENCE.sub("", re.sub(r"\r\n?", "\n", text))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise FaultyPack([f"It is not a rule pack in TOML. {_misread(text, error)}"]) from None


def _misread(text: str, error: Exception) -> str:
    if '"datasworn_version"' in text:
        return DATASWORN_HINT
    if not (at := re.search(r"at line (\d+)", str(error))):
        return "Its last line is unfinished, or a bracket or a quotation mark is never closed."
    written = text.split("\n")[int(at[1]) - 1]
    line = written.strip()[:60]
    if re.search("twice|overwrite|Duplicate", str(error)):
        return f"On line {at[1]}, “{line}” sets something that is already set."
    if "\xa0" in re.sub(r'".*"|#.*', "", written):
        return f"Line {at[1]}, “{line}”, has a no-break space from a web page. Type it again."
    return (
        f"Farlane cannot read line {at[1]}, “{line}”. A line is a [section], or is like "
        'days = 3 or title = "Customs".'
    )


def apply_pack(book: Rulebook, pack: dict[str, Any]) -> Rulebook:
    """The merged rules. Raises ``FaultyPack`` with every fault, not just the first."""
    faults: list[str] = []
    changes: dict[str, Any] = {}
    tables = {}
    if pack.get("format") == 1:
        pack = kept_pack(pack) | {"format": FORMAT_VERSION}
    elif too_long := list(past_limits(pack)):  # format 1 had no such limits
        raise FaultyPack(too_long)
    for name, written in pack.items():
        if name == "format" and written != FORMAT_VERSION:
            faults.append(
                f"It has format {written}, and this Farlane reads 1 and {FORMAT_VERSION}."
            )
        elif name in ("format", "name", "description"):
            continue
        elif name not in _PARTS:
            faults.append(f"There is no section “{name}”.{suggestion(name, _PARTS)}")
        elif not isinstance(written, dict):
            faults.append(f"“{name}” is a section. Write it as [{name}], with its keys below.")
        elif name == "tables":
            read = (read_table(key, table, faults) for key, table in _named_tables(written))
            tables = {table.name: table for table in read if table}
        elif name == "triggers":
            changes[name] = _triggers(book, written, faults)
        else:
            changes[name] = _section(name, getattr(book, name), written, faults)
    numbers = dict(book.house.numbers)
    for name, section in changes.items():
        usual = to_plain(getattr(book.standard, name))
        numbers[name] = _own(to_plain(section), usual, numbers.get(name, {}), pack[name])
    house = HouseRules({k: v for k, v in numbers.items() if v}, {**book.house.tables, **tables})
    laid = with_house_rules(book, house)
    if faults := faults + faults_in(laid, tables):
        raise FaultyPack(faults)
    return laid


def _own(ours: Any, usual: Any, before: Any, written: Any) -> dict[str, Any]:
    """The house rules among ``ours``. One that a new standard has come to agree with stays one."""
    own = {}
    for key, value in ours.items():
        if isinstance(value, dict) and key in usual:
            inner = written.get(key) if isinstance(written.get(key), dict) else {}
            if part := _own(value, usual[key], before.get(key, {}), inner):
                own[key] = part
        elif key not in usual or value != usual[key] or (key in before and key not in written):
            own[key] = value
    return own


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
            section = convert(merged(to_plain(section), {key: value}), type(section))
        except Refusal as refusal:
            fault = re.sub(f"^“{re.escape(key)}” ", "It ", str(refusal).removeprefix(f"“{key}”: "))
            faults.append(f"{name}.{key}: {fault}")
    return section


def _triggers(book: Rulebook, written: dict[str, Any], faults: list[str]) -> dict[str, Trigger]:
    triggers = dict(book.triggers)
    for name, value in written.items():
        try:
            triggers[name] = convert(merged(to_plain(triggers.get(name, {})), value), Trigger)
        except Refusal as refusal:
            faults.append(f"Trigger {name}: {refusal}")
    return triggers


def written_row(row: Row) -> dict[str, Any]:
    keys = to_plain(row)
    del keys["low"], keys["high"]
    roll = row.low if row.low == row.high else row.span.replace("–", "-")
    return {"roll": roll, **{key: keys[key] for key in _FIRST_KEYS if key in keys}, **keys}


def written_table(table: Table) -> dict[str, Any]:
    rows = [written_row(row) for row in table.rows]
    return {"title": table.title, **origin_of(table), "dice": table.dice.text, "rows": rows}


def origin_of(table: Table) -> dict[str, str]:
    keys = {"collection": table.collection, "group": table.group, "credit": table.credit}
    return {key: value for key, value in keys.items() if value}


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

    heading = "# House rules for Farlane. Whatever is not here is as the standard rules have it."
    return f"{heading}\n\n{tomli_w.dumps(house_pack(book))}"
