"""Read and write a sector's metadata XML: its name, routes, borders and allegiances."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from string import ascii_lowercase, ascii_uppercase
from types import MappingProxyType
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, TreeBuilder, indent, tostring
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from farlane import limits
from farlane.control_characters import NOT_IN_XML, without_controls
from farlane.errors import Refusal
from farlane.formats.text import tidy
from farlane.formats.traveller.borders import colours_for, enclosed, path_of, perimeters
from farlane.formats.traveller.fields import SECTOR_COLUMNS, SECTOR_ROWS, hex_label, read_hex
from farlane.formats.traveller.valid_values import is_allegiance_code
from farlane.world.chart import Chart, Faction, Route
from farlane.world.hexes import Box, Spot

_DEEPEST = 50
_ALLOWED_IN_XML = r"\t\n\r\x7f-\x9f"
_OFFSET = re.compile(r"[+-]?[0-9]{1,2}")
_ENDS = re.compile(r"(Start|End)(Offset[XY])?")
_NUMBERED = re.compile("Border [0-9]+")
_FIRST_TAG = re.compile(r"<!--.*?(?:-->|$)|<([^\s<>/!?]+)", re.DOTALL)
_REMEDY = "Get the whole file again, or load the sector without it."

MOST_BORDERS, MOST_BORDER_HEXES = 500, 100_000
# Farlane's colours, by the nearest names that HTML has.
COLOUR_NAMES = (
    *("crimson", "dodgerblue", "mediumseagreen", "goldenrod"),
    *("mediumpurple", "darkturquoise", "darkorange", "orchid"),
)
_NUMBERS = {name: number for number, name in enumerate(COLOUR_NAMES, 1)}
# Kept with a faction: its borders as the file drew them, which may leave the chart, and its name.
AS_DRAWN, PATH, NAME_AS_READ = "As drawn", "The path", "Name as read"

# Traveller Map has a meaning and a colour of its own for each of these.
_RESERVED = {"Na", "Im", "Zh", "As", "Va", "Hv", "Kk", "So", "Cs", "Dr", "Da", "Sw", "Ve", "Ju"}


class Metadata(NamedTuple):
    root: Element
    lines: dict[Element, int]
    # Only MSEC has these.
    world_names: Mapping[Spot, str] = MappingProxyType({})
    remarks: Sequence[str] = ()
    from_msec: bool = False

    @property
    def has_routes_or_borders(self) -> bool:
        return any(element.tag in ("Route", "Border") for element in self.root.iter())

    @property
    def name(self) -> str:
        element = _name_element(self.root)
        return "" if element is None else tidy(element.text or "")

    @property
    def allegiances(self) -> dict[str, str]:
        return {e.get("Code", ""): tidy(e.text or "") for e in self.root.iter("Allegiance")}

    def unused(self) -> str:
        """All but the routes and borders, as XML."""
        rest = Element(self.root.tag, self.root.attrib)
        rest.extend(child for child in self.root if child.tag not in ("Routes", "Borders"))
        return tostring(rest, encoding="unicode")


def _name_element(root: Element) -> Element | None:
    """The first name that is not a translation."""
    return min(root.findall("Name"), key=lambda name: "Lang" in name.attrib, default=None)


class _Builder(ContentHandler):
    """Builds the tree, and remembers the line of each element."""

    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeBuilder()
        self.lines: dict[Element, int] = {}
        self.depth = 0

    def setDocumentLocator(self, locator: Locator) -> None:
        self.locator = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self.depth += 1
        if self.depth > _DEEPEST:
            raise Refusal(f"The metadata is nested too deeply to be a sector's. {_REMEDY}")
        element = self.tree.start(name, dict(attrs.items()))
        self.lines[element] = self.locator.getLineNumber() or 0

    def endElement(self, name: str) -> None:
        self.depth -= 1
        self.tree.end(name)

    def characters(self, content: str) -> None:
        self.tree.data(content)


def root_tag(text: str) -> str:
    """What XML is about, whether or not it is well formed. Nothing, for other text."""
    if not text.lstrip().startswith("<"):
        return ""
    return next((found[1] for found in _FIRST_TAG.finditer(text) if found[1]), "")


def read_metadata(text: str) -> Metadata:
    """``text`` is XML about a Sector."""
    from defusedxml import DefusedXmlException, sax

    builder, parser = _Builder(), sax.make_parser()
    parser.setContentHandler(builder)
    builder.setDocumentLocator(parser)
    try:
        parser.feed(text.strip())
        parser.close()
    except SAXParseException as error:
        raise _malformed(text, error) from None
    except DefusedXmlException:
        raise Refusal(
            "The metadata defines XML entities or names other files, which is not allowed. "
            "Remove its DOCTYPE."
        ) from None
    root = builder.tree.close()
    check_borders(root)
    return Metadata(root, builder.lines)


def _malformed(text: str, error: SAXParseException) -> Refusal:
    line = error.getLineNumber()
    if "</Sector>" not in text and error.getMessage().startswith(("no element", "unclosed")):
        return Refusal(f"The metadata XML is cut off at line {line}. {_REMEDY}")
    return Refusal(
        f"The metadata XML cannot be read at line {line}: {error.getMessage()}. "
        "Mend that line, or load the sector without it."
    )


def read_routes(metadata: Metadata, chart: Box, faults: list[str]) -> list[Route]:
    routes: dict[frozenset[Spot], Route] = {}
    for element in metadata.root.iter("Route"):
        where = f"Metadata line {metadata.lines[element]}: a route"
        a, b = _read_end(element, "Start"), _read_end(element, "End")
        kept = {key: value for key, value in element.items() if not _ENDS.fullmatch(key)}
        if a is None or b is None:
            faults.append(f"{where} was left out, as its Start or End is not a hex.")
        elif a == b:
            faults.append(f"{where} was left out, as it ends where it starts.")
        elif not (chart.holds(a) or chart.holds(b)):
            faults.append(f"{where} was left out, as both its ends are off the chart.")
        elif earlier := routes.get(frozenset((a, b))):
            earlier.imported.update(kept | earlier.imported)
            faults.append(f"{where} repeats an earlier one, and was merged with it.")
        else:
            routes[frozenset((a, b))] = Route(id=len(routes) + 1, a=a, b=b, imported=kept)
    return list(routes.values())


def _read_end(route: Element, end: str) -> Spot | None:
    spot = read_hex(route.get(end, ""))
    across, down = (route.get(f"{end}Offset{axis}", "").strip() or "0" for axis in "XY")
    if spot is None or not (_OFFSET.fullmatch(across) and _OFFSET.fullmatch(down)):
        return None
    return Spot(spot.x + int(across) * SECTOR_COLUMNS, spot.y + int(down) * SECTOR_ROWS)


def check_borders(root: Element) -> None:
    lengths = [len((border.text or "").replace(",", " ").split()) for border in root.iter("Border")]
    if len(lengths) > MOST_BORDERS or sum(lengths) > MOST_BORDER_HEXES:
        raise Refusal(
            f"The metadata has more than {MOST_BORDERS} borders, or more than "
            f"{MOST_BORDER_HEXES:,} hexes along them, the most allowed."
        )


def read_factions(
    metadata: Metadata, allegiances: Mapping[str, str], chart: Box, faults: list[str]
) -> list[Faction]:
    borders = list(metadata.root.iter("Border"))
    labelled = {b.get("Allegiance", ""): b.get("Label", "") for b in borders if b.get("Label")}
    names = {**labelled, **allegiances, "": ""}
    lands: dict[str, set[Spot]] = defaultdict(set)
    kept: dict[str, dict[str, str]] = {}
    drawn: dict[str, list[dict[str, str]]] = defaultdict(list)
    for number, border in enumerate(borders, 1):
        if land := _hexes_inside(border, metadata.lines[border], chart, faults):
            code = border.get("Allegiance", "")
            name = tidy(border.get("Label") or names.get(code) or code) or f"Border {number}"
            lands[name] |= land
            kept.setdefault(name, dict(border.attrib))
            drawn[name].append({**border.attrib, PATH: tidy(border.text or "")})
    # Smallest first, so that an enclave is found before the power that surrounds it.
    order = sorted(lands, key=lambda name: len(lands[name]))
    colours = colours_for([lands[name] for name in order])
    return [
        Faction(
            id=number,
            name=name[: limits.NAME_CHARACTERS],
            colour=_NUMBERS.get(kept[name].get("Color", ""), colour),
            territory=tuple(sorted(lands[name])),
            imported=kept[name] | {AS_DRAWN: json.dumps(drawn[name]), NAME_AS_READ: name},
        )
        for number, (name, colour) in enumerate(zip(order, colours, strict=True), 1)
    ]


def _hexes_inside(border: Element, line: int, chart: Box, faults: list[str]) -> set[Spot]:
    path = path_of(border.text or "")
    land = enclosed(path, chart)
    if not land:
        cause = "it is wholly off the chart" if path else "it is not a list of hexes"
        faults.append(f"Metadata line {line}: a border was left out, as {cause}.")
    return land


def lacks_a_name(faction: Faction) -> bool:
    """Whether it still goes by its allegiance code, or by its border's number."""
    filed = faction.imported
    if faction.name != filed.get(NAME_AS_READ):
        return False
    return faction.name == filed.get("Allegiance") or bool(_NUMBERED.fullmatch(faction.name))


