"""Tell a file that was cut off from one whose last line is merely short."""

import re
from collections.abc import Sequence

from farlane.formats.lines import Line
from farlane.formats.traveller.fields import PROFILE, Entry, read_hex
from farlane.formats.traveller.forms import Listing

# With fewer other worlds than this, it may be chance that all of them fill an optional field.
_CONVINCING = 8
_BRACKETS = {"{Ix}": ("{", "}"), "(Ex)": ("(", ")"), "[Cx]": ("[", "]")}
_PART_OF_A_WORLD = re.compile(r"[0-9]{4}\s+[A-EX?][0-9A-Z?]{0,6}-?\s*$")
_PART_OF_A_STAR = re.compile(r"(?<!\S)[OBAFGKM][0-9]?$")


def cut_at(listing: Listing, lines: Sequence[Line]) -> int | None:
    """The number of the line where the file stops part-way through a world, if it does."""
    if not listing.entries:
        return None
    *earlier, last = listing.entries
    final = next(line for line in reversed(lines) if line.text.strip())
    unended = final is lines[-1]
    if listing.others and listing.others[-1] is final:
        return final.number if _begins_a_world(final, lines[last.number - 1], unended) else None
    if last.number != final.number:
        return None
    if _stops_before_profile(last, listing.headings):
        started = read_hex(last.fields.get("Hex", "")) is not None
        return last.number if unended or (started and _all_have("UWP", earlier)) else None
    return last.number if unended and _stops_later(last, earlier, listing.headings) else None


def _begins_a_world(line: Line, world: Line, unended: bool) -> bool:
    if line.text.startswith(("$", "@")):
        return False
    profile = PROFILE.search(world.text)
    short = profile is not None and len(line.text) < profile.end()
    follows = line.number == world.number + 1
    return bool(_PART_OF_A_WORLD.search(line.text)) or (unended and follows and short)


def _all_have(heading: str, entries: Sequence[Entry]) -> bool:
    return all(entry.fields.get(heading) for entry in entries)


def _stops_before_profile(last: Entry, headings: list[str]) -> bool:
    if "UWP" not in headings:
        return "Hex" not in last.fields
    later = headings[headings.index("UWP") + 1 :]
    whole = len(last.fields.get("UWP", "")) >= len("A000000-0") and "Hex" in last.fields
    return not whole and not any(heading in last.fields for heading in later)


def _stops_later(last: Entry, earlier: Sequence[Entry], headings: list[str]) -> bool:
    filled = [heading for heading in headings if last.fields.get(heading)]
    if not filled or not earlier:
        return False
    missing = headings[headings.index(filled[-1]) + 1 :]
    if missing == ["Stars"] or (len(last.fields) == len(headings) and "Stars" not in missing[-1:]):
        missing = []  # it lists no stars, or its last cells are there and empty
    if len(earlier) < _CONVINCING:
        missing = [heading for heading in missing if heading in ("PBG", "Allegiance")]
    values = [value for entry in earlier if (value := entry.fields.get(filled[-1]))]
    lacking = any(_all_have(heading, earlier) for heading in missing)
    return lacking or _is_partial(filled[-1], last.fields[filled[-1]], values)


def _is_partial(heading: str, value: str, others: list[str]) -> bool:
    if heading in _BRACKETS:
        opening, closing = _BRACKETS[heading]
        return value.startswith(opening) and not value.endswith(closing)
    if heading == "Stars":
        return bool(_PART_OF_A_STAR.search(value)) and not any(map(_PART_OF_A_STAR.search, others))
    if heading == "Allegiance":
        return value != "-" and len(value) in (1, 3) and len(value) not in map(len, others)
    return False
