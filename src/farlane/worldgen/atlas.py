"""As much of a campaign as world generation needs. The rules' ``Game`` extends it."""

from typing import Any

from msgspec import structs

from farlane.rulebook.book import Rulebook
from farlane.world.chart import Atlas, Chart, ChartKind
from farlane.world.records import R, Records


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

    def change(self, record: R, **changes: Any) -> R:
        changed = structs.replace(record, **changes)
        self.records.put(changed)
        return changed
