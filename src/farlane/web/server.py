"""What the referee's app and the players' share: static files, error pages, and being served."""

import errno
import socket
from collections.abc import Collection, Sequence
from http import HTTPStatus
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from farlane.campaign.file import Stale
from farlane.draw.styles import stylesheet
from farlane.errors import Refusal
from farlane.limits import FILES_AT_ONCE
from farlane.web.endpoints import campaign_address, page_for, root_of
from farlane.web.faults import message_for
from farlane.web.guards import LOOPBACK, Guards, TooLarge

USUAL_PORT = 8642

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUSES: dict[type, int] = {Stale: 409, TooLarge: 413}
# Starlette raises these, in words that are meant for programmers.
_LIBRARY_FAULTS = {
    400: "What was sent is too long, or did not arrive whole. Shorten it, or send it as a file.",
    404: "There is no such page.",
    405: "There is no such page. That address belongs to a button.",
}


class _Static(StaticFiles):
    def file_response(self, full_path: Any, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(full_path, *args, **kwargs)
        # Windows may map these endings to other types, and browsers then refuse the files.
        response.headers["content-type"] = _MEDIA_TYPES[Path(full_path).suffix]
        return response


def _error_page(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status = error.status_code
        unread_form = isinstance(error.__context__, MultiPartException)
        ours = error.detail != HTTPStatus(status).phrase and not unread_form
        message = error.detail if ours else _LIBRARY_FAULTS.get(status, error.detail)
        if error.detail.startswith(f"Too many files. Maximum number of files is {FILES_AT_ONCE}"):
            message = f"That is more than {FILES_AT_ONCE:,} files. Bring fewer."
    else:
        status = _STATUSES.get(type(error), 422 if isinstance(error, Refusal | OSError) else 500)
        message = message_for(error)
    if "text/html" not in request.headers.get("accept", ""):
        return PlainTextResponse(message, status)
    name = request.path_params.get("campaign") if status != 404 else None
    backups = name and f"{campaign_address(root_of(request), name)}backups"
    return page_for(request, "sorry.html", status, message=message, backups=backups)


def base_app(routes: Sequence[BaseRoute]) -> Starlette:
    chart_css = stylesheet("screen")
    assets = [
        Route("/static/chart.css", lambda request: Response(chart_css, media_type="text/css")),
        Mount("/static", _Static(packages=[("farlane.web", "static")])),
    ]
    handlers = dict.fromkeys((HTTPException, Refusal, OSError, Exception), _error_page)
    return Starlette(routes=[*assets, *routes], exception_handlers=handlers)


def listen(host: str, port: int | None, usual: int = USUAL_PORT) -> socket.socket:
    """With no ``port``, the usual one or else any that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, usual if port is None else port), family=family)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            message = f"Farlane cannot listen at {host}. Give an address of this computer."
        elif port is None:
            return listen(host, 0)
        else:
            message = f"Port {port} is taken or not allowed. Choose another, or leave out --port."
        raise Refusal(message) from None
    # Or each answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_for(app: ASGIApp, hosts: Collection[str] = LOOPBACK) -> uvicorn.Server:
    config = uvicorn.Config(
        Guards(app, hosts),
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)
