"""The Share page, its switches, and "view as players"."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from farlane.campaign.fields import read_choice
from farlane.formats.exports import FORMATS
from farlane.web import watching
from farlane.web.broadcast import Broadcast, local_addresses
from farlane.web.forms import Form
from farlane.web.kinds import kind_of
from farlane.web.visits import Visit, file_of, showing, taking

_THIS_COMPUTER = "127.0.0.1"


def _share_page(visit: Visit) -> Response:
    import segno

    broadcast: Broadcast = visit.request.app.state.broadcast
    shared = broadcast.link if broadcast.path == visit.path else ""
    code = shared and segno.make(shared).svg_inline(omitsize=True, light="#fff", title="The link")
    other = broadcast.path if broadcast.path != visit.path else None
    hosts = [(ip, f"Phones on this network ({ip})") for ip in local_addresses()]
    hosts.append((_THIS_COMPUTER, "This computer only, as for a second screen"))
    return visit.page(
        "share.html",
        shared=shared,
        code=code,
        other=other,
        hosts=hosts,
        formats=FORMATS,
        layers=kind_of(visit.game).LAYERS,
    )


def _switch(request: Request, form: Form) -> Response:
    broadcast: Broadcast = request.app.state.broadcast
    wish = read_choice(form.text("wish"), "Sharing", ("start", "change", "stop"))
    if wish == "start":
        host = read_choice(form.text("host"), "The address", (*local_addresses(), _THIS_COMPUTER))
        broadcast.start(file_of(request), host)
    else:
        (broadcast.change_link if wish == "change" else broadcast.stop)()
    return JSONResponse({})


def _as_players(request: Request) -> Response:
    return watching.answer(
        file_of(request), request.path_params["address"], Form(request.query_params)
    )


routes = [
    showing("share", _share_page),
    taking("/c/{campaign}/share/switch", _switch),
    Route("/c/{campaign}/as-players/{address:path}", _as_players),
]
