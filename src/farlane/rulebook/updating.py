"""Put a newer standard under a campaign's house rules, and say what differs between rulebooks."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import structs

from farlane.dice.tables import Table
from farlane.rulebook.book import HouseRules, Rulebook, plain_numbers, with_house_rules
from farlane.rulebook.plain_data import to_plain
from farlane.rulebook.settings import Setting, every_setting, shown
from farlane.rulebook.standings import is_house

Kind = Literal["number", "table", "rule"]


class Difference(NamedTuple):
    kind: Kind
    path: tuple[str, ...]
    text: str

    @property
    def name(self) -> str:
        return ".".join(self.path)

    def is_overruled_in(self, book: Rulebook) -> bool:
        """Whether a house rule stands in its place."""
        if self.kind == "table":
            return self.name in book.house.tables
        return is_house(self.path if self.kind == "number" else ("triggers", *self.path), book)


def with_standard(book: Rulebook, standard: Rulebook, named_in: object) -> Rulebook:
    """What the new standard has dropped is kept, if a house rule or ``named_in`` still needs it."""
    numbers = _completed(book.house.numbers, plain_numbers(standard), plain_numbers(book))
    users = [numbers, list(book.house.tables.values()), named_in]
    dropped = {name: t for name, t in book.standard.tables.items() if name not in standard.tables}
    tables = {**standard.tables, **_still_named(dropped, users)}
    house = HouseRules(numbers, book.house.tables)
    return with_house_rules(structs.replace(standard, tables=tables), house)


def _completed(own: dict[str, Any], usual: dict[str, Any], played: dict[str, Any]) -> Any:
    """A changed price, say, becomes a whole entry once the standard's catalogue has none."""
    return {
        key: (_completed(value, usual[key], played[key]) if key in usual else played[key])
        if isinstance(value, dict)
        else value
        for key, value in own.items()
    }


def _still_named(tables: dict[str, Table], users: list[Any]) -> dict[str, Table]:
    text = msgspec.json.encode(to_plain(users)).decode().lower()
    named = {name: table for name, table in tables.items() if name in text}
    others = {name: table for name, table in tables.items() if name not in named}
    return named | _still_named(others, list(named.values())) if named else {}


def differences(old: Rulebook, new: Rulebook) -> list[Difference]:
    return [
        *_number_differences(old, new),
        *_named_differences("table", *_tables_that_may_differ(old, new)),
        *_named_differences("rule", old.triggers, new.triggers),
    ]


def _tables_that_may_differ(old: Rulebook, new: Rulebook) -> list[Mapping[str, Table]]:
    """Over one standard only the house's can, and a campaign's tables are slow to read."""
    if old.standard.tables is not new.standard.tables:
        return [old.tables, new.tables]
    own = {*old.house.tables, *new.house.tables}
    return [{name: book.tables[name] for name in book.tables if name in own} for book in (old, new)]


def _number_differences(old: Rulebook, new: Rulebook) -> Iterator[Difference]:
    before = {setting.path: setting for setting in every_setting(old)}
    for setting in every_setting(new):
        was = before.pop(setting.path, None)
        if not was or was.value != setting.value:
            yield Difference("number", setting.path, _new_value(setting, was))
    for gone in before.values():
        yield Difference("number", gone.path, f"{gone.title} is gone.")


def _new_value(setting: Setting, was: Setting | None) -> str:
    if setting.by_pack_only:
        return f"{setting.title}: changed."
    earlier = f" (it was {shown(was.value)})" if was else ""
    return f"{setting.title}: {shown(setting.value)}{earlier}."


def _named_differences(
    kind: Kind, old: Mapping[str, Any], new: Mapping[str, Any]
) -> Iterator[Difference]:
    for key in dict.fromkeys([*old, *new]):
        if old.get(key) != new.get(key):
            verb = "is gone" if key not in new else "has changed" if key in old else "is new"
            title = (new.get(key) or old[key]).title
            yield Difference(kind, (key,), f"The {kind} “{title}” ({key}) {verb}.")
