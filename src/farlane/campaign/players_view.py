"""The players' view: a copy of the campaign, built from the list of what may be shown."""

import sqlite3
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import takewhile
from typing import Any, NoReturn, cast

from msgspec import Struct, structs

from farlane import references
from farlane.campaign import journal
from farlane.campaign.agenda import trip_under_way
from farlane.campaign.journal import JournalEntry, Prose
from farlane.campaign.players_names import PlayersNames
from farlane.campaign.stored_records import StoredRecords, as_stored
from farlane.dice.play import Line
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Trip
from farlane.rules.trade.markets import known_prices
from farlane.wording import folded
from farlane.world.chart import Atlas, Faction, Place, Route, WormholePair
from farlane.world.factions import Disruption
from farlane.world.hexes import Box, Spot, around, neighbours
from farlane.world.markets import PriceList
from farlane.world.news import News
from farlane.world.records import (
    CLASSINGS,
    Note,
    R,
    Record,
    Records,
    S,
)
from farlane.world.reference_names import is_prose, without_links
from farlane.world.sea import SeaHex
from farlane.world.ship import Position
from farlane.world.systems import PirateBase, Pirates, System
from farlane.world.turns import Chore, Habits

# Those by which the players work out what a trip will cost.
_OPEN_MODES = ("provisions", "daily-costs")
_READ_ONLY = "The players' view cannot be changed."


def players_game(game: Game) -> Game:
    """It can be drawn and planned on like any other, but has none of the referee's tables."""
    prices, trip = partial(known_prices, game), partial(trip_under_way, game)
    seen = PlayersRecords(as_stored(game.records), prices=prices, trip=trip)
    view = Game(seen, game.book.for_players())
    view.for_players = True
    return view


def trip_as_seen(game: Game) -> Trip | None:
    """The trip under way, in the referee's game or the players'."""
    records = game.records
    return records.trip() if isinstance(records, PlayersRecords) else trip_under_way(game)


def players_entries(db: sqlite3.Connection, most: int | None = None) -> list[JournalEntry]:
    """The latest of the open journal, oldest first."""
    latest = journal.story(db, most)
    # The first entry tells what was read from the referee's files.
    return open_entries(db, (structs.replace(e, lines=()) if e.id == 0 else e for e in latest))


def open_entries(db: sqlite3.Connection, stored: Iterable[JournalEntry]) -> list[JournalEntry]:
    view = PlayersRecords(StoredRecords(db))
    copies = [view.copied(entry) for entry in stored]
    return [entry for entry in copies if entry.lines or entry.prose or entry.id == 0]


