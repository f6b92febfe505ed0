"""A region: the part of the chart that is to be printed, and the places in it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, cast

from msgspec import Struct, structs

from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.wording import count, folded, suggestion
from farlane.world.chart import Chart, Faction, Place, Route
from farlane.world.hexes import Box, Spot, around, distance
from farlane.world.paths import reachable
from farlane.world.records import R, Record, Records

USUAL_REACH = 3

# A Traveller sector is four subsectors across and four down, lettered in reading order.
_SUBSECTOR_LETTERS = "ABCDEFGHIJKLMNOP"
_SUBSECTOR = 8, 10  # columns and rows


class RegionChoice(Struct, frozen=True):
    """As the user typed it. A place is printed if it meets every condition that is given."""

    hexes: str = ""  # two opposite corners
    subsector: str = ""
    faction: str = ""
    near: str = ""  # a place or a hex, or else the ship
    within: int | None = None  # hexes or, on a network, jumps
    visited: bool = False

    def __bool__(self) -> bool:
        return self != RegionChoice()


class Region(NamedTuple):
    title: str
    places: frozenset[Spot]
    hexes: frozenset[Spot]  # empty ones too. It has none on a network, or for visits alone

    def only_on(self, game: Game) -> Game:
        """The game to draw it from, which has no other place on its chart."""
        shown = Game(cast(Records, _RegionRecords(game, self.places)), game.book)
        shown.for_players = game.for_players
        return shown


class _Area(NamedTuple):
    title: str
    spots: set[Spot]


def find_region(game: Game, choice: RegionChoice) -> Region:
    """For the players' copy, ``game`` is their view, so no secret shapes the region."""
    try:
        areas = list(_areas(game, choice))
    except Refusal as refusal:
        if game.for_players and (choice.near or choice.faction):
            raise Refusal(f"{refusal} The players’ copy has only what they know.") from None
        raise
    spots = set.intersection(*(area.spots for area in areas)) if areas else set()
    titles = [area.title for area in areas]
    places = spots & _place_spots(game, around(*spots)) if spots else set()
    if choice.visited:
        visited = {place.spot for place in game.records.flagged(Place, "visited")}
        places = places & visited if areas else visited
        if not places:
            raise Refusal("The crew has visited no place in that region. Choose a wider one.")
        titles.append("visited places only")
    title = ", ".join(titles)
    hexes = spots if game.chart.hexed else set()
    if not (places or hexes):
        raise Refusal(f"There is nothing to print in that region: {title}. Choose a wider one.")
    return Region(title, frozenset(places), frozenset(hexes))


def subsectors_of(chart: Chart) -> dict[str, Box]:
    """Those that are on the chart, by letter."""
    across, down = _SUBSECTOR
    if chart.kind != "void" or chart.columns > 4 * across or chart.rows > 4 * down:
        return {}
    boxes = {}
    for at, letter in enumerate(_SUBSECTOR_LETTERS):
        left, top = at % 4 * across, at // 4 * down
        if left < chart.columns and top < chart.rows:
            right, bottom = min(left + across, chart.columns), min(top + down, chart.rows)
            boxes[letter] = Box(left + 1, top + 1, right, bottom)
    return boxes


def hex_range(chart: Chart, box: Box) -> str:
    """As it is typed: ``0101-0810``."""
    return f"{chart.label(Spot(box.left, box.top))}-{chart.label(Spot(box.right, box.bottom))}"


def _areas(game: Game, choice: RegionChoice) -> Iterator[_Area]:
    if choice.hexes:
        yield _between_corners(game.chart, choice.hexes)
    if choice.subsector:
        yield _subsector(game.chart, choice.subsector)
    if choice.faction:
        yield _territory(game, choice.faction)
    if choice.near or choice.within is not None:
        yield _near(game, choice.near, USUAL_REACH if choice.within is None else choice.within)


def _between_corners(chart: Chart, text: str) -> _Area:
    if not chart.hexed:
        raise Refusal("A jump network has no hexes. Print what is near a place, or a faction.")
    labels = re.split(r"(?:[\s,:.–—-]|to)+", text.strip().lower())
    corners = [spot for label in labels if (spot := chart.hex_at(label))]
    whole = hex_range(chart, chart.box)
    if len(labels) > 2 or len(corners) != len(labels):
        raise Refusal(f"“{text}” is not a range of hexes. Give two opposite corners, as {whole}.")
    spots = _hexes_in(chart, around(*corners))
    if not spots:
        raise Refusal(f"{text.strip()} is off the chart, which is {whole}.")
    return _Area(f"hexes {chart.label(min(spots))} to {chart.label(max(spots))}", spots)


