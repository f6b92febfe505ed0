"""The Share page, its switches, and "view as players"."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from farlane.campaign.fields import read_choice
from farlane.publish.exports import FORMATS
from farlane.web import player_pages
from farlane.web.chart_kinds import chart_pages
from farlane.web.endpoints import PageRequest, file_of, form_route, page_route
from farlane.web.forms import Form
from farlane.web.player_server import PlayerServer, local_addresses

_THIS_COMPUTER = "127.0.0.1"


def _share_page(visit: PageRequest) -> Response:
    import segno

    player_server: PlayerServer = visit.request.app.state.player_server
    shared = player_server.link if player_server.path == visit.path else ""
    code = shared and segno.make(shared).svg_inline(omitsize=True, light="#fff", title="The link")
    other = player_server.path if player_server.path != visit.path else None
    hosts = [(ip, f"Phones on this network ({ip})") for ip in local_addresses()]
    hosts.append((_THIS_COMPUTER, "This computer only, as for a second screen"))
    return visit.page(
        "share.html",
        shared=shared,
        code=code,
        other=other,
        hosts=hosts,
        formats=FORMATS,
        layers=chart_pages(visit.game).LAYERS,
    )


def _switch(request: Request, form: Form) -> Response:
    player_server: PlayerServer = request.app.state.player_server
    wish = read_choice(form.text("wish"), "Sharing", ("start", "change", "stop"))
    if wish == "start":
        host = read_choice(form.text("host"), "The address", (*local_addresses(), _THIS_COMPUTER))
        player_server.start(file_of(request), host)
    else:
        (player_server.change_link if wish == "change" else player_server.stop)()
    return JSONResponse({})


def _as_players(request: Request) -> Response:
    address = request.path_params["address"]
    return player_pages.answer(file_of(request), address, Form(request.query_params))


routes = [
    page_route("share", _share_page),
    form_route("/c/{campaign}/share/switch", _switch),
    Route("/c/{campaign}/as-players/{address:path}", _as_players),
]
