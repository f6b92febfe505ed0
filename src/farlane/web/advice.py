"""Odds for the question that is waiting: an estimate at once, and the exact answer after it."""

from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from farlane.campaign.advice import advice_on, in_brief
from farlane.odds.result import Odds
from farlane.web import jobs
from farlane.web.aside import aside
from farlane.web.visits import file_of


def _worded(advice: dict[str, Odds]) -> dict[str, Any]:
    settled = all(odds.exact for odds in advice.values())
    return {"advice": {key: in_brief(odds) for key, odds in advice.items()}, "settled": settled}


def _advise(request: Request) -> Response:
    path = file_of(request)
    if request.method != "POST":
        return JSONResponse(_worded(advice_on(path, exact=False)))
    return jobs.start(
        request,
        "Odds",
        lambda progress: _worded(aside(progress, advice_on, path, True)),
        patience=1,
    )


routes = [Route("/c/{campaign}/advice", _advise, methods=["GET", "POST"])]
