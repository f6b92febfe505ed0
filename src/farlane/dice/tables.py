"""Random tables, and what their rows can carry."""

import re
from typing import Literal

from msgspec import Struct, structs

from farlane import limits
from farlane.dice.notation import Dice, is_dice

Standing = Literal["published", "ruling", "ours", "house"]

_BRACES = re.compile(r"\{([^{}]*)\}")
LITERAL = "'"  # as in a spreadsheet: {'2d6} is shown as {2d6}, and is not rolled
NO_END = limits.LARGEST_NUMBER  # the far end of a row such as 12+ or 0-, if the dice don't set it


def as_shown(text: str) -> str:
    return text.replace("{" + LITERAL, "{")


def _gap(name: str) -> str:
    """``[given]``, for ``{people.given}``."""
    if name.startswith(LITERAL):
        return as_shown(f"{{{name}}}")
    return f"[{re.sub('[-_]', ' ', name.rpartition('.')[2].partition(' on ')[0].lower())}]"


def with_gaps_named(text: str) -> str:
    """For a row that is rolled without the procedure that would fill its braces."""
    return _BRACES.sub(lambda found: _gap(found[1]), text)


class Outcome(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Narration, and the effects that go with it, such as ``hull -1d3``."""

    text: str = ""
    effects: tuple[str, ...] = ()


class Trial(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A skill throw, by the crew's best at ``skill`` unless the table chooses another."""

    skill: str
    modifier: int = 0
    success: Outcome = Outcome()
    failure: Outcome = Outcome()


class Choice(Outcome, frozen=True, kw_only=True):
    """Something the crew may do about a row. It is offered only if they can pay ``cost``."""

    label: str
    cost: int = 0
    trial: Trial | None = None


class Row(Outcome, frozen=True, kw_only=True):
    low: int
    high: int
    result: str
    trial: Trial | None = None
    choices: tuple[Choice, ...] = ()
    # A house row with nothing to apply waits for a ruling, unless it is only there to be read.
    text_only: bool = False
    # What the procedure that owns the table needs to know, such as a ship type's Hull.
    facts: dict[str, int | float | str | bool | tuple[str, ...]] = {}

    @property
    def heading(self) -> str:
        """The result, before what is in its braces has been rolled."""
        return _BRACES.sub(lambda m: m[1] if is_dice(m[1]) else _gap(m[1]), self.result)

    @property
    def meaning(self) -> str:
        """What is shown beside its dice. A result that has gaps is told once they are filled."""
        return self.heading if all(map(is_dice, _BRACES.findall(self.result))) else ""

    @property
    def width(self) -> int:
        """How many totals it is written for. One such as 12+ counts once."""
        return 1 if self.high == NO_END else self.high - self.low + 1

    @property
    def span(self) -> str:
        if self.high == NO_END:
            return f"{self.low}+"
        if self.low == -NO_END:
            return f"{self.high}-"
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class Table(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    dice: Dice
    rows: tuple[Row, ...]
    standing: Standing = "house"
    collection: str = ""  # the book, folder or workbook that it came in
    group: str = ""  # its part of that
    credit: str = ""  # whose work it is, and under what licence

    @property
    def eventful(self) -> bool:
        """Whether it makes things happen, as opposed to giving names and descriptions."""
        return any(row.effects or row.trial or row.choices for row in self.rows)

    def modified(self, modifier: int) -> "Table":
        return structs.replace(self, dice=self.dice + modifier) if modifier else self

    def totals_of(self, row: Row) -> range:
        """The end rows reach as far as the dice do."""
        low = self.dice.low if row is self.rows[0] else row.low
        return range(low, (self.dice.high if row is self.rows[-1] else row.high) + 1)

    def index_at(self, total: int) -> int:
        """Rows are in order, and a modified roll past either end reads the row at that end."""
        for index, row in enumerate(self.rows):
            if total <= row.high:
                return index
        return len(self.rows) - 1
