"""The app as a running program: finding the copy that is open, its faults, and Quit."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from farlane import __version__, private_files
from farlane.web import faults
from farlane.web.endpoints import download, page_for, root_of
from farlane.web.rendering import html

_PATIENCE_SECONDS = 30  # it may still be rolling the ready-made campaigns


class RunningCopy:
    """The Farlane of this version that serves a folder of campaigns, if there is one.

    It holds a lock, so the port that it noted cannot have passed to another program.
    """

    def __init__(self, folder: Path) -> None:
        name = sha256(os.fsencode(folder.absolute()) + __version__.encode()).hexdigest()[:16]
        self._port = private_files.state_folder() / f"running-{name}"
        self._lock = self._port.with_suffix(".lock")

    @contextmanager
    def starting(self) -> Iterator[None]:
        """Of two that start together, the second waits here until the first can be found."""
        with ExitStack() as turn:
            with suppress(OSError):  # where nothing can be kept, each starts by itself
                turn.enter_context(private_files.locked(self._port.with_suffix(".starting")))
            yield

    @contextmanager
    def announced(self, port: int) -> Iterator[None]:
        with ExitStack() as held:
            with suppress(OSError):
                if not private_files.is_locked(self._lock):
                    private_files.write_private(self._port, str(port).encode())
                    held.enter_context(private_files.locked(self._lock))
            yield

    def way_in(self, key: str) -> str:
        """An address that is good for one visit, or nothing if no copy answers."""
        port = private_files.read_private(self._port, 5)
        if not (port.isdigit() and private_files.is_locked(self._lock)):
            return ""
        connection = HTTPConnection("127.0.0.1", int(port), timeout=_PATIENCE_SECONDS)
        try:
            connection.request("POST", f"/{key}/way-in")
            answer = connection.getresponse()
            path = answer.read().decode()
        except (OSError, HTTPException):
            return ""
        finally:
            connection.close()
        return f"http://127.0.0.1:{int(port)}{path}" if answer.status == 200 else ""


def _way_in(request: Request) -> Response:
    return PlainTextResponse(f"/{request.app.state.keys.single_use(root_of(request))}/")


def _quit(request: Request) -> Response:
    state = request.app.state
    if request.method == "POST":
        stopped = {"preview": html("parts/stopped.html")}
        return JSONResponse(stopped, background=BackgroundTask(state.stop))
    working = any(job.thread.is_alive() for job in state.jobs.values())
    return page_for(request, "quit.html", shared=state.player_server.path, working=working)


def _faults(request: Request) -> Response:
    return download(faults.details().encode(), "Farlane faults.txt", "text/plain")


routes = [
    Route("/way-in", _way_in, methods=["POST"]),
    Route("/quit", _quit, methods=["GET", "POST"]),
    Route("/faults", _faults),
]
