"""The referee's app."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from farlane.campaign.file import Stale
from farlane.campaign.shelf import Shelf
from farlane.draw.styles import stylesheet
from farlane.errors import Refusal
from farlane.web import advice, charts, dispatch, home, jobs, play, story
from farlane.web.guards import TooLarge
from farlane.web.rendering import page


class _Static(StaticFiles):
    def file_response(self, full_path, *args, **kwargs):  # type: ignore[no-untyped-def]
        response = super().file_response(full_path, *args, **kwargs)
        # Windows may map these endings to other types, and browsers then refuse the files.
        response.headers["content-type"] = _MEDIA_TYPES[Path(full_path).suffix]
        return response


_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def assets() -> list[BaseRoute]:
    chart_css = stylesheet("screen")
    return [
        Route("/static/chart.css", lambda request: Response(chart_css, media_type="text/css")),
        Mount("/static", _Static(packages=[("farlane.web", "static")])),
    ]


def apologise(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status = error.status_code
        message = "There is no such page." if status == 404 else error.detail
    else:
        statuses: dict[type, int] = {Stale: 409, TooLarge: 413}
        status = statuses.get(type(error), 422 if isinstance(error, Refusal | OSError) else 500)
        message = jobs.explained(error)
    if "text/html" in request.headers.get("accept", ""):
        return page("sorry.html", status, message=message)
    return PlainTextResponse(message, status)


def referee_app(shelf: Shelf) -> Starlette:
    pages = (home, jobs, play, charts, story, advice, dispatch)
    app = Starlette(
        routes=[*assets(), *(route for module in pages for route in module.routes)],
        exception_handlers=dict.fromkeys((HTTPException, Refusal, OSError, Exception), apologise),
    )
    app.state.shelf, app.state.jobs = shelf, {}
    return app
