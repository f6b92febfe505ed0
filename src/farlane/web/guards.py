"""What keeps other sites, and oversized requests, away from a local app."""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from farlane import limits
from farlane.errors import Refusal

LOOPBACK = ("127.0.0.1", "localhost", "::1")

# A chart, its metadata or picture, and a rule pack can come in one form.
_BODY_BYTES = 3 * limits.FILE_BYTES + 2**20
# A whole campaign, with its pictures, has to load back however large it has grown.
_CAMPAIGN_PATH, _CAMPAIGN_BYTES = re.compile("/[^/]+/open"), 4 * 2**30

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # Addresses hold the referee's key or the players' token, which no other site may be told.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class TooLarge(Refusal):
    def __init__(self) -> None:
        megabytes = limits.FILE_BYTES // 2**20
        super().__init__(f"That is too much to send. A file may be {megabytes} MB.")


class Guards:
    def __init__(self, app: ASGIApp, hosts: Collection[str] = LOOPBACK) -> None:
        self._app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        left = _CAMPAIGN_BYTES if _CAMPAIGN_PATH.fullmatch(scope["path"]) else _BODY_BYTES

        async def counted() -> Message:
            nonlocal left
            message = await receive()
            left -= len(message.get("body", b""))
            if left < 0:
                raise TooLarge
            return message

        async def headed(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        answer = self._objection(scope, left) or self._app
        await answer(scope, counted, headed)

    def _objection(self, scope: Scope, most: int) -> Response | None:
        headers = Headers(scope=scope)
        if _host_name(headers.get("host", "")) not in self._hosts:
            return PlainTextResponse("Farlane answers only at the address that it printed.", 400)
        if scope["method"] not in ("GET", "HEAD") and _from_another_site(headers):
            return PlainTextResponse("Another site may not change a campaign.", 403)
        if int(headers.get("content-length", 0)) > most:
            return PlainTextResponse(str(TooLarge()), 413)
        return None


def _host_name(host: str) -> str | None:
    try:
        return None if "@" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _from_another_site(headers: Headers) -> bool:
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] not in ("same-origin", "none")
    own = f"http://{headers['host']}"
    return headers.get("origin", own) != own
