"""Sharing: a second app on its own port, reached by the plain link or by a seat's."""

import asyncio
import ipaddress
import secrets
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Thread
from time import monotonic

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from farlane.campaign.file import open_campaign
from farlane.campaign.seats import Seating, Seats, new_token
from farlane.errors import Refusal
from farlane.web import player_pages
from farlane.web.forms import Form
from farlane.web.guards import LOOPBACK
from farlane.web.seats import ACTIONS, RateLimit, act_from_seat, read_form
from farlane.web.server import USUAL_PORT, base_app, listen, server_for

# Players' pages wait for a lull this long in the referee's work, but not for longer than this.
_LULL_SECONDS = 0.2
_LONGEST_WAIT_SECONDS = 2

_NO_LINK = "This link does not work any more. Ask the referee for the new one."


def local_addresses() -> list[str]:
    """This computer's addresses on private networks, a home network's first."""
    import ifaddr

    named = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = {ipaddress.ip_address(ip) for ip in named if isinstance(ip, str)}
    private = (
        str(ip) for ip in found if ip.is_private and not (ip.is_loopback or ip.is_link_local)
    )
    return sorted(
        private, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10."), ip)
    )


def _usual_host(addresses: list[str], last: str) -> str:
    """The one that kept links have, if this computer still has it."""
    if not addresses:
        raise Refusal("This computer is on no local network. Join the players' Wi-Fi first.")
    return last if last in addresses else addresses[0]


def _listen(host: str, port: int | None, kept: int) -> socket.socket:
    """On the port that kept links have, if it is free."""
    return listen(host, None, kept) if kept else listen(host, port, USUAL_PORT + 1)


@contextmanager
def _running(server: uvicorn.Server, listener: socket.socket) -> Iterator[None]:
    thread = Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    yield
    server.should_exit = True
    thread.join(5)


class PlayerServer:
    """Off until it is started. One campaign is shared at a time."""

    def __init__(self, any_port: bool = False) -> None:
        self._port = 0 if any_port else None
        self.path: Path | None = None
        self.referee_requests, self.referee_rested = 0, 0.0
        self._seats: Seats | None = None
        self._address = Seating()  # with the plain link's token
        self._sharing = ExitStack()

    @property
    def link(self) -> str:
        return self._address.link(self._address.plain)

    def start(self, path: Path, host: str = "") -> None:
        with open_campaign(path) as campaign:
            seats = Seats(path, campaign.seed)
        addresses = local_addresses()
        host = host or _usual_host(addresses, last=seats.read().host)
        self.stop()
        with ExitStack() as sharing:
            sharing.enter_context(seats.sharing())
            kept = seats.read()
            listener = _listen(host, self._port, kept.port)
            hosts = [*addresses, *LOOPBACK] if host in ("0.0.0.0", "::") else [host.lower()]
            self._address = Seating(host=hosts[0], port=listener.getsockname()[1])
            self.path, self._seats = path, seats
            self._set_link(kept.plain or new_token())
            sharing.enter_context(_running(server_for(players_app(self), hosts), listener))
            self._sharing = sharing.pop_all()

    def change_link(self) -> None:
        """The plain one. Each seat has its own."""
        self._set_link(new_token())

    def _set_link(self, token: str) -> None:
        address = self._address
        address.plain = token
        if self._seats:
            with suppress(Refusal), self._seats.changing() as seating:
                seating.host, seating.port, seating.plain = address.host, address.port, token

    def stop(self) -> None:
        self.path = self._seats = None
        self._sharing.close()

    def admit(self, token: str) -> tuple[Path, int]:
        """The campaign, and the member whose seat this is, or 0 for the plain link."""
        path, seats = self.path, self._seats
        if path and seats and path.is_file():
            if secrets.compare_digest(token.encode(errors="replace"), self._address.plain.encode()):
                return path, 0
            if member := seats.read().member_with(token):
                return path, member
        raise HTTPException(404, _NO_LINK)

    async def lull(self, deadline: float) -> None:
        while monotonic() < deadline and (
            self.referee_requests or monotonic() - self.referee_rested < _LULL_SECONDS
        ):
            await asyncio.sleep(_LULL_SECONDS / 2)


class RefereeFirst:
    """Notes when the referee is acting, so that a table of phones never slows them."""

    def __init__(self, app: ASGIApp, player_server: PlayerServer) -> None:
        self._app, self._player_server = app, player_server

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        waiting_only = path.endswith("/revision") or path.startswith("/jobs/")
        if waiting_only:
            await self._app(scope, receive, send)
            return
        self._player_server.referee_requests += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._player_server.referee_requests -= 1
            self._player_server.referee_rested = monotonic()


def players_app(player_server: PlayerServer) -> Starlette:
    one_at_a_time, rate = asyncio.Lock(), RateLimit()

    async def in_turn(
        request: Request, deadline: float, work: Callable[[Path, int], Response]
    ) -> Response:
        async with one_at_a_time:
            await player_server.lull(deadline)
            # The seat may have been revoked while this waited.
            path, member = player_server.admit(request.path_params["token"])
            try:
                return await run_in_threadpool(work, path, member)
            except OSError:  # its message would name the referee's folders
                raise HTTPException(503, "The campaign cannot be read. Tell the referee.") from None

    async def players_page(request: Request) -> Response:
        player_server.admit(request.path_params["token"])
        address, query = request.path_params["address"], Form(request.query_params)
        deadline = monotonic() + _LONGEST_WAIT_SECONDS

        def draw(path: Path, member: int) -> Response:
            return player_pages.answer(path, address, query, member, referee_is_waiting)

        def referee_is_waiting() -> bool:
            return player_server.referee_requests > 0 and monotonic() < deadline

        while True:
            with suppress(player_pages.GaveWay):
                return await in_turn(request, deadline, draw)

    async def seat_action(request: Request) -> Response:
        _, member = player_server.admit(request.path_params["token"])
        if not member:
            raise HTTPException(405, "This link can only look. Ask the referee for a seat.")
        rate.check(member)
        if (action := request.path_params["action"]) not in ACTIONS:
            raise HTTPException(404, "A seat cannot do that.")
        form = await read_form(request)
        deadline = monotonic() + _LONGEST_WAIT_SECONDS
        return await in_turn(
            request, deadline, lambda path, member: act_from_seat(path, member, action, form)
        )

    return base_app(
        [
            Route("/{token}/do/{action}", seat_action, methods=["POST"]),
            Route("/{token}/{address:path}", players_page),
        ]
    )
