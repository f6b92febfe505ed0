"""Names as they are filed."""

import re
import unicodedata

from farlane.file_names import safe_stem
from farlane.wording import folded

_LONGEST_STEM = 48
# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def sort_key(name: str) -> str:
    """As an index files it: without accents or a leading “The”."""
    parts = unicodedata.normalize("NFD", folded(name).removeprefix("the "))
    return "".join(part for part in parts if not unicodedata.combining(part)).translate(_PLAIN)


def file_stem(name: str) -> str:
    """Words and hyphens only, which a blog or a forum leaves as they are."""
    words = re.findall(r"[^\W_]+", folded(name))
    return safe_stem("-".join(words)[:_LONGEST_STEM].rstrip("-"))
