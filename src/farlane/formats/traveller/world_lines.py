"""Split a sector file's lines into fields, in any of its forms, and tell if it was cut off."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from farlane.formats.spreadsheet import find_spreadsheet, standard_headings
from farlane.formats.text import TextLine
from farlane.formats.traveller.fields import HEADINGS, read_hex
from farlane.worldgen.profiles import PROFILE


class WorldLine(NamedTuple):
    """One world's line. A line that stops early lacks its last fields."""

    number: int
    fields: dict[str, str]


UNHEADED = "Under no heading"
_RULE = re.compile(r" *-+( +-+){1,200} *")


class WorldLines(NamedTuple):
    form: str
    headings: list[str]
    entries: list[WorldLine]
    others: list[TextLine]  # lines that are neither worlds, headings nor comments


def find_world_lines(lines: Sequence[TextLine]) -> WorldLines | None:
    return _from_sheet(lines) or _from_columns(lines) or _from_legacy(lines)


def _has_world_headings(headings: list[str]) -> bool:
    return "Hex" in headings and ("Name" in headings or "UWP" in headings)


def _from_sheet(lines: Sequence[TextLine]) -> WorldLines | None:
    sheet = find_spreadsheet(lines, HEADINGS, _has_world_headings)
    if sheet is None:
        return None
    entries = [
        WorldLine(row.number, row.cells | ({UNHEADED: " ".join(row.extra)} if row.extra else {}))
        for row in sheet.rows
    ]
    titles = [lines[number - 1] for number in sheet.titles]
    return WorldLines("a table", list(filter(None, sheet.headings)), entries, titles)


def _from_columns(lines: Sequence[TextLine]) -> WorldLines | None:
    used = [line for line in lines if not line.skipped]
    for index, (head, rule) in enumerate(pairwise(used)):
        if not _RULE.fullmatch(rule.text):
            continue
        starts = [run.start() for run in re.finditer("-+", rule.text)]
        spans = [slice(start, end) for start, end in pairwise([*starts, None])]
        headings = standard_headings([head.text[span] for span in spans], HEADINGS)
        if _has_world_headings(headings):
            columns = {name: span for name, span in zip(headings, spans, strict=True) if name}
            frame = (head.text.rstrip(), rule.text.rstrip())
            rows = [line for line in used[index + 2 :] if line.text.rstrip() not in frame]
            entries = [_column_entry(line, columns) for line in rows]
            return WorldLines("columns", list(columns), entries, used[:index])
    return None


def _column_entry(line: TextLine, columns: dict[str, slice]) -> WorldLine:
    text = line.text.rstrip()
    fields = {heading: text[span].strip() for heading, span in columns.items() if text[span]}
    if "UWP" in columns and not PROFILE.match(text[columns["UWP"]]):
        # An edit has pushed the line out of its columns.
        fields = _legacy_fields(text) or fields
    return WorldLine(line.number, fields)


def _from_legacy(lines: Sequence[TextLine]) -> WorldLines | None:
    entries, others = [], []
    for line in lines:
        if line.skipped:
            continue
        if not line.text.startswith(("$", "@")) and (fields := _legacy_fields(line.text)):
            entries.append(WorldLine(line.number, fields))
        else:
            others.append(line)
    if not entries:
        return None
    return WorldLines("the legacy form", list(entries[0].fields), entries, others)


