"""Write a file for the user, whole or not at all, and never over a campaign."""

import secrets
from pathlib import Path

from farlane.campaign.database import is_database
from farlane.errors import Refusal


def check_target(path: Path) -> None:
    if path.is_dir():
        raise Refusal(f"{path} is a folder. Give the name of a file.")
    if is_database(path):
        raise Refusal(f"{path} is a campaign, and is never overwritten. Choose another name.")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}. Make it first, or choose another.")


def write_file(path: Path, data: bytes) -> None:
    check_target(path)
    unfinished = path.with_name(f".{secrets.token_hex(6)}.unfinished")
    try:
        unfinished.write_bytes(data)
        unfinished.replace(path)
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror}.") from None
    finally:
        unfinished.unlink(missing_ok=True)
