"""File names from users' names, which are safe on every system and in Obsidian's links."""

import re
import unicodedata
from collections import Counter

_MOST_BYTES = 80
_UNSAFE = re.compile(r"[^\w ',&!+=.’-]")
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?= *(\.|$))", re.IGNORECASE)


def safe_stem(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name)
    # Accents that stand alone, as the vowels of Indian scripts do, are not word characters.
    spaced = _UNSAFE.sub(lambda m: m[0] if unicodedata.category(m[0])[0] == "M" else " ", letters)
    short = " ".join(spaced.split()).encode()[:_MOST_BYTES].decode(errors="ignore")
    stem = short.lstrip(". =+-").rstrip(". ") or "Unnamed"
    return _DEVICE.sub(r"\1_", stem, 1) if _DEVICE.match(stem) else stem


class Stems:
    """Hands out names that differ by more than letter case."""

    def __init__(self) -> None:
        self._taken: Counter[str] = Counter()

    def new(self, name: str) -> str:
        stem = safe_stem(name)
        key = stem.upper().casefold()
        self._taken[key] += 1
        # No safe stem has brackets, so a numbered one cannot be anyone's own.
        return stem if self._taken[key] == 1 else f"{stem} ({self._taken[key]})"
