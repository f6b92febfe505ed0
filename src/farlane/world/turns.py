"""The date, the turn's checklist, and how the group likes its turns played."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from farlane.dice.source import Audience
from farlane.world.hexes import Spot
from farlane.world.records import SHORT, Name, Record, declare

Mode = Literal["auto", "ask", "off"]
PlayStyle = Literal["turns", "free"]


@declare("clock", open="day turn in_turn", count="one", editable=True, called="the date", order=130)
class Clock(Record, frozen=True, kw_only=True):
    day: Annotated[int, Meta(title="Day", ge=0, le=10**7)] = 0
    turn: Annotated[int, Meta(title="Last turn played", ge=0, le=10**6)] = 0
    in_turn: bool = False  # that turn has yet to end


class Chore(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A line of the turn's checklist: one of Farlane's by ``key``, or the user's own."""

    name: Name
    key: str = ""
    mode: Annotated[Mode, Meta(title="When")] = "auto"
    table: Annotated[str, Meta(title="Table or dice to roll", max_length=SHORT)] = ""


@declare(
    "habits",
    open="show_odds ask_who style default_style",
    secret="by_hand checklist modes to_offer favourite_tables",
    count="one",
)
class Habits(Record, frozen=True, kw_only=True):
    """The group's settings: whose dice are thrown by hand, and which steps are played."""

    # Turn by turn, setting out begins a turn. None until the table has said.
    style: PlayStyle | None = None
    # What setting out in the app chooses, if the table has not said. Older campaigns have none.
    default_style: PlayStyle | None = None
    by_hand: tuple[Audience, ...] = ()
    checklist: tuple[Chore, ...] = ()
    # By trigger, where the table has changed it from the rulebook's.
    modes: dict[str, Mode] = {}
    show_odds: bool = True
    ask_who: bool = False  # before a skill throw, in place of leaving it to the best
    # Procedures that are newer than the campaign, and off until the table has been asked.
    to_offer: tuple[str, ...] = ()
    favourite_tables: tuple[str, ...] = ()  # and dice, which have buttons under Roll dice

    @property
    def style_on_setting_out(self) -> str:
        """The way to play that the next trip in the app would choose, or nothing."""
        return "" if self.style else self.default_style or ""


@declare("recent", referee_only=True, count="one")
class RecentEvents(Record, frozen=True, kw_only=True):
    """The rows of each table of events that came up lately, by their lowest totals."""

    rows: dict[str, tuple[int, ...]] = {}
    spent: dict[str, tuple[int, ...]] = {}  # rows that come up once in a campaign, and have
    told: dict[str, int] = {}  # how often each row with several texts has come up
    plots: tuple[str, ...] = ()  # those that have been offered, oldest first
    last_death: int | None = None  # the day on which one of the crew last died
    stayed_at: Spot | None = None  # where the ship was as the last turn began
    stayed: int = 0  # the whole turns that it had been there by then
