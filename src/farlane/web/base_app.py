"""What the referee's app and the players' have in common: static files, and error pages."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from farlane.campaign.file import Stale
from farlane.draw.styles import stylesheet
from farlane.errors import Refusal
from farlane.web.endpoints import campaign_address, page_for, root_of
from farlane.web.guards import TooLarge
from farlane.web.jobs import message_for

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUSES: dict[type, int] = {Stale: 409, TooLarge: 413}


class _Static(StaticFiles):
    def file_response(self, full_path: Any, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(full_path, *args, **kwargs)
        # Windows may map these endings to other types, and browsers then refuse the files.
        response.headers["content-type"] = _MEDIA_TYPES[Path(full_path).suffix]
        return response


def _error_page(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status = error.status_code
        message = "There is no such page." if error.detail == "Not Found" else error.detail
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
    faults = (HTTPException, Refusal, OSError, Exception)
    return Starlette(
        routes=[*assets, *routes], exception_handlers=dict.fromkeys(faults, _error_page)
    )
