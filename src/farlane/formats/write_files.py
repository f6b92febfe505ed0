"""Write files for the user, whole or not at all, and never over a campaign or their own work."""

import zipfile
from hashlib import sha256
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

import msgspec

from farlane.campaign.database import is_database
from farlane.errors import Refusal
from farlane.unfinished_files import clear_leftovers, unfinished_file
from farlane.wording import listing

if TYPE_CHECKING:
    from farlane.formats.export_source import Export

MANIFEST = ".farlane-export"
_MOST_NAMED = 5


def check_target(path: Path) -> None:
    _check_replaceable(path)
    _check_folder(path.parent)


def _check_replaceable(path: Path) -> None:
    if path.is_dir():
        raise Refusal(f"{path} is a folder. Give the name of a file.")
    if is_database(path):
        raise Refusal(f"{path} is a campaign, and is never overwritten. Choose another name.")


def _check_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise Refusal(f"There is no folder {folder}. Make it first, or choose another.")


def write_file(path: Path, data: bytes, *, clear: bool = True) -> None:
    """``clear`` first removes what a kill has left in the folder."""
    check_target(path)
    try:
        with unfinished_file(path.parent, clear=clear) as unfinished:
            unfinished.write_bytes(data)
            unfinished.replace(path)
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror}.") from None


def write_export(export: "Export", out: Path, *, folder: bool, force: bool = False) -> list[Path]:
    """The paths written, the main one first. Nothing is written unless all of it may be."""
    try:
        if folder:
            _check_folder(out.parent)
            return _FolderWriter(out, out / MANIFEST, export.files).write(force, remove_stale=True)
        check_target(out)
        main, *_ = export.files.values()
        beside = []
        if len(export.files) > 1:
            manifest = out.with_name(f".{out.name}{MANIFEST}")
            beside = _FolderWriter(out.parent, manifest, _files_beside(export, out)).write(force)
    except OSError as error:
        raise Refusal(f"{error.filename or out} could not be written: {error.strerror}.") from None
    write_file(out, main)
    return [out, *beside]


def _files_beside(export: "Export", out: Path) -> dict[str, bytes]:
    (first, _), *others = export.files.items()
    files = {}
    for name, data in others:
        path = PurePosixPath(name)
        twin = path.with_suffix("") == PurePosixPath(first).with_suffix("")
        renamed = out.stem + path.suffix if twin else name
        if renamed.casefold() == out.name.casefold():
            suffix = PurePosixPath(first).suffix
            raise Refusal(f"The export has its own {out.name}. End the name with {suffix}.")
        files[renamed] = data
    return files


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _read_manifest(path: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, str])
    except (OSError, ValueError):
        return {}


def _write_manifest(path: Path, digests: dict[str, str]) -> None:
    write_file(path, msgspec.json.format(msgspec.json.encode(digests)))


class _FolderWriter:
    """Files for a folder. A manifest of hashes tells an earlier export's from the user's own."""

    def __init__(self, root: Path, manifest: Path, files: dict[str, bytes]) -> None:
        self._root, self._manifest, self._files = root, manifest, files
        # It is written first, so that the files of an export that was killed are known as ours.
        self._next_manifest = manifest.with_name(f"{manifest.name}-next")
        begun = _read_manifest(self._next_manifest).items()
        self._earlier = _read_manifest(manifest)
        self._earlier |= {name: digest for name, digest in begun if self._holds(name, digest)}

    def write(self, force: bool, *, remove_stale: bool = False) -> list[Path]:
        self._check(force)
        # A page left from the referee's export must not stay in the players' folder.
        for name, digest in self._earlier.items() if remove_stale else ():
            if name not in self._files and self._holds(name, digest):
                (self._root / name).unlink()
        for folder in {self._root, *((self._root / name).parent for name in self._files)}:
            folder.mkdir(parents=True, exist_ok=True)
            clear_leftovers(folder)
        if self._next_manifest.exists():
            _write_manifest(self._manifest, self._earlier)
        _write_manifest(self._next_manifest, {n: _digest(data) for n, data in self._files.items()})
        for name, data in self._files.items():
            write_file(self._root / name, data, clear=False)
        self._next_manifest.replace(self._manifest)
        return [self._root / name for name in self._files]

    def _check(self, force: bool) -> None:
        _check_replaceable(self._manifest)
        for name in self._files:
            if not self._is_inside(name):
                raise Refusal(f"{name} would land outside {self._root}. Choose another folder.")
            _check_replaceable(self._root / name)
        for folder in {self._root / up for name in self._files for up in Path(name).parents}:
            if folder.exists() and not folder.is_dir():
                raise Refusal(f"{folder} is a file, and the export needs a folder. Choose another.")
        if not force and (theirs := self._users_files()):
            more = len(theirs) - _MOST_NAMED
            named = listing([*theirs[:_MOST_NAMED], f"{more:,} more"] if more > 0 else theirs)
            raise Refusal(
                f"Nothing was written, as it would replace work that is not Farlane's in "
                f"{self._root}: {named}. Choose another place, or add --force to replace it."
            )

    def _users_files(self) -> list[str]:
        ours = {(name.casefold(), digest) for name, digest in self._earlier.items()}
        paths = {name: self._root / name for name in self._files}
        there = ((name, path.read_bytes()) for name, path in paths.items() if path.is_file())
        return [
            name
            for name, data in there
            if data != self._files[name] and (name.casefold(), _digest(data)) not in ours
        ]

    def _is_inside(self, name: str) -> bool:
        path = self._root / name
        return "\0" not in name and path.resolve().is_relative_to(self._root.resolve())

    def _holds(self, name: str, digest: str) -> bool:
        path = self._root / name
        ordinary = self._is_inside(name) and path.is_file() and not is_database(path)
        return ordinary and _digest(path.read_bytes()) == digest


def zipped(export: "Export") -> bytes:
    """The same export always gives the same bytes."""
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in export.files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16  # an ordinary file that anyone may read
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
