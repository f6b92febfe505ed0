"""Make routes of functions, and find a request's campaign and its addresses."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farlane import limits
from farlane.campaign import undo
from farlane.campaign.backups import restored_as_on
from farlane.campaign.file import CampaignFile, open_campaign
from farlane.campaign.folder import CampaignFolder
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.web.forms import Form
from farlane.web.rendering import page
from farlane.web.waypoints import QueryWithWaypoints

_MOST_FIELDS = 8 * limits.TABLE_ROWS  # the table editor sends up to seven for each row


def root_of(request: Request) -> str:
    """``/KEY/`` in the referee's app, and ``/`` in the players'. Addresses start from this."""
    return f"{request.scope.get('root_path', '')}/"


def campaign_address(root: str, name: str) -> str:
    return f"{root}c/{quote(name, safe='')}/"


def address_of(request: Request, path: Path) -> str:
    return campaign_address(root_of(request), path.stem)


def page_for(request: Request, template: str, status: int = 200, /, **context: Any) -> Response:
    """A page whose template can start its addresses with ``root``, and so keep the key."""
    return page(template, status, root=root_of(request), **context)


def folder_of(request: Request) -> CampaignFolder:
    served: CampaignFolder = request.app.state.served
    return served


def whole_folder_of(request: Request) -> CampaignFolder:
    """For adding and deleting campaigns, which an app opened on one file does not do."""
    served = folder_of(request)
    if served.only:
        raise Refusal("Farlane was opened on one file. Run “farlane” alone to add campaigns.")
    return served


def file_of(request: Request) -> Path:
    return folder_of(request).find(request.path_params["campaign"])


class PageRequest:
    """A request for one of the referee's pages, with the campaign open for reading."""

    def __init__(self, request: Request, path: Path, campaign: CampaignFile, game: Game) -> None:
        self.request, self.path, self.campaign, self.game = request, path, campaign, game
        self.query: Form = QueryWithWaypoints(request.query_params, campaign.db)

    def page(self, template: str, /, **context: Any) -> Response:
        db = self.campaign.db
        return page_for(
            self.request,
            template,
            visit=self,
            game=self.game,
            unit=self.game.book.unit,
            link=self.query.link,
            restored=restored_as_on(self.path),
            base=address_of(self.request, self.path),
            revision=self.campaign.stamp,
            undo=undo.next_title(db, undone=False),
            redo=undo.next_title(db, undone=True),
            **context,
        )


def page_route(path: str, view: Callable[[PageRequest], Response]) -> Route:
    def endpoint(request: Request) -> Response:
        file = file_of(request)
        with open_campaign(file) as campaign, campaign.reading() as game:
            return view(PageRequest(request, file, campaign, game))

    return Route(f"/c/{{campaign}}/{path}", endpoint)


def form_route(path: str, handler: Callable[[Request, Form], Response]) -> Route:
    async def endpoint(request: Request) -> Response:
        parsing = request.form(
            max_files=limits.FILES_AT_ONCE, max_fields=_MOST_FIELDS, max_part_size=limits.FILE_BYTES
        )
        async with parsing as data:
            return await run_in_threadpool(handler, request, Form(data))

    return Route(path, endpoint, methods=["POST"])


def download(data: bytes, name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})
