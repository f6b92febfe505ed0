"""Find out which fonts a text needs when it is typeset, and what none of them has."""

import json
from typing import NamedTuple

from farlane.wording import listing

# Typst's own fonts have every letter of the Latin alphabets before this one.
_FIRST_DOUBTFUL = "\u0180"
_IN_NO_FONT = "\U0010fffd"
_A_PAGE_EACH = b"#for letter in json(bytes(sys.inputs.letters)) { page(letter) }"
_MOST_NAMED = 8


class Fonts(NamedTuple):
    # The computer's fonts are used only if they are needed, so that most files come out the same
    # on every computer.
    computers_own: bool
    remarks: tuple[str, ...]


def fonts_for(*texts: str) -> Fonts:
    letters = sorted(
        {letter for text in texts for letter in set(text) if letter >= _FIRST_DOUBTFUL}
    )
    lacking = _missing(letters, computers_own=False)
    missing = _missing(lacking, computers_own=True)
    return Fonts(len(missing) < len(lacking), (_remark(missing),) if missing else ())


def _missing(letters: list[str], computers_own: bool) -> list[str]:
    """Those that are drawn as the same box as a character that no font has."""
    import typst

    if not letters:
        return []
    box, *pages = typst.compile(
        _A_PAGE_EACH,
        format="svg",
        ignore_system_fonts=not computers_own,
        sys_inputs={"letters": json.dumps([_IN_NO_FONT, *letters])},
    )
    return [letter for letter, page in zip(letters, pages, strict=True) if page == box]


def _remark(missing: list[str]) -> str:
    more = [f"{len(missing) - _MOST_NAMED:,} more"] if len(missing) > _MOST_NAMED else []
    return (
        f"No font on this computer has {listing([*missing[:_MOST_NAMED], *more])}, so empty boxes "
        "are printed instead. Install a font for that script, and export again."
    )
