"""Downloads: maps, print, the play report and other tools' files."""

from pathlib import PurePosixPath
from typing import Any, get_args

from starlette.requests import Request
from starlette.responses import Response

from farlane.campaign.fields import read_choice
from farlane.campaign.region import USUAL_REACH, RegionChoice, hex_range, subsectors_of
from farlane.file_names import safe_stem
from farlane.formats.export_source import ReportForm
from farlane.formats.write_files import zipped
from farlane.library.exports import make_export
from farlane.publish.exports import FORMATS, MAPS
from farlane.rules.engine.game import Game
from farlane.web import jobs
from farlane.web.endpoints import download, file_of, form_route
from farlane.web.forms import Form
from farlane.web.rendering import html
from farlane.web.worker import in_worker
from farlane.wording import folded
from farlane.world.chart import Faction
from farlane.world.draft import Progress


def region_menus(game: Game) -> dict[str, object]:
    """For parts/region.html."""
    chart = game.chart
    names = set(game.records.names(Faction))
    return {
        "usual_reach": USUAL_REACH,
        "every_hex": hex_range(chart, chart.box),
        "subsectors": [
            (letter, f"{letter}: {hex_range(chart, box)}")
            for letter, box in subsectors_of(chart).items()
        ],
        "faction_names": [(name, name) for name in sorted(names, key=folded)],
    }


def _region(form: Form) -> RegionChoice:
    return RegionChoice(
        **{name: form.text(name).strip() for name in ("hexes", "subsector", "faction", "near")},
        within=form.number("within") if form.text("within").strip() else None,
        visited=form.flag("visited"),
    )


def _export(request: Request, form: Form) -> Response:
    path, name = file_of(request), read_choice(form.text("format"), "An export", (*FORMATS, *MAPS))
    flags = {
        "players": form.text("audience") != "referee",
        "paper": "letter" if form.text("paper") == "letter" else "a4",
        "turns": form.text("turns"),
        "region": _region(form),
        "layers": tuple(form.texts("layer")),
        "form": read_choice(form.text("form") or "html", "A report", get_args(ReportForm)),
        **{name: form.flag(name) for name in ("dice", "dark")},
    }

    def work(progress: Progress) -> dict[str, Any]:
        made = in_worker(progress, make_export, path, name, flags)
        (first, data), *others = made.files.items()
        if others:
            first, data = f"{safe_stem(path.stem)} {name}.zip", zipped(made)
        named = PurePosixPath(first)
        whose = "" if name == "report" else " (players)" if flags["players"] else " (referee)"
        file = f"{named.stem}{whose}{named.suffix}"
        remarks = html("parts/exported.html", file=file, left_out=made.left_out)
        return {"download": download(data, file, "application/octet-stream"), "preview": remarks}

    return jobs.start(request, "Getting it ready", work, patience=30)


routes = [form_route("/c/{campaign}/export", _export)]
