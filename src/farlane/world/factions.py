"""What the factions' turns leave behind. ``Faction`` itself is part of the chart."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from farlane.world.chart import ChangeKind, Place
from farlane.world.records import (
    LINKED,
    LONG,
    SHORT,
    Concealable,
    Record,
    Records,
    declare,
    link_to,
)

TROUBLE_AT_WORST = 3  # the turn for the worse at which a world's trouble changes the chart
TROUBLE_OVER = -1


@declare("faction_turns", referee_only=True, count="one")
class FactionTurns(Record, frozen=True, kw_only=True):
    """A faction whose own ``turns`` are fewer than those ``played`` has some to catch up on."""

    played: int = 0
    day: int = 0  # of the last one
    changed: bool = False  # a clock has filled
    # Unless Farlane rolled the chart and has watched it since, all of it may be the user's work.
    rolled: bool = False
    typed: tuple[str, ...] = ()  # such as "place.12", "faction.3.aim" or "faction.3.territory"
    troubles: dict[int, int] = {}  # by place: its turns for the worse, or TROUBLE_OVER
    newest_port: int = 0  # at sea, the last place that was considered for a capital
    entered: int = 0  # the faction whose border the ship has crossed, until it stops in a port
    received: dict[int, int] = {}  # by faction: the day on which it last met the ship

    def is_typed(self, record: Record, fact: str = "") -> bool:
        """Whether the record, or that fact of it, is the user's own work."""
        return (f"{record.key}.{fact}" if fact else record.key) in self.typed

    def without_aim_of(self, faction: Record) -> "FactionTurns":
        """Once its aim is no longer the one that the user wrote."""
        typed = tuple(key for key in self.typed if key != f"{faction.key}.aim")
        return structs.replace(self, typed=typed)


def turns_of(records: Records) -> FactionTurns:
    return records.get(FactionTurns) or FactionTurns()


class Change(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a full clock, or a trouble that comes to a head, does to a place."""

    kind: ChangeKind
    place: int = 0
    other: int = 0  # the far end of a route
    faction: int = 0  # or 0, for a world's own trouble
    goods: str = ""
    days: int = 0  # that a disruption lasts
    news: str = ""


@declare("proposal", referee_only=True)
class Proposal(Record, frozen=True, kw_only=True):
    """A change that waits in the tray for a yes or a no."""

    change: Change
    day: int
    why: str  # it was not simply made


@declare(
    "disruption",
    open="name kind place other goods faction",
    secret="ends",
    editable=True,
    order=98,
)
class Disruption(Concealable, frozen=True, kw_only=True):
    """A closed port, a blockaded route, a shortage or a glut. None stops a ship from moving."""

    name: Annotated[str, Meta(title="Name", min_length=1, max_length=LONG)]
    kind: Literal["close", "blockade", "shortage", "glut"]
    place: Annotated[int, link_to("place", "Place")] = 0
    other: Annotated[int, link_to("place", "The route's other end")] = 0
    goods: Annotated[str, Meta(title="Goods", max_length=SHORT)] = ""
    faction: Annotated[int, link_to("faction", "Faction")] = 0
    ends: Annotated[int, Meta(title="The day on which it ends", ge=0, le=10**8)] = 0


def disruptions_at(records: Records, place: Place, kind: str = "") -> list[Disruption]:
    """Of one kind, or of any. A blockade is at both ends of its route."""
    ends = (records.flagged(Disruption, end, place.id) for end in ("place", "other"))
    return [each for found in ends for each in found if kind in ("", each.kind)]


def is_closed(records: Records, port: Place) -> bool:
    """It has no work and no trade. It sells only what a ship needs to leave."""
    return any(not each.hidden for each in disruptions_at(records, port, "close"))


@declare(
    "countdown",
    open="name steps progress",
    secret="outcome place every since",
    withholdable={"progress": "Progress"},
    addable=True,
    order=96,
)
class Countdown(Concealable, frozen=True, kw_only=True):
    """A clock of the user's own, on anything at all. It starts hidden."""

    name: Annotated[str, Meta(title="Name", min_length=1, max_length=SHORT, extra=LINKED)]
    steps: Annotated[int, Meta(title="Steps", ge=1, le=24)] = 6
    progress: Annotated[int, Meta(title="Progress", ge=0, le=24)] = 0
    every: Annotated[int, Meta(title="Days to a step, or 0", ge=0, le=10**6)] = 0
    outcome: Annotated[str, Meta(title="The news when it fills", max_length=LONG)] = ""
    place: Annotated[int, link_to("place", "Place")] = 0
    since: int = 0  # the day from which ``every`` is counted

    @property
    def moves_in_secret(self) -> bool:
        return self.hidden or "progress" in self.withheld
