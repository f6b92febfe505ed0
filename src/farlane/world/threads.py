"""Threads, which are what the crew has left unfinished, and the offers on a port's board."""

from typing import Annotated, Literal

from msgspec import Meta

from farlane.dice.tables import Row
from farlane.world.records import (
    LINKED,
    LONG,
    SHORT,
    Concealable,
    Record,
    declare,
    link_to,
    sum_of_money,
)

ThreadKind = Literal["contract", "lead", "debt", "feud", "goal", "freight", "passage"]
ThreadState = Literal["open", "done", "failed", "dropped"]
MOST_STAGES = 4


@declare(
    "thread",
    open="name kind state about aim patron destination deadline reward penalty origin owner "
    "stage began ended",
    secret="opponent person faction target base hook plot marks killed timed late not_before again "
    "judged arrived settled",
    withholdable={"about": "What it is about", "patron": "Patron", "reward": "Reward"},
    addable=True,
    unknown="another matter",
    order=95,
)
class Thread(Concealable, frozen=True, kw_only=True):
    """Without a ``plot`` it is a plain delivery, which is done when the ship arrives in time."""

    name: Annotated[str, Meta(title="Title", min_length=1, max_length=SHORT, extra=LINKED)]
    kind: Annotated[ThreadKind, Meta(title="Kind")] = "contract"
    state: Annotated[ThreadState, Meta(title="State")] = "open"
    about: Annotated[str, Meta(title="About", max_length=LONG)] = ""
    # These three are of the present stage.
    aim: Annotated[str, Meta(title="To do next", max_length=LONG)] = ""
    destination: Annotated[int, link_to("place", "Destination")] = 0
    deadline: Annotated[int, Meta(title="Deadline (a day, or 0)", ge=0, le=10**7)] = 0
    reward: Annotated[int, sum_of_money("Reward")] = 0
    penalty: Annotated[int, sum_of_money("Cost of failure")] = 0
    patron: Annotated[int, link_to("person", "Patron")] = 0
    opponent: Annotated[int, link_to("person", "Opponent")] = 0
    faction: Annotated[int, link_to("faction", "Faction")] = 0
    owner: Annotated[int, link_to("member", "Whose goal")] = 0
    plot: Annotated[str, Meta(title="Plot (a table)", max_length=SHORT)] = ""
    person: int = 0  # a third who has a part in it
    origin: int = 0  # the place where it began
    target: int = 0  # the place that the rumour, hook or base behind it is about
    base: int = 0  # the orbit of that pirate base
    hook: int = 0  # a checksum of the words of that hook
    stage: int = 1
    marks: tuple[str, ...] = ()  # tags, by which later scenes remember earlier ones
    killed: tuple[int, ...] = ()  # people whom its own scenes killed, and who keep their parts
    timed: bool = False  # each stage gets a deadline
    late: str = ""  # what is told if one is missed
    not_before: int = 0  # the turn until which its scene waits
    again: bool = False  # its scene is to come up again
    judged: bool = False  # this stage has said what its patron thinks
    arrived: bool = False  # the ship reached this stage's place in time
    settled: bool = False  # it has paid or been billed, and does neither again if it is reopened
    began: int = 0  # days
    ended: int = 0


@declare("offer", referee_only=True)
class Offer(Record, frozen=True, kw_only=True):
    """Work on a port's board: a thread that has not been taken on, or a job done on the spot."""

    place: int
    lapses: int  # the last day on which it can be taken
    thread: Thread | None = None
    days_allowed: int = 0  # for its first stage
    job: Row | None = None  # with its names filled in
    member: int = 0  # whom the job is about
    rival: int = 0
    rumours: tuple[int, ...] = ()  # those that add up to it, by id