class PlayersRecords:
    """Reads the referee's stored records, and hands on only copies of what is open, in words."""

    def __init__(
        self,
        records: Records,
        names: PlayersNames | None = None,
        prices: Callable[[Place], PriceList | None] | None = None,
        trip: Callable[[], Trip | None] | None = None,
    ) -> None:
        """``prices`` gives what the crew knows of a market, which may be more than is saved."""
        self._records, self._names, self._prices = records, names or PlayersNames(records), prices
        self._trip = trip

    @cached_property
    def _unexplored(self) -> list[Place]:
        return self._records.flagged(Place, "unexplored")

    @cached_property
    def _unknown_spots(self) -> set[Spot]:
        """The spots of hidden and unexplored places."""
        hidden = self._records.flagged(Place, "hidden")
        spots = {place.spot for place in (*hidden, *self._unexplored)}
        atlas = Atlas(self._records)
        if atlas.chart.kind == "aether":  # a secret feature may share its hex with a known one
            near = (place.spot for place in self._records.all(Place) if self._shown(place))
            spots.difference_update(near if spots else ())
        return spots

    def trip(self) -> Trip | None:
        """As far as the first place that they don't know.

        A course at sea is plotted on the crew's own chart, and to cut it would point a secret out.
        """
        trip = self._trip() if self._trip else None
        if trip is None or Atlas(self._records).chart.kind == "aether":
            return trip
        known = tuple(takewhile(lambda spot: spot not in self._unknown_spots, trip.path))
        return trip._replace(path=known) if known[1:] else None

    def name_of(self, record: Record) -> str:
        return record.display_name

    def seed(self) -> NoReturn:
        raise Refusal("The players' view cannot roll what the referee has not shown.")

    def _shown(self, record: Struct) -> bool:
        return not _is_concealed(record) and self._is_known(record)

    def _is_known(self, record: Struct) -> bool:
        """What each kind asks besides, of a record that is not concealed."""
        match record:
            case Line():
                return self._is_open_line(record)
            case News():
                return not record.unheard and self._knows_all_of(record.text, record.place)
            case Disruption():
                return self._knows_all_of(record.name, record.place, record.other)
            case Note() | Prose():
                return not record.secret
            case Place():
                return not record.unexplored
            case WormholePair():
                return self._knows_both_mouths(record) and self._knows_both_ends(record)
            case Route():
                return self._knows_both_ends(record)
            case System():
                return self._knows_system(record)
            case PriceList():
                return self.get(Place, record.id) is not None
            case SeaHex():
                return record.fog != "unknown"
            case PirateBase():
                return record.found
        return True

    def _is_open_line(self, line: Line) -> bool:
        return not line.secret and line.kind != "edit" and self._knows_all_of(line.text)

    def _knows_both_ends(self, route: Route) -> bool:
        return self._unknown_spots.isdisjoint((route.a, route.b))

    def _knows_both_mouths(self, pair: WormholePair) -> bool:
        places_at = Atlas(self._records).places_at
        ends = (*places_at(pair.a), *places_at(pair.b))
        if any("wormhole" in end.withheld for end in ends):
            return False
        return all(self._shown(end) for end in ends if end.wormhole)

    def _knows_system(self, system: System) -> bool:
        place = self._records.get(Place, system.id)
        return bool(place and self._shown(place) and place.visited and not _withholds_a_fact(place))

    def _knows_all_of(self, text: str, *places: int) -> bool:
        if self._names.is_about_a_secret(text) or not self._names.words(text).strip():
            return False
        return all(self._names.knows(f"{Place.KIND}.{id}") for id in places if id)

    def copied(self, record: S) -> S:
        withheld = getattr(record, "withheld", ())
        shown = CLASSINGS[type(record)].open.difference(withheld)
        kind = getattr(record, "KIND", "world")
        values = {name: self._value(getattr(record, name), name, kind) for name in shown}
        values = {name: v if is_prose(name) else without_links(v) for name, v in values.items()}
        if "fields" in values:
            own = values["fields"].items()
            values["fields"] = {k: v for k, v in own if v and f"field.{k}" not in withheld}
        return type(record)(**values | self._overrides(record, values))

    def _overrides(self, record: Struct, values: dict[str, Any]) -> dict[str, Any]:
        """Fields whose copies depend on the rest of the record."""
        if isinstance(record, Pirates) and not record.found:
            return {"present": False}
        if isinstance(record, Place):
            allegiance = self._without_secret_allegiance(record, values)
            return allegiance | _place_overrides(record, values)
        if isinstance(record, Position):
            known = takewhile(lambda spot: spot not in self._unknown_spots, record.track[::-1])
            departed = None if record.departed in self._unknown_spots else record.departed
            goal = self._records.get(Place, record.bound_for) if record.bound_for else None
            bound_for = goal.id if goal and self._shown(goal) else 0
            return {"track": tuple(known)[::-1], "departed": departed, "bound_for": bound_for}
        if isinstance(record, Habits):  # the other modes can name the referee's secret rules
            return {
                "modes": {k: v for k, v in record.modes.items() if k in _OPEN_MODES},
                "checklist": tuple(
                    Chore(key=chore.key, name="Upkeep", mode=chore.mode)
                    for chore in record.checklist
                    if chore.key == "upkeep"
                ),
            }
        if isinstance(record, JournalEntry):
            return self._entry_overrides(record, values)
        if isinstance(record, Faction):
            return self._faction_overrides(record, values)
        return {}

    @cached_property
    def _secret_allegiances(self) -> set[str | None]:
        secret = (f for f in self._records.all(Faction) if f.hidden or "territory" in f.withheld)
        return {faction.imported.get("Allegiance") for faction in secret}

    def _without_secret_allegiance(self, place: Place, values: dict[str, Any]) -> dict[str, Any]:
        """A world's allegiance code would give away a hidden faction, or its hidden borders."""
        code = values.get("imported", {}).get("Allegiance")
        if code and place.visited and code in self._secret_allegiances:
            return {"imported": values["imported"] | {"Allegiance": ""}}
        return {}

    def _faction_overrides(self, faction: Faction, values: dict[str, Any]) -> dict[str, Any]:
        overrides: dict[str, Any] = {}
        if "territory" in values:
            overrides["territory"] = self._known_territory(faction.territory)
        if faction.revealed:
            overrides |= {
                "revealed": True,
                "aim": self._names.words(faction.aim),
                "target": faction.target if self.get(Place, faction.target) else 0,
                "steps": faction.steps,
                "progress": faction.progress,
            }
        return overrides

    def _known_territory(self, territory: tuple[Spot, ...]) -> tuple[Spot, ...]:
        """On a chart still being explored, borders show only near the places that are known."""
        if not Atlas(self._records).chart.hexed:
            return tuple(spot for spot in territory if spot not in self._unknown_spots)
        if not (territory and self._unexplored):
            return territory
        known = {Spot(x, y) for x, y, *_ in self.corners(Place, around(*territory).grown(1))}
        return tuple(s for s in territory if known & {s, *neighbours(s)})

    def _entry_overrides(self, entry: JournalEntry, values: dict[str, Any]) -> dict[str, Any]:
        known = [
            (spot, self._names.words(stop))
            for spot, stop in entry.stops
            if spot not in self._unknown_spots
            and all(map(self._names.knows, references.keys_in(stop)))
        ]
        facts = structs.replace(values["facts"], stops=tuple(stop for _, stop in known))
        overrides = {"path": tuple(spot for spot, _ in known), "facts": facts}
        # An entry that continues another is titled by its question or edit, maybe a secret.
        unheaded = entry.kind == "more" or entry.facts.secret or (entry.id and not values["lines"])
        if unheaded:
            overrides |= {"kind": "more", "title": "", "facts": structs.replace(facts, resumes="")}
        return overrides

    def _value(self, value: Any, field: str = "", kind: str = "") -> Any:
        if isinstance(value, str):
            return self._text(value, field, kind) if references.has_references(value) else value
        if isinstance(value, Struct):
            return self.copied(value)
        if isinstance(value, dict):
            return {key: self._value(each) for key, each in value.items()}
        if type(value) is tuple:
            return tuple(self._value(each) for each in value if self._shown_in_a_list(each))
        return value

    def _shown_in_a_list(self, value: object) -> bool:
        if isinstance(value, str):
            return not self._names.is_about_a_secret(value)
        return not isinstance(value, Struct) or self._shown(value)

    def _text(self, text: str, field: str, kind: str) -> str:
        if field in ("description", "paragraph"):
            return self._names.words_of_a_description(text)
        if field == "name":
            return self._names.words_of_a_name(text, kind)
        return self._names.words(text)

    def _open(self, records: Iterable[R | None]) -> list[R]:
        return [self.copied(record) for record in records if record and self._shown(record)]

    def get(self, kind: type[R], id: int = 0) -> R | None:
        record = self._records.get(kind, id)
        if kind is PriceList and self._prices and (place := self._records.get(Place, id)):
            record = cast(R | None, self._prices(place))
        return next(iter(self._open([record])), None)

    def all(self, kind: type[R]) -> list[R]:
        return self._open(self._records.all(kind))

    def latest(self, kind: type[R], most: int) -> list[R]:
        return self._open(self._records.latest(kind, most))

    def named(self, kind: type[R], name: str) -> list[R]:
        return self._open(self._records.named(kind, name))

    def names(self, *kinds: type[Record]) -> list[str]:
        return [str(getattr(record, "name", "")) for kind in kinds for record in self.all(kind)]

    def named_in(self, kind: type[R], text: str) -> list[R]:
        return self._open(self._records.named_in(kind, text))

    def called_after_others(self, kind: type[R]) -> list[R]:
        return self._open(self._records.called_after_others(kind))

    def matching(self, kind: type[R], words: str, most: int) -> list[R]:
        found = self._open(self._records.matching(kind, words, most + len(self._unknown_spots)))
        return [r for r in found if folded(words) in folded(getattr(r, "name", ""))][:most]

    def flagged(self, kind: type[R], flag: str, value: int | str = True) -> list[R]:
        found = self._open(self._records.flagged(kind, flag, value))
        return [record for record in found if getattr(record, flag) == value]

    def inside(self, kind: type[R], box: Box) -> list[R]:
        return self._open(self._records.inside(kind, box))

    def crossing(self, kind: type[R], box: Box) -> list[R]:
        return [r for r in self._open(self._records.crossing(kind, box)) if r.extent()]

    def corners(self, kind: type[Record], box: Box) -> list[tuple[int, int, int, int]]:
        if kind is Place:
            return [c for c in self._records.corners(kind, box) if c[:2] not in self._unknown_spots]
        return [(*e[0], *e[1]) for record in self.inside(kind, box) if (e := record.extent())]

    def add(self, record: R) -> NoReturn:
        raise Refusal(_READ_ONLY)

    def new_id(self) -> NoReturn:
        raise Refusal(_READ_ONLY)

    def put(self, record: Record) -> None:
        raise Refusal(_READ_ONLY)

    def delete(self, record: Record) -> None:
        raise Refusal(_READ_ONLY)


def _is_concealed(record: Struct) -> bool:
    """In the ways that many kinds of record share."""
    if isinstance(record, Record) and record.DECLARED.referee_only:
        return True
    return getattr(record, "hidden", False) or getattr(record, "unmet", False)


def _place_overrides(place: Place, values: dict[str, Any]) -> dict[str, Any]:
    overrides: dict[str, Any] = {"stars": ()} if "system" in place.withheld else {}
    if not place.visited or _withholds_a_fact(place):
        overrides["imported"] = {}
    if place.wormhole and "wormhole" in place.withheld:
        # An anomaly's whole description is of its wormhole, and anyone's own may speak of it.
        description = values.get("description", "")
        if place.kind in ("anomaly", "wormhole") or "wormhole" in description.lower():
            overrides["description"] = ""
    return overrides


def _withholds_a_fact(place: Place) -> bool:
    """If so, its system and its imported columns are kept back too, as they repeat its facts."""
    return any(not fact.startswith("field.") and fact != "imported" for fact in place.withheld)
