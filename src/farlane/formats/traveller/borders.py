"""Borders, as factions and the hexes that they hold."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from xml.etree.ElementTree import Element

from farlane import limits
from farlane.errors import Refusal
from farlane.formats.lines import tidy
from farlane.formats.traveller.fields import read_hex
from farlane.formats.traveller.metadata import Metadata
from farlane.world.chart import COLOURS, Faction
from farlane.world.hexes import Box, Spot, within

MOST_BORDERS = 500
# Farlane's colours, by the nearest names that HTML has.
COLOUR_NAMES = (
    *("crimson", "dodgerblue", "mediumseagreen", "goldenrod"),
    *("mediumpurple", "darkturquoise", "darkorange", "orchid"),
)
_NUMBERS = {name: number for number, name in enumerate(COLOUR_NAMES, 1)}
# Kept with a faction: its borders as the file drew them, which may leave the chart, and its name.
DRAWN, PATH, CALLED = "As drawn", "The path", "Name as read"
_NEIGHBOURLY = 2  # hexes between two powers that must not share a colour


def read_factions(
    metadata: Metadata, allegiances: Mapping[str, str], chart: Box, faults: list[str]
) -> list[Faction]:
    borders = list(metadata.root.iter("Border"))
    if len(borders) > MOST_BORDERS:
        raise Refusal(f"The metadata has more than {MOST_BORDERS} borders, the most allowed.")
    labelled = {b.get("Allegiance", ""): b.get("Label", "") for b in borders if b.get("Label")}
    names = {**labelled, **allegiances, "": ""}
    lands: dict[str, set[Spot]] = defaultdict(set)
    kept: dict[str, dict[str, str]] = {}
    drawn: dict[str, list[dict[str, str]]] = defaultdict(list)
    for number, border in enumerate(borders, 1):
        if land := _land(border, metadata.lines[border], chart, faults):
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
            imported=kept[name] | {DRAWN: json.dumps(drawn[name]), CALLED: name},
        )
        for number, (name, colour) in enumerate(zip(order, colours, strict=True), 1)
    ]


def _land(border: Element, line: int, chart: Box, faults: list[str]) -> set[Spot]:
    path = path_of(border.text or "")
    where = f"Metadata line {line}: a border was left out, as"
    if not path:
        faults.append(f"{where} it is not a list of hexes.")
        return set()
    land = enclosed(path, chart)
    if not land:
        faults.append(f"{where} it is wholly off the chart.")
    return land


def path_of(text: str) -> list[Spot]:
    """Nothing, unless every word is a hex."""
    spots = [read_hex(word) for word in text.replace(",", " ").split()]
    return list(filter(None, spots)) if all(spots) else []


def enclosed(path: Sequence[Spot], chart: Box) -> set[Spot]:
    return {spot for spot in (*path, *_inside(path, chart)) if chart.holds(spot)} if path else set()


def _height(spot: Spot) -> float:
    return spot.y + (spot.x + 1) % 2 / 2


def _inside(path: Sequence[Spot], chart: Box) -> Iterator[Spot]:
    """Down each column, the hexes between one crossing of the path and the next."""
    crossings: dict[int, list[float]] = defaultdict(list)
    for edge in pairwise([*path, path[0]]):
        left, right = sorted(edge)
        for x in range(max(left.x, chart.left), min(right.x, chart.right + 1)):
            rise = (_height(right) - _height(left)) * (x - left.x) / (right.x - left.x)
            crossings[x].append(_height(left) + rise - _height(Spot(x, 0)))
    for x, rows in crossings.items():
        rows.sort()
        for top, bottom in zip(rows[::2], rows[1::2], strict=True):
            last = min(math.floor(bottom), chart.bottom)
            yield from (Spot(x, y) for y in range(math.ceil(top), last + 1))


def colours_for(lands: list[set[Spot]]) -> list[int]:
    """Each takes the colour least used by its neighbours, and then by anyone."""
    painted: dict[Spot, set[int]] = defaultdict(set)
    colours: list[int] = []
    for land in reversed(lands):
        near = land.union(*(within(spot, _NEIGHBOURLY) for spot in land))
        beside = [colour for spot in near for colour in painted.get(spot, ())]
        colour = min(range(1, COLOURS + 1), key=lambda c: (beside.count(c), colours.count(c)))
        colours.append(colour)
        for spot in land:
            painted[spot].add(colour)
    return colours[::-1]
