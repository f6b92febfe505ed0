"""Every change that a page can make comes through here, with the revision that it had seen."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from farlane.campaign.file import open_campaign
from farlane.web.actions import editing, fighting, playing, sea, upkeep, worlds
from farlane.web.forms import Form
from farlane.web.rendering import html
from farlane.web.visits import file_of, taking

_ACTIONS = {
    **playing.ACTIONS,
    **editing.ACTIONS,
    **upkeep.ACTIONS,
    **worlds.ACTIONS,
    **fighting.ACTIONS,
    **sea.ACTIONS,
}
_PREVIEWS = {**editing.PREVIEWS}


def _do(request: Request, form: Form) -> Response:
    name, seen = request.path_params["action"], form.number("revision")
    with open_campaign(file_of(request)) as campaign:
        if name == "undo":
            return JSONResponse({"message": f"Undone: {campaign.undo(seen)}"})
        if name == "redo":
            return JSONResponse({"message": f"Redone: {campaign.redo(seen)}"})
        if name not in _ACTIONS:
            raise HTTPException(404)
        with campaign.acting(seen) as act:
            query = _ACTIONS[name](act, form)
    # Play shows in the journal, and an edit only here.
    message = "Nothing changed." if act.entry is None else act.title * (act.entry.kind == "edit")
    return JSONResponse({"message": message, "query": query or {}})


def _preview(request: Request, form: Form) -> Response:
    """How something pasted would be read. Nothing changes."""
    name = request.path_params["what"]
    if name not in _PREVIEWS:
        raise HTTPException(404)
    with open_campaign(file_of(request)) as campaign, campaign.reading() as game:
        context = _PREVIEWS[name](game, form)
        return JSONResponse({"preview": html(f"parts/{name}_preview.html", **context)})


routes = [
    taking("/c/{campaign}/do/{action}", _do),
    taking("/c/{campaign}/preview/{what}", _preview),
]
