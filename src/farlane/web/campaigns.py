"""The list of campaigns: making, uploading, downloading, deleting and putting one back."""

import shutil
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, cast, get_args
from urllib.parse import urlencode

from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from farlane.campaign import json_export
from farlane.campaign.actions.backdrop import set_backdrop
from farlane.campaign.backups import gone_campaigns, restored_as_on
from farlane.campaign.check import faults
from farlane.campaign.create import new_file
from farlane.campaign.fields import read_choice
from farlane.campaign.file import open_campaign
from farlane.campaign.folder import SUFFIX
from farlane.errors import Refusal
from farlane.formats.charts import is_metadata, read_chart_among
from farlane.library.campaign import Campaign, new
from farlane.rulebook.packs import apply_pack, read_pack
from farlane.rulebook.standard_pack import standard
from farlane.user_files import decode
from farlane.web import endpoints, jobs
from farlane.web.endpoints import PageRequest, address_of, folder_of, page_for, whole_folder_of
from farlane.web.forms import Form
from farlane.world.chart import ChartKind
from farlane.world.draft import Draft, Progress

_MOST_CHART_FILES = 3  # the worlds, with XML and MSEC


class CampaignCard(NamedTuple):
    path: Path
    address: str
    title: str
    summary: str
    sound: bool = True

    @property
    def restored(self) -> str:
        return restored_as_on(self.path)

    @property
    def last_played(self) -> datetime:
        return datetime.fromtimestamp(self.path.stat().st_mtime)


def card_of(path: Path, address: str = "") -> CampaignCard:
    try:
        status = Campaign(path).status()
        where = f"{status.ship.name} at {status.place} · day {status.day}"
        return CampaignCard(path, address, status.chart, where)
    except Refusal as refusal:
        return CampaignCard(path, address, path.stem, str(refusal), sound=False)


def _campaigns(request: Request) -> Response:
    served = folder_of(request)
    if served.only:
        first_page = "" if served.only.is_file() else "backups"
        return RedirectResponse(address_of(request, served.only) + first_page)
    return page_for(
        request,
        "home.html",
        cards=[card_of(path, address_of(request, path)) for path in served.files()],
        served=served,
        gone=[(path.stem, address_of(request, path)) for path in gone_campaigns(served.folder)],
        deleted=[card_of(path) for path in served.bin.files()],
    )


def _uploaded_chart(form: Form) -> Draft:
    files, pasted = form.files("map"), form.text("text")
    if len(files) > _MOST_CHART_FILES:
        raise Refusal("Choose one chart, with its metadata XML or MSEC if it has any.")
    has_chart = not all(is_metadata(data) for _, data in files)
    if pasted.strip() and (not has_chart or is_metadata(pasted.encode())):
        files.append(("The pasted list", pasted.encode()))
    if not files:
        raise Refusal("Choose the chart's file, or paste its text.")
    return read_chart_among(files)


def _create(request: Request, form: Form) -> Response:
    served, way, book = whole_folder_of(request), form.text("way"), standard()
    for _, pack in form.files("rules"):
        book = apply_pack(book, read_pack(decode(pack)))
    picture = form.picture() if way == "picture" else None
    if way == "picture" and picture is None:
        raise Refusal("Choose the picture of your galaxy.")
    ways = (*get_args(ChartKind), "file", "picture")
    chosen = read_choice(form.text("kind") if way == "blank" else way, "A chart", ways)
    kind = cast(ChartKind, chosen if chosen in get_args(ChartKind) else "jump")
    draft = _uploaded_chart(form) if way == "file" else None
    name, own_crew = " ".join(form.text("name").split()), form.text("crew") == "own"

    def work(progress: Progress) -> dict[str, Any]:
        path = served.free_path(name or (draft.chart.name if draft else "New campaign"))
        new(
            path,
            chart=None if draft else kind,
            size="" if draft else form.text(f"size-{way}"),
            seed=form.text("seed").strip(),
            from_=draft,
            start=form.text("start").strip(),
            name=name,
            blank=way in ("blank", "picture") or (way == "aether" and form.flag("blank")),
            as_explored=form.flag("as_explored"),
            vessel=form.text("vessel"),
            open_seas=form.flag("open_seas"),
            no_crew=own_crew,
            rules=book,
            progress=progress,
        )
        if picture:
            with open_campaign(path) as campaign, campaign.acting() as act:
                set_backdrop(act, picture)
        shown = {"moving": own_crew, "imported": draft is not None}
        notices = urlencode({key: "yes" for key in shown if shown[key]})
        return {"go": address_of(request, path) + (f"?{notices}" if notices else "")}

    return jobs.start(request, "Charting the stars", work)


def _open(request: Request, form: Form) -> Response:
    """Take in a campaign's own file, or its JSON export."""
    upload = next(iter(form.uploads("file")), None)
    if upload is None:
        raise Refusal("Choose a campaign's file.")
    path = whole_folder_of(request).free_path(Path(str(upload.filename)).stem)
    head = upload.file.read(4096)
    upload.file.seek(0)
    if json_export.is_json_export(head):
        json_export.restore(upload.file.read(), path)
    else:
        _save_upload(upload, path)
    return JSONResponse({"go": address_of(request, path)})


def _save_upload(upload: UploadFile, path: Path) -> None:
    with new_file(path) as unfinished:
        with unfinished.open("wb") as copy:
            shutil.copyfileobj(upload.file, copy)
        with open_campaign(unfinished, str(upload.filename)) as campaign:
            if found := faults(campaign):
                raise Refusal(f"{upload.filename} is damaged. {found[0]}")


def _copy(visit: PageRequest) -> Response:
    data = visit.campaign.db.serialize()
    return endpoints.download(data, visit.path.stem + SUFFIX, "application/x-sqlite3")


def _delete(request: Request, form: Form) -> Response:
    served = whole_folder_of(request)
    # Or the players' link would lead to the next campaign to take its name.
    if (player_server := request.app.state.player_server).path == endpoints.file_of(request):
        player_server.stop()
    gone = served.move(request.path_params["campaign"], served.bin)
    return JSONResponse({"message": f"Deleted {card_of(gone).title}. You can put it back, below."})


def _put_back(request: Request, form: Form) -> Response:
    served = whole_folder_of(request)
    back = served.bin.move(form.text("name"), served)
    return JSONResponse({"message": f"{card_of(back).title} is back."})


routes = [
    Route("/", _campaigns),
    Route("/new", lambda request: page_for(request, "new.html", served=whole_folder_of(request))),
    endpoints.form_route("/create", _create),
    endpoints.form_route("/open", _open),
    endpoints.form_route("/put-back", _put_back),
    endpoints.page_route("copy", _copy),
    endpoints.form_route("/c/{campaign}/delete", _delete),
]
