"""Put stored text into words: each reference becomes the name that its thing has now."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, structs

from farlane import references
from farlane.references import Reference, has_references
from farlane.world.name_links import is_marking, marked, unmarked
from farlane.world.records import DECLARED_KINDS, Concealable, Record, Records, Stub, stub_of
from farlane.world.ship import Ship, ship_with_identity
from farlane.world.systems import System

T = TypeVar("T")

GONE = " (no longer on the chart)"
# These say how things stand, and are not history. So they point out a name that has gone.
_LIVE_FIELDS = ("description", "paragraph", "hook", "secret", "aim", "quarrel")
_PROSE_FIELDS = {*_LIVE_FIELDS, "text", "title", "about", "meaning", "reason", "why", "outcome"}
_PROSE_FIELDS |= {"grudge", "want", "hold", "memories", "background", "motivation"}
_PROSE_FIELDS |= {"pitch", "landing", "welcome", "trouble", "job", "site", "clue", "clock"}
_PROSE_FIELDS |= {"found_out", "ending"}
_ON_THE_CHART = ("place", "faction")


class Thing(NamedTuple):
    kind: str
    stub: Stub  # its name and its secrecy
    deleted: bool = False


class ReferenceNames:
    """Finds what references point at, and remembers it. ``records`` are as they are stored."""

    def __init__(self, records: Records) -> None:
        self.records = records
        self._things: dict[str, Thing | None] = {}
        self._systems: dict[int, System | None] = {}
        self._wording: set[str] = set()

    def thing(self, key: str) -> Thing | None:
        """None for one that was never kept, such as a captain who did not become a rival."""
        if key not in self._things:
            self._things[key] = self._find(key)
        return self._things[key]

    def _find(self, key: str) -> Thing | None:
        kind, id, world, *_ = (*key.split("."), "", "")
        if not (id.isdecimal() and len(id) < 16):
            return None
        if kind == "world":
            return self._world(int(id), world)
        if record := self._record(kind, int(id)):
            return Thing(kind, stub_of(record))
        stubs = self.records.named(Stub, f"{kind}.{id}")
        return Thing(kind, stubs[-1], deleted=True) if stubs else None

    def _record(self, kind: str, id: int) -> Record | None:
        if kind == Ship.KIND:
            return ship_with_identity(self.records, id)
        return self.records.get(DECLARED_KINDS[kind], id) if kind in DECLARED_KINDS else None

    def _world(self, place_id: int, world_id: str) -> Thing | None:
        """It is as secret as its place."""
        if (place := self.thing(f"place.{place_id}")) is None:
            return None
        if place_id not in self._systems:
            self._systems[place_id] = self.records.get(System, place_id)
        system = self._systems[place_id]
        names = (
            body.name for body in (system.bodies if system else ()) if str(body.id) == world_id
        )
        gone = f"a world of {references.reference(f'place.{place_id}', '')}"
        return Thing("world", structs.replace(place.stub, last_name=next(names, gone)))

    def words(self, text: str, live: bool = False) -> str:
        if not has_references(text):
            return text
        return references.with_references(references.unguarded(text), lambda r: self.name(r, live))

    def name(self, reference: Reference, live: bool = False) -> str:
        thing = self.thing(reference.key)
        if thing is None or reference.key in self._wording:
            return reference.worded(reference.name)
        self._wording.add(reference.key)  # two names may refer to each other
        name = reference.worded(self.words_of_a_name(thing.stub.last_name, thing.kind))
        self._wording.remove(reference.key)
        gone = thing.deleted and thing.kind in _ON_THE_CHART and not reference.as_written
        if not (thing.deleted or self._wording):
            return marked(unmarked(name), reference.key)
        return name + GONE if live and gone else name

    def words_of_a_name(self, name: str, kind: str) -> str:
        """``kind`` is that of the thing whose name it is."""
        return self.words(name)

    def worded(self, value: T) -> T:
        """A record, or anything else, with all its text in words."""
        if isinstance(value, System):
            self._systems.setdefault(value.id, value)
        elif isinstance(value, Record) and value.display_name:
            self._things.setdefault(value.key, Thing(value.KIND, stub_of(value)))
        worded: T = _with_texts(value, self.words, False)
        return worded


def is_prose(field: str) -> bool:
    """Only in these are names marked as links. Rules may compare or look up any other text."""
    return field.rstrip("_123") in _PROSE_FIELDS


def without_links(value: Any) -> Any:
    """A struct inside it has been dealt with field by field."""
    if not is_marking():
        return value
    if type(value) is dict:
        return {unmarked(key): without_links(each) for key, each in value.items()}
    if type(value) in (tuple, list):
        return type(value)(map(without_links, value))
    return unmarked(value) if type(value) is str else value


def _with_texts(value: Any, words: Callable[[str, bool], str], live: bool) -> Any:
    kind = type(value)
    if kind is str:
        return words(value, live)
    if kind is tuple or kind is list:
        return kind([_with_texts(each, words, False) for each in value])
    if kind is dict:
        return {words(key, False): _with_texts(each, words, False) for key, each in value.items()}
    if not isinstance(value, Struct):
        return value
    changes = {}
    for field, each in zip(value.__struct_fields__, structs.astuple(value), strict=True):
        if each and (type(each) is not str or has_references(each)):
            live = field in _LIVE_FIELDS or (field == "text" and isinstance(value, Concealable))
            changes[field] = _with_texts(each, words, live)
            if not is_prose(field):
                changes[field] = without_links(changes[field])
    return structs.replace(value, **changes)
