"""Write a play report, as one HTML page, or as Markdown or BBCode with its pictures."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from farlane.campaign.journal import Prose
from farlane.draw.svg import data_url
from farlane.file_names import safe_stem
from farlane.formats.bbcode import to_bbcode
from farlane.formats.export_source import Export, ExportSource
from farlane.publish.files import file_stem
from farlane.publish.markdown_html import to_html
from farlane.publish.report.markdown import as_markdown
from farlane.publish.report.report import Report
from farlane.publish.report.route_map import map_style


def play_report(source: ExportSource) -> Export:
    """Give it the players' view, since it leaves no secret out by itself."""
    source.progress(0, 2)
    report = Report(source)
    title = source.options.called or report.title
    name = f"{safe_stem(title)} report"
    source.progress(1, 2)
    remarks: list[str] = []
    if source.options.form == "html":
        files = {f"{name}.html": _as_html(report).encode()}
    else:
        text, pictures = as_markdown(report, file_stem(title), remarks.append)
        if source.options.form == "bbcode":
            files = {f"{name}.txt": to_bbcode(text).encode(), **pictures}
            remarks.append("BBCode holds no pictures. Attach each where the report names it.")
        else:
            files = {f"{name}.md": text.encode(), **pictures}
    source.progress(2, 2)
    return Export(files, tuple(remarks))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("farlane.publish.report"),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["markdown"] = to_html
    templates.tests["prose"] = lambda part: isinstance(part, Prose)
    return templates


def _as_html(report: Report) -> str:
    template = _templates().get_template("report.html")
    return template.render(
        report=report,
        map=Markup(report.map.svg()),
        on_screen=Markup(map_style("screen")),
        on_paper=Markup(map_style("paper")),
        pictures={key: data_url(*picture) for key, picture in report.pictures.items()},
    )
