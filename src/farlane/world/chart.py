"""The chart, the places, routes and factions on it, and looking them up."""

import re
from typing import Annotated, Literal, get_args

from msgspec import Meta

from farlane import limits
from farlane.errors import Refusal
from farlane.wording import listing, suggestion
from farlane.world.hexes import Box, Spot, around
from farlane.world.records import (
    LONG,
    SHORT,
    Concealable,
    LinkedName,
    Name,
    Noted,
    R,
    Record,
    Records,
    declare,
    link_to,
)
from farlane.world.reference_names import ReferenceNames
from farlane.world.sea import Feature

ChartKind = Literal["void", "jump", "aether"]
PlaceKind = Literal["system", "nebula", "anomaly", "point", Feature]
PLACE_KINDS: dict[ChartKind, tuple[PlaceKind, ...]] = {
    "void": ("system", "nebula", "anomaly"),
    "jump": ("point",),
    "aether": get_args(Feature),
}

# What a full clock does at its target. With "any", one that is possible there is rolled.
ChangeKind = Literal[
    "any", "claim", "close", "open", "unrest", "calm", "route", "blockade", "shortage", "nothing"
]

# The usual gap between two points of a jump network, in the units of their spots.
POINT_SPACING = 120
COLOURS = 8


@declare(
    "chart",
    open="name kind columns rows backdrop",
    secret="imported own_columns",
    withholdable={"backdrop": "The picture behind it"},
    count="one",
    editable=True,
    order=40,
)
class Chart(Noted, frozen=True, kw_only=True):
    name: Name
    kind: ChartKind
    # On a jump network these are the drawing's width and height.
    columns: int
    rows: int
    backdrop: str = ""  # a picture's key; it is stretched over the whole drawing
    # What an imported file said that Farlane has no use for, kept for export.
    imported: dict[str, str] = {}
    # A spreadsheet's columns that may be the referee's, and whether each is shown to the players.
    own_columns: dict[str, bool] = {}

    @property
    def hexed(self) -> bool:
        return self.kind != "jump"

    @property
    def box(self) -> Box:
        return Box(1, 1, self.columns, self.rows)

    def label(self, spot: Spot) -> str | None:
        """``0203``, or None on a chart without hexes."""
        digits = 3 if max(self.columns, self.rows) > 99 else 2
        return f"{spot.x:0{digits}}{spot.y:0{digits}}" if self.hexed else None

    def hex_at(self, label: str) -> Spot | None:
        """The hex that a label names, on the chart or not. The leading zero may be missing."""
        label = label.strip()
        if not self.hexed or not re.fullmatch(r"[0-9]{3,6}", label):
            return None
        cut = 3 if len(label) > 4 else 2
        return Spot(int(label[:-cut]), int(label[-cut:]))


def read_size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[x×*]|by)\s*([0-9]{1,9})\s*", text.lower())
    if not sides:
        raise Refusal(f"“{text}” is not a size. Give columns and rows, such as 10x10.")
    return int(sides[1]), int(sides[2])


def check_size(columns: int, rows: int) -> None:
    side = limits.CHART_SIDE
    if not (1 <= columns <= side and 1 <= rows <= side):
        raise Refusal(
            f"A chart can be from 1 × 1 to {side} × {side} hexes, not {columns} × {rows}."
        )


