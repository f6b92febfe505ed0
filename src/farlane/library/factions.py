"""Factions, the news, clocks and the tray."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal

from farlane.campaign.stored_records import as_stored
from farlane.errors import Refusal
from farlane.library import actions
from farlane.library.arguments import as_list, checked_methods
from farlane.library.base import CampaignBase
from farlane.library.status import ActionResult
from farlane.rules.engine.game import Game
from farlane.world.chart import Faction
from farlane.world.factions import Countdown
from farlane.world.news import News

if TYPE_CHECKING:
    from farlane.publish.faction_sheets import FactionSheet, NewsLine, TrayItem


_LATE_NEWS = 60  # a faction that catches up adds old news after new


def latest_news(game: Game, most: int) -> list[News]:
    """By the day that it happened, the latest first."""
    news = game.records.latest(News, most + _LATE_NEWS)
    return sorted(news, key=lambda each: (each.day, each.id), reverse=True)[:most]


@checked_methods
class FactionCommands(CampaignBase):
    @contextmanager
    def _sector(self, players: bool) -> Iterator[tuple[Game, Game]]:
        """The game to show, and the referee's. The players know nothing of distant turns."""
        from farlane.campaign.catching_up import reading_caught_up
        from farlane.campaign.players_view import players_game

        with self._open() as file, file.reading() if players else reading_caught_up(file) as game:
            yield players_game(game) if players else game, game

    def factions(self, *, players: bool = False) -> "list[FactionSheet]":
        """List the factions, with their aims, clocks and the crew's standing."""
        from farlane.publish.faction_sheets import faction_sheet

        with self._sector(players) as (game, _):
            return [faction_sheet(game, each, players) for each in game.records.all(Faction)]

    def news(self, *, since: int = 0, players: bool = False) -> "list[NewsLine]":
        """What has happened in the sector, oldest first."""
        from farlane.publish.faction_sheets import news_lines

        with self._sector(players) as (game, referees):
            stored = [] if players else as_stored(referees.records).all(News)
            texts = {each.id: each.text for each in stored}
            return news_lines(game, [n for n in game.records.all(News) if n.day >= since], texts)

    def countdowns(self, *, players: bool = False) -> list[Countdown]:
        """List the clocks of your own."""
        with self._as_seen(players) as game:
            return game.records.all(Countdown)

    def tick(self, name: str, *, by: int = 1) -> ActionResult:
        """Move a countdown, or a faction's clock, on or back."""
        with self._acting() as act:
            actions.factions.tick(act, actions.factions.clock_named(act.game, name), by)
        return self._result_of(act)

    def tray(
        self, answer: Literal["yes", "no"] | None = None, numbers: int | Sequence[int] = ()
    ) -> "list[TrayItem] | ActionResult":
        """List the changes that wait for a yes or a no, or answer some of them, or all."""
        from farlane.publish.faction_sheets import tray_items

        if answer:
            ids = as_list(numbers)
            return self._do(lambda act: actions.factions.answer(act, ids, answer == "yes"))
        if numbers:
            raise Refusal("Say yes or no to those changes.")
        with self._reading() as game:
            return tray_items(game)
