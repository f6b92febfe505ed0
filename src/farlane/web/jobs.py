"""Long work in the background, which a page can follow and cancel."""

import secrets
from collections.abc import Callable, Iterator
from math import inf
from threading import Thread
from time import monotonic
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from farlane.errors import Refusal
from farlane.web.endpoints import root_of
from farlane.web.faults import message_for
from farlane.world.draft import Progress

_QUICK_SECONDS = 0.6
_FINISHED_JOBS_KEPT = 6

# Returns what the page is told when it is done, with any "download" for it. If it yields, each
# "preview" is shown as it comes, and the last is the answer.
Work = Callable[[Progress], dict[str, Any] | Iterator[dict[str, Any]]]


class BackgroundJob:
    def __init__(self, root: str, title: str, work: Work, patience: float) -> None:
        self.key, self._title = secrets.token_hex(8), title
        self._address = f"{root}jobs/{self.key}"
        self.cancelled = False
        self._share = 0.0
        self._so_far: dict[str, Any] = {}
        self._patience, self._asked_at = patience, monotonic()
        self._answer: Response | None = None
        self.file: Response | None = None
        self.thread = Thread(target=self._run, args=[work], daemon=True)

    def _progress(self, done: int, total: int) -> None:
        if self.cancelled or monotonic() - self._asked_at > self._patience:
            raise Refusal("Cancelled. Nothing was kept.")
        self._share = done / max(total, 1)

    def _run(self, work: Work) -> None:
        try:
            made = work(self._progress)
            for news in [made] if isinstance(made, dict) else made:
                self._so_far = {"preview": news.get("preview")}
            if "download" in news:
                self.file, news["download"] = news["download"], f"{self._address}/file"
            self._answer = JSONResponse(news)
        except Exception as error:
            self._answer = PlainTextResponse(message_for(error), 422)

    def news(self) -> Response:
        self._asked_at = monotonic()
        waiting = {"job": self._address, "title": self._title, "share": self._share}
        return self._answer or JSONResponse(waiting | self._so_far)


def start(request: Request, title: str, work: Work, patience: float = inf) -> Response:
    """The work is cancelled once no page has asked after it for ``patience`` seconds."""
    jobs: dict[str, BackgroundJob] = request.app.state.jobs
    finished = [key for key, job in jobs.items() if not job.thread.is_alive()]
    for old in finished[:-_FINISHED_JOBS_KEPT]:
        del jobs[old]
    job = BackgroundJob(root_of(request), title, work, patience)
    job.thread.start()
    jobs[job.key] = job
    job.thread.join(_QUICK_SECONDS)
    return job.news()


def _job(request: Request) -> BackgroundJob:
    job: BackgroundJob | None = request.app.state.jobs.get(request.path_params["key"])
    if job is None:
        raise Refusal("That work is no longer under way. Start it again.")
    return job


def _follow(request: Request) -> Response:
    job = _job(request)
    job.cancelled |= request.method == "POST"
    job.thread.join(0.25)
    return job.news()


routes = [
    Route("/jobs/{key}", _follow, methods=["GET", "POST"]),
    Route("/jobs/{key}/file", lambda request: _job(request).file or _job(request).news()),
]
