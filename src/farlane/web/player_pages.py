"""The players' pages. Each is drawn from the players' view, and from nothing else."""

from collections.abc import Callable
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse, Response

from farlane.campaign import journal
from farlane.campaign.file import open_campaign
from farlane.campaign.journal import JournalEntry, Prose
from farlane.campaign.players_view import players_entries, players_game
from farlane.draw.chart import draw_legend
from farlane.draw.geometry import bounds
from farlane.publish.sheets import company_lists
from farlane.rules.engine.game import Game
from farlane.web.chart import overlay_of, picture_response, search_in, selected_spot, window_of
from farlane.web.chart_kinds import chart_pages
from farlane.web.fights import fight_view
from farlane.web.forms import Form
from farlane.web.rendering import page
from farlane.world.chart import Faction
from farlane.world.crew import Member

_ENTRIES_SHOWN = 40


class PlayerRequest:
    """All that a players' page is given. The referee's records stay behind in ``answer``."""

    def __init__(
        self,
        game: Game,
        query: Form,
        revision: str,
        entries: Callable[[int], list[JournalEntry]],
        picture: Callable[[str], tuple[str, bytes] | None],
    ) -> None:
        self.game, self.query, self.revision = game, query, revision
        self.entries, self._picture = entries, picture

    def picture(self, key: str) -> tuple[str, bytes] | None:
        shown = {self.game.chart.backdrop, *(p.picture for p in self.game.records.all(Prose))}
        return self._picture(key) if key in shown else None


def answer(path: Path, address: str, query: Form) -> Response:
    """The response for an address under the players' link."""
    with open_campaign(path, "The campaign") as campaign, campaign.reading() as referees:

        def entries(most: int) -> list[JournalEntry]:
            return players_entries(referees, journal.read(campaign.db, most, edits=False))

        request = PlayerRequest(
            players_game(referees), query, campaign.stamp, entries, campaign.picture
        )
        if address.startswith("picture/"):
            return picture_response(request.picture(address.removeprefix("picture/")))
        if address not in _PAGES:
            raise HTTPException(404)
        return _PAGES[address](request)


def _main_page(request: PlayerRequest) -> Response:
    game, query = request.game, request.query
    spot, kind = selected_spot(game, query), chart_pages(game)
    place, overlay = game.place_at(spot), overlay_of(query, players=True)
    most = min(max(1, query.number("entries", _ENTRIES_SHOWN)), 10**6)
    return page(
        "players.html",
        watching=True,
        game=game,
        unit=game.book.unit,
        link=query.link,
        revision=request.revision,
        tab=query.text("tab") or "place",
        spot=spot,
        place=place,
        faction=game.faction_at(spot),
        panel=kind.about(game, query, spot, place) if query.text("tab") in ("", "place") else None,
        members=game.records.all(Member),
        lists=company_lists(game),
        factions=game.records.all(Faction),
        entries=request.entries(most),
        more=most * 4,
        stage=fight_view(game),
        kind=kind,
        bounds=bounds(game.chart),
        overlay=overlay,
        legend=draw_legend(game, overlay),
    )


_PAGES: dict[str, Callable[[PlayerRequest], Response]] = {
    "": _main_page,
    "revision": lambda request: PlainTextResponse(request.revision),
    "window": lambda request: window_of(request.game, request.query, "", players=True),
    "search": lambda request: search_in(request.game, request.query.text("words")),
}
