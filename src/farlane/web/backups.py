"""A campaign's backups: list them, make one, and restore one."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from farlane.campaign import backups
from farlane.errors import Refusal
from farlane.library import files
from farlane.library.campaign import Campaign
from farlane.web.campaigns import card_of
from farlane.web.endpoints import address_of, file_of, folder_of, form_route, page_for
from farlane.web.forms import Form


def _where_it_stood(backup: files.BackupListing) -> str:
    try:
        status = Campaign(backup.file).status()
        return f"Day {status.day}, turn {status.turn}, at {status.place}"
    except Refusal as refusal:
        return str(refusal)


def _backups(request: Request) -> Response:
    """This page does not need the campaign itself, which may be damaged or gone."""
    served, name = folder_of(request), request.path_params["campaign"]
    path = served.find_even_if_gone(name)
    gone = not (path and path.is_file())
    return page_for(
        request,
        "backups.html",
        200 if path else 404,
        name=card_of(path).title if path and not gone else name,
        path=path,
        served=served,
        gone=gone,
        deleted=not served.only and any(file.stem == name for file in served.bin.files()),
        new_names=_new_names(request, path) if path and gone else [],
        copies=[(b, _where_it_stood(b)) for b in files.list_backups(path)] if path else [],
        backups=backups,
    )


def _new_names(request: Request, gone: Path) -> list[tuple[Path, str]]:
    """Each with its address, if this app serves it."""
    served = folder_of(request).files()
    renamed = backups.likely_new_names(gone)
    return [(path, address_of(request, path) if path in served else "") for path in renamed]


def _back_up(request: Request, form: Form) -> Response:
    files.backups(file_of(request), make=True)
    return JSONResponse({"message": "Copied."})


def _restore(request: Request, form: Form) -> Response:
    path = folder_of(request).find_even_if_gone(request.path_params["campaign"]) or file_of(request)
    wanted = form.text("copy"), form.text("earlier_name")
    found = [b for b in files.list_backups(path) if (b.file.stem, b.earlier_name) == wanted]
    if not found:
        raise Refusal("That copy is no longer kept. Choose another.")
    restored = files.restore_backup(path, found[0], folder_of(request)).file
    return JSONResponse({"go": address_of(request, restored)})


routes = [
    Route("/c/{campaign}/backups", _backups),
    form_route("/c/{campaign}/back-up", _back_up),
    form_route("/c/{campaign}/restore", _restore),
]
