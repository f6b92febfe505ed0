"""Tell which of the files that came with a sector is its metadata, and say why the rest are not."""

from collections.abc import Sequence

from farlane.errors import Refusal
from farlane.formats.text import lines_of, quoted
from farlane.formats.traveller.metadata import Metadata, read_metadata, root_tag
from farlane.formats.traveller.msec import is_msec, read_msec


def reads_as_msec(text: str) -> bool:
    try:
        return not root_tag(text) and is_msec(lines_of(text))
    except Refusal:  # too long to be one
        return False


def choose_metadata(texts: Sequence[str]) -> tuple[Metadata | None, list[str]]:
    """The metadata, and lines for the report. Only a sector's own XML is refused, if damaged."""
    found, report = [], []
    for text in texts:
        if root_tag(text) == "Sector":
            found.append(read_metadata(text))
        elif reads_as_msec(text):
            found.append(read_msec(lines_of(text)))
        else:
            report.append(_why_unused(text))
    found.sort(key=lambda metadata: (not metadata.has_routes_or_borders, metadata.from_msec))
    for unused in found[1:]:
        form = "MSEC" if unused.from_msec else "XML"
        report.append(f"The {form} beside it was not used, as a sector has one file of metadata.")
    return next(iter(found), None), report


def _why_unused(text: str) -> str:
    if not text.strip():
        return "The metadata file is empty, so it gave no routes or borders."
    if tag := root_tag(text):
        return f"The XML beside it was not used: it is about {quoted(tag)}, not a Sector."
    return "The file beside it was not used: it is neither a sector's metadata XML nor MSEC."
