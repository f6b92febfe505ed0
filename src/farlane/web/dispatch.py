"""Every change that a page can make comes through here, with the revision that it had seen."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from farlane.campaign.backups import back_up_if_due
from farlane.campaign.file import CampaignFile, open_campaign
from farlane.errors import Refusal
from farlane.web import jobs
from farlane.web.actions import editing, fighting, house_rules, playing, sea, upkeep, worlds
from farlane.web.endpoints import file_of, form_route
from farlane.web.forms import Form
from farlane.web.rendering import html
from farlane.world.draft import Progress, no_progress

_ACTIONS = {
    **playing.ACTIONS,
    **editing.ACTIONS,
    **upkeep.ACTIONS,
    **worlds.ACTIONS,
    **fighting.ACTIONS,
    **sea.ACTIONS,
    **house_rules.ACTIONS,
}
_LONG = {"reroll-sector": "Rolling the sector", "map-sea": "Mapping the sea"}
_PREVIEWS = {**editing.PREVIEWS, **house_rules.PREVIEWS}


def _do(request: Request, form: Form) -> Response:
    name, path = request.path_params["action"], file_of(request)
    # A copy that cannot be made must not stop play.
    with suppress(OSError, Refusal):
        back_up_if_due(path, datetime.now())
    if name in _LONG:
        return jobs.start(request, _LONG[name], partial(_act, path, name, form))
    return JSONResponse(_act(path, name, form, no_progress))


def _act(path: Path, name: str, form: Form, progress: Progress) -> dict[str, Any]:
    with open_campaign(path) as campaign:
        news = _change(campaign, name, form, progress)
        return news | {"revision": campaign.last_stamp or form.text("revision")}


def _change(campaign: CampaignFile, name: str, form: Form, progress: Progress) -> dict[str, Any]:
    seen = form.text("revision")
    if name == "undo":
        return {"message": f"Undone: {campaign.undo(seen)}"}
    if name == "redo":
        return {"message": f"Redone: {campaign.redo(seen)}"}
    if name == "throw-away":
        campaign.throw_away([form.number("id")] if "id" in form else None, seen)
        return {"message": "Thrown away."}
    if name not in _ACTIONS:
        raise HTTPException(404)
    with campaign.acting(seen) as act:
        act.progress = progress
        query = _ACTIONS[name](act, form)
    # Play shows in the journal, and an edit only here.
    message = "Nothing changed." if act.entry is None else act.title * (act.entry.kind == "edit")
    return {"message": message, "query": query or {}}


def _preview(request: Request, form: Form) -> Response:
    """How something pasted would be read. Nothing changes."""
    name = request.path_params["what"]
    if name not in _PREVIEWS:
        raise HTTPException(404)
    with open_campaign(file_of(request)) as campaign, campaign.reading() as game:
        context = _PREVIEWS[name](game, form)
        return JSONResponse({"preview": html(f"parts/{name}_preview.html", **context)})


routes = [
    form_route("/c/{campaign}/do/{action}", _do),
    form_route("/c/{campaign}/preview/{what}", _preview),
]
