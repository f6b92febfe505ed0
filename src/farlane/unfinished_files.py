"""Files and folders that are still being written, and clearing away those that a kill has left.

Each has a lock beside it, which the system lets go of when its writer dies.
"""

import os
import platform
import re
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from zlib import crc32

from farlane.private_files import is_locked, is_own, locked

# A lock is named for its computer, since a synced folder copies the file but not the hold on it.
_LOCK = f"-lock-{crc32(os.fsencode(platform.node())):08x}"
_OURS = re.compile(r"(\.[0-9a-f]{12}\.unfinished)(|-journal|-folder|-lock-[0-9a-f]{8})")
# What has no lock of this computer's is left alone for this long after it was last written.
_SECONDS_WITHOUT_LOCK = 24 * 3600


@contextmanager
def unfinished_file(folder: Path, *, clear: bool = True) -> Iterator[Path]:
    """A free name in that folder. Whatever still has the name afterwards is removed."""
    if clear:
        clear_leftovers(folder)
    path = folder / f".{secrets.token_hex(6)}.unfinished"
    lock = Path(f"{path}{_LOCK}")
    with ExitStack() as held:
        held.callback(_remove, lock)
        try:
            held.enter_context(locked(lock))
        except OSError:  # some network drives have no locks
            _remove(lock)
        for ending in ("", "-journal", "-folder"):
            held.callback(_remove, Path(f"{path}{ending}"))
        yield path


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """Among the system's temporary files, and closed to other accounts."""
    with unfinished_file(Path(tempfile.gettempdir())) as path:
        folder = Path(f"{path}-folder")
        folder.mkdir(mode=0o700)
        yield folder


def clear_temporary_folders() -> None:
    with suppress(OSError):
        clear_leftovers(Path(tempfile.gettempdir()))


def clear_leftovers(folder: Path) -> None:
    """It never fails: what cannot be removed now is tried again next time."""
    groups: dict[str, list[Path]] = {}
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if found := _OURS.fullmatch(entry.name):
                groups.setdefault(found[1], []).append(Path(entry))
    for name, paths in groups.items():
        with suppress(OSError):
            if _is_abandoned(paths, folder / f"{name}{_LOCK}"):
                for path in sorted(paths, key=lambda path: path.name.endswith(_LOCK)):  # lock last
                    _remove(path)


def _is_abandoned(paths: list[Path], lock: Path) -> bool:
    facts = [path.lstat() for path in paths]
    if not all(map(is_own, facts)) or any(path.is_symlink() for path in paths):
        return False
    if lock in paths:
        return not is_locked(lock)
    return time.time() - max(each.st_mtime for each in facts) > _SECONDS_WITHOUT_LOCK


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.name.endswith("-folder"):
            shutil.rmtree(path)
        else:
            path.unlink()
