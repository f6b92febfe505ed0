"""Keeps other accounts on this computer out: every address of the referee's starts with a key.

It is not a cookie, because a browser sends a cookie to every port, and so to their servers too.
"""

import re
import secrets
from pathlib import Path
from time import monotonic

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from farlane import private_files
from farlane.web.rendering import page

# static/key.js knows a key by this shape too.
_KEY = re.compile(rb"[0-9a-f]{32}")


def new_key() -> str:
    return secrets.token_hex(16)


def key_path() -> Path:
    return private_files.state_folder() / "key"


def lasting_key(path: Path) -> str:
    """The key in that file, or else a new one. Raises OSError if a new one cannot be kept."""
    if key := _read(path):
        return key
    with private_files.locked(path.with_suffix(".lock")):
        # Another Farlane may have written one while this one waited.
        return _read(path) or _write(path)


def _read(path: Path) -> str | None:
    text = private_files.read_private(path, 100).strip()
    return text.decode() if _KEY.fullmatch(text) else None


def _write(path: Path) -> str:
    key = new_key()
    private_files.write_private(path, f"{key}\n".encode())
    return key


SINGLE_USE_SECONDS = 300

_HOW_TO_GET_IN = (
    "This address lacks Farlane’s key, or has an old one. Start Farlane, and it opens the right "
    "page, even if it is running already."
)


class Keys:
    """The lasting key, and single-use ones for a command line, which other accounts can read."""

    def __init__(self, lasting: str) -> None:
        self.lasting = lasting
        self._single_use: dict[str, tuple[str, float]] = {}

    def single_use(self, leads_to: str) -> str:
        """A key that is good for one visit, which it sends on to the address ``leads_to``."""
        self._single_use[key := new_key()] = leads_to, monotonic() + SINGLE_USE_SECONDS
        return key

    def spend(self, given: str) -> str | None:
        """Where ``given`` leads, if it is a single-use key and is still good."""
        for key in list(self._single_use):
            if _same(given, key):
                leads_to, expires = self._single_use.pop(key)
                return leads_to if monotonic() < expires else None
        return None


def _same(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), key.encode())


class KeyGuard:
    def __init__(self, app: ASGIApp, keys: Keys) -> None:
        self._app, self._keys = app, keys

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        given, method = scope["path"][1:].partition("/")[0], scope["method"]
        answer = self._app
        if _same(given, self._keys.lasting):
            # Routes are matched after the root path, and ``root_of`` puts it back in links.
            scope["root_path"] = f"/{given}"
        elif method == "GET" and (address := self._keys.spend(given)):
            answer = RedirectResponse(address, headers={"Cache-Control": "no-store"})
        elif not (method in ("GET", "HEAD") and scope["path"].startswith("/static/")):
            answer = _locked_out(Headers(scope=scope))
        await answer(scope, receive, send)


def _locked_out(headers: Headers) -> Response:
    if "text/html" not in headers.get("accept", ""):
        return PlainTextResponse(_HOW_TO_GET_IN, 403)
    return page("locked.html", 403, message=_HOW_TO_GET_IN)
