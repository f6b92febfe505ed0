"""What is in a ship's hold."""

from typing import Annotated

from msgspec import Meta

from farlane.world.records import SHORT, Concealable, LinkedName, declare, sum_of_money


@declare(
    "cargo",
    open="name quantity counts_as paid thread passengers ship",
    addable=True,
    common_name=True,
    unknown="cargo",
    order=75,
)
class Cargo(Concealable, frozen=True, kw_only=True):
    """Lots of one thing. They are the crew's own, unless they are carried for a thread."""

    name: LinkedName
    quantity: Annotated[int, Meta(title="Lots", ge=1, le=9999)] = 1
    # One of the market's goods, by which it is priced. Empty, its name decides.
    counts_as: Annotated[str, Meta(title="Counts as", max_length=SHORT)] = ""
    paid: Annotated[int, sum_of_money("Paid for each lot")] = 0
    thread: int = 0
    passengers: bool = False  # each takes the room of a lot
    ship: int = 0  # the laid-up ship that holds it, or 0 for the one under way
