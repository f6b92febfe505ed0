"""The rules as a campaign keeps them: its own copy of the standard and, apart, its house rules.

Numbers are kept as plain data, so that a release can add one without a new format.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import structs

from farlane.dice.tables import Table
from farlane.errors import Refusal
from farlane.rulebook.book import HouseRules, Rulebook, plain_numbers, rulebook_of, with_house_rules
from farlane.rules.engine.procedures import procedures
from farlane.world.chart import Atlas
from farlane.world.records import Record, Records, declare


@declare("standard_numbers", referee_only=True, count="one")
class StandardNumbers(Record, frozen=True, kw_only=True):
    release: str
    numbers: dict[str, Any]
    procedures: tuple[str, ...]  # the keys of those that the campaign has heard of


@declare("house_numbers", referee_only=True, count="one")
class HouseNumbers(Record, frozen=True, kw_only=True):
    numbers: dict[str, Any] = {}


class StoredTable(Record, frozen=True, kw_only=True):
    name: str
    table: Table


@declare("standard_table", referee_only=True)
class StandardTable(StoredTable, frozen=True, kw_only=True):
    """A table of the campaign's own copy of the standard rules."""


@declare("house_table", referee_only=True)
class HouseTable(StoredTable, frozen=True, kw_only=True):
    """A table that the user added or changed."""


class _StoredTables(Mapping[str, Table]):
    """Each table is read when it is first rolled, from the first of ``kinds`` that has it."""

    def __init__(self, records: Records, *kinds: type[StoredTable]) -> None:
        self._records, self._kinds = records, kinds
        self._read: dict[str, Table] = {}

    def __getitem__(self, name: str) -> Table:
        if name not in self._read:
            for kind in self._kinds:
                for kept in self._records.named(kind, name):
                    self._read.setdefault(kept.name, kept.table)
        return self._read[name]

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(self._records.names(*self._kinds)))

    def __len__(self) -> int:
        return len(set(self._records.names(*self._kinds)))


def stored_rulebook(records: Records) -> Rulebook:
    kept = Atlas(records).the(StandardNumbers)
    house = HouseRules(Atlas(records).the(HouseNumbers).numbers, _StoredTables(records, HouseTable))
    try:
        standard = rulebook_of(kept.numbers, _StoredTables(records, StandardTable), kept.release)
        book = with_house_rules(standard, house)
    except Refusal as refusal:
        raise Refusal(
            f"This campaign has a rule that this Farlane cannot read. {refusal} "
            "If a newer Farlane saved it, upgrade. Otherwise restore one of its backups."
        ) from None
    return structs.replace(book, tables=_StoredTables(records, HouseTable, StandardTable))


def as_records(book: Rulebook) -> Iterator[Record]:
    """For a new campaign."""
    standard = book.standard
    numbers = plain_numbers(standard)
    heard_of = tuple(procedures(standard))
    yield StandardNumbers(release=standard.release, numbers=numbers, procedures=heard_of)
    yield HouseNumbers(numbers=book.house.numbers)
    for number, name in enumerate(sorted(book.tables), 1):
        for kind, tables in ((StandardTable, standard.tables), (HouseTable, book.house.tables)):
            if name in tables:
                yield kind(id=number, name=name, table=tables[name])


def keep_house_rules(records: Records, house: HouseRules) -> None:
    records.put(HouseNumbers(numbers=_as_stored(house.numbers)))
    _keep_tables(records, HouseTable, house.tables)


def keep_standard(records: Records, standard: Rulebook) -> None:
    numbers = _as_stored(plain_numbers(standard))
    kept = Atlas(records).the(StandardNumbers)
    records.put(structs.replace(kept, release=standard.release, numbers=numbers))
    _keep_tables(records, StandardTable, standard.tables)


def _as_stored(numbers: dict[str, Any]) -> Any:
    """With lists for tuples, so that what has not changed is not written."""
    return msgspec.json.decode(msgspec.json.encode(numbers))


def _keep_tables(records: Records, kind: type[StoredTable], tables: Mapping[str, Table]) -> None:
    kept = {record.name: record for record in records.all(kind)}
    for name, table in list(tables.items()):
        if name in kept:
            records.put(structs.replace(kept.pop(name), table=table))
        else:
            records.add(kind(name=name, table=table))
    for dropped in kept.values():
        records.delete(dropped)
