"""A sector's metadata XML, and the routes in it."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from farlane.errors import Refusal
from farlane.formats.lines import quoted, tidy
from farlane.formats.traveller.fields import SECTOR_COLUMNS, SECTOR_ROWS, read_hex
from farlane.world.chart import Route
from farlane.world.hexes import Box, Spot

_DEEPEST = 50
_OFFSET = re.compile(r"[+-]?[0-9]{1,2}")
_ENDS = re.compile(r"(Start|End)(Offset[XY])?")
_REMEDY = "Get the whole file again, or load the sector without it."


class Metadata(NamedTuple):
    root: Element
    lines: dict[Element, int]

    @property
    def name(self) -> str:
        """The first name that is not a translation."""
        names = sorted(self.root.findall("Name"), key=lambda name: "Lang" in name.attrib)
        return tidy(names[0].text or "") if names else ""

    @property
    def allegiances(self) -> dict[str, str]:
        return {e.get("Code", ""): tidy(e.text or "") for e in self.root.iter("Allegiance")}

    def unused(self) -> str:
        """All but the routes and borders, as XML."""
        rest = Element(self.root.tag, self.root.attrib)
        rest.extend(child for child in self.root if child.tag not in ("Routes", "Borders"))
        return tostring(rest, encoding="unicode")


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


def read_metadata(text: str) -> Metadata:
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
    if root.tag != "Sector":
        raise Refusal(
            f"The metadata is XML about {quoted(root.tag)}, not a sector. "
            "Load the sector without it."
        )
    return Metadata(root, builder.lines)


def _malformed(text: str, error: SAXParseException) -> Refusal:
    line = error.getLineNumber()
    if not text.lstrip().startswith("<"):
        return Refusal("The metadata is not XML. Give the sector's .xml file, or none.")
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
        a, b = _end(element, "Start"), _end(element, "End")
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


def _end(route: Element, end: str) -> Spot | None:
    spot = read_hex(route.get(end, ""))
    across, down = (route.get(f"{end}Offset{axis}", "").strip() or "0" for axis in "XY")
    if spot is None or not (_OFFSET.fullmatch(across) and _OFFSET.fullmatch(down)):
        return None
    return Spot(spot.x + int(across) * SECTOR_COLUMNS, spot.y + int(down) * SECTOR_ROWS)
