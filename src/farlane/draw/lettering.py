"""Measuring, wrapping and shortening names without a font to ask."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

# In ems, for the widest of the stylesheet's typefaces, rounded up.
_WIDTHS = {
    letter: width
    for letters, width in (
        ("ijl'’|", 0.27),
        (" ftI.,:;!/·", 0.31),
        ('r-()[]"', 0.37),
        ("cksvxyzJ", 0.51),
        ("abdeghnopquL0123456789?#", 0.56),
        ("FTZ<>+", 0.62),
        ("ABEKPSVXY&", 0.68),
        ("CDGHNOQRUw", 0.76),
        ("mMмжшщюфыωæœ", 0.85),
        ("W…@%—ЖШЩЮЫМФÆŒ", 1.02),
    )
    for letter in letters
}
ASCENT = 0.76
DESCENT = 0.22
LEADING = 1.05


@lru_cache(maxsize=4096)
def _letter_width(letter: str) -> float:
    base = unicodedata.normalize("NFD", letter)[0]
    if base in _WIDTHS:
        return _WIDTHS[base]
    if unicodedata.combining(base):
        return 0
    if unicodedata.east_asian_width(base) in "WF":
        return 1.1
    return 0.78 if base.isupper() else 0.6


def width_of(text: str, size: float = 1) -> float:
    return size * sum(map(_letter_width, text))


def shortened(text: str, size: float, room: float) -> str:
    if width_of(text, size) <= room:
        return text
    while len(text) > 1 and width_of(text + "…", size) > room:
        text = text[:-1].rstrip()
    return text + "…"


def halves(text: str) -> list[str]:
    """Two lines as even as the words allow, or one if there is nowhere to break."""
    breaks = [at + 1 for at, letter in enumerate(text[:-1]) if letter in " -" and at]
    splits = [[text[:at].rstrip(), text[at:].lstrip()] for at in breaks]
    return min(splits, key=lambda lines: max(map(width_of, lines)), default=[text])


def fitted(
    text: str, rooms: Sequence[float], largest: float, smallest: float
) -> tuple[list[str], float]:
    """Lines and their size, given each line's room. It shrinks, then wraps, then shortens."""

    def size_for(lines: list[str]) -> float:
        pairs = zip(lines, rooms, strict=False)
        return min(largest, *(room / (width_of(words) or 1) for words, room in pairs))

    lines = [text]
    if size_for(lines) < max(smallest, 0.85 * largest) and len(rooms) > 1:
        lines = max(lines, halves(text), key=size_for)
    size = max(size_for(lines), smallest)
    pairs = zip(lines, rooms, strict=False)
    return [shortened(words, size, room + 0.01) for words, room in pairs], size
