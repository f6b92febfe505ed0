"""What everything kept in a campaign has in common."""

from functools import cache
from typing import Annotated, ClassVar, Protocol, TypeVar, get_type_hints

from msgspec import Meta, Struct

from farlane import limits
from farlane.world.hexes import Box, Spot

# A field whose type carries a Meta title can be edited by the user, under that title.
Name = Annotated[str, Meta(title="Name", min_length=1, max_length=limits.NAME_CHARACTERS)]
LONG = limits.TEXT_CHARACTERS
SHORT = limits.NAME_CHARACTERS


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The unit of saving and of undo. A kind that a campaign has only one of keeps id 0."""

    KIND: ClassVar[str]
    id: int = 0

    def extent(self) -> tuple[Spot, Spot] | None:
        """Two corners of the record's place on the chart, by which it is found."""
        return None


class Note(Struct, frozen=True, omit_defaults=True):
    text: str
    secret: bool = False
    column: str = ""  # of the spreadsheet that it came from


class Noted(Record, frozen=True, kw_only=True):
    """A record that can carry the user's notes and custom fields."""

    notes: tuple[Note, ...] = ()
    fields: dict[str, str] = {}
    # Facts kept from the players: names of its own fields, or ``field.NAME`` for a custom one.
    withheld: tuple[str, ...] = ()


class Concealable(Noted, frozen=True, kw_only=True):
    hidden: Annotated[bool, Meta(title="Hidden from the players")] = False


R = TypeVar("R", bound=Record)


class Records(Protocol):
    """A campaign's records, read as they are needed. Lists come oldest first."""

    def get(self, kind: type[R], id: int = 0) -> R | None: ...

    def all(self, kind: type[R]) -> list[R]: ...

    def latest(self, kind: type[R], most: int) -> list[R]: ...

    def named(self, kind: type[R], name: str) -> list[R]: ...

    def names(self, *kinds: type[Record]) -> list[str]: ...

    def matching(self, kind: type[R], words: str, most: int) -> list[R]:
        """Those with ``words`` in their name, the ones that start with them first."""

    def flagged(self, kind: type[R], flag: str, value: bool | str = True) -> list[R]:
        """Those whose field of this name has this value, which must not be its default."""

    def inside(self, kind: type[R], box: Box) -> list[R]:
        """Those with a corner in ``box``. The cost does not grow with the chart."""

    def crossing(self, kind: type[R], box: Box) -> list[R]:
        """Those whose extent overlaps ``box``, even with both corners outside it."""

    def corners(self, kind: type[Record], box: Box) -> list[tuple[int, int, int, int]]:
        """As ``inside``, but only each extent's x, y, x, y. Much quicker than whole records."""

    def add(self, record: R) -> R:
        """Keep a new record, and return it with an id that was never used before."""

    def put(self, record: Record) -> None: ...

    def delete(self, record: Record) -> None: ...


@cache
def range_of(kind: type, field: str) -> tuple[int, int]:
    meta = get_type_hints(kind, include_extras=True)[field].__metadata__[0]
    return meta.ge, meta.le


def clamped(kind: type, field: str, value: int) -> int:
    low, high = range_of(kind, field)
    return max(low, min(high, value))


class Picture(Struct, frozen=True):
    """Its pixels are upright, so ``width`` and ``height`` are as it is shown."""

    media_type: str
    data: bytes
    width: int
    height: int
