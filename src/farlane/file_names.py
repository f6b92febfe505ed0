"""File names from users' names, which are safe on every system and in Obsidian's links."""

import re
import unicodedata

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
        self._taken: set[str] = set()
        self._last: dict[str, int] = {}

    def new(self, name: str) -> str:
        """A number follows bare, since Obsidian's dice plug-in drops brackets from a link."""
        stem = free = safe_stem(name)
        key = stem.upper().casefold()
        while free.upper().casefold() in self._taken:
            self._last[key] = self._last.get(key, 1) + 1
            free = f"{stem} {self._last[key]}"
        self._taken.add(free.upper().casefold())
        return free