_LONGEST_LINE = 500
_WIDE_GAP = re.compile(r"\s{6,}")  # narrowed first, as searching a wide one is slow
_HEX_BESIDE_PROFILE = re.compile(
    rf"(?P<Name>.*?)(?P<Hex>[0-9]{{4}})\s*(?P<UWP>(?i:{PROFILE.pattern}))(?P<rest>.*)"
)
_HEX_FIRST = re.compile(
    rf"\s*(?P<Hex>[0-9]{{4}})\s(?P<Name>.*?)(?P<UWP>{PROFILE.pattern})(?P<rest>\s.*|$)"
)
# Only its nearness to the profile tells a base from a zone, when there are no remarks.
_BASES = re.compile(r"(?: {1,3}|\t)([A-Z]{1,3}|[r1-9*-])(?!\S)")
_NOT_A_STAR = r"(?![OBAFGKM][0-9] ?[IV]+\b)"
# A lone letter just after the remarks, and far from the PBG, is a remark that was cut short.
_ZONE = r"(?!(?<=\S )[A-Z] {4})(?P<Zone>[A-Z-])"
_ZONE_PBG = rf"(?<!\S)(?:{_ZONE}\s{{0,4}})?(?P<PBG>[0-9X?][0-9A-HX?]{{2}})"
_ALLEGIANCE = rf"{_NOT_A_STAR}(?P<Allegiance>[\w?-]{{2,4}}|[A-Za-z-])(?!\S)"
_ENDINGS = (
    re.compile(rf"{_ZONE_PBG}\s{{0,4}}{_ALLEGIANCE}(?P<Stars>.*)"),
    re.compile(rf"{_ZONE_PBG}(?P<Stars>\s.*|$)"),
    # The oldest files have no PBG, only a G for a gas giant.
    re.compile(
        r"(?:(?:(?<=\S)\s{2,}|\s{5})(?P<Allegiance>[A-Z]\w))?"
        r"(?:\s+(?P<Zone>[AR]))?(?:\s+(?P<GG>G))?(?:\s+\*)*$"
    ),
)
_BRACED = re.compile(r"\{[^{}]*\}")
# Braces are the importance only if they hold a number or nothing. Any others are a remark.
_EXTENSIONS = re.compile(r"(\{\s*(?:[-+–−]\s*)?[0-9]{0,2}\s*\})\s*(\([^()]*\))?\s*(\[[^][]*\])?")
_SURVEY_ENDING = re.compile(
    rf"{_ZONE_PBG}(?:\s+(?P<W>[0-9]{{1,2}})(?!\S))?(?:\s+{_ALLEGIANCE})?(?P<Stars>\s.*|$)"
)
_NOBILITY_AND_BASES = re.compile(r"\s*[-B-Hcef]+\s+[-A-Z]+\s*")
_USUAL = ("Hex", "Name", "UWP", "Bases", "Remarks", "Zone", "PBG", "Allegiance", "Stars")


def _legacy_fields(text: str) -> dict[str, str] | None:
    """The fields of a line with no headings, or None if it has no hex and profile."""
    text = text.rstrip()[:_LONGEST_LINE]
    found = _HEX_BESIDE_PROFILE.match(text) or _HEX_FIRST.match(text)
    if not found:
        return None
    fields = dict.fromkeys(_USUAL, "") | found.groupdict()
    rest = _WIDE_GAP.sub(" " * 5, fields.pop("rest"))
    # Some files end a name with a full stop or a plus, or have one in place of a name.
    fields["Name"] = fields["Name"].strip().rstrip(".+")
    fields |= _survey_fields(rest) or _old_fields(rest)
    return {heading: value.strip() for heading, value in fields.items()}


def _masked(text: str) -> str:
    """With braced remarks blotted out, so that nothing in one is taken for a field."""
    return _BRACED.sub(lambda braced: "~" * len(braced[0]), text)


def _bases_and_rest(text: str) -> tuple[str, str]:
    bases = _BASES.match(text)
    if not bases:
        return "", text
    return bases[1], text if bases[1] == "XXX" else text[bases.end() :]


def _old_fields(text: str) -> dict[str, str]:
    bases, rest = _bases_and_rest(text)
    ending = next(filter(None, (pattern.search(_masked(rest)) for pattern in _ENDINGS)))
    fields = {heading: value for heading, value in _groups(ending, rest).items() if value}
    return {"Bases": bases, "Remarks": rest[: ending.start()], **fields}


