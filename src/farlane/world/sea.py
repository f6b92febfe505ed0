"""The Æther sea: its hexes, and the state of the ship that sails it."""

from typing import Annotated, Literal

from msgspec import Meta

from farlane.world.hexes import Spot
from farlane.world.records import SHORT, Record, declare

Terrain = Literal["space", "nebula", "asteroids", "dust", "storm"]
Feature = Literal["planet", "starbase", "lair", "derelict", "wormhole"]
Fog = Literal["unknown", "seen", "visited"]
Hands = Literal["trained", "poor", "short"]
FractionText = Annotated[str, Meta(pattern=r"^[0-9]{1,4000}(/[1-9][0-9]{0,3999})?$")]
Rig = Literal["best", "sails", "oars", "other"]

# Headings are numbered from 0, in the order of ``hexes.neighbours``.
HEADINGS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
POINTS = ("N", "NE", "SE", "S", "SW", "NW")


def opposite(heading: int) -> int:
    return (heading + 3) % 6


def terrain_words(terrain: Terrain | None) -> str:
    return {None: "unknown waters", "space": "open space"}.get(terrain, str(terrain))


@declare("hex", open="spot terrain fog current flow onward unsold", secret="settled")
class SeaHex(Record, frozen=True, kw_only=True):
    """A hex that has no record has not been rolled or painted yet."""

    spot: Spot
    terrain: Terrain
    settled: bool = False  # its features have been rolled
    fog: Fog = "unknown"
    current: Literal["none", "current", "confluence"] = "none"
    flow: Annotated[int, Meta(ge=0, le=5)] | None = None  # the current's heading, once joined up
    onward: bool = False  # the current runs on into the hex at that heading
    unsold: bool = False  # the crew's lookout charted it, and no port has paid for it yet

    def extent(self) -> tuple[Spot, Spot]:
        return self.spot, self.spot


@declare("sea", secret="open_seas settled lone_mouths", count="one")
class Sea(Record, frozen=True, kw_only=True):
    open_seas: bool = False
    settled: int = 0  # hexes
    lone_mouths: tuple[Spot, ...] = ()  # rolled wormholes that wait for a partner


@declare(
    "sailing",
    open="vessel hands rig provisions days_out rest_due day weather downwind direction_day spent "
    "towards progress eventful reserves_lost",
    count="one",
)
class Sailing(Record, frozen=True, kw_only=True):
    """What a ship on the sea has besides its sheet. A fraction is written as ``1/3``."""

    vessel: Annotated[str, Meta(max_length=SHORT)]
    hands: Annotated[Hands, Meta(title="The rowers")] = "trained"
    rig: Annotated[Rig, Meta(title="Drive in use")] = "best"
    reserves_lost: Annotated[bool, Meta(title="With its main drive gone, it has no other")] = False
    provisions: Annotated[int, Meta(title="Days of provisions", ge=0, le=9999)] = 0
    days_out: Annotated[int, Meta(title="Days out without rest", ge=0, le=9999)] = 0
    rest_due: Annotated[bool, Meta(title="The crew must rest")] = False
    day: int = 0  # the day that the weather and ``spent`` are about
    weather: str = ""  # nothing until it is rolled
    downwind: Annotated[int, Meta(ge=0, le=5)] = 0
    direction_day: int | None = None  # the day whose wind has a direction, but no strength yet
    spent: FractionText = "0"  # the share of the day that has been sailed
    towards: Spot | None = None
    progress: FractionText = "0"  # the share of the way there
    eventful: bool = False  # something has happened that the crew may want to stop for
