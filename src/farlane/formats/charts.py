"""Read a chart from a user's file, whose content tells its format."""

from collections.abc import Sequence
from pathlib import Path, PurePath

from farlane import limits
from farlane.errors import Refusal
from farlane.formats.jump_list import find_jumps, read_network
from farlane.formats.text import is_binary, is_json, lines_of, read_json, tidy
from farlane.formats.traveller.beside import choose_metadata, reads_as_msec
from farlane.formats.traveller.metadata import root_tag
from farlane.formats.traveller.msec import is_msec
from farlane.formats.traveller.reader import read_sector
from farlane.formats.traveller.world_lines import find_world_lines
from farlane.formats.without_number.reader import is_sector, read_without_number
from farlane.formats.workbooks.reader import WorksheetText, text_of
from farlane.formats.world_columns import with_own_columns
from farlane.user_files import check_length, decode, read_bytes
from farlane.wording import listing
from farlane.world.draft import Draft

_WANTED = (
    "Give a Traveller Map or Sectors Without Number sector, a spreadsheet with Name and Hex "
    "columns, or a list of jumps with From and To columns."
)
_NO_WORLDS = (
    "which has routes and borders but no worlds. Give the file of worlds, with this one beside it."
)


def read_chart_file(path: Path) -> Draft:
    """As ``read_chart``, with the metadata of the same name if it lies beside the file."""
    data, metadata, unread = read_bytes(path), [], []
    for file in _namesakes(path):
        try:
            beside = read_bytes(file)
        except Refusal:
            unread.append(f"{file.name} was not used, as it is too large or cannot be opened.")
            continue
        # A text file of the same name is as likely to be notes, or the worlds in another form.
        if file.suffix.lower() != ".txt" or (beside.strip() and is_metadata(beside)):
            metadata.append(beside)
    draft = read_chart(data, path.name, *metadata)
    draft.report += unread
    return draft


def _namesakes(path: Path) -> list[Path]:
    stem = path.stem.casefold()
    found = (f for f in path.parent.glob("*.*") if f.stem.casefold() == stem and f != path)
    wanted = (f for f in found if f.suffix.lower() in (".xml", ".msec", ".txt"))
    return sorted(wanted, key=lambda f: (f.stem != path.stem, f))


def is_metadata(data: bytes) -> bool:
    """XML of any shape counts, so that it is reported and is not taken for the chart."""
    text = decode(data)
    return not text.strip() or bool(root_tag(text)) or reads_as_msec(text)


def read_chart_among(files: Sequence[tuple[str, bytes]]) -> Draft:
    """Of files that were chosen together, by name and in any order, one is the chart."""
    charts = [file for file in files if not is_metadata(file[1])] or files[:1]
    if len(charts) > 1:
        names = listing(name for name, _ in charts)
        raise Refusal(f"Choose one chart, with its metadata XML or MSEC. {names} are not metadata.")
    name, data = charts[0]
    return read_chart(data, name, *(file[1] for file in files if file is not charts[0]))


def read_chart(data: bytes, name: str, *beside: bytes | None) -> Draft:
    """``name`` is the file's. Its stem names the chart, unless the file or its metadata does."""
    metadata = [each for each in beside if each is not None]
    check_length(len(data), name)
    check_length(max(map(len, metadata), default=0), f"The metadata of {name}")
    stem = tidy(lines_of(PurePath(name).stem[: limits.NAME_CHARACTERS])[0].text) or "Imported chart"
    try:
        sheet = text_of(data, _fit)
        draft = _read(_checked(sheet.text), stem, metadata)
    except Refusal as refusal:
        raise Refusal(f"{name} cannot be used. {refusal}") from None
    draft.report[:0] = sheet.remarks
    return draft


def _fit(sheet: WorksheetText) -> int:
    lines = lines_of(sheet.text)
    return 2 if find_world_lines(lines) else 1 if find_jumps(lines) else 0


def _checked(text: str) -> str:
    if is_binary(text):
        raise Refusal(f"It is a binary file, not text. {_WANTED}")
    if not text.strip():
        raise Refusal(f"It is empty. {_WANTED}")
    if text.lstrip().startswith("<"):
        if "<Sector" in text:
            raise Refusal(f"It is a sector's metadata XML, {_NO_WORLDS}")
        raise Refusal(f"It is a web page or other XML, not a sector. {_WANTED}")
    return text


def _read(text: str, stem: str, beside: Sequence[bytes]) -> Draft:
    if is_json(text):
        if not is_sector(document := read_json(text)):
            raise Refusal(f"It is JSON, but has no sector from Sectors Without Number. {_WANTED}")
        return _without_metadata(read_without_number(document), beside)
    lines = lines_of(text)
    if worlds := find_world_lines(lines):
        metadata, unused = choose_metadata([decode(each) for each in beside])
        draft = read_sector(worlds, lines, stem, metadata)
        draft.report += unused
        return with_own_columns(draft)
    if is_msec(lines):
        raise Refusal(f"It is a sector's MSEC, {_NO_WORLDS}")
    if jumps := find_jumps(lines):
        return _without_metadata(read_network(jumps, stem), beside)
    raise Refusal(f"It is not a sector or a list of jumps: it has no worlds or headings. {_WANTED}")


def _without_metadata(draft: Draft, beside: Sequence[bytes]) -> Draft:
    if beside:
        draft.report.append("The file beside it was not used: this kind of chart has no metadata.")
    return draft
