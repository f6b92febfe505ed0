"""A world's line with no headings to go by. Everything is found from the profile."""

import re

from farlane.formats.traveller.fields import PROFILE

_LONGEST_LINE = 500
_WIDE_GAP = re.compile(r"\s{6,}")  # no gap means more for being wider, and searching one is slow
_HEX_BESIDE_PROFILE = re.compile(
    rf"(?P<Name>.*?)(?P<Hex>[0-9]{{4}})\s*(?P<UWP>(?i:{PROFILE.pattern}))(?P<rest>.*)"
)
_HEX_FIRST = re.compile(
    rf"\s*(?P<Hex>[0-9]{{4}})\s(?P<Name>.*?)(?P<UWP>{PROFILE.pattern})(?P<rest>\s.*|$)"
)
# Only its nearness to the profile tells a base from a zone, when there are no remarks.
_BASES = re.compile(r"(?: {1,3}|\t)([A-Z]{1,3}|[r1-9*-])(?!\S)")
_NOT_A_STAR = r"(?![OBAFGKM][0-9] ?[IV]+\b)"
_ZONE_PBG = r"(?<!\S)(?:(?P<Zone>[A-Z-])\s{0,4})?(?P<PBG>[0-9X?][0-9A-HX?]{2})"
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
_EXTENSIONS = re.compile(r"(\{[^{}]*\})\s*(\([^()]*\))?\s*(\[[^][]*\])?")
_SURVEY_ENDING = re.compile(
    rf"{_ZONE_PBG}(?:\s+(?P<W>[0-9]{{1,2}})(?!\S))?(?:\s+{_ALLEGIANCE})?(?P<Stars>\s.*|$)"
)
_USUAL = ("Hex", "Name", "UWP", "Bases", "Remarks", "Zone", "PBG", "Allegiance", "Stars")


def read_line(text: str) -> dict[str, str] | None:
    """The fields of a world, or None if the line has no hex and profile."""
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


def _old_fields(rest: str) -> dict[str, str]:
    bases = _BASES.match(rest)
    if bases and bases[1] != "XXX":
        rest = rest[bases.end() :]
    ending = next(filter(None, (pattern.search(rest) for pattern in _ENDINGS)))
    fields = {heading: value for heading, value in ending.groupdict().items() if value}
    return {"Bases": bases[1] if bases else "", "Remarks": rest[: ending.start()], **fields}


def _survey_fields(rest: str) -> dict[str, str] | None:
    """Second Survey columns whose headings were lost or commented out."""
    extensions = _EXTENSIONS.search(rest)
    ending = extensions and _SURVEY_ENDING.search(rest, extensions.end())
    if not extensions or not ending:
        return None
    between = rest[extensions.end() : ending.start()].split()
    return {
        "Remarks": rest[: extensions.start()],
        **dict(zip(("{Ix}", "(Ex)", "[Cx]"), extensions.groups(""), strict=True)),
        **dict(zip(("Nobility", "Bases"), between, strict=False)),
        **ending.groupdict(""),
    }
