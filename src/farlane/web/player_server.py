"""Sharing: a second, read-only app on its own port, reached by a link with a random token."""

import asyncio
import ipaddress
import secrets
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

from farlane.errors import Refusal
from farlane.web import player_pages
from farlane.web.forms import Form
from farlane.web.guards import LOOPBACK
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


class PlayerServer:
    """Off until it is started. One campaign is shared at a time."""

    def __init__(self, any_port: bool = False) -> None:
        self._port = 0 if any_port else None
        self.path: Path | None = None
        self.token = self._origin = ""
        self.referee_requests, self.referee_rested = 0, 0.0
        self._running: tuple[uvicorn.Server, Thread] | None = None

    @property
    def link(self) -> str:
        return f"{self._origin}/{self.token}/"

    def start(self, path: Path, host: str = "") -> None:
        host = host or next(iter(local_addresses()), "")
        if not host:
            raise Refusal("This computer is on no local network. Join the players' Wi-Fi first.")
        self.stop()
        listener = listen(host, self._port, USUAL_PORT + 1)
        everywhere = host in ("0.0.0.0", "::")
        hosts = [*local_addresses(), *LOOPBACK] if everywhere else [host.lower()]
        name = f"[{hosts[0]}]" if ":" in hosts[0] else hosts[0]
        self.path, self._origin = path, f"http://{name}:{listener.getsockname()[1]}"
        self.change_link()
        server = server_for(players_app(self), hosts)
        self._running = server, Thread(target=server.run, args=[[listener]], daemon=True)
        self._running[1].start()

    def change_link(self) -> None:
        self.token = secrets.token_urlsafe(16)

    def stop(self) -> None:
        self.path, self.token = None, ""
        if self._running:
            server, thread = self._running
            server.should_exit, self._running = True, None
            thread.join(5)

    async def lull(self) -> None:
        deadline = monotonic() + _LONGEST_WAIT_SECONDS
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
    one_at_a_time = asyncio.Lock()

    async def players_page(request: Request) -> Response:
        path, token = player_server.path, request.path_params["token"]
        if path is None or not secrets.compare_digest(token.encode(), player_server.token.encode()):
            raise HTTPException(404, _NO_LINK)
        await player_server.lull()
        async with one_at_a_time:
            if not path.is_file():
                raise HTTPException(404, _NO_LINK)
            address, query = request.path_params["address"], Form(request.query_params)
            try:
                return await run_in_threadpool(player_pages.answer, path, address, query)
            except OSError:  # its message would name the referee's folders
                raise HTTPException(503, "The campaign cannot be read. Tell the referee.") from None

    return base_app([Route("/{token}/{address:path}", players_page)])