def _groups(found: re.Match[str], unmasked: str) -> dict[str, str]:
    return {name: unmasked[found.start(name) : found.end(name)] for name in found.groupdict()}


def _survey_fields(rest: str) -> dict[str, str] | None:
    """Second Survey columns whose headings were lost or commented out."""
    extensions = _EXTENSIONS.search(rest)
    ending = extensions and _SURVEY_ENDING.search(_masked(rest), extensions.end())
    if not extensions or not ending:
        return None
    before, after = rest[: extensions.start()], rest[extensions.end() : ending.start()]
    if extensions[2] or extensions[3] or _NOBILITY_AND_BASES.fullmatch(after):
        between = dict(zip(("Nobility", "Bases"), after.split(), strict=False))
    else:  # an importance alone, among a legacy line's remarks
        bases, before = _bases_and_rest(before)
        between, before = {"Bases": bases}, f"{before.strip()} {after.strip()}"
    return {
        "Remarks": before,
        **dict(zip(("{Ix}", "(Ex)", "[Cx]"), extensions.groups(""), strict=True)),
        **between,
        **_groups(ending, rest),
    }


# With fewer other worlds than this, it may be chance that all of them fill an optional field.
_ENOUGH_TO_COMPARE = 8
_BRACKETS = {"{Ix}": ("{", "}"), "(Ex)": ("(", ")"), "[Cx]": ("[", "]")}
_PART_OF_A_WORLD = re.compile(r"[0-9]{4}\s+[A-EX?][0-9A-Z?]{0,6}-?\s*$")
_PART_OF_A_STAR = re.compile(r"(?<!\S)[OBAFGKM][0-9]?$")


def cut_at(found: WorldLines, lines: Sequence[TextLine]) -> int | None:
    """The number of the line where the file stops part-way through a world, if it does."""
    if not found.entries:
        return None
    *earlier, last = found.entries
    final = next(line for line in reversed(lines) if line.text.strip())
    no_final_break = final is lines[-1]
    if found.others and found.others[-1] is final:
        begun = _begins_a_world(final, lines[last.number - 1], no_final_break)
        return final.number if begun else None
    if last.number != final.number:
        return None
    if _stops_before_profile(last, found.headings):
        started = read_hex(last.fields.get("Hex", "")) is not None
        return last.number if no_final_break or (started and _all_have("UWP", earlier)) else None
    return last.number if no_final_break and _stops_later(last, earlier, found.headings) else None


def _begins_a_world(line: TextLine, world: TextLine, no_final_break: bool) -> bool:
    if line.text.startswith(("$", "@")):
        return False
    profile = PROFILE.search(world.text)
    short = profile is not None and len(line.text) < profile.end()
    follows = line.number == world.number + 1
    return bool(_PART_OF_A_WORLD.search(line.text)) or (no_final_break and follows and short)


def _all_have(heading: str, entries: Sequence[WorldLine]) -> bool:
    return all(entry.fields.get(heading) for entry in entries)


def _stops_before_profile(last: WorldLine, headings: list[str]) -> bool:
    if "UWP" not in headings:
        return "Hex" not in last.fields
    later = headings[headings.index("UWP") + 1 :]
    whole = len(last.fields.get("UWP", "")) >= len("A000000-0") and "Hex" in last.fields
    return not whole and not any(heading in last.fields for heading in later)


def _stops_later(last: WorldLine, earlier: Sequence[WorldLine], headings: list[str]) -> bool:
    filled = [heading for heading in headings if last.fields.get(heading)]
    if not filled or not earlier:
        return False
    missing = headings[headings.index(filled[-1]) + 1 :]
    if missing == ["Stars"] or (len(last.fields) == len(headings) and "Stars" not in missing[-1:]):
        missing = []  # it lists no stars, or its last cells are there and empty
    if len(earlier) < _ENOUGH_TO_COMPARE:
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
