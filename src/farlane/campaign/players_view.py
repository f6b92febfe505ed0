"""The players' view: a copy of the campaign, built from the list of what may be shown."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any, Literal, NoReturn, get_args, get_origin, get_type_hints

from msgspec import Struct, structs

from farlane.campaign.journal import JournalEntry, Prose
from farlane.campaign.record_lookup import EDITABLE
from farlane.dice.play import Line
from farlane.errors import Refusal
from farlane.rules.engine.game import Game
from farlane.wording import folded
from farlane.world.chart import Atlas, Faction, Place, Route
from farlane.world.hexes import Box, Spot, around, neighbours
from farlane.world.records import CLASSINGS, Concealable, Note, R, Record, Records, S
from farlane.world.sea import SeaHex
from farlane.world.systems import PirateBase, Pirates, System
from farlane.world.turns import Habits

_UNKNOWN_NAME = "[unknown]"
_WORD = re.compile(r"\w+")
# The kinds whose names are blanked in other text while they are hidden.
_PROPERLY_NAMED = [
    kind
    for kind in EDITABLE.values()
    if issubclass(kind, Concealable)
    and "name" in kind.__struct_fields__
    and not kind.DECLARED.common_name
]


def players_game(game: Game) -> Game:
    """It can be drawn and planned on like any other, but has none of the referee's tables."""
    return Game(PlayersRecords(game.records), game.book.for_players())


def players_entries(game: Game, entries: Iterable[JournalEntry]) -> list[JournalEntry]:
    """The open journal. ``game`` is the referee's."""
    view = PlayersRecords(game.records)
    # The first entry tells what was read from the referee's files.
    story = (structs.replace(e, lines=()) if e.id == 0 else e for e in entries if e.kind != "edit")
    copies = (view.copied(entry) for entry in story)
    return [entry for entry in copies if entry.lines or entry.prose or entry.id == 0]


