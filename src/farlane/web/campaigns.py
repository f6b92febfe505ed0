"""The list of campaigns, and making a new one."""

from pathlib import Path
from typing import Any, NamedTuple, cast, get_args

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from farlane.campaign.actions import chart
from farlane.campaign.backups import gone_campaigns
from farlane.campaign.create import NewCampaign, create_campaign
from farlane.campaign.fields import read_choice
from farlane.campaign.file import open_campaign
from farlane.errors import Refusal
from farlane.formats.charts import read_chart
from farlane.rulebook.packs import lay_over, read_pack
from farlane.rulebook.standard_pack import standard
from farlane.user_files import decode
from farlane.web import jobs
from farlane.web.endpoints import address_of, folder_of, form_route, page_for, whole_folder_of
from farlane.web.forms import Form
from farlane.world.chart import ChartKind
from farlane.world.draft import Draft, Progress


class CampaignCard(NamedTuple):
    path: Path
    address: str
    title: str
    summary: str
    sound: bool = True


def _card(path: Path, address: str) -> CampaignCard:
    try:
        with open_campaign(path) as campaign, campaign.reading() as game:
            where = f"{game.ship.name} at {game.name_at(game.position.spot)}"
            return CampaignCard(path, address, game.chart.name, f"{where} · day {game.clock.day}")
    except Refusal as refusal:
        return CampaignCard(path, address, path.stem, str(refusal), sound=False)


def _campaigns(request: Request) -> Response:
    shelf = folder_of(request)
    if shelf.only:
        first_page = "" if shelf.only.is_file() else "backups"
        return RedirectResponse(address_of(request, shelf.only) + first_page)
    return page_for(
        request,
        "home.html",
        cards=[_card(path, address_of(request, path)) for path in shelf.files()],
        shelf=shelf,
        gone=[(path.stem, address_of(request, path)) for path in gone_campaigns(shelf.folder)],
        deleted=shelf.bin.files(),
    )


def _brought(form: Form) -> Draft:
    files = form.files("map")
    if not files and form.text("text").strip():
        return read_chart(form.text("text").encode(), "The pasted list")
    if not files:
        raise Refusal("Choose the chart's file, or paste its text.")
    # Of two files, the metadata is the one that is XML.
    files.sort(key=lambda file: decode(file[1][:400]).lstrip().startswith("<"))
    if len(files) > 2:
        raise Refusal("Choose one chart, with its metadata XML if it has any.")
    return read_chart(files[0][1], files[0][0], files[1][1] if files[1:] else None)


def _create(request: Request, form: Form) -> Response:
    shelf, way, book = whole_folder_of(request), form.text("way"), standard()
    for _, pack in form.files("rules"):
        book = lay_over(book, read_pack(decode(pack)))
    picture = form.picture() if way == "picture" else None
    if way == "picture" and picture is None:
        raise Refusal("Choose the picture of your galaxy.")
    kind = read_choice(
        form.text("kind") if way == "blank" else way,
        "A chart",
        (*get_args(ChartKind), "file", "picture"),
    )
    recipe = NewCampaign(
        book=book,
        kind=cast(ChartKind, kind if kind in get_args(ChartKind) else "jump"),
        size=form.text(f"size-{way}"),
        seed=form.text("seed").strip(),
        name=" ".join(form.text("name").split()),
        draft=_brought(form) if way == "file" else None,
        blank=way in ("blank", "picture") or (way == "aether" and form.flag("blank")),
        vessel=form.text("vessel"),
        open_seas=form.flag("open_seas"),
        as_explored=form.flag("as_explored"),
        start=form.text("start").strip(),
        crew=form.text("crew") != "own",
    )

    def work(progress: Progress) -> dict[str, Any]:
        title = recipe.name or (recipe.draft.chart.name if recipe.draft else "New campaign")
        path = shelf.free_path(title)
        create_campaign(path, recipe, progress)
        if picture:
            with open_campaign(path) as campaign, campaign.acting() as act:
                chart.set_backdrop(act, picture)
        return {"go": address_of(request, path) + "?moving=yes" * (not recipe.crew)}

    return jobs.start(request, "Charting the stars", work)


routes = [
    Route("/", _campaigns),
    Route("/new", lambda request: page_for(request, "new.html", shelf=whole_folder_of(request))),
    form_route("/create", _create),
]
