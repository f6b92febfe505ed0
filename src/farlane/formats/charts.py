"""Read a chart from a user's file, whose content tells its format."""

from pathlib import Path, PurePath

from farlane import limits
from farlane.errors import Refusal
from farlane.formats.jump_list import find_jumps, read_network
from farlane.formats.text import is_json, lines_of, read_json, tidy
from farlane.formats.traveller.metadata import read_metadata
from farlane.formats.traveller.reader import read_sector
from farlane.formats.traveller.world_lines import find_world_lines
from farlane.formats.without_number.reader import is_sector, read_without_number
from farlane.formats.workbooks.reader import SheetText, text_of
from farlane.formats.world_columns import with_own_columns
from farlane.user_files import check_length, decode, read_bytes
from farlane.world.draft import Draft

_WANTED = (
    "Give a Traveller Map or Sectors Without Number sector, a spreadsheet with Name and Hex "
    "columns, or a list of jumps with From and To columns."
)


def read_chart_file(path: Path) -> Draft:
    """As ``read_chart``, with the metadata of the same name if it lies beside the file."""
    data = read_bytes(path)
    beside = sorted(path.parent.glob("*.[xX][mM][lL]"), key=lambda f: (f.stem != path.stem, f))
    same_name = (f for f in beside if f.stem.casefold() == path.stem.casefold() and f != path)
    metadata = next(same_name, None)
    return read_chart(data, path.name, read_bytes(metadata) if metadata else None)


def read_chart(data: bytes, name: str, metadata: bytes | None = None) -> Draft:
    """``name`` is the file's. Its stem names the chart, unless the file does."""
    check_length(len(data), name)
    check_length(len(metadata or b""), f"The metadata of {name}")
    stem = tidy(lines_of(PurePath(name).stem[: limits.NAME_CHARACTERS])[0].text) or "Imported chart"
    try:
        sheet = text_of(data, _fit)
        draft = _read(_checked(sheet.text), stem, metadata)
    except Refusal as refusal:
        raise Refusal(f"{name} cannot be used. {refusal}") from None
    draft.report[:0] = sheet.remarks
    return draft


def _fit(sheet: SheetText) -> int:
    lines = lines_of(sheet.text)
    return 2 if find_world_lines(lines) else 1 if find_jumps(lines) else 0


def _checked(text: str) -> str:
    if "\0" in text.rstrip("\0") or text.startswith("%PDF"):
        raise Refusal(f"It is a binary file, not text. {_WANTED}")
    if not text.strip():
        raise Refusal(f"It is empty. {_WANTED}")
    if text.lstrip().startswith("<"):
        if "<Sector" in text:
            raise Refusal(
                "It is a sector's metadata XML, which has routes and borders but no worlds. "
                "Give the file of worlds, with this one beside it."
            )
        raise Refusal(f"It is a web page or other XML, not a sector. {_WANTED}")
    return text


def _read(text: str, stem: str, metadata: bytes | None) -> Draft:
    if is_json(text):
        if not is_sector(document := read_json(text)):
            raise Refusal(f"It is JSON, but has no sector from Sectors Without Number. {_WANTED}")
        return read_without_number(document)
    lines = lines_of(text)
    if worlds := find_world_lines(lines):
        xml = decode(metadata) if metadata else ""
        draft = read_sector(worlds, lines, stem, read_metadata(xml) if xml.strip() else None)
        if metadata is not None and not xml.strip():
            draft.report.append("The metadata file is empty, so there are no routes or borders.")
        return with_own_columns(draft)
    if jumps := find_jumps(lines):
        return read_network(jumps, stem)
    raise Refusal(f"It is not a sector or a list of jumps: it has no worlds or headings. {_WANTED}")
