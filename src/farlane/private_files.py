"""Files that only this account can read, kept apart from the campaigns, which may be synced."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from platformdirs import user_state_path


def state_folder() -> Path:
    # On Windows and macOS, the state folder of "Farlane" is the folder of campaigns itself.
    return Path(
        os.environ.get("FARLANE_STATE") or user_state_path("Farlane-state", appauthor=False)
    )


def read_private(path: Path, most: int) -> bytes:
    """Nothing if the file is missing, or if another account may know what is in it."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(most) if _is_private(file.fileno()) else b""
    except OSError:
        return b""


def write_private(path: Path, data: bytes) -> None:
    """Writers take turns at one unfinished file, so the next clears what a kill has left."""
    unfinished = path.with_name(".unfinished")
    with locked(path.with_name("writing.lock")):
        unfinished.unlink(missing_ok=True)
        try:
            with open(unfinished, "xb", opener=partial(os.open, mode=0o600)) as file:
                if not _is_private(file.fileno()):
                    raise PermissionError(errno.EPERM, "That disk cannot keep a file private")
                file.write(data)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)


def is_own(facts: os.stat_result) -> bool:
    return sys.platform == "win32" or facts.st_uid == os.geteuid()


def _is_private(descriptor: int) -> bool:
    if sys.platform == "win32":
        return True  # modes mean nothing there, and a user's AppData is closed to other accounts
    facts = os.fstat(descriptor)
    return is_own(facts) and not facts.st_mode & 0o077


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Waits for the lock. The system lets go of it even if Farlane is killed."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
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


def is_locked(path: Path) -> bool:
    """Whether any Farlane, even this one, holds that lock."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
    except OSError:
        return False
    try:
        if sys.platform == "win32":
            os.read(descriptor, 1)  # a locked byte cannot be read
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError:
        return True
    finally:
        os.close(descriptor)
    return False
