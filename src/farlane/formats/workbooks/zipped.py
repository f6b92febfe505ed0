"""The layout of an ``.xlsx`` or ``.ods`` file, each of which is XML in a zip."""

import re
from collections.abc import Iterator
from io import BytesIO
from xml.parsers import expat
from zipfile import ZipFile

from farlane import limits
from farlane.errors import Refusal
from farlane.formats.workbooks.layout import (
    PERCENT_FORMATS,
    Layout,
    damaged,
    locked,
    not_a_workbook,
    telling_format,
)

_CHUNK = 2**16
_CELL = re.compile(r"([A-Z]{1,3})([0-9]{1,10})")
_ODS_MANIFEST = "META-INF/manifest.xml"

# An opening tag with its attributes, a closing one such as "/row", or "" with some "text".
Event = tuple[str, dict[str, str]]


def zipped_layout(data: bytes) -> Layout:
    with ZipFile(BytesIO(data)) as archive:
        names = archive.namelist()
        if any(part.flag_bits & 1 for part in archive.infolist()):
            raise locked()
        if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise Refusal(
                f"It unpacks to more than {limits.WORKBOOK_BYTES // 2**20} MB, the most allowed. "
                "Copy the sheets that you want to a new workbook."
            )
        if archive.testzip():  # which also finds a part that is larger than it claims
            raise damaged()
        if "xl/workbook.xml" in names:
            return _xlsx_layout(archive)
        if "mimetype" in names and b"opendocument.spreadsheet" in archive.read("mimetype"):
            return _ods_layout(archive)
    raise not_a_workbook()


def _events(archive: ZipFile, name: str) -> Iterator[Event]:
    """A part's XML as it is unpacked, with no prefixes on its names."""
    events: list[Event] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        plain = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        events.append((tag.rpartition(":")[2], plain))

    def refuse_entities(*declaration: object) -> None:
        raise damaged()

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EntityDeclHandler = start, refuse_entities
    parser.EndElementHandler = lambda tag: events.append(("/" + tag.rpartition(":")[2], {}))
    parser.CharacterDataHandler = lambda text: events.append(("", {"text": text}))
    with archive.open(name) as part:
        while chunk := part.read(_CHUNK):
            parser.Parse(chunk)
            yield from events
            events.clear()
    parser.Parse(b"", True)
    yield from events


def _xlsx_layout(archive: ZipFile) -> Layout:
    layout, formats = Layout(), _xlsx_formats(archive)
    links = _events(archive, "xl/_rels/workbook.xml.rels")
    parts = {link["Id"]: link["Target"] for tag, link in links if tag == "Relationship"}
    for tag, sheet in _events(archive, "xl/workbook.xml"):
        if tag == "sheet":
            layout.start_sheet(sheet["name"])
            part = "xl/" + parts[sheet["id"]].removeprefix("/").removeprefix("xl/")
            _fill_from_xlsx(layout, _events(archive, part), formats)
    return layout


def _xlsx_formats(archive: ZipFile) -> dict[str, str]:
    """By the number of a cell's style."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    codes, styles = dict(PERCENT_FORMATS), []
    for tag, attributes in _events(archive, "xl/styles.xml"):
        if tag == "numFmt":
            codes[int(attributes["numFmtId"])] = attributes["formatCode"]
        elif tag == "xf":
            styles.append(telling_format(codes.get(int(attributes.get("numFmtId", 0)), "")))
        elif tag == "cellXfs":  # those before it are not the cells'
            styles.clear()
    return {str(number): style for number, style in enumerate(styles)}


def _fill_from_xlsx(layout: Layout, events: Iterator[Event], formats: dict[str, str]) -> None:
    row = column = -1
    style = ""
    for tag, attributes in events:
        if tag == "row":
            row, column = int(attributes.get("r", row + 2)) - 1, -1
        elif tag == "c":
            style, column = attributes.get("s", "0"), column + 1
            if place := _CELL.fullmatch(attributes.get("r", "").upper()):
                row, column = int(place[2]) - 1, _column_number(place[1])
        elif tag in ("v", "is"):
            layout.fill(row, column, formats.get(style, ""))


def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**at for at, letter in enumerate(reversed(letters))) - 1


def _ods_layout(archive: ZipFile) -> Layout:
    if _ODS_MANIFEST in archive.namelist() and b"encryption-data" in archive.read(_ODS_MANIFEST):
        raise locked()
    layout, events = Layout(), _events(archive, "content.xml")
    row = column = rows = 0
    for tag, attributes in events:
        if tag == "table":
            layout.start_sheet(attributes.get("name", ""))
            row = rows = 0
        elif tag == "table-row":
            row, column, rows = row + rows, 0, int(attributes.get("number-rows-repeated", 1))
        elif tag in ("table-cell", "covered-table-cell"):
            columns = int(attributes.get("number-columns-repeated", 1))
            if "value-type" in attributes:
                layout.fill(row + rows - 1, column + columns - 1)
                if code := _ods_format(attributes["value-type"], events, f"/{tag}"):
                    for at in range(rows * columns):
                        layout.fill(row + at // columns, column + at % columns, code)
            column += columns
    return layout


def _ods_format(kind: str, events: Iterator[Event], closing: str) -> str:
    """A cell holds its number as it is shown, which tells the format."""
    shown = ""
    for tag, attributes in events:
        if tag == closing:
            break
        if not tag:
            shown = attributes["text"].strip() or shown
    padded = kind == "float" and re.fullmatch("0[0-9]{1,19}", shown)
    return "%" if kind == "percentage" else "0" * len(shown) if padded else ""
