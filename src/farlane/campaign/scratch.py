"""A throwaway campaign in memory, which plays just as a saved one does, only quicker.

Nothing in it can be undone, and its rules never change. No question may wait in it and no action
may be refused, as its cache does not see a change rolled back.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from typing import Any

from farlane.campaign.create import NewCampaign, fill_campaign
from farlane.campaign.file import CampaignFile
from farlane.campaign.stored_records import StoredRecords, decoder
from farlane.rulebook.book import Rulebook
from farlane.rules.engine.game import Game
from farlane.world.hexes import Box
from farlane.world.records import R, Record

_BODIES_KEPT = 5000


@lru_cache(_BODIES_KEPT)
def _decoded(kind: type[Record], body: bytes) -> Any:
    return decoder(kind).decode(body)


class _CachedRecords(StoredRecords):
    """Keeps the answer to each query until a record of that kind is written."""

    def __init__(self, db: sqlite3.Connection) -> None:
        super().__init__(db)
        self._answers: dict[str, dict[Hashable, Any]] = defaultdict(dict)

    def _kept(self, kind: type[Record], key: Hashable, ask: Callable[[], Any]) -> Any:
        answers = self._answers[kind.KIND]
        if key not in answers:
            answers[key] = ask()
        return answers[key]

    def _select(self, kind: type[R], sql: str, **values: object) -> list[R]:
        def ask() -> list[R]:
            rows = self._db.execute(sql, {"kind": kind.KIND, **values})
            return [_decoded(kind, row[0]) for row in rows]

        return list(self._kept(kind, (sql, *values.values()), ask))

    def get(self, kind: type[R], id: int = 0) -> R | None:
        answers = self._answers[kind.KIND]
        if id not in answers:
            answers[id] = super().get(kind, id)
        found: R | None = answers[id]
        return found

    def inside(self, kind: type[R], box: Box) -> list[R]:
        answers = self._answers[kind.KIND]
        if box not in answers:
            answers[box] = super().inside(kind, box)
        return list(answers[box])

    def corners(self, kind: type[Record], box: Box) -> list[tuple[int, int, int, int]]:
        ask = super().corners
        return list(self._kept(kind, ("corners", box), lambda: ask(kind, box)))

    def _remember(self, record: Record) -> None:
        """Every write is announced here."""
        self._answers[record.KIND].clear()


class ScratchCampaign(CampaignFile):
    def __init__(self, db: sqlite3.Connection, book: Rulebook) -> None:
        super().__init__(db)
        self._records, self._book = _CachedRecords(db), book
        self._rule_memos: dict[Hashable, Any] = {}

    def game(self) -> Game:
        """As it stands, with its text as it is stored."""
        game = Game(self._records, self._book)
        game.rule_memos = self._rule_memos
        return game

    def _game_for_action(self, number: int) -> Game:
        return self.game()

    def _reread_rules(self, game: Game) -> None:
        """They never change."""


@contextmanager
def scratch_campaign(recipe: NewCampaign) -> Iterator[ScratchCampaign]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        fill_campaign(db, recipe)
        yield ScratchCampaign(db, recipe.book)
