"""What a referee needs for tonight's game: all that is open, due or near."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, TypeVar

from msgspec import structs

from farlane.errors import Refusal
from farlane.library.arguments import checked_methods
from farlane.library.base import CampaignBase
from farlane.library.factions import latest_news
from farlane.library.money import DebtLine, costs_of
from farlane.library.results import Result
from farlane.rules.engine.game import Game
from farlane.wording import count
from farlane.world.briefs import Brief
from farlane.world.chart import Faction, Place
from farlane.world.factions import TROUBLE_AT_WORST, Countdown, turns_of
from farlane.world.hexes import Spot
from farlane.world.money import Debt
from farlane.world.name_links import marked_name
from farlane.world.people import Person
from farlane.world.threads import Thread

if TYPE_CHECKING:
    from farlane.planner.tonight import Chance, LikelyWorld
    from farlane.publish.brief_sheets import BriefSheet
    from farlane.publish.faction_sheets import NewsLine, TrayItem

T = TypeVar("T")

_MOST = {"deadlines": 12, "threads": 20, "clocks": 12, "changes": 20, "debts": 12}
_NEWS = 6
_WORLDS = 6
_NEARLY_FULL = 0.75


class OpenThread(Result, frozen=True, kw_only=True):
    id: int
    title: str
    kind: str
    hidden: bool
    next: str
    about: str
    facts: dict[str, str]
    destination: str | None
    deadline: int | None
    on_time_chance: float | None = None  # by the likeliest way
    outlook: str = ""  # how long that takes, or why there is no chance to give


class NearlyFullClock(Result, frozen=True, kw_only=True):
    kind: str  # "faction", "countdown" or "trouble"
    name: str
    progress: int
    steps: int
    outcome: str


class WorldInReach(Result, frozen=True, kw_only=True):
    place: str
    days: int
    why: str
    brief: "BriefSheet"


class Tonight(Result, frozen=True, kw_only=True):
    day: int
    place: str
    deadlines: list[OpenThread]
    threads: list[OpenThread]  # those with no deadline
    clocks: list[NearlyFullClock]
    changes: "list[TrayItem]"
    news: "list[NewsLine]"  # the latest first
    debts: list[DebtLine]
    worlds: list[WorldInReach]
    left_out: dict[str, int]  # how many more each list has


def tonight_of(game: Game) -> Tonight:
    from farlane.campaign.agenda import trip_under_way
    from farlane.planner.tonight import best_chance, likely_worlds
    from farlane.publish.brief_sheets import Briefs
    from farlane.publish.faction_sheets import news_lines, tray_items

    left_out: dict[str, int] = {}

    def first(name: str, items: Sequence[T]) -> list[T]:
        if more := len(items[_MOST[name] :]):
            left_out[name] = more
        return list(items[: _MOST[name]])

    threads, trip, briefs = game.open_threads, trip_under_way(game), Briefs(game)
    chance = cache(partial(best_chance, game))
    timed = first("deadlines", [each for each in threads if each.deadline])
    untimed = first("threads", [each for each in threads if not each.deadline])
    clocks = sorted(_clocks(game), key=lambda clock: clock.steps - clock.progress)
    due = (_with_a_link(game, debt) for debt in costs_of(game).debts if debt.by_day is not None)
    return Tonight(
        day=game.clock.day,
        place=marked_name(game.here) if game.here else game.name_at(game.position.spot),
        deadlines=[_thread(game, each, *_prospect(game, each, chance)) for each in timed],
        threads=[_thread(game, each) for each in untimed],
        clocks=first("clocks", clocks),
        changes=first("changes", tray_items(game)),
        news=news_lines(game, latest_news(game, _NEWS))[::-1],
        debts=first("debts", sorted(due, key=lambda debt: debt.by_day or 0)),
        worlds=[
            WorldInReach(
                place=marked_name(each.place), days=each.days, why=_why(each, threads), brief=brief
            )
            for each in likely_worlds(game, trip.path if trip else (), _WORLDS)
            if (brief := briefs.of(each.place))
        ],
        left_out=left_out,
    )


def _thread(
    game: Game, thread: Thread, chance: float | None = None, outlook: str = ""
) -> OpenThread:
    from farlane.publish.story_sheets import ThreadSheet

    sheet = ThreadSheet(game, thread)
    return OpenThread(
        id=thread.id,
        title=marked_name(thread),
        kind=thread.kind,
        hidden=thread.hidden,
        next=sheet.next,
        about=thread.about,
        facts=sheet.facts,
        destination=sheet.place.name if sheet.place else None,
        deadline=thread.deadline or None,
        on_time_chance=chance,
        outlook=outlook,
    )


def _prospect(
    game: Game, thread: Thread, chance_of: "Callable[[Spot, int], Chance]"
) -> tuple[float | None, str]:
    from farlane.planner.deadlines import days_allowed

    place = game.records.get(Place, thread.destination)
    if thread.deadline < game.clock.day:
        return 0.0, "Its day has passed."
    if place is None:
        return None, ""
    if place.spot == game.position.spot:
        return 1.0, "The ship is there."
    try:
        chance, days = chance_of(place.spot, days_allowed(game, thread))
    except Refusal as refusal:
        return None, str(refusal)
    if game.grounded:
        return chance, f"The ship cannot {game.words.fly}: {game.grounded}."
    way = "The way with the best chance" if chance else "Even the quickest way"
    takes = "usually takes" if game.chart.kind == "aether" else "takes"
    return chance, f"{way} {takes} {count(days, 'day')}." if days else ""


def _with_a_link(game: Game, line: DebtLine) -> DebtLine:
    debt = game.records.get(Debt, line.id)
    creditor = debt and game.records.get(Person, debt.creditor)
    return structs.replace(line, creditor=marked_name(creditor)) if creditor else line


def _clocks(game: Game) -> Iterator[NearlyFullClock]:
    """Those that have begun, and are three quarters full or one step short."""

    def is_near(progress: int, steps: int) -> bool:
        return progress > 0 and progress >= min(steps - 1, steps * _NEARLY_FULL)

    aims = [(faction, faction.aim) for faction in game.records.all(Faction) if faction.aim]
    own = [(countdown, countdown.outcome) for countdown in game.records.all(Countdown)]
    clocks: list[tuple[Faction | Countdown, str]] = [*own, *aims]
    for clock, outcome in clocks:
        if is_near(clock.progress, clock.steps):
            yield NearlyFullClock(
                kind=clock.KIND,
                name=marked_name(clock),
                progress=clock.progress,
                steps=clock.steps,
                outcome=outcome,
            )
    for id, stage in turns_of(game.records).troubles.items():
        if is_near(stage, TROUBLE_AT_WORST) and (place := game.records.get(Place, id)):
            brief = game.records.get(Brief, id)
            yield NearlyFullClock(
                kind="trouble",
                name=f"The trouble at {marked_name(place)}",
                progress=stage,
                steps=TROUBLE_AT_WORST,
                outcome=brief.clock_3 if brief else "",
            )


def _why(world: "LikelyWorld", threads: list[Thread]) -> str:
    days = count(world.days, "day")
    away = f"{days} away by the usual route."
    lead = {"here": "The ship is here.", "bound": f"The ship is bound here, {days} on."}
    titles = [marked_name(each) for each in threads if each.destination == world.place.id]
    more = f", and {count(len(titles) - 1, 'other thread')}" if titles[1:] else ""
    return lead.get(world.reason, away) + (f" Thread: {titles[0]}{more}." if titles else "")


@checked_methods
class TonightCommands(CampaignBase):
    def tonight(self) -> Tonight:
        """Get ready for a game: what is open, what is due, and the worlds within reach."""
        with self._reading() as game:
            return tonight_of(game)
