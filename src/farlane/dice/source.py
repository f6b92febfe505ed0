"""What a rule may ask for. Rules own no dice; a source decides where the answers come from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from enum import StrEnum
from typing import Literal, TypeVar

from msgspec import Struct, structs

from farlane.dice.notation import Dice
from farlane.dice.tables import Row, Table

T = TypeVar("T")
Group = TypeVar("Group", bound=Hashable)


# What a line of the journal is, so that a report can retell it without reading its words.
LineKind = Literal[
    "story",
    "books",  # bookkeeping, which no reader of a story would miss
    "edit",  # what was changed on a sheet. The players never read it
    "gain",
    "trip",  # about: from where to where
    "landfall",  # about: where and when
    "discovery",
    "thread",  # about: opened, done, failed or dropped. Its fact ``thread`` refers to the thread
    "scene",  # a stage of a thread opens. about: the scene's title. It has the fact ``thread`` too
    "round",
    "row",  # a roll on a table
    "pick",
    "choice",  # about: the option taken
]


class Audience(StrEnum):
    """Whose roll it is. The first four can be thrown by hand."""

    SHIP = "ship"
    CREW = "crew"
    WORLD = "world"
    ENEMY = "enemy"
    SECRET = "secret"  # journalled for the referee, and never asked
    QUIET = "quiet"  # generation and wording: neither journalled nor asked


class Ask(Struct, frozen=True):
    """Why a rule wants a roll or a decision, in words for the table."""

    key: str
    label: str
    audience: Audience = Audience.QUIET
    passed: str = "Success"
    failed: str = "Failure"
    detail: str = ""
    stale: tuple[int, ...] = ()  # totals that the computer rolls again; real dice stand
    subject: str = ""  # who or what it is about, which tells it from others of its key
    likely: tuple[int, ...] = ()  # totals that the computer takes more often
    member: int = 0  # the id of the crew member whose throw or decision it is

    def by(self, member: int) -> "Ask":
        """As this member's own, so that it waits for their player if they have a seat."""
        return structs.replace(self, member=member) if member else self

    def about(self, subject: str, detail: str = "") -> "Ask":
        label = f"{self.label}: {subject}"
        return structs.replace(self, label=label, detail=detail, subject=subject)


class Option(Struct, frozen=True, omit_defaults=True):
    key: str
    label: str
    detail: str = ""


class Source(ABC):
    def throw(self, ask: Ask, dice: Dice, target: int) -> bool:
        """Whether ``dice`` come to ``target`` or more."""
        return self.roll(ask, dice) >= target

    def roll_grouped(
        self,
        ask: Ask,
        dice: Dice,
        classify: Callable[[int], Group],
        describe: Callable[[Group], str] = str,
    ) -> Group:
        """Roll, and keep only what matters of the total, so that the odds branch on no more."""
        return classify(self.roll(ask, dice))

    @abstractmethod
    def roll(self, ask: Ask, dice: Dice) -> int:
        """The total itself."""

    @abstractmethod
    def pick(self, ask: Ask, items: Sequence[T], describe: Callable[[T], str] = str) -> T:
        """One of ``items``, each as likely as the next."""

    def choose(self, ask: Ask, options: Sequence[Option], default: str = "") -> str:
        """The key of a player's decision. Default tactics take ``default``, or else the first."""
        return default or options[0].key

    def tell(  # noqa: B027
        self,
        text: str,
        *,
        secret: bool = False,
        kind: LineKind = "story",
        about: str = "",
        **facts: str,
    ) -> None:
        """Narrate. Only play listens.

        ``facts`` are for a report: who ``fell``, ``died`` or ``joined``, or an ``aside`` that ends
        the text. A question's line has its ``subject``, and its ``option`` or what was ``picked``.
        A line that ``closes`` a meeting ends its paragraph. The architecture page lists the rest.
        """

    def roll_under(self, ask: Ask, dice: Dice, most: int, yes: str, no: str) -> bool:
        """Whether ``dice`` come to ``most`` or less, which is told as ``yes`` or ``no``."""
        return self.roll_grouped(ask, dice, lambda n: n <= most, lambda under: yes if under else no)

    def roll_on(self, ask: Ask, table: Table, modifier: int = 0) -> Row:
        rolled, rows = table.dice + modifier, table.rows
        return rows[self.roll_grouped(ask, rolled, table.index_at, lambda at: rows[at].heading)]