@declare(
    "place",
    open="name kind spot description civilised blacklisted wormhole zone stars tech_level visited "
    "imported",
    secret="unexplored",
    withholdable={
        "description": "Description",
        "system": "Its stars and worlds",
        "tech_level": "Tech level",
        "wormhole": "Wormhole",
        "zone": "Travel warning",
        "imported": "What its file says",
    },
    editable=True,
    unknown="a distant place",
    order=10,
)
class Place(Concealable, frozen=True, kw_only=True):
    """A system, nebula or anomaly, a feature of the sea, or a point of a jump network."""

    name: Name
    kind: Annotated[PlaceKind, Meta(title="Kind")]
    spot: Spot
    description: Annotated[str, Meta(title="Description", max_length=LONG)] = ""
    civilised: Annotated[bool, Meta(title="Civilised: work, a market and repairs")] = True
    blacklisted: Annotated[bool, Meta(title="The crew is blacklisted here")] = False
    wormhole: Annotated[bool, Meta(title="Has a wormhole")] = False
    zone: Annotated[Literal["none", "amber", "red"], Meta(title="Travel warning")] = "none"
    # Players see an unexplored place once they come near it, and its worlds once they visit.
    unexplored: Annotated[bool, Meta(title="Unexplored")] = False
    visited: Annotated[bool, Meta(title="Visited")] = False
    # Spectral types, brightest first, such as ("G2 V", "M4 V").
    stars: tuple[str, ...] = ()
    tech_level: int | None = None
    # The columns of the file that it came from, under their standard headings.
    imported: dict[str, str] = {}

    def extent(self) -> tuple[Spot, Spot]:
        return self.spot, self.spot


@declare("route", open="a b recorded traded", secret="imported", editable=True, order=20)
class Route(Concealable, frozen=True, kw_only=True):
    """A charted route or a jump, usable both ways. One end may be off the chart."""

    a: Spot
    b: Spot
    recorded: bool = False  # by this crew, from a blind leg
    traded: bool = False  # the crew has sold it, or was sold or told it, so no port will pay
    imported: dict[str, str] = {}

    def extent(self) -> tuple[Spot, Spot]:
        return self.a, self.b

    def other_end(self, spot: Spot) -> Spot:
        return self.b if spot == self.a else self.a


@declare("wormhole_pair")
class WormholePair(Route, frozen=True, kw_only=True):
    """Two wormholes between which a ship has made a clean passage."""


@declare(
    "faction",
    open="name colour description territory standing leader",
    secret="aim target steps progress outcome revealed turns quarrel secret culture capital "
    "imported",
    withholdable={"description": "Description", "territory": "Borders"},
    addable=True,
    unknown="a distant power",
    order=30,
)
class Faction(Concealable, frozen=True, kw_only=True):
    """A power, and the hexes or points inside its border."""

    name: LinkedName
    colour: Annotated[int, Meta(title="Colour", ge=1, le=COLOURS)] = 1
    description: Annotated[str, Meta(title="Description", max_length=LONG)] = ""
    leader: Annotated[int, link_to("person", "Leader")] = 0
    standing: Annotated[int, Meta(title="The crew’s standing", ge=-3, le=3)] = 0
    aim: Annotated[str, Meta(title="Aim", max_length=LONG)] = ""
    target: Annotated[int, link_to("place", "Target")] = 0
    steps: Annotated[int, Meta(title="Steps of its clock", ge=4, le=8)] = 6
    progress: Annotated[int, Meta(title="Progress", ge=0, le=8)] = 0
    outcome: Annotated[ChangeKind, Meta(title="What a full clock does there")] = "any"
    revealed: Annotated[bool, Meta(title="The players know its aim and progress")] = False
    quarrel: Annotated[str, Meta(title="Quarrel", max_length=LONG)] = ""
    secret: Annotated[str, Meta(title="Secret", max_length=LONG)] = ""
    culture: Annotated[str, Meta(max_length=SHORT)] = ""
    capital: int = 0  # the place that a rolled faction is run from
    territory: tuple[Spot, ...] = ()
    turns: int = 0  # how many of the sector's turns it has taken
    imported: dict[str, str] = {}

    def extent(self) -> tuple[Spot, Spot] | None:
        if not self.territory:
            return None
        box = around(*self.territory)
        return Spot(box.left, box.top), Spot(box.right, box.bottom)


def is_charted(place: Place) -> bool:
    """Whether it is on the crew's chart."""
    return not (place.hidden or place.unexplored)


def principal_first(places: list[Place]) -> list[Place]:
    """Of the features in one hex. Those that the crew knows of lead, and ports among them."""
    if len(places) < 2:
        return places
    kinds = {kind: number for number, kind in enumerate(PLACE_KINDS["aether"])}
    return sorted(
        places,
        key=lambda p: (not is_charted(p), not p.civilised, kinds.get(p.kind, 0), p.id),
    )


