"""The ways of getting from place to place: what each can reach, and what it learns."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import inf

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rulebook.sections.travel import DriveRules
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import linked_to
from farlane.rules.travel.legs import Leg, LegResult, fold_leg, transit_leg, wormhole_leg
from farlane.world.chart import Place, Route, WormholePair
from farlane.world.hexes import Spot, around, distance
from farlane.world.paths import Path


class Drive(ABC):
    name: str
    rules: DriveRules
    reach: int | None = None  # in hexes, where distance is what limits it

    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def leg(self, a: Spot, b: Spot) -> Leg | None:
        """None if this drive cannot get from ``a`` to ``b`` in one leg."""

    @abstractmethod
    def onward(self, spot: Spot) -> list[Spot]:
        """The places one leg away."""

    def learn(self, a: Spot, b: Spot, passage: LegResult, source: Source) -> None:  # noqa: B027
        """Keep what a blind leg found out."""

    def days(self, legs: int) -> int:
        """For a ship that starts charged."""
        return legs * self.rules.days + max(legs - 1, 0) * self.recharge_days

    def mode_for(self, leg: Leg) -> "Drive":
        """The drive whose dice and days count for this leg."""
        return self

    def modes_along(self, path: Path) -> list["Drive"]:
        """The drive that flies each leg."""
        return [self] * (len(path) - 1)

    def legs_along(self, path: Path) -> list[Leg | None]:
        legs = zip(self.modes_along(path), pairwise(path), strict=True)
        return [mode.leg(a, b) for mode, (a, b) in legs]

    @cached_property
    def recharge_days(self) -> int:
        """Components shorten a recharge, but never do away with it."""
        usual = self.rules.recharge_days
        return max(min(usual, 1), usual - self.game.bonus("recharge"))


class RangedDrive(Drive):
    """Goes to any hex within its reach."""

    reach: int

    @abstractmethod
    def leg_over(self, hexes: int, marked: bool, between_places: bool) -> Leg:
        """A leg of this length, with or without a route marked on the chart."""

    def leg(self, a: Spot, b: Spot) -> Leg | None:
        hexes, game = distance(a, b), self.game
        if not 0 < hexes <= self.reach:
            return None
        between_places = hexes == 1 and bool(game.place_at(a) and game.place_at(b))
        return self.leg_over(hexes, bool(game.route_between(a, b)), between_places)

    def onward(self, spot: Spot) -> list[Spot]:
        near = self.game.records.corners(Place, around(spot).grown(self.reach))
        spots = sorted(Spot(x, y) for x, y, *_ in near)
        return [to for to in spots if 0 < distance(spot, to) <= self.reach]


class TransitDrive(RangedDrive):
    name = "transit"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.rules, self.reach = game.book.transit, game.book.transit.reach

    def leg_over(self, hexes: int, marked: bool, between_places: bool) -> Leg:
        book = self.game.book
        adjacent = hexes == 1 and between_places and not book.transit.only_marked_routes
        return transit_leg(hexes, marked or adjacent, book)

    def learn(self, a: Spot, b: Spot, passage: LegResult, source: Source) -> None:
        if passage is LegResult.SMOOTH:
            self.game.records.add(Route(a=a, b=b, recorded=True))
            source.tell("The blind leg is recorded as a route.")


class FoldDrive(RangedDrive):
    name = "fold"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.rules, self.reach = game.book.fold, game.book.fold.reach

    def leg_over(self, hexes: int, marked: bool, between_places: bool) -> Leg:
        return fold_leg(hexes, self.game.book)


class WormholeDrive(Drive):
    name = "wormhole"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.rules = game.book.wormhole

    def has_mouth(self, spot: Spot) -> bool:
        place = self.game.place_at(spot)
        return bool(place and place.wormhole)

    def leg(self, a: Spot, b: Spot) -> Leg | None:
        if a == b or not (self.has_mouth(a) and self.has_mouth(b)):
            return None
        return wormhole_leg(bool(self.game.route_between(a, b, WormholePair)), self.game.book)

    def onward(self, spot: Spot) -> list[Spot]:
        places = self.game.records.flagged(Place, "wormhole") if self.has_mouth(spot) else []
        return sorted(place.spot for place in places if place.spot != spot)

    def learn(self, a: Spot, b: Spot, passage: LegResult, source: Source) -> None:
        if passage is not LegResult.MISHAP:
            self.game.records.add(WormholePair(a=a, b=b))
            source.tell("This pair of wormholes is now known, and safe both ways.")


class BothModes(FoldDrive):
    """A level 5 engine that folds on some legs of a trip, and takes wormholes on others.

    ``chosen`` names the mode of each leg of a planned trip. Without it, each leg takes the safer.
    """

    name = "both"

    def __init__(self, game: Game, chosen: Sequence[str] = ()) -> None:
        super().__init__(game)
        self.fold, self.wormhole, self._chosen = FoldDrive(game), WormholeDrive(game), chosen

    def leg(self, a: Spot, b: Spot) -> Leg | None:
        legs = filter(None, (self.wormhole.leg(a, b), self.fold.leg(a, b)))
        return max(legs, key=safety, default=None)

    def onward(self, spot: Spot) -> list[Spot]:
        return sorted({*self.fold.onward(spot), *self.wormhole.onward(spot)})

    def mode_for(self, leg: Leg) -> Drive:
        return self.fold if leg.hexes else self.wormhole

    def modes_along(self, path: Path) -> list[Drive]:
        """A trip's path loses its first leg as each is flown, so it matches the last modes."""
        if 0 < (left := len(path) - 1) <= len(self._chosen):
            return [drive_of(self.game, name) for name in self._chosen[-left:]]
        legs = (self.leg(a, b) for a, b in pairwise(path))
        return [self.mode_for(leg) if leg else self.fold for leg in legs]

    @cached_property
    def recharge_days(self) -> int:
        return min(self.fold.recharge_days, self.wormhole.recharge_days)


