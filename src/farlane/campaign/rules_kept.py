"""The rulebook as a campaign keeps it: one record of numbers, and one for each table."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from msgspec import structs

from farlane.dice.tables import Table
from farlane.rulebook.book import Rulebook
from farlane.world.atlas import Atlas
from farlane.world.records import Record, Records


class KeptRules(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "rules"
    book: Rulebook  # without its tables


class KeptTable(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "table"
    name: str
    table: Table


class _KeptTables(Mapping[str, Table]):
    """Each table is read when it is first rolled."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._read: dict[str, Table] = {}

    def __getitem__(self, name: str) -> Table:
        if name not in self._read:
            for kept in self._records.named(KeptTable, name):
                self._read[kept.name] = kept.table
        return self._read[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._records.names(KeptTable))

    def __len__(self) -> int:
        return len(self._records.names(KeptTable))


def kept_book(records: Records) -> Rulebook:
    return structs.replace(Atlas(records).the(KeptRules).book, tables=_KeptTables(records))


def as_records(book: Rulebook) -> Iterator[Record]:
    yield KeptRules(book=structs.replace(book, tables={}))
    for number, (name, table) in enumerate(sorted(book.tables.items()), 1):
        yield KeptTable(id=number, name=name, table=table)


def keep_book(records: Records, book: Rulebook) -> None:
    """Write whatever differs from the rules that the campaign has."""
    records.put(KeptRules(book=structs.replace(book, tables={})))
    kept = {record.name: record for record in records.all(KeptTable)}
    for name, table in list(book.tables.items()):
        if name in kept:
            records.put(structs.replace(kept.pop(name), table=table))
        else:
            records.add(KeptTable(name=name, table=table))
    for dropped in kept.values():
        records.delete(dropped)
