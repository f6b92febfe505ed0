"""What all records share, and the declaration that makes a class a kind of record."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, ClassVar, Literal, NamedTuple, Protocol, TypeVar, get_type_hints

from msgspec import Meta, Struct

from farlane import limits, references
from farlane.world.hexes import Box, Spot

# A field whose type carries a Meta title can be edited by the user, under that title.
Name = Annotated[str, Meta(title="Name", min_length=1, max_length=limits.NAME_CHARACTERS)]
LONG = limits.TEXT_CHARACTERS
SHORT = limits.NAME_CHARACTERS
# As a Meta's ``extra``: names that are typed in the field become references, as in any long text.
LINKED = {"linked": True}
AS_WRITTEN = {"linked": False}  # in this long text they stay as the user wrote them
LinkedName = Annotated[str, Meta(title="Name", min_length=1, max_length=SHORT, extra=LINKED)]

_SECRECY = ("hidden", "unexplored", "withheld")


def link_to(kind: str, title: str) -> Meta:
    """For a field that holds the id of a record of this kind, or 0. Users type its name."""
    return Meta(title=title, ge=0, extra={"links_to": kind})


def sum_of_money(title: str) -> Meta:
    """For a field that is in the small unit. Users type it in the unit that they see."""
    return Meta(title=title, ge=0, le=limits.LARGEST_NUMBER, extra={"money": True})


S = TypeVar("S", bound=Struct)
R = TypeVar("R", bound="Record")
# Carried lists are shown with the crew and the ship, and standing ones with the ledger.
ListGroup = Literal["carried", "standing"]


class Classing(NamedTuple):
    open: frozenset[str]
    secret: frozenset[str]


# Only what is open here is ever copied for the players. A test fails if a field is in neither set.
CLASSINGS: dict[type[Struct], Classing] = {}
# The kinds whose modules have been imported. campaign/record_kinds.py has them all.
DECLARED_KINDS: dict[str, type["Record"]] = {}


def classed(open: str = "", secret: str = "") -> Callable[[type[S]], type[S]]:
    """Name the fields of a struct that the players may and may not see, besides inherited ones."""

    def keep(struct: type[S]) -> type[S]:
        bases = [CLASSINGS[base] for base in struct.__mro__[1:] if base in CLASSINGS]
        CLASSINGS[struct] = Classing(
            frozenset(open.split()).union(*(base.open for base in bases)),
            frozenset(secret.split()).union(*(base.secret for base in bases)),
        )
        return struct

    return keep


class Listing(Struct, frozen=True):
    """A kind's list in ``farlane crew``, the app, the players' page, the book and the vault."""

    group: ListGroup
    heading: str  # in lower case, it is also the list's key in JSON
    prompt: str  # in the app's empty box for a new one
    detail: str = ""  # the field that is shown after the name
    unless: str = ""  # a record that has this field set is listed elsewhere
    only: str = ""  # a switch, without which a record is not listed
    marks: dict[str, str] = {}  # by switch: the words that follow the name while it is on
    optional: bool = False  # the list is left out while it is empty


class Declaration(Struct):
    """Put ``@declare(...)`` on a record class. Commands, pages and exports all go by it."""

    kind: str  # as it is stored
    # Names of fields, with spaces between, as for ``classed``.
    open: str = ""
    secret: str = ""
    # Open fields that the referee can withhold, one record at a time, with their titles.
    withholdable: dict[str, str] = {}
    referee_only: bool = False  # the players get none of it, so its fields are not classed
    # Every campaign has "one" of some kinds. One "in play" lasts only as long as its procedure.
    count: Literal["one", "many", "in play"] = "many"
    editable: bool = False  # with set, note, hide and remove, and in the app's forms
    addable: bool = False  # and so editable. Every field but its title needs a default
    word: str = ""  # at the command line, if it is not ``kind``
    noun: str = ""  # in messages, if it is not ``kind``
    titled_by: str = "name"
    called: str = ""  # in place of a title, if it has no such field
    # Two of one name are interchangeable, and typed text that has the name need not mean one.
    common_name: bool = False
    unknown: str = "something"  # what the players read in place of one that they don't know
    listing: Listing | None = None
    order: int = 1000  # its place among the kinds, in help and in lists

    def __post_init__(self) -> None:
        self.editable = self.editable or self.addable
        self.word, self.noun = self.word or self.kind, self.noun or self.kind

    def __call__(self, record: type[R]) -> type[R]:
        if self.kind in DECLARED_KINDS:
            raise TypeError(f"Two records are declared as “{self.kind}”.")
        if self.listing and not (self.editable and issubclass(record, Concealable)):
            raise TypeError(f"To be listed, a {self.noun} must be editable and Concealable.")
        record.KIND, record.DECLARED = self.kind, self
        DECLARED_KINDS[self.kind] = record
        return record if self.referee_only else classed(self.open, self.secret)(record)


declare = Declaration  # as a decorator, it reads better in lower case


@classed(open="id")
class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The unit of saving and of undo. A kind that a campaign has only one of keeps id 0."""

    KIND: ClassVar[str]
    DECLARED: ClassVar[Declaration]
    id: int = 0

    @property
    def key(self) -> str:
        return f"{self.KIND}.{self.id}"

    @property
    def display_name(self) -> str:
        """Nothing, if text cannot refer to its kind."""
        declared = self.DECLARED
        return str(getattr(self, declared.titled_by, "")) if declared.editable else ""

    @property
    def ref(self) -> str:
        """Write this in stored text, in place of its name. A foe, with no id, has only a name."""
        saved = self.id or self.DECLARED.count == "one"
        name = self.display_name
        return references.reference(self.key, name) if saved else name

    def guard(self, words: str, fact: str = "") -> str:
        """``words``, for as long as the players know of this record, and of that fact of it."""
        return references.guarded(f"{self.key}.{fact}" if fact else self.key, words)

    def extent(self) -> tuple[Spot, Spot] | None:
        """Two corners of the record's place on the chart, by which it is found."""
        return None


