"""The key to the referee's app, kept from run to run in a file that only its owner can read."""

import errno
import os
import re
import secrets
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_state_path

# static/key.js knows a key by this shape too.
_KEY = re.compile(rb"[0-9a-f]{32}")


def new_key() -> str:
    return secrets.token_hex(16)


def key_path() -> Path:
    # On Windows and macOS, the state folder of "Farlane" is the folder of campaigns itself.
    folder = os.environ.get("FARLANE_STATE") or user_state_path("Farlane-state", appauthor=False)
    return Path(folder) / "key"


def lasting_key(path: Path) -> str:
    """The key in that file, or else a new one. Raises OSError if a new one cannot be kept."""
    if key := _read(path):
        return key
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _locked(path.with_suffix(".lock")):
        # Another Farlane may have written one while this one waited.
        return _read(path) or _write(path)


def _read(path: Path) -> str | None:
    """Nothing if the file is missing or damaged, or if another account may know what is in it."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            text = file.read(100).strip()
            return text.decode() if _KEY.fullmatch(text) and _is_private(file.fileno()) else None
    except OSError:
        return None


def _write(path: Path) -> str:
    key = new_key()
    descriptor, unfinished = tempfile.mkstemp(dir=path.parent)  # its mode is 0600 from the start
    try:
        with os.fdopen(descriptor, "w") as file:
            if not _is_private(descriptor):
                raise PermissionError(errno.EPERM, "That disk cannot keep a file private")
            file.write(f"{key}\n")
        Path(unfinished).replace(path)
    finally:
        Path(unfinished).unlink(missing_ok=True)
    return key


def _is_private(descriptor: int) -> bool:
    if sys.platform == "win32":
        return True  # modes mean nothing there, and a user's AppData is closed to other accounts
    facts = os.fstat(descriptor)
    return facts.st_uid == os.geteuid() and not facts.st_mode & 0o077


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system lets go of this lock even if Farlane is killed."""
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
