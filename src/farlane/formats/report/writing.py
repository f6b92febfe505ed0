"""Write a play report."""

from farlane.formats.material import Export, Material
from farlane.formats.printing.naming import file_stem
from farlane.formats.report.outline import Outline
from farlane.formats.report.page import page
from farlane.formats.report.post import post


def report(material: Material) -> Export:
    """Give it the players' view: it tells all that it is given."""
    material.progress(0, 2)
    outline = Outline(material)
    stem = file_stem(material.wishes.called or outline.title)
    material.progress(1, 2)
    if material.wishes.markdown:
        files = post(outline, stem)
    else:
        files = {f"{stem}-report.html": page(outline).encode()}
    material.progress(2, 2)
    return Export(files)
