"""The play screen."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from farlane.campaign import journal
from farlane.campaign.actions.habits import new_procedures
from farlane.campaign.file import open_campaign
from farlane.draw.geometry import bounds
from farlane.draw.legend import draw_legend
from farlane.web.asking import asking
from farlane.web.charts import overlay_of
from farlane.web.kinds import kind_of
from farlane.web.panels import PANELS
from farlane.web.stage import stage
from farlane.web.visits import Visit, file_of, showing
from farlane.world.chart import Faction

_ENTRIES_SHOWN = 30


def _play(visit: Visit) -> Response:
    game, tab = visit.game, visit.query.text("tab")
    tab = tab if tab in PANELS else "place"
    overlay = overlay_of(visit.query)
    return visit.page(
        "play.html",
        tab=tab,
        tabs=PANELS,
        panel=PANELS[tab](visit),
        asking=asking(game),
        stage=stage(game),
        new_procedures=new_procedures(game),
        entries=journal.read(visit.campaign.db, _ENTRIES_SHOWN, edits=False),
        bounds=bounds(game.chart),
        overlay=overlay,
        legend=draw_legend(game, overlay),
        kind=kind_of(game),
        faction_names=game.records.names(Faction),
    )


def _revision(request: Request) -> Response:
    """Open pages ask for this, to follow what the command line and other tabs do."""
    with open_campaign(file_of(request)) as campaign:
        return PlainTextResponse(campaign.stamp)


routes = [showing("", _play), Route("/c/{campaign}/revision", _revision)]
