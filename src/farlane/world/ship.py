"""The crew's ships, and where the one that is under way is."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from farlane.wording import folded
from farlane.world.hexes import Spot
from farlane.world.records import (
    SHORT,
    LinkedName,
    Noted,
    Record,
    Records,
    classed,
    declare,
    link_to,
)

DriveName = Literal["transit", "fold", "wormhole"]
FittedDrive = Literal["transit", "fold", "wormhole", "both"]  # both modes of a level 5 engine
Role = Literal["engines", "turret", "other"]

FUEL_EFFICIENT = "Fuel-efficient"


@classed(open="name counts_as role working")
class Component(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    name: LinkedName
    # An entry of the catalogue, or "nothing". Empty, its name decides.
    counts_as: Annotated[str, Meta(title="Counts as", max_length=SHORT)] = ""
    role: Annotated[Role, Meta(title="Role")] = "other"
    working: Annotated[bool, Meta(title="Working")] = True


@declare(
    "ship",
    open="name type base_hull hull drive drive_damage traits counts_as components prize identity",
    count="one",
    editable=True,
    order=70,
)
class Ship(Noted, frozen=True, kw_only=True):
    """The ship that is under way."""

    name: LinkedName
    type: Annotated[str, Meta(title="Type", max_length=SHORT)] = ""
    base_hull: Annotated[int, Meta(title="Base Hull", ge=1, le=999)]
    hull: Annotated[int, Meta(title="Hull", ge=0, le=999)]
    drive: Annotated[FittedDrive, Meta(title="Drive")] = "transit"
    drive_damage: Annotated[int, Meta(title="Drive damage", ge=0, le=9)] = 0
    traits: Annotated[tuple[str, ...], Meta(title="Traits")] = ()
    counts_as: dict[str, str] = {}  # by trait
    components: tuple[Component, ...] = ()
    prize: Annotated[bool, Meta(title="Taken as a prize")] = False  # a yard pays little for one
    # Text refers to a ship by this, whether it is under way or laid up. A campaign's first has 0.
    identity: int = 0

    @property
    def key(self) -> str:
        return f"{Ship.KIND}.{self.identity}"

    @property
    def drive_modes(self) -> tuple[DriveName, ...]:
        return ("fold", "wormhole") if self.drive == "both" else (self.drive,)

    @property
    def drive_words(self) -> str:
        return " and ".join(self.drive_modes)

    def counted_as(self, trait: str) -> str:
        """The trait of the rules that it counts as, if any. Hyphens and letter case don't count."""
        chosen = folded(self.counts_as.get(trait, trait)).replace(" ", "-")
        return FUEL_EFFICIENT if chosen == folded(FUEL_EFFICIENT) else ""

    def working(self, role: Role) -> list[Component]:
        return [part for part in self.components if part.role == role and part.working]


@declare(
    "laid_up",
    open="place charged_on vessel provisions",
    addable=True,
    word="laid-up",
    noun="laid-up ship",
    order=71,
)
class LaidUpShip(Ship, frozen=True, kw_only=True):
    """Another of the crew's ships. It keeps its own part of Position and of Sailing."""

    base_hull: Annotated[int, Meta(title="Base Hull", ge=1, le=999)] = 25
    hull: Annotated[int, Meta(title="Hull", ge=0, le=999)] = 25
    place: Annotated[int, link_to("place", "At")] = 0  # with none, it is wherever the crew is
    charged_on: int = 0
    vessel: Annotated[str, Meta(max_length=SHORT)] = ""
    provisions: Annotated[int, Meta(title="Days of provisions", ge=0, le=9999)] = 0


def ship_with_identity(records: Records, identity: int) -> Ship | None:
    if (ship := records.get(Ship)) and ship.identity == identity:
        return ship
    return next((each for each in records.all(LaidUpShip) if each.identity == identity), None)


@declare("ship_sold", referee_only=True)
class ShipSold(Record, frozen=True, kw_only=True):
    """A ship of a yard's stock that the crew has bought."""

    name: str  # its key in that stock


@declare(
    "position",
    open="spot orbit in_space charged_on departed signalling track feature bound_for",
    count="one",
)
class Position(Record, frozen=True, kw_only=True):
    spot: Spot
    orbit: int | None = None  # None is the main world's
    # Between ports, where nothing can be repaired or bought, though nearest to ``spot``.
    in_space: bool = False
    charged_on: int = 0  # the day from which the drive can be used again
    departed: Spot | None = None
    signalling: bool = False
    feature: int = 0  # the place that the crew has put in at, in a hex of the sea that has several
    bound_for: int = 0  # the place that the ship last set out for or put in at, if one was named
    track: tuple[Spot, ...] = ()  # the latest trip
