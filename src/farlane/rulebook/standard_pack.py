"""The standard rules, from the TOML files beside this module."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import msgspec

from farlane import __version__
from farlane.dice.tables import Table
from farlane.errors import Refusal
from farlane.rulebook.book import Rulebook, rulebook_of
from farlane.rulebook.table_reading import read_table

_FOLDER = Path(__file__).with_name("standard")


@cache
def standard() -> Rulebook:
    sections: dict[str, Any] = {}
    for file in sorted(_FOLDER.glob("*.toml")):
        for name, section in _read(file).items():
            sections.setdefault(name, {}).update(section)
    return rulebook_of(sections, _StandardTables(), __version__)


def _read(file: Path) -> dict[str, Any]:
    """Parsing TOML is slow, so the result is kept beside the file, as Python keeps bytecode."""
    text = file.read_bytes()
    kept = file.parent / "__pycache__" / f"{file.stem}.{crc32(text):x}.json"
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(kept.read_bytes(), type=dict[str, Any])
    import tomllib  # a campaign that is up to date needs only the checksum

    parsed = tomllib.loads(text.decode())
    with suppress(OSError):  # Farlane may be installed where it cannot write
        kept.parent.mkdir(exist_ok=True)
        kept.write_bytes(msgspec.json.encode(parsed))
    return parsed


@cache
def checksum() -> int:
    """Changes whenever the standard does, and is much quicker than reading it."""
    return crc32(b"".join(file.read_bytes() for file in sorted(_FOLDER.rglob("*.toml"))))


class _StandardTables(Mapping[str, Table]):
    """``transit.mishap`` is in ``tables/transit.toml``, or in a file of ``tables/transit/``.

    Each family is read when it is first needed.
    """

    def __getitem__(self, name: str) -> Table:
        family = name.partition(".")[0]
        if family not in _families():
            raise KeyError(name)
        return _family(family)[name]

    def __iter__(self) -> Iterator[str]:
        return (name for family in _families() for name in _family(family))

    def __len__(self) -> int:
        return sum(1 for _ in self)


@cache
def _families() -> tuple[str, ...]:
    return tuple(sorted({path.stem for path in (_FOLDER / "tables").glob("[a-z]*")}))


@cache
def _family(family: str) -> dict[str, Table]:
    folder = _FOLDER / "tables"
    files = [*folder.glob(f"{family}.toml"), *sorted(folder.glob(f"{family}/*.toml"))]
    written = {name: table for file in files for name, table in _read(file)["tables"].items()}
    faults: list[str] = []
    read = [read_table(name, {"standing": "ours", **t}, faults) for name, t in written.items()]
    if faults:
        raise Refusal("\n".join(faults))
    return {table.name: table for table in read if table}
