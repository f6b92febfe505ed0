"""What players add from their seats: the shared notebook, and their proposals."""

from typing import Annotated

from msgspec import Meta

from farlane.world.hexes import Spot
from farlane.world.records import (
    AS_WRITTEN,
    LONG,
    Concealable,
    Listing,
    Record,
    declare,
    link_to,
)


@declare(
    "notebook",
    open="text author",
    addable=True,
    noun="notebook entry",
    titled_by="text",
    listing=Listing(
        "standing", "Notebook", "Something for the players to remember…", optional=True
    ),
    order=105,
)
class NotebookEntry(Concealable, frozen=True, kw_only=True):
    text: Annotated[str, Meta(title="Text", min_length=1, max_length=LONG, extra=AS_WRITTEN)]
    author: Annotated[int, link_to("member", "By the player of")] = 0  # 0 is the referee


@declare("seat_proposal", referee_only=True)
class SeatProposal(Record, frozen=True, kw_only=True):
    """An option of the question that is waiting, or a route from where the ship is."""

    member: int
    option: str = ""
    path: tuple[Spot, ...] = ()
    drive: str = ""
    place: int = 0  # the one that is meant, where the last hex has several
