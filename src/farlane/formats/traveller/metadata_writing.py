"""Write a sector's metadata XML: its name, routes, borders and allegiances."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_lowercase, ascii_uppercase
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from farlane.formats.lines import tidy
from farlane.formats.traveller import borders
from farlane.formats.traveller.fields import SECTOR_COLUMNS, SECTOR_ROWS, hex_label
from farlane.formats.traveller.metadata import read_metadata
from farlane.formats.traveller.perimeters import perimeters
from farlane.world.chart import Chart, Faction, Route
from farlane.world.hexes import Spot

# Traveller Map has a meaning and a colour of its own for each of these.
_RESERVED = {"Na", "Im", "Zh", "As", "Va", "Hv", "Kk", "So", "Cs", "Dr", "Da", "Sw", "Ve", "Ju"}
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def allegiance_codes(factions: Sequence[Faction], in_use: set[str]) -> dict[int, str]:
    """By id, two letters for each faction that did not come from a file."""
    taken = _RESERVED | in_use | {faction.imported.get("Allegiance", "") for faction in factions}
    codes = {}
    for faction in factions:
        if not faction.imported:
            letters = re.sub("[^a-z]", "", faction.name.lower().removeprefix("the "))
            own, others = (
                product(letters[:1].upper(), letters[1:]),
                product(ascii_uppercase, ascii_lowercase),
            )
            offered = ("".join(pair) for pairs in (own, others) for pair in pairs)
            codes[faction.id] = next((code for code in offered if code not in taken), "Na")
            taken.add(codes[faction.id])
    return codes


def metadata_xml(
    chart: Chart, routes: Sequence[Route], factions: Sequence[Faction], codes: dict[int, str]
) -> bytes:
    kept = chart.imported.get("Metadata")
    root = read_metadata(kept).root if kept else Element("Sector")
    _name(root, chart.name)
    for faction in factions:
        if faction.id in codes:
            listed = _child(root, "Allegiances")
            SubElement(listed, "Allegiance", Code=codes[faction.id]).text = faction.name
    for route in routes:
        ends = {**_end("Start", route.a, chart), **_end("End", route.b, chart)}
        SubElement(_child(root, "Routes"), "Route", ends | route.imported)
    unasked = borders.colours_for([set(faction.territory) for faction in factions])
    for faction, colour in zip(factions, unasked, strict=True):
        _child(root, "Borders").extend(_borders(faction, codes.get(faction.id, ""), colour, chart))
    indent(root)
    text = _NOT_XML.sub("", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode()


def _child(root: Element, tag: str) -> Element:
    found = root.find(tag)
    return SubElement(root, tag) if found is None else found


def _name(root: Element, name: str) -> None:
    names = sorted(root.findall("Name"), key=lambda each: "Lang" in each.attrib)
    first = names[0] if names else SubElement(root, "Name")
    if tidy(first.text or "") != name:
        first.text = name


def _end(end: str, spot: Spot, chart: Chart) -> dict[str, str]:
    if chart.box.holds(spot):
        return {end: hex_label(spot)}
    (across, x), (down, y) = divmod(spot.x - 1, SECTOR_COLUMNS), divmod(spot.y - 1, SECTOR_ROWS)
    offsets = {f"{end}Offset{axis}": str(n) for axis, n in (("X", across), ("Y", down)) if n}
    return {end: hex_label(Spot(x + 1, y + 1)), **offsets}


def _borders(faction: Faction, code: str, unasked: int, chart: Chart) -> Iterator[Element]:
    """``unasked`` is the colour that an import would give it."""
    changes = {"Allegiance": code} if code else {}
    if faction.name != faction.imported.get(borders.CALLED):
        changes["Label"] = faction.name
    named = faction.imported.get("Color") in borders.COLOUR_NAMES
    if code or named or faction.colour != unasked:
        changes["Color"] = borders.COLOUR_NAMES[faction.colour - 1]
    for attributes in _as_drawn(faction, chart) or _redrawn(faction):
        path = attributes.pop(borders.PATH)
        border = Element("Border", attributes | changes)
        border.text = path
        yield border


def _as_drawn(faction: Faction, chart: Chart) -> list[dict[str, str]]:
    """The file's own borders, if they still hold the same hexes."""
    drawn: list[dict[str, str]] = json.loads(faction.imported.get(borders.DRAWN, "[]"))
    lands = (borders.enclosed(borders.path_of(each[borders.PATH]), chart.box) for each in drawn)
    return drawn if set().union(*lands) == set(faction.territory) else []


def _redrawn(faction: Faction) -> Iterator[dict[str, str]]:
    stale = (borders.DRAWN, borders.CALLED, "LabelPosition", "ShowLabel")
    kept = {key: value for key, value in faction.imported.items() if key not in stale}
    for number, path in enumerate(sorted(perimeters(faction.territory), key=len, reverse=True)):
        quiet = {"ShowLabel": "false"} if number else {}
        yield {**kept, "Label": faction.name, **quiet, borders.PATH: " ".join(map(hex_label, path))}