class Atlas:
    """Looks things up on the chart, by spot, hex label or name."""

    def __init__(self, records: Records) -> None:
        self.records = records

    def the(self, kind: type[R]) -> R:
        """The record of a kind that every campaign has one of."""
        record = self.records.get(kind)
        if record is None:
            raise Refusal(f"This campaign is damaged: it has no {kind.KIND}. Go back to a copy.")
        return record

    @property
    def chart(self) -> Chart:
        return self.the(Chart)

    def place_at(self, spot: Spot) -> Place | None:
        """The principal one, in a hex of the sea that has several."""
        return next(iter(self.places_at(spot)), None)

    def places_at(self, spot: Spot) -> list[Place]:
        return principal_first(self.records.inside(Place, around(spot)))

    def routes_at(self, spot: Spot, kind: type[Route] = Route) -> list[Route]:
        return self.records.inside(kind, around(spot))

    def route_between(self, a: Spot, b: Spot, kind: type[Route] = Route) -> Route | None:
        return next((route for route in self.routes_at(a, kind) if route.other_end(a) == b), None)

    def faction_at(self, spot: Spot) -> Faction | None:
        near = self.records.crossing(Faction, around(spot))
        return next((faction for faction in near if spot in faction.territory), None)

    def name_of(self, record: Record) -> str:
        return self.records.name_of(record)

    def in_words(self, text: str) -> str:
        """For comparing stored text with what a user has typed."""
        return ReferenceNames(self.records).words(text)

    def name_at(self, spot: Spot) -> str:
        if place := self.place_at(spot):
            return self.name_of(place)
        label = self.chart.label(spot)
        return f"empty hex {label}" if label else "deep space"

    def address(self, spot: Spot) -> str:
        """Words that ``find_spot`` reads back as this spot and no other."""
        return self.chart.label(spot) or f"{spot.x},{spot.y}"

    def find_spot(self, text: str) -> Spot:
        """By hex label, which may be an empty hex's, or by name in any letter case."""
        chart = self.chart
        spot = chart.hex_at(text) if chart.hexed else _point(text)
        if spot and self.address(spot) == text.strip() and chart.box.holds(spot):
            return spot
        name, found = text.strip(), self._places_named(text)
        if len({place.spot for place in found}) > 1:
            matches = listing(f"{place.name} ({self.address(place.spot)})" for place in found)
            raise Refusal(f"“{name}” could be {matches}. Give the hex in place of the name.")
        if found:
            return found[0].spot
        if spot is None:
            near = suggestion(name, self.records.names(Place))
            raise Refusal(f"There is no place called “{name}” on this chart.{near}")
        if not chart.box.holds(spot):
            first, last = self.address(Spot(1, 1)), self.address(Spot(chart.columns, chart.rows))
            raise Refusal(f"{name} is off the chart, which runs from {first} to {last}.")
        return spot

    def _places_named(self, text: str) -> list[Place]:
        name = text.strip()
        found = self.records.named(Place, name)
        if not found and name[:1] + name[-1:] == "()":
            found = self.records.named(Place, name[1:-1])
        return found

    def find_place(self, text: str) -> Place:
        """A hex label means the principal feature, where a hex has several."""
        if place := self.find_place_if_any(text):
            return place
        empty = self.address(self.find_spot(text))
        raise Refusal(f"There is nothing at {empty}. Add a place there first.")

    def find_place_if_any(self, text: str) -> Place | None:
        """The same, but None for an empty hex."""
        there = self.places_at(self.find_spot(text))
        named = self._places_named(text) if there[1:] else []
        return next((place for place in there if place in named), there[0] if there else None)

    def name_found(self, text: str) -> str:
        """Of the place or the empty hex that was typed."""
        place = self.find_place_if_any(text)
        return self.name_of(place) if place else self.name_at(self.find_spot(text))


def _point(text: str) -> Spot | None:
    x, _, y = text.strip().partition(",")
    digits = x + y
    plain = x and y and digits.isascii() and digits.isdigit() and len(digits) < 16
    return Spot(int(x), int(y)) if plain else None
