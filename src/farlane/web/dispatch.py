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
from farlane.campaign.file import open_campaign
from farlane.campaign.journal import JournalEntry
from farlane.dice.play import line_text
from farlane.errors import Refusal
from farlane.library.campaign import Campaign
from farlane.web import (
    briefs,
    chart,
    crew,
    crew_import,
    factions,
    fights,
    find,
    fleet,
    freight,
    house_rules,
    jobs,
    journal,
    money,
    oracle,
    questions,
    records,
    route_sales,
    sea,
    sharing,
    ship,
    skills,
    story,
    systems,
    table_collections,
    trade,
    travel,
    turns,
)
from farlane.web.endpoints import file_of, form_route
from farlane.web.forms import Form, Handler
from farlane.web.rendering import html
from farlane.world.draft import Progress, no_progress

_FEATURES = (
    briefs,
    chart,
    crew,
    crew_import,
    factions,
    fights,
    find,
    fleet,
    freight,
    house_rules,
    journal,
    money,
    oracle,
    questions,
    records,
    route_sales,
    sea,
    sharing,
    ship,
    skills,
    story,
    systems,
    table_collections,
    trade,
    travel,
    turns,
)
_ACTIONS: dict[str, Handler] = {name: do for each in _FEATURES for name, do in each.ACTIONS.items()}
_LONG = {"reroll-sector": "Rolling the sector", "map-sea": "Mapping the sea"}


def _do(request: Request, form: Form) -> Response:
    name, path = request.path_params["action"], file_of(request)
    # A copy that cannot be made must not stop play.
    with suppress(OSError, Refusal):
        back_up_if_due(path, datetime.now())
    if name in _LONG:
        return jobs.start(request, _LONG[name], partial(_act, path, name, form))
    return JSONResponse(_act(path, name, form, no_progress))


def _act(path: Path, name: str, form: Form, progress: Progress) -> dict[str, Any]:
    seen = form.text("revision")
    if name not in _ACTIONS:
        campaign = Campaign(path, progress, seen)
        return _command(campaign, name, form) | {"revision": campaign.last_stamp or seen}
    with open_campaign(path) as file, file.acting(seen, merge=True) as act:
        act.progress = progress
        query = _ACTIONS[name](act, form)
    message = _message_after(name, act.entry) if act.entry else "Nothing changed."
    return {"message": message, "query": query or {}, "revision": file.last_stamp or seen}


def _message_after(action: str, entry: JournalEntry) -> str:
    if action in house_rules.ACTIONS or action in table_collections.ACTIONS:
        return house_rules.what_changed(entry)
    if action == "throw-score":  # on a phone, the sheet hides the story
        return next((line_text(line) for line in entry.lines if line.roll), "")
    return entry.title if entry.kind == "edit" else ""  # play shows in the journal


def _command(campaign: Campaign, name: str, form: Form) -> dict[str, Any]:
    """The buttons that do just what a command does."""
    if name in ("undo", "redo"):
        return {"message": (campaign.undo() if name == "undo" else campaign.redo()).remarks[0]}
    if name == "throw-away":
        campaign.set_aside(throw_away=form.number("id") if "id" in form else "all")
        return {"message": "Thrown away."}
    if name == "update-rules":
        campaign.rules.update()
        return {"message": "" if campaign.last_stamp else "Nothing changed.", "query": {}}
    raise HTTPException(404)


def _preview_tables(request: Request, form: Form) -> Response:
    """How one table, or many, would be read. Nothing changes."""
    with open_campaign(file_of(request)) as campaign, campaign.reading() as game:
        if many := table_collections.preview(game, form):
            return JSONResponse({"preview": html("parts/tables_preview.html", **many)})
        one = house_rules.preview(game, form)
        return JSONResponse({"preview": html("parts/table_preview.html", **one)})


routes = [
    form_route("/c/{campaign}/do/{action}", _do),
    form_route("/c/{campaign}/preview/crew", crew_import.preview),
    form_route("/c/{campaign}/preview/table", _preview_tables),
]