def allegiance_codes(names: Sequence[str], in_use: set[str]) -> dict[str, str]:
    """Two letters for each name, unless it is one of the worlds' codes already."""
    taken, codes = _RESERVED | in_use, {}
    for name in dict.fromkeys(names):
        if name in in_use and is_allegiance_code(name):
            codes[name] = name
            continue
        letters = re.sub("[^a-z]", "", name.lower().removeprefix("the "))
        own = product(letters[:1].upper(), letters[1:])
        others = product(ascii_uppercase, ascii_lowercase)
        offered = ("".join(pair) for pairs in (own, others) for pair in pairs)
        codes[name] = next((code for code in offered if code not in taken), "Na")
        taken.add(codes[name])
    return codes


def metadata_xml(
    chart: Chart, routes: Sequence[Route], factions: Sequence[Faction], codes: dict[str, str]
) -> bytes:
    """``codes`` are those that the export has made up, by name."""
    kept = chart.imported.get("Metadata")
    root = read_metadata(kept).root if kept else Element("Sector")
    _set_name(root, chart.name)
    for name, code in codes.items():
        if name != code:
            SubElement(section(root, "Allegiances"), "Allegiance", Code=code).text = name
    for route in routes:
        ends = _end_attributes("Start", route.a, chart) | _end_attributes("End", route.b, chart)
        SubElement(section(root, "Routes"), "Route", ends | route.imported)
    defaults = colours_for([set(faction.territory) for faction in factions])
    for faction, colour in zip(factions, defaults, strict=True):
        code = "" if faction.imported else codes[faction.name]
        borders = _border_elements(faction, code, colour, chart)
        section(root, "Borders").extend(borders)
    indent(root)
    text = tostring(root, encoding="unicode")
    text = without_controls(text, keep=_ALLOWED_IN_XML, also=NOT_IN_XML)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode()