def safety(leg: Leg) -> float:
    """For comparing legs. The higher its mishap throw, the safer a leg is."""
    return leg.throw or inf


def days_by(modes: Sequence[Drive]) -> int:
    """Of a trip with a leg by each of these, for a ship that starts charged."""
    return sum(mode.rules.days for mode in modes) + sum(mode.recharge_days for mode in modes[:-1])


def trip_drive(modes: Sequence[Drive]) -> str:
    """What ``drive_of`` takes for such a trip: one name or, if it mixes them, one for each leg."""
    names = [mode.name for mode in modes]
    return " ".join(names if len(set(names)) > 1 else names[:1])


class JumpDrive(Drive):
    """On a jump network every ship follows the jumps, whatever its own drive."""

    name = "jump"
    LEG = Leg(0, False, None, "jump")

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        book = game.book
        self.rules = DriveRules(days=book.jump.days, recharge_days=0, dice=book.transit.dice)

    def leg(self, a: Spot, b: Spot) -> Leg | None:
        return self.LEG if self.game.route_between(a, b) else None

    def onward(self, spot: Spot) -> list[Spot]:
        return linked_to(self.game, spot)


_HEX_DRIVES: dict[str, type[Drive]] = {
    drive.name: drive for drive in (TransitDrive, FoldDrive, WormholeDrive, BothModes)
}


def days_to_charge(game: Game) -> int:
    """Until the drive can be used again. Days that are lost meanwhile count towards it."""
    return max(0, game.position.charged_on - game.clock.day)


def drive_of(game: Game, name: str | None = None) -> Drive:
    """The named drive, or the ship's own."""
    if game.chart.hexed:
        names = (name or game.ship.drive).split()
        return BothModes(game, names) if names[1:] else _HEX_DRIVES[names[0]](game)
    if name in (FoldDrive.name, WormholeDrive.name, BothModes.name):
        what = "a level 5" if name == BothModes.name else f"the {name}"
        raise Refusal(f"A jump network has only its jumps, so {what} drive has no use here.")
    return JumpDrive(game)


def drives_aboard(game: Game) -> list[str]:
    """A level 5 ship can still make a transit, so that it is never stuck far from a wormhole."""
    if not game.chart.hexed:
        return [JumpDrive.name]
    return list(dict.fromkeys([game.ship.drive, *game.ship.drive_modes, TransitDrive.name]))


def is_aboard(game: Game, name: str) -> bool:
    """Whether the ship has this drive, or each mode that a mixed trip names. None is its own."""
    names = name.split(" ") if name else []
    return set(names) <= set(game.ship.drive_modes if names[1:] else drives_aboard(game))


def engineer(game: Game) -> int:
    """The id of the member who makes the engineer's throw, or 0 if no one is fit."""
    return max(game.fit, key=lambda member: member.technology).id if game.fit else 0


def engineering(game: Game) -> int:
    """What the engineer's throw adds: the best fit Technology, and the state of the ship."""
    best = max((member.technology for member in game.fit), default=0)
    return best + game.bonus("engineer") - game.ship.drive_damage
