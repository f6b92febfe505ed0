"""The layout of an ``.xls`` file, which is a stream of records inside a compound file."""

from collections.abc import Iterator, Sequence
from struct import unpack_from

from farlane.formats.workbooks.layout import (
    PERCENT_FORMATS,
    Layout,
    damaged,
    locked,
    not_a_workbook,
    telling_format,
)

_LAST_SECTOR = 0xFFFFFFFA  # higher numbers end a chain
_SMALL_SECTOR, _SMALL_STREAM, _DIRECTORY_ENTRY = 64, 4096, 128

_END, _PASSWORD, _SHEET, _FORMAT, _STYLE = 0x0A, 0x2F, 0x85, 0x41E, 0xE0
_NUMBERS_IN_A_ROW = 0xBD
_CELLS = (0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E)


def xls_layout(data: bytes) -> Layout:
    stream, layout = _workbook_stream(data), Layout()
    codes, styles, sheets = dict(PERCENT_FORMATS), [], []
    unicode = stream[4:6] == b"\x00\x06"  # from Excel 97 on
    for kind, body in _records(stream, 0):
        if kind == _PASSWORD:
            raise locked()
        if kind == _FORMAT:
            code = _string(body[4:]) if unicode else body[3:].decode("latin-1")
            codes[unpack_from("<H", body)[0]] = code
        elif kind == _STYLE:
            styles.append(telling_format(codes.get(unpack_from("<H", body, 2)[0], "")))
        elif kind == _SHEET:
            name = _string(body[7:]) if unicode else body[7:].decode("latin-1")
            sheets.append((name, unpack_from("<I", body)[0]))
    if len({start for _, start in sheets}) < len(sheets):
        raise damaged()
    formats = dict(enumerate(styles))
    for name, start in sheets:
        layout.start_sheet(name)
        for row, column, style in _cells(stream, start):
            layout.fill(row, column, formats.get(style, ""))
    return layout


def _string(flagged: bytes) -> str:
    return flagged[1:].decode("utf-16-le" if flagged[0] & 1 else "latin-1", "replace")


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    """To the end of the part that begins at ``at``."""
    while True:
        kind, size = unpack_from("<HH", stream, at)
        if kind == _END:
            return
        yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _cells(stream: bytes, start: int) -> Iterator[tuple[int, ...]]:
    """The row, column and style of each that is filled."""
    for kind, body in _records(stream, start):
        if kind in _CELLS:
            yield unpack_from("<HHH", body)
        elif kind == _NUMBERS_IN_A_ROW:
            row, first = unpack_from("<HH", body)
            for column, at in enumerate(range(4, len(body) - 2, 6), first):
                yield row, column, unpack_from("<H", body, at)[0]


def _workbook_stream(data: bytes) -> bytes:
    size = {9: 512, 12: 4096}[data[30]]
    sectors, links = data[size:], _sector_links(data, size)
    first_entry, first_small_link = (unpack_from("<I", data, at)[0] for at in (48, 60))
    directory = _chain(sectors, size, links, first_entry)
    streams = {}
    for at in range(0, len(directory), _DIRECTORY_ENTRY):
        name = directory[at : at + 64].decode("utf-16-le", "replace").partition("\0")[0]
        streams[name.lower()] = unpack_from("<II", directory, at + 116)
    if "encryptedpackage" in streams:  # how an .xlsx with a password is saved
        raise locked()
    if not (found := streams.get("workbook") or streams.get("book")):
        raise not_a_workbook()
    start, length = found
    if length < _SMALL_STREAM:
        small = _chain(sectors, size, links, unpack_from("<I", directory, 116)[0])
        small_links = _numbers(_chain(sectors, size, links, first_small_link))
        return _chain(small, _SMALL_SECTOR, small_links, start)[:length]
    return _chain(sectors, size, links, start)[:length]


def _sector_links(data: bytes, size: int) -> Sequence[int]:
    """For each sector, the one that follows it."""

    def sector(number: int) -> tuple[int, ...]:
        return _numbers(data[(number + 1) * size : (number + 2) * size])

    holders, more = list(_numbers(data[76:512])), unpack_from("<I", data, 68)[0]
    while more <= _LAST_SECTOR:
        *listed, more = sector(more)
        holders += listed
        if len(holders) > len(data) // size:
            raise damaged()
    return [link for number in holders if number <= _LAST_SECTOR for link in sector(number)]


def _chain(sectors: bytes, size: int, links: Sequence[int], number: int) -> bytes:
    parts: dict[int, bytes] = {}
    while number <= _LAST_SECTOR:
        if number in parts or number * size >= len(sectors):
            raise damaged()
        parts[number] = sectors[number * size : (number + 1) * size]
        number = links[number]
    return b"".join(parts.values())


def _numbers(data: bytes) -> tuple[int, ...]:
    return unpack_from(f"<{len(data) // 4}I", data)
