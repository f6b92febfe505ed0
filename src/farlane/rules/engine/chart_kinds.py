"""What differs, in play, between ships in space and ships on the Æther sea."""

from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from msgspec import Struct

from farlane.dice.source import Source
from farlane.world.chart import ChartKind
from farlane.world.crew import Member
from farlane.world.hexes import Spot
from farlane.world.paths import Path
from farlane.world.ship import LaidUpShip

if TYPE_CHECKING:
    from farlane.rules.engine.game import Game
    from farlane.rules.engine.steps import Steps
    from farlane.rules.ship.repairs import Repair


class ShipWords(Struct, frozen=True, kw_only=True):
    ship: str = "ship"
    engines: str = "engines"
    turret: str = "turret"
    a_turret: str = "a turret"
    some_turrets: str = "turrets"
    the_turrets: str = "the turrets"
    pilot: str = "pilot"
    fly: str = "fly"
    sick_bay: str = "sick bay"
    coupling: str = "coupling"


SPACE = ShipWords()
SEA = ShipWords(
    engines="rigging",
    turret="piece of artillery",
    a_turret="the artillery",
    some_turrets="the artillery",
    the_turrets="the artillery",
    pilot="at the helm",
    fly="sail",
    sick_bay="orlop",
    coupling="grappling",
)


class ChartRules(Protocol):
    def words(self, game: "Game") -> ShipWords: ...

    def empty_name(self, game: "Game", spot: Spot) -> str:
        """What a spot with no place is called, if there is more to say than that it is empty."""

    def why_grounded(self, game: "Game") -> str:
        """Why the ship cannot move, or nothing if it can."""

    def look_around(self, game: "Game", source: Source) -> None:
        """The ship has been put somewhere, and the crew learns what is near."""

    def set_out(self, game: "Game", path: tuple[Spot, ...], drive: str | None) -> "Steps":
        """A trip along this path, or a refusal."""

    def rolled_trips(self, game: "Game") -> list[tuple[Spot, ...]]:
        """The ways to where a rolled destination can be."""

    def way_to(self, game: "Game", goal: Spot) -> tuple[Spot, ...] | None:
        """The safest, for default tactics. None if there is none, or the goal is far off."""

    def short_cut_to(self, game: "Game", goal: Spot) -> tuple[Path, Path] | None:
        """The safest way and the quickest, if the quickest is a real risk."""

    def days_for(self, game: "Game", path: tuple[Spot, ...]) -> int:
        """About how long that trip takes."""

    def learn_route(self, game: "Game", source: Source) -> None:
        """Someone improves the crew's chart."""

    def other_repairs(self, game: "Game") -> "list[Repair]":
        """What the ship needs in port, besides its Hull and components."""

    def roll_crew(self, game: "Game", source: Source) -> list[Member]: ...

    def roll_ship(self, game: "Game", source: Source) -> int:
        """Give the crew a rolled ship, and say how many credits are owed on it."""

    def ship_for_sale(self, game: "Game", source: Source) -> LaidUpShip:
        """A rolled one, which is not saved."""

    def plain_of_type(self, game: "Game", ship: LaidUpShip) -> LaidUpShip:
        """With the Hull and components that its type gives it, if it gives any."""

    def fitted_out(self, game: "Game", ship: LaidUpShip) -> LaidUpShip:
        """With whatever it needs on this kind of chart besides its sheet."""

    def ship_changed(self, game: "Game") -> None:
        """The ship's sheet has been edited and saved."""

    def launch(self, game: "Game", source: Source, start: Spot | None, vessel: str) -> None:
        """Put a new crew's ship on the chart."""


# These modules use most of the rules, so each is imported when it is first needed.
_MODULES: dict[ChartKind, str] = {
    "void": "travel.space",
    "jump": "travel.space",
    "aether": "sea.chart_rules",
}


def rules_for_chart(kind: ChartKind) -> ChartRules:
    return cast(ChartRules, import_module(f"farlane.rules.{_MODULES[kind]}"))
