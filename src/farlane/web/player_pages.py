"""The players' pages. Each is drawn from the players' view and a seat's, and nothing else."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import clear_frames
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse, Response

from farlane import limits
from farlane.campaign.file import open_campaign
from farlane.campaign.journal import JournalEntry, Prose
from farlane.campaign.players_view import players_entries, players_game
from farlane.campaign.seat_view import SeatView
from farlane.dice.notation import dice
from farlane.dice.questions import Question, bare, how_to_type
from farlane.odds.on_time.trips import share_open_hazards
from farlane.publish.sheets import ShipSheet, company_lists, laid_up_sheets, member_sheets
from farlane.publish.story_sheets import person_sheets, thread_sheets
from farlane.rules.crew.members import advances
from farlane.rules.engine.game import Game
from farlane.web.chart import (
    chart_frame,
    picture_response,
    search_in,
    selected_place,
    selected_spot,
    window_of,
)
from farlane.web.chart_kinds import chart_pages
from farlane.web.factions import players_sector
from farlane.web.fights import fight_view
from farlane.web.find import names_to_complete
from farlane.web.forms import Form
from farlane.web.name_links import with_name_links
from farlane.web.rendering import page
from farlane.web.trade import trade_context
from farlane.world.chart import Faction
from farlane.world.people import Person

_ENTRIES_SHOWN = 40
_STEPS_BETWEEN_CHECKS = 50  # of SQLite's
# Each tab's panels, by their addresses.
_TABS = {
    "Chart": {"place": "Chart"},
    "Journal": {"journal": "Journal"},
    "Sheet": {"sheet": "Sheet"},
    "Notebook": {"notebook": "Notebook"},
    "Story": {"story": "Threads and people", "standing": "Factions and rumours"},
    "Crew": {"crew": "Crew", "ship": "Ship", "trade": "Market"},
}


class PlayerRequest(NamedTuple):
    """All that a players' page is given. The referee's records stay behind in ``answer``."""

    game: Game
    query: Form
    revision: str
    entries: Callable[[int], list[JournalEntry]]
    seat: SeatView | None


class GaveWay(Exception):
    """The page was dropped half drawn, and can be asked for again."""


@contextmanager
def _giving_way(db: sqlite3.Connection, wanted: Callable[[], bool]) -> Iterator[None]:
    """While a page is drawn, it holds a lock on the file and most of Python's time."""
    db.set_progress_handler(wanted, _STEPS_BETWEEN_CHECKS)
    try:
        yield
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", 0) != sqlite3.SQLITE_INTERRUPT:
            raise
        clear_frames(error.__traceback__)  # a half-read query in one would keep the file locked
        raise GaveWay from None
    finally:
        db.set_progress_handler(None, 0)


def answer(
    path: Path,
    address: str,
    query: Form,
    member: int = 0,
    give_way: Callable[[], bool] = lambda: False,
) -> Response:
    """The response for an address under the plain link, or under the seat of ``member``.

    Raises ``GaveWay`` soon after ``give_way`` says so.
    """
    if address == "revision":  # every phone asks each second
        with open_campaign(path, "The campaign") as campaign:
            return PlainTextResponse(campaign.stamp)
    with (
        open_campaign(path, "The campaign") as campaign,
        campaign.reading() as referees,
        _giving_way(campaign.db, give_way),
    ):

        def entries(most: int) -> list[JournalEntry]:
            return players_entries(campaign.db, most)

        game = players_game(referees)
        if address.startswith("picture/"):
            key = address.removeprefix("picture/")
            shown = {game.chart.backdrop, *(prose.picture for prose in game.records.all(Prose))}
            shown |= {person.portrait for person in game.records.all(Person)}
            return picture_response(campaign.picture(key) if key in shown else None)
        if address == "names":
            return names_to_complete(campaign.db, game, query)
        if address not in _PAGES:
            raise HTTPException(404)
        if not address and game.chart.kind != "aether":
            share_open_hazards(referees, game)
        seat = SeatView(referees, member) if member else None
        return _PAGES[address](PlayerRequest(game, query, campaign.stamp, entries, seat))


@with_name_links
def _main_page(request: PlayerRequest) -> Response:
    game, query = request.game, request.query
    spot, kind = selected_spot(game, query), chart_pages(game)
    place = selected_place(game, query)
    most = min(max(1, query.number("entries", _ENTRIES_SHOWN)), 10**6)
    members, seat = member_sheets(game), request.seat
    mine = next((sheet for sheet in members if seat and sheet.member.id == seat.id), None)
    tabs = {title: panels for title, panels in _TABS.items() if mine or "sheet" not in panels}
    tab = query.text("tab")
    tab = tab if any(tab in panels for panels in tabs.values()) else "place"
    return page(
        "players.html",
        watching=True,
        seat=seat,
        mine=mine,
        tabs=tabs,
        dice_to_throw=_dice_to_throw,
        advances=advances,
        longest=limits.SEAT_CHARACTERS,
        game=game,
        unit=game.book.unit,
        link=query.link,
        revision=request.revision,
        tab=tab,
        spot=spot,
        place=place,
        faction=game.faction_at(spot),
        panel=kind.about(game, query, spot, place) if tab in ("place", "journal") else None,
        trade=trade_context(game, query) if tab == "trade" else None,
        members=members,
        ship_sheets=[ShipSheet(game), *laid_up_sheets(game)],
        lists=company_lists(game),
        threads=thread_sheets(game),
        people=person_sheets(game, players=True),
        factions=game.records.all(Faction),
        sector=players_sector(game, place),
        entries=request.entries(most),
        more=most * 4,
        stage=fight_view(game),
        kind=kind,
        **chart_frame(game, query, players=True),
    )


def _television(request: PlayerRequest) -> Response:
    game = request.game
    return page(
        "television.html",
        game=game,
        link=request.query.link,
        revision=request.revision,
        kind=chart_pages(game),
        **chart_frame(game, request.query, players=True),
    )


def _dice_to_throw(question: Question) -> tuple[int, str, str]:
    """How many, what they are without their modifier, and how to type them."""
    rolled = dice(question.dice)
    return len(rolled.sides), bare(rolled).text, how_to_type(rolled)


_PAGES: dict[str, Callable[[PlayerRequest], Response]] = {
    "": _main_page,
    "tv": _television,
    "window": lambda request: window_of(request.game, request.query, "", players=True),
    "search": lambda request: search_in(request.game, request.query.text("words")),
}