def _subsector(chart: Chart, text: str) -> _Area:
    boxes, letter = subsectors_of(chart), text.strip().upper()
    if not boxes:
        raise Refusal("Only a sector of up to 32 × 40 hexes has subsectors. Choose another region.")
    if letter not in boxes:
        raise Refusal(f"There is no subsector “{text}”. This chart has {', '.join(boxes)}.")
    return _Area(f"subsector {letter}", _hexes_in(chart, boxes[letter]))


def _territory(game: Game, name: str) -> _Area:
    factions = game.records.all(Faction)
    named = [each for each in factions if _plain(each.name) == _plain(name)]
    if not named:
        near = suggestion(name, [each.name for each in factions])
        raise Refusal(f"There is no faction called “{name.strip()}”.{near}")
    spots = {spot for faction in named for spot in faction.territory}
    if not spots:
        raise Refusal(f"{named[0].name} holds no territory.")
    return _Area(f"the territory of {named[0].name}", spots)


def _plain(name: str) -> str:
    return folded(name.strip()).removeprefix("the ")


def _near(game: Game, text: str, reach: int) -> _Area:
    chart = game.chart
    if reach < 0:
        raise Refusal(f"A region cannot reach {reach} from its middle. Give 0 or more.")
    if chart.hexed:
        middle = game.find_spot(text) if text else game.position.spot
        square = _hexes_in(chart, around(middle).grown(reach))
        spots = {spot for spot in square if distance(middle, spot) <= reach}
    else:
        middle = game.find_place(text).spot if text else game.position.spot
        spots = set(
            reachable([middle], lambda at: (r.other_end(at) for r in game.routes_at(at)), reach)
        )
    place = game.place_at(middle)
    steps = count(reach, "hex", "hexes") if chart.hexed else count(reach, "jump")
    name = place.name if place else chart.label(middle) or "the ship"
    return _Area(f"within {steps} of {name}", spots)


def _hexes_in(chart: Chart, box: Box) -> set[Spot]:
    columns = range(max(box.left, 1), min(box.right, chart.columns) + 1)
    rows = range(max(box.top, 1), min(box.bottom, chart.rows) + 1)
    return {Spot(x, y) for x in columns for y in rows}


def _place_spots(game: Game, box: Box) -> set[Spot]:
    return {Spot(x, y) for x, y, _, _ in game.records.corners(Place, box)}


class _RegionRecords:
    """Leaves the other places out of all that a drawing asks for.

    A route stays if either end does, to show that it leads on.
    """

    def __init__(self, game: Game, places: frozenset[Spot]) -> None:
        self._records, self._places, self._hexed = game.records, places, game.chart.hexed

    def __getattr__(self, name: str) -> Any:
        return getattr(self._records, name)

    def get(self, kind: type[R], id: int = 0) -> R | None:
        record = self._records.get(kind, id)
        return None if isinstance(record, Place) and record.spot not in self._places else record

    def all(self, kind: type[R]) -> list[R]:
        if kind is Place:
            return [r for spot in sorted(self._places) for r in self.inside(kind, around(spot))]
        return self._records.all(kind)

    def inside(self, kind: type[R], box: Box) -> list[R]:
        return list(self._kept(self._records.inside(kind, box)))

    def crossing(self, kind: type[R], box: Box) -> list[R]:
        return list(self._kept(self._records.crossing(kind, box)))

    def corners(self, kind: type[Record], box: Box) -> list[tuple[int, int, int, int]]:
        found = self._records.corners(kind, box)
        if issubclass(kind, Place | Route):
            return [ends for ends in found if {ends[:2], ends[2:]} & self._places]
        return found

    def _kept(self, records: Iterable[R]) -> Iterator[R]:
        for record in records:
            if isinstance(record, Faction) and not self._hexed:  # its territory is its points
                held = tuple(spot for spot in record.territory if spot in self._places)
                yield structs.replace(record, territory=held)
            elif not isinstance(record, Place | Route) or self._places & {*record.extent()}:
                yield record
