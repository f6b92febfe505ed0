"""The ways of getting from place to place: what each can reach, and what it learns."""

from abc import ABC, abstractmethod

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.rulebook.sections.travel import DriveRules
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import linked_to
from farlane.rules.travel.legs import Leg, LegResult, fold_leg, transit_leg, wormhole_leg
from farlane.world.chart import Place, Route, WormholePair
from farlane.world.hexes import Spot, around, distance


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

    @property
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
    drive.name: drive for drive in (TransitDrive, FoldDrive, WormholeDrive)
}


def days_to_charge(game: Game) -> int:
    """Until the drive can be used again. Days that are lost meanwhile count towards it."""
    return max(0, game.position.charged_on - game.clock.day)


def drive_of(game: Game, name: str | None = None) -> Drive:
    """The named drive, or the ship's own."""
    if game.chart.hexed:
        return _HEX_DRIVES[name or game.ship.drive](game)
    if name in (FoldDrive.name, WormholeDrive.name):
        raise Refusal(f"A jump network has only its jumps, so the {name} drive has no use here.")
    return JumpDrive(game)


def drives_aboard(game: Game) -> list[str]:
    """A level 5 ship can still make a transit, so that it is never stuck far from a wormhole."""
    if not game.chart.hexed:
        return [JumpDrive.name]
    return list(dict.fromkeys([game.ship.drive, TransitDrive.name]))


def engineer(game: Game) -> int:
    """The id of the member who makes the engineer's throw, or 0 if no one is fit."""
    return max(game.fit, key=lambda member: member.technology).id if game.fit else 0


def engineering(game: Game) -> int:
    """What the engineer's throw adds: the best fit Technology, and the state of the ship."""
    best = max((member.technology for member in game.fit), default=0)
    return best + game.bonus("engineer") - game.ship.drive_damage
