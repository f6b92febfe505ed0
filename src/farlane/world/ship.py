"""The crew's ship, and where it is."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from farlane.wording import folded
from farlane.world.hexes import Spot
from farlane.world.records import SHORT, LinkedName, Noted, Record, classed, declare

DriveName = Literal["transit", "fold", "wormhole"]
Role = Literal["engines", "turret", "other"]

FUEL_EFFICIENT = "Fuel-efficient"


@classed(open="name counts_as role working")
class Component(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: LinkedName
    # An entry of the catalogue, or "nothing". Empty, its name decides.
    counts_as: Annotated[str, Meta(title="Counts as", max_length=SHORT)] = ""
    role: Annotated[Role, Meta(title="Role")] = "other"
    working: Annotated[bool, Meta(title="Working")] = True


@declare(
    "ship",
    open="name type base_hull hull drive drive_damage traits counts_as components",
    count="one",
    editable=True,
    order=70,
)
class Ship(Noted, frozen=True, kw_only=True):
    name: LinkedName
    type: Annotated[str, Meta(title="Type", max_length=SHORT)] = ""
    base_hull: Annotated[int, Meta(title="Base Hull", ge=1, le=999)]
    hull: Annotated[int, Meta(title="Hull", ge=0, le=999)]
    drive: Annotated[DriveName, Meta(title="Drive")] = "transit"
    drive_damage: Annotated[int, Meta(title="Drive damage", ge=0, le=9)] = 0
    traits: Annotated[tuple[str, ...], Meta(title="Traits")] = ()
    counts_as: dict[str, str] = {}  # by trait
    components: tuple[Component, ...] = ()

    def counted_as(self, trait: str) -> str:
        """The trait of the rules that it counts as, if any. Hyphens and letter case don't count."""
        chosen = folded(self.counts_as.get(trait, trait)).replace(" ", "-")
        return FUEL_EFFICIENT if chosen == folded(FUEL_EFFICIENT) else ""

    def working(self, role: Role) -> list[Component]:
        return [part for part in self.components if part.role == role and part.working]


@declare("position", open="spot orbit in_space charged_on departed signalling track", count="one")
class Position(Record, frozen=True, kw_only=True):
    spot: Spot
    orbit: int | None = None  # None is the main world's
    # Between ports, where nothing can be repaired or bought, though nearest to ``spot``.
    in_space: bool = False
    charged_on: int = 0  # the day from which the drive can be used again
    departed: Spot | None = None
    signalling: bool = False
    track: tuple[Spot, ...] = ()  # the latest trip
