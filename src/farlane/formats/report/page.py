"""A report as one HTML page that needs no other file."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from farlane.campaign.journal import Prose
from farlane.draw.shapes import data_address
from farlane.formats.markup import to_html
from farlane.formats.report.outline import Outline
from farlane.formats.report.route_map import map_style


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("farlane.formats.report"),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["markdown"] = to_html
    templates.tests["prose"] = lambda part: isinstance(part, Prose)
    return templates


def page(outline: Outline) -> str:
    template = _templates().get_template("report.html")
    return template.render(
        report=outline,
        map=Markup(outline.map.svg()),
        on_screen=Markup(map_style("screen")),
        on_paper=Markup(map_style("paper")),
        pictures={key: data_address(*picture) for key, picture in outline.pictures.items()},
    )