class PlayersRecords:
    """Reads the referee's records, and hands on only copies of what is open."""

    def __init__(self, records: Records) -> None:
        self._records = records

    @cached_property
    def _hidden_places(self) -> list[Place]:
        return self._records.flagged(Place, "hidden")

    @cached_property
    def _unexplored(self) -> list[Place]:
        return self._records.flagged(Place, "unexplored")

    @cached_property
    def _unknown_spots(self) -> set[Spot]:
        """The spots of hidden and unexplored places."""
        return {place.spot for place in (*self._hidden_places, *self._unexplored)}

    @cached_property
    def _hidden_names(self) -> re.Pattern[str] | None:
        """A hidden thing may be named in a neighbour's description, or in an old entry."""
        records = self._records
        things: list[Any] = list(self._hidden_places)
        for kind in _PROPERLY_NAMED:
            if kind is not Place:
                things += records.flagged(kind, "hidden")
        names = {
            re.escape(thing.name.removeprefix("The "))
            for thing in things
            if all(twin.hidden for twin in records.named(type(thing), thing.name))
        }
        longest_first = "|".join(sorted(names, key=len, reverse=True))
        return re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)") if names else None

    @cached_property
    def _unexplored_names(self) -> dict[str, list[str]]:
        """By first word, as a chart may have too many for one pattern."""
        names = defaultdict(list)
        for place in self._unexplored:
            for word in _WORD.findall(place.name)[:1]:
                names[word].append(place.name)
        return names

    def _shown(self, record: Struct) -> bool:
        if isinstance(record, Record) and record.DECLARED.referee_only:
            return False
        if getattr(record, "hidden", False):
            return False
        if isinstance(record, Note | Line | Prose):
            return not record.secret
        if isinstance(record, Place):
            return not record.unexplored
        if isinstance(record, Route):
            return not {record.a, record.b} & self._unknown_spots
        if isinstance(record, System):
            place = self._records.get(Place, record.id)
            known = place and self._shown(place) and place.visited and not _withholds_a_fact(place)
            return bool(known)
        if isinstance(record, SeaHex):
            return record.fog != "unknown"
        return record.found if isinstance(record, PirateBase) else True

    def copied(self, record: S) -> S:
        withheld = getattr(record, "withheld", ())
        shown = CLASSINGS[type(record)].open.difference(withheld)
        fixed = _key_fields(record.__class__)
        values = {name: getattr(record, name) for name in shown}
        for name in shown & {"description", "paragraph"}:
            values[name] = self._censored(values[name])
        values |= {name: self._value(values[name]) for name in shown - fixed}
        if "fields" in values:
            own = values["fields"].items()
            values["fields"] = {self._value(k): v for k, v in own if f"field.{k}" not in withheld}
        return type(record)(**values | self._overrides(record, values))

    def _overrides(self, record: Struct, values: dict[str, Any]) -> dict[str, Any]:
        """Fields whose copies depend on the rest of the record."""
        if isinstance(record, Pirates) and not record.found:
            return {"present": False}
        if isinstance(record, Place) and "system" in record.withheld:
            return {"imported": {}, "stars": ()}
        if isinstance(record, Place) and (not record.visited or _withholds_a_fact(record)):
            return {"imported": {}}
        if isinstance(record, Habits):  # the other modes can name the referee's secret rules
            return {"modes": {k: v for k, v in record.modes.items() if k == "provisions"}}
        if isinstance(record, JournalEntry):
            path = tuple(spot for spot in record.path if spot not in self._unknown_spots)
            # An entry that continues another is titled by its question or edit, maybe a secret.
            return {"path": path, "title": "" if record.kind == "more" else values["title"]}
        if isinstance(record, Faction) and "territory" in values:
            return {"territory": self._known_territory(record.territory)}
        return {}

    def _known_territory(self, territory: tuple[Spot, ...]) -> tuple[Spot, ...]:
        """On a chart still being explored, borders show only near the places that are known."""
        if not Atlas(self._records).chart.hexed:
            return tuple(spot for spot in territory if spot not in self._unknown_spots)
        if not (territory and self._unexplored):
            return territory
        known = {Spot(x, y) for x, y, *_ in self.corners(Place, around(*territory).grown(1))}
        return tuple(s for s in territory if known & {s, *neighbours(s)})

    def _censored(self, text: str) -> str:
        """Without the sentences that name something unknown, which would show that it exists."""
        if not self._unknown_spots and not self._hidden_names:
            return text.strip()
        sentences = re.split(r"(?<=[.!?]\s)", text)
        return "".join(s for s in sentences if not self._names_the_unknown(s)).strip()

    def _names_the_unknown(self, sentence: str) -> bool:
        if self._hidden_names and self._hidden_names.search(sentence):
            return True
        likely = (self._unexplored_names.get(word, ()) for word in _WORD.findall(sentence))
        return any(name in sentence for names in likely for name in names)

    def _value(self, value: Any) -> Any:
        if isinstance(value, Struct):
            return self.copied(value)
        if isinstance(value, str):
            return self._hidden_names.sub(_UNKNOWN_NAME, value) if self._hidden_names else value
        if isinstance(value, dict):
            return {key: self._value(each) for key, each in value.items()}
        if type(value) is tuple:
            shown = (each for each in value if not isinstance(each, Struct) or self._shown(each))
            return tuple(map(self._value, shown))
        return value

    def _open(self, records: Iterable[R | None]) -> list[R]:
        return [self.copied(record) for record in records if record and self._shown(record)]

    def get(self, kind: type[R], id: int = 0) -> R | None:
        return next(iter(self._open([self._records.get(kind, id)])), None)

    def all(self, kind: type[R]) -> list[R]:
        return self._open(self._records.all(kind))

    def latest(self, kind: type[R], most: int) -> list[R]:
        return self._open(self._records.latest(kind, most))

    def named(self, kind: type[R], name: str) -> list[R]:
        return self._open(self._records.named(kind, name))

    def names(self, *kinds: type[Record]) -> list[str]:
        return [str(getattr(record, "name", "")) for kind in kinds for record in self.all(kind)]

    def matching(self, kind: type[R], words: str, most: int) -> list[R]:
        found = self._open(self._records.matching(kind, words, most + len(self._unknown_spots)))
        return [r for r in found if folded(words) in folded(getattr(r, "name", ""))][:most]

    def flagged(self, kind: type[R], flag: str, value: bool | str = True) -> list[R]:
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
        raise Refusal("The players' view cannot be changed.")

    def put(self, record: Record) -> None:
        self.add(record)

    def delete(self, record: Record) -> None:
        self.add(record)


@cache
def _key_fields(kind: type) -> frozenset[str]:
    """Fields that hold a key or one of a fixed few words, which a hidden name may happen to be."""
    keys = {"picture", "backdrop"}
    for name, hint in get_type_hints(kind).items():
        if any(get_origin(part) is Literal for part in (hint, *get_args(hint))):
            keys.add(name)
    return frozenset(keys)


def _withholds_a_fact(place: Place) -> bool:
    """If so, its system and its imported columns are kept back too, as they repeat its facts."""
    return any(not fact.startswith("field.") and fact != "imported" for fact in place.withheld)
