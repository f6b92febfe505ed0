"""The Share page, its switches, the seats, and "view as players"."""

from collections.abc import Iterator

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from farlane.campaign import journal
from farlane.campaign.actions.seats import dismiss
from farlane.campaign.fields import read_choice
from farlane.campaign.file import open_campaign
from farlane.campaign.seats import Seating, Seats
from farlane.publish.exports import FORMATS
from farlane.rules.engine.game import Game
from farlane.web import player_pages
from farlane.web.chart_kinds import chart_pages
from farlane.web.endpoints import PageRequest, file_of, form_route, page_route
from farlane.web.exports import region_menus
from farlane.web.forms import Form, Handler
from farlane.web.player_server import PlayerServer, local_addresses
from farlane.world.crew import Member
from farlane.world.seats import SeatProposal

_THIS_COMPUTER = "127.0.0.1"
_ENTRIES_READ, _ENTRIES_SHOWN = 60, 8


def _code(link: str, title: str) -> str:
    import segno

    return link and segno.make(link).svg_inline(omitsize=True, light="#fff", title=title)


def _seat_rows(game: Game, seating: Seating, shared: bool) -> Iterator[tuple[Member, str, str]]:
    """Each member who has a seat or could be given one, with the link and its QR code."""
    for member in game.records.all(Member):
        token = seating.tokens.get(member.id, "")
        link = seating.link(token) if shared and token else ""
        if token or (shared and not member.dead):
            yield member, link, _code(link, f"The link for {member.name}")


def _share_page(visit: PageRequest) -> Response:
    player_server: PlayerServer = visit.request.app.state.player_server
    shared = player_server.link if player_server.path == visit.path else ""
    seating = Seats(visit.path, visit.campaign.seed).read()
    by_seats = [each for each in journal.read(visit.campaign.db, _ENTRIES_READ) if each.facts.by]
    other = player_server.path if player_server.path != visit.path else None
    hosts = [(ip, f"Phones on this network ({ip})") for ip in local_addresses()]
    hosts.append((_THIS_COMPUTER, "This computer only, as for a second screen"))
    return visit.page(
        "share.html",
        shared=shared,
        code=_code(shared, "The link"),
        seating=seating,
        seats=list(_seat_rows(visit.game, seating, bool(shared))),
        lately=by_seats[::-1][:_ENTRIES_SHOWN],
        other=other,
        hosts=hosts,
        formats=FORMATS,
        **region_menus(visit.game),
        layers=chart_pages(visit.game).LAYERS,
    )


def _switch(request: Request, form: Form) -> Response:
    player_server: PlayerServer = request.app.state.player_server
    wish = read_choice(form.text("wish"), "Sharing", ("start", "change", "stop"))
    if wish == "start":
        host = read_choice(form.text("host"), "The address", (*local_addresses(), _THIS_COMPUTER))
        player_server.start(file_of(request), host)
    elif wish == "change":
        player_server.change_link()
    else:
        player_server.stop()
    return JSONResponse({})


def _switch_seat(request: Request, form: Form) -> Response:
    path = file_of(request)
    wish = read_choice(form.text("wish"), "A seat", ("give", "revoke", "keep"))
    with open_campaign(path) as campaign, campaign.reading() as game:
        seats = Seats(path, campaign.seed)
        member = 0 if wish == "keep" else form.one(game, Member).id
        crew = {each.id for each in game.records.all(Member)}
    if wish == "keep":
        seats.keep(form.flag("kept"))
    elif wish == "give":
        seats.give([member], crew)
    else:
        seats.revoke(member)
    return JSONResponse({"show": f"seat.{member}"} if wish == "give" else {})


def _as_players(request: Request) -> Response:
    address = request.path_params["address"]
    return player_pages.answer(file_of(request), address, Form(request.query_params))


routes = [
    page_route("share", _share_page),
    form_route("/c/{campaign}/share/switch", _switch),
    form_route("/c/{campaign}/share/seat", _switch_seat),
    Route("/c/{campaign}/as-players/{address:path}", _as_players),
]

ACTIONS: dict[str, Handler] = {
    "drop-proposal": lambda act, form: dismiss(act, form.one(act.game, SeatProposal)),
}
