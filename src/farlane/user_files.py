"""Read a user's file, within the size limit, and decode it as text."""

import logging
from pathlib import Path

from farlane import limits
from farlane.errors import Refusal

# Its complaint about a binary file would come before our own message.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def check_length(size: int, name: str) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"{name} is larger than {limits.FILE_BYTES // 2**20} MB, the most allowed.")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}. Check its name.") from None
    check_length(len(data), path.name)
    return data


def decode(data: bytes) -> str:
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
