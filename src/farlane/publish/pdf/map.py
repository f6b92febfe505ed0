"""The chart alone, as SVG, PNG or a PDF of as many pages as it needs."""

from functools import partial

from farlane.draw.export import ChartExport
from farlane.draw.window import Overlay
from farlane.file_names import safe_stem
from farlane.formats.export_source import Export, ExportSource
from farlane.publish.pdf.typesetter import Typesetter, in_batches


def chart_map(source: ExportSource, form: str) -> Export:
    """``form`` is "pdf", "png" or "svg"."""
    game, options = source.game, source.options
    chart = ChartExport(
        game,
        region=source.region,
        theme="screen" if options.dark else "paper",
        overlay=Overlay(layers=frozenset(options.layers), players=options.players),
        backdrop=source.picture(game.chart.backdrop),
    )
    remarks: list[str] = []
    source.progress(0, 1)
    if form == "pdf":
        typesetter = Typesetter(source, chart.backdrop)
        drawn = _pdf(chart, typesetter, source)
        remarks += typesetter.remarks()
    else:
        drawn = chart.svg() if form == "svg" else chart.png(remarks.append)
    source.progress(1, 1)
    return Export({f"{safe_stem(source.title)}.{form}": drawn}, tuple(remarks))


def _pdf(chart: ChartExport, typesetter: Typesetter, source: ExportSource) -> bytes:
    (width, height), total, pages = chart.pages(source.options.paper)
    pdfs, done = [], 0
    for files in in_batches(map(typesetter.add_file, pages), typesetter.weight):
        job = {"width": width, "height": height, "pages": files}
        pdfs.append(typesetter.typeset("map", job, partial(source.progress, done, total + 1)).pdf)
        typesetter.drop_files(files)
        done += len(files)
        source.progress(done, total + 1)
    if len(pdfs) == 1:
        return pdfs[0]
    from farlane.publish.pdf.joining import Part, joined

    return joined(map(Part, pdfs), typesetter.title)
