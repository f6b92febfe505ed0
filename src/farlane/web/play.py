"""The play screen."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from farlane.campaign import journal
from farlane.campaign.actions.turns import new_procedures
from farlane.campaign.file import open_campaign
from farlane.draw.chart import draw_legend
from farlane.draw.geometry import bounds
from farlane.web.chart import overlay_of
from farlane.web.chart_kinds import chart_pages
from farlane.web.endpoints import PageRequest, file_of, page_route
from farlane.web.fights import fight_view
from farlane.web.panels import PANELS
from farlane.web.questions import question_card
from farlane.world.chart import Faction

_ENTRIES_SHOWN = 30


def _play(visit: PageRequest) -> Response:
    game, tab = visit.game, visit.query.text("tab")
    tab = tab if tab in PANELS else "place"
    overlay = overlay_of(visit.query)
    return visit.page(
        "play.html",
        tab=tab,
        tabs=PANELS,
        panel=PANELS[tab](visit),
        asking=question_card(game),
        stage=fight_view(game),
        new_procedures=new_procedures(game),
        entries=journal.read(visit.campaign.db, _ENTRIES_SHOWN, edits=False),
        bounds=bounds(game.chart),
        overlay=overlay,
        legend=draw_legend(game, overlay),
        kind=chart_pages(game),
        faction_names=game.records.names(Faction),
    )


def _revision(request: Request) -> Response:
    """Open pages ask for this, to follow what the command line and other tabs do."""
    with open_campaign(file_of(request)) as campaign:
        return PlainTextResponse(campaign.stamp)


routes = [page_route("", _play), Route("/c/{campaign}/revision", _revision)]
