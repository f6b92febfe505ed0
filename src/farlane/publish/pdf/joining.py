"""Join PDFs that were typeset apart into one, with its bookmarks and the links between them."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import NamedTuple

from pypdf import PdfReader, PdfWriter
from pypdf.generic import Destination, Fit, NameObject, TextStringObject

# A link to a heading has this and its label for an address, as ``go-to`` in places.typ writes it.
_LINK_TO_HEADING = "farlane:"
_LANGUAGE = "en-GB"  # as style.typ sets it for each part
# In points. A link shows a little of the page above its heading.
_ROOM_ABOVE = 10


class Part(NamedTuple):
    pdf: bytes
    shares_a_page: bool = False  # its first page is the rest of the last one before it


class Heading(NamedTuple):
    level: int
    title: str
    label: str
    page: int  # of the whole, from 1
    x: float  # in points, from the top left
    y: float


def joined(parts: Iterable[Part], title: str, headings: Sequence[Heading] = ()) -> bytes:
    writer = PdfWriter()
    writer.pdf_header = "%PDF-1.7"
    for part in parts:
        _add_pages(writer, part)
    _add_bookmarks(writer, headings)
    _point_links(writer, {heading.label: heading for heading in headings})
    writer.add_metadata({"/Title": title, "/Producer": "Farlane"})
    writer.root_object[NameObject("/Lang")] = TextStringObject(_LANGUAGE)
    whole = BytesIO()
    writer.write(whole)
    return whole.getvalue()


def _add_pages(writer: PdfWriter, part: Part) -> None:
    with PdfReader(BytesIO(part.pdf)) as reader:
        for at, page in enumerate(reader.pages):
            if at == 0 and part.shares_a_page:
                writer.pages[-1].merge_page(page)
                writer.pages[-1].compress_content_streams()
            else:
                writer.add_page(page)


def _fit(writer: PdfWriter, heading: Heading) -> Fit:
    height = writer.pages[heading.page - 1].mediabox.height
    return Fit.xyz(heading.x, height - heading.y + _ROOM_ABOVE)


def _add_bookmarks(writer: PdfWriter, headings: Sequence[Heading]) -> None:
    chapter = None
    for heading in headings:
        added = writer.add_outline_item(
            title=heading.title,
            page_number=heading.page - 1,
            parent=chapter if heading.level > 1 else None,
            fit=_fit(writer, heading),
            is_open=False,
        )
        if heading.level == 1:
            chapter = added


def _point_links(writer: PdfWriter, headings: dict[str, Heading]) -> None:
    links = (link.get_object() for page in writer.pages for link in page.annotations or ())
    for link in links:
        link.pop("/StructParent", None)  # the tags that it pointed to are not joined
        address = link["/A"].get("/URI", "") if "/A" in link else ""
        if address.startswith(_LINK_TO_HEADING):
            heading = headings[address.removeprefix(_LINK_TO_HEADING)]
            page = writer.pages[heading.page - 1].indirect_reference
            assert page
            del link["/A"]
            described = f"“{heading.title}” page {heading.page}"  # for a screen reader
            link[NameObject("/Contents")] = TextStringObject(described)
            link[NameObject("/Dest")] = Destination("", page, _fit(writer, heading)).dest_array
