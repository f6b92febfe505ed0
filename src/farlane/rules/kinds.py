"""What differs, in play, between ships in space and ships on the Æther sea."""

from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from farlane.dice.source import Source
from farlane.rules.fights.words import Words
from farlane.world.chart import ChartKind
from farlane.world.crew import Member
from farlane.world.hexes import Spot

if TYPE_CHECKING:
    from farlane.rules.game import Game
    from farlane.rules.repairs import Repair
    from farlane.rules.step import Steps


class Kind(Protocol):
    def words(self, game: "Game") -> Words: ...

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

    def learn_route(self, game: "Game", source: Source) -> None:
        """Someone improves the crew's chart."""

    def after_waiting(self, game: "Game") -> "Steps":
        """What follows when days have passed with no travel."""

    def other_repairs(self, game: "Game") -> "list[Repair]":
        """What the ship needs in port, besides its Hull and components."""

    def roll_crew(self, game: "Game", source: Source) -> list[Member]: ...

    def roll_ship(self, game: "Game", source: Source) -> int:
        """Give the crew a rolled ship, and say how many credits are owed on it."""

    def ship_changed(self, game: "Game") -> None:
        """The ship's sheet has been edited and saved."""

    def launch(self, game: "Game", source: Source, start: Spot | None, vessel: str) -> None:
        """Put a new crew's ship on the chart."""


# These modules use most of the rules, so each is imported when it is first needed.
_MODULES: dict[ChartKind, str] = {"void": "space", "jump": "space", "aether": "sea.kind"}


def rules_of(kind: ChartKind) -> Kind:
    return cast(Kind, import_module(f"farlane.rules.{_MODULES[kind]}"))