@classed(open="text", secret="secret column")
class Note(Struct, frozen=True, omit_defaults=True):
    text: str
    secret: bool = False
    column: str = ""  # of the spreadsheet that it came from


@classed(open="notes fields", secret="withheld")
class Noted(Record, frozen=True, kw_only=True):
    """A record that can carry the user's notes and custom fields."""

    notes: tuple[Note, ...] = ()
    fields: dict[str, str] = {}
    # Facts kept from the players: names of its own fields, or ``field.NAME`` for a custom one.
    withheld: tuple[str, ...] = ()


@classed(secret="hidden")
class Concealable(Noted, frozen=True, kw_only=True):
    """A record that can be hidden from the players as a whole."""

    hidden: Annotated[bool, Meta(title="Hidden from the players")] = False


@declare("stub", referee_only=True)
class Stub(Record, frozen=True, kw_only=True):
    """What is left of a deleted thing, so that text which refers to it still reads."""

    name: str  # the thing's key
    last_name: str
    hidden: bool = False
    unexplored: bool = False
    withheld: tuple[str, ...] = ()


def stub_of(record: Record) -> Stub:
    secrecy = {key: getattr(record, key) for key in _SECRECY if hasattr(record, key)}
    if getattr(record, "unmet", False):
        secrecy["unexplored"] = True
    return Stub(name=record.key, last_name=record.display_name, **secrecy)


class Records(Protocol):
    """A campaign's records, read as they are needed. Lists come oldest first."""

    def name_of(self, record: Record) -> str:
        """For text about it: a reference while acting, and its name in words while reading."""

    def seed(self) -> str:
        """The campaign's, for what must come out the same each time that it is looked at."""

    def get(self, kind: type[R], id: int = 0) -> R | None: ...

    def all(self, kind: type[R]) -> list[R]: ...

    def latest(self, kind: type[R], most: int) -> list[R]: ...

    def named(self, kind: type[R], name: str) -> list[R]: ...

    def names(self, *kinds: type[Record]) -> list[str]: ...

    def named_in(self, kind: type[R], text: str) -> list[R]:
        """Those whose name, less any "The", is somewhere in the text."""

    def called_after_others(self, kind: type[R]) -> list[R]:
        """Those with a reference in their name, which ``named`` knows only as it was written."""

    def matching(self, kind: type[R], words: str, most: int) -> list[R]:
        """Those with ``words`` in their name, the ones that start with them first."""

    def flagged(self, kind: type[R], flag: str, value: int | str = True) -> list[R]:
        """Those whose field of this name has this value, which must not be its default."""

    def inside(self, kind: type[R], box: Box) -> list[R]:
        """Those with a corner in ``box``. The cost does not grow with the chart."""

    def crossing(self, kind: type[R], box: Box) -> list[R]:
        """Those whose extent overlaps ``box``, even with both corners outside it."""

    def corners(self, kind: type[Record], box: Box) -> list[tuple[int, int, int, int]]:
        """As ``inside``, but only each extent's x, y, x, y. Much quicker than whole records."""

    def add(self, record: R) -> R:
        """Keep a new record, and return it with an id that was never used before."""

    def new_id(self) -> int:
        """For a record that text refers to before it is kept."""

    def put(self, record: Record) -> None: ...

    def delete(self, record: Record) -> None: ...


@cache
def range_of(kind: type, field: str) -> tuple[int, int]:
    """The lowest and highest values that a number field allows."""
    meta = get_type_hints(kind, include_extras=True)[field].__metadata__[0]
    return meta.ge, meta.le


def clamped(kind: type, field: str, value: int) -> int:
    low, high = range_of(kind, field)
    return max(low, min(high, value))


class Picture(Struct, frozen=True):
    """A backdrop, or a picture in the journal. It is upright, so its size is as it is shown."""

    media_type: str
    data: bytes
    width: int
    height: int
