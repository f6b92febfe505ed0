"""What stands above a table's rows: front matter, a title and headings."""

import re
from collections.abc import Sequence

from farlane.formats.lines import Line, line_numbers, tidy
from farlane.formats.sheets import heading_key
from farlane.formats.tables.brought import Found
from farlane.formats.tables.rolls import dice_named

ROLL_HEADINGS = frozenset(
    [
        "roll",
        "rolls",
        "dice",
        "die",
        "range",
        "no",
        "number",
        "score",
        "total",
        "dieroll",
        "diceroll",
    ]
)
TEXT_HEADINGS = frozenset(
    ["result", "results", "text", "description", "entry", "outcome", "effect"]
)

_DICE = r"(?:[0-9]{0,3}[dD](?:[0-9]{1,6}|%)(?:[+-][0-9]{1,3})?|[2-9]D)"
_DICE_ASIDE = re.compile(
    rf"[(\[](?:[Rr]oll )?{_DICE}[)\]]|^(?:[Rr]oll |dice: ?)?{_DICE}(?: |$)| (?:[Rr]oll )?{_DICE}:?$"
)
_SENTENCE = re.compile(r"[a-z]{3}\.(?: |$)")
_KEY = re.compile(r"(name|title|dice)\s*:\s*(.*)", re.IGNORECASE)
RULE = re.compile(r"[\s|:+]*+[-=_─*]{3}[-=_─*\s|:+]*+")


def is_heading(text: str) -> bool:
    """Such as ``2d6 Result``, which a table repeats at the top of each column."""
    words = text.split()
    known = (
        heading_key(word) in ROLL_HEADINGS | TEXT_HEADINGS or dice_named(word) for word in words
    )
    return bool(RULE.fullmatch(text)) or (1 < len(words) < 9 and all(known))


def without_front_matter(lines: list[Line]) -> tuple[dict[str, str], list[Line]]:
    filled = [line for line in lines if line.text.strip()]
    fences = [line.number for line in filled if line.text.strip() == "---"]
    if len(fences) < 2 or fences[0] != filled[0].number or ":" not in filled[1].text:
        return {}, lines
    keys = (_KEY.fullmatch(line.text.strip()) for line in lines[: fences[1]])
    return {key[1].lower(): key[2].strip("\"' ") for key in keys if key}, lines[fences[1] :]


def titled(found: Found, above: Sequence[Line]) -> Found:
    """Take the title, and the dice if the rows' own heading lacks them, from the lines above."""
    filled = [
        line for line in above if line.text.strip(' \t,;|"') and not RULE.fullmatch(line.text)
    ]
    named = (dice_named(line.text) for line in reversed(filled))
    found.dice = found.dice or next(filter(None, named), "")
    worded = [line for line in filled if not is_heading(line.text) and _title(line.text)]
    marked = [line for line in worded if line.text.startswith("#")]
    short = [line for line in worded if len(line.text) <= 80 and not _SENTENCE.search(line.text)]
    chosen = marked[-1:] or short[:1]
    found.title = "".join(_title(line.text) for line in chosen)
    if unused := [line.number for line in worded if line not in chosen]:
        found.remarks.insert(0, f"Left out, above the table: {line_numbers(unused)}.")
    return found


def _title(text: str) -> str:
    words = tidy(text[:500]).strip('#*_,;|" ')
    return tidy(_DICE_ASIDE.sub("", words)).strip(":—–- ")
