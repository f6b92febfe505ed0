"""As much of a campaign as world generation needs. The rules' ``Game`` extends it."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from msgspec import structs

from farlane.rulebook.book import Rulebook
from farlane.world.chart import Atlas, Chart, ChartKind
from farlane.world.records import R, Records

T = TypeVar("T")


def _kept(memos: dict[Hashable, Any], key: Hashable, make: Callable[[], T]) -> T:
    if key not in memos:
        memos[key] = make()
    kept: T = memos[key]
    return kept


class EditableAtlas(Atlas):
    """An Atlas with the rulebook for its kind of chart, and a way to change a record."""

    def __init__(self, records: Records, book: Rulebook) -> None:
        super().__init__(records)
        chart = records.get(Chart)
        self._chart_kind: ChartKind = chart.kind if chart else "void"
        self.book = book

    @property
    def book(self) -> Rulebook:
        return self._book

    @book.setter
    def book(self, book: Rulebook) -> None:
        self._book = book.on(self._chart_kind)
        self._memos: dict[Hashable, Any] = {}
        # What follows from the rules alone. Games under the same rules may share it.
        self.rule_memos: dict[Hashable, Any] = {}

    def memo(self, key: Hashable, make: Callable[[], T]) -> T:
        """What ``make`` gives, kept until this action or reading is over, or the rules change."""
        return _kept(self._memos, key, make)

    def rule_memo(self, key: Hashable, make: Callable[[], T]) -> T:
        """As ``memo``, for what no record has a say in."""
        return _kept(self.rule_memos, key, make)

    def change(self, record: R, **changes: Any) -> R:
        changed = structs.replace(record, **changes)
        self.records.put(changed)
        return changed