def section(root: Element, tag: str) -> Element:
    found = root.find(tag)
    return SubElement(root, tag) if found is None else found


def _set_name(root: Element, name: str) -> None:
    if (element := _name_element(root)) is None:
        element = SubElement(root, "Name")
    if tidy(element.text or "") != name:
        element.text = name


def _end_attributes(end: str, spot: Spot, chart: Chart) -> dict[str, str]:
    if chart.box.holds(spot):
        return {end: hex_label(spot)}
    (across, x), (down, y) = divmod(spot.x - 1, SECTOR_COLUMNS), divmod(spot.y - 1, SECTOR_ROWS)
    offsets = {f"{end}Offset{axis}": str(n) for axis, n in (("X", across), ("Y", down)) if n}
    return {end: hex_label(Spot(x + 1, y + 1)), **offsets}


def _border_elements(
    faction: Faction, code: str, default_colour: int, chart: Chart
) -> Iterator[Element]:
    """``default_colour`` is the colour that an import would give it."""
    changes = {"Allegiance": code} if code else {}
    if faction.name != faction.imported.get(NAME_AS_READ):
        changes["Label"] = faction.name
    named = faction.imported.get("Color") in COLOUR_NAMES
    if code or named or faction.colour != default_colour:
        changes["Color"] = COLOUR_NAMES[faction.colour - 1]
    for attributes in _as_drawn(faction, chart) or _redrawn(faction):
        path = attributes.pop(PATH)
        border = Element("Border", attributes | changes)
        border.text = path
        yield border


def _as_drawn(faction: Faction, chart: Chart) -> list[dict[str, str]]:
    """The file's own borders, if they still hold the same hexes."""
    drawn: list[dict[str, str]] = json.loads(faction.imported.get(AS_DRAWN, "[]"))
    lands = (enclosed(path_of(each[PATH]), chart.box) for each in drawn)
    return drawn if set().union(*lands) == set(faction.territory) else []


def _redrawn(faction: Faction) -> Iterator[dict[str, str]]:
    stale = (AS_DRAWN, NAME_AS_READ, "LabelPosition", "ShowLabel")
    kept = {key: value for key, value in faction.imported.items() if key not in stale}
    for number, path in enumerate(sorted(perimeters(faction.territory), key=len, reverse=True)):
        quiet = {"ShowLabel": "false"} if number else {}
        yield {**kept, "Label": faction.name, **quiet, PATH: " ".join(map(hex_label, path))}
