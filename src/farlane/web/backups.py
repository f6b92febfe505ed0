"""Keeping campaigns safe: copies in and out, backups, and a delete that can be taken back."""

import shutil
from datetime import datetime
from pathlib import Path

from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from farlane.campaign import backups, json_export
from farlane.campaign.backups import all_backups_of, earlier_name, likely_new_names
from farlane.campaign.check import faults
from farlane.campaign.create import new_file
from farlane.campaign.file import open_campaign
from farlane.campaign.folder import SUFFIX
from farlane.errors import Refusal
from farlane.web.endpoints import (
    PageRequest,
    address_of,
    download,
    file_of,
    folder_of,
    form_route,
    page_for,
    page_route,
    whole_folder_of,
)
from farlane.web.forms import Form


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
        _take_in(upload, path)
    return JSONResponse({"go": address_of(request, path)})


def _take_in(upload: UploadFile, path: Path) -> None:
    with new_file(path) as unfinished:
        with unfinished.open("wb") as copy:
            shutil.copyfileobj(upload.file, copy)
        with open_campaign(unfinished, str(upload.filename)) as campaign:
            if found := faults(campaign):
                raise Refusal(f"{upload.filename} is damaged. {found[0]}")


def _copy(visit: PageRequest) -> Response:
    return download(
        visit.campaign.db.serialize(), visit.path.stem + SUFFIX, "application/x-sqlite3"
    )


def _where_it_stood(backup: backups.Backup) -> str:
    try:
        with open_campaign(backup.path) as campaign, campaign.reading() as game:
            where = game.name_at(game.position.spot)
            return f"Day {game.clock.day}, turn {game.clock.turn}, at {where}"
    except Refusal as refusal:
        return str(refusal)


def _backups(request: Request) -> Response:
    """This page does not need the campaign itself, which may be damaged or gone."""
    shelf, name = folder_of(request), request.path_params["campaign"]
    path = shelf.find_even_if_gone(name)
    gone = not (path and path.is_file())
    return page_for(
        request,
        "backups.html",
        200 if path else 404,
        name=name,
        path=path,
        shelf=shelf,
        gone=gone,
        deleted=not shelf.only and any(file.stem == name for file in shelf.bin.files()),
        new_names=_new_names(request, path) if path and gone else [],
        copies=_copies(path) if path else [],
        keeper=backups,
    )


def _copies(path: Path) -> list[tuple[backups.Backup, str, str]]:
    return [(b, _where_it_stood(b), earlier_name(path, b)) for b in all_backups_of(path)]


def _new_names(request: Request, gone: Path) -> list[tuple[Path, str]]:
    """Each with its address, if this app serves it."""
    served = folder_of(request).files()
    return [(p, address_of(request, p) if p in served else "") for p in likely_new_names(gone)]


def _back_up(request: Request, form: Form) -> Response:
    backups.back_up(file_of(request), datetime.now())
    return JSONResponse({"message": "Copied."})


def _restore(request: Request, form: Form) -> Response:
    path = folder_of(request).find_even_if_gone(request.path_params["campaign"]) or file_of(request)
    wanted = form.text("copy"), form.text("earlier_name")
    found = [b for b in all_backups_of(path) if (b.path.stem, earlier_name(path, b)) == wanted]
    if not found:
        raise Refusal("That copy is no longer kept. Choose another.")
    restored = folder_of(request).free_path(backups.restored_name(path, found[0]))
    backups.restore(found[0], restored)
    return JSONResponse({"go": address_of(request, restored)})


def _delete(request: Request, form: Form) -> Response:
    shelf = whole_folder_of(request)
    # Or the players' link would lead to the next campaign to take its name.
    if (broadcast := request.app.state.broadcast).path == file_of(request):
        broadcast.stop()
    gone = shelf.move(request.path_params["campaign"], shelf.bin)
    return JSONResponse({"message": f"Deleted {gone.stem}. You can put it back, below."})


def _put_back(request: Request, form: Form) -> Response:
    shelf = whole_folder_of(request)
    return JSONResponse({"message": f"{shelf.bin.move(form.text('name'), shelf).stem} is back."})


routes = [
    form_route("/open", _open),
    form_route("/put-back", _put_back),
    page_route("copy", _copy),
    Route("/c/{campaign}/backups", _backups),
    form_route("/c/{campaign}/back-up", _back_up),
    form_route("/c/{campaign}/restore", _restore),
    form_route("/c/{campaign}/delete", _delete),
]
