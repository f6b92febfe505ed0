"""A trip: its event, each leg in turn, what follows a mishap, and going off course."""

from typing import ClassVar

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.errors import Refusal
from farlane.rules.engine.arrivals import Arrival, arrive
from farlane.rules.engine.effects import register_effects
from farlane.rules.engine.game import Game
from farlane.rules.engine.nearby import ports_reached
from farlane.rules.engine.steps import Step, Steps, Trip, register_step
from farlane.rules.engine.time import pass_days
from farlane.rules.story.triggers import triggered
from farlane.rules.travel import drives
from farlane.rules.travel.drives import Drive, JumpDrive
from farlane.rules.travel.fuel import charge_fuel
from farlane.rules.travel.legs import Leg, LegResult, fly_leg
from farlane.wording import count
from farlane.world.hexes import Spot, distance, within
from farlane.world.paths import Path, paths_by_length

DESTINATION = Ask("trip.destination", "Rolled destination", Audience.SHIP)
GO_ON = Ask("trip.go-on", "Fly on after the mishap?", Audience.SHIP)

ASTRAY = Ask("trip.astray", "Where the ship comes out", Audience.SHIP)

_FARTHEST_STRAY = 30


def check_can_fly(game: Game) -> None:
    if why := game.grounded:
        remedy = "Repair it, or play a turn" if game.port else "Send a distress signal"
        raise Refusal(f"{game.ship.name} cannot {game.words.fly}: {why}. {remedy}.")


def set_out(game: Game, path: Path, drive_name: str | None = None, place: int = 0) -> Steps:
    """``place`` is the id of the one that is meant, where the last hex has several."""
    steps = steps_of_trip(game, path, drive_name)
    if place != game.position.bound_for:
        game.change(game.position, bound_for=place)
    return steps


def steps_of_trip(game: Game, path: Path, drive_name: str | None) -> Steps:
    """It changes nothing, and refuses a trip that cannot be made."""
    check_can_fly(game)
    if not path or path[0] != game.position.spot:
        raise Refusal(f"The ship is at {game.name_at(game.position.spot)}. Plan from there.")
    if len(path) == 1:
        raise Refusal(f"The ship is already at {game.name_at(path[0])}.")
    return game.chart_rules.set_out(game, path, drive_name)


class _TripStep(Step, frozen=True):
    PROCEDURE: ClassVar[str] = "trip"
    path: Path  # from where the ship is
    drive: str  # as ``drives.trip_drive`` gives it

    def trip_ahead(self, game: Game) -> Trip | None:
        return Trip(self.path, self.drive) if self.path[0] == game.position.spot else None


@register_step
class SetOut(_TripStep, frozen=True, tag="trip.set-out"):
    def run(self, game: Game, source: Source) -> Steps:
        legs, start = len(self.path) - 1, self.path[0]
        port, goal = game.name_at(start), game.name_at(self.path[-1])
        length = count(legs, "leg" if game.chart.hexed else "jump")
        words = f"{game.ship.ref} sets out from {port} for {goal}: {length}."
        source.tell(words, kind="trip", about=f"{port} to {goal}")
        charge_fuel(game, source, legs, goal)
        game.change(game.position, departed=start, in_space=True, signalling=False, track=(start,))
        return [*triggered(game, "trip"), FlyLeg(self.path, self.drive)]


@register_step
class FlyLeg(_TripStep, frozen=True, tag="trip.leg"):
    def run(self, game: Game, source: Source) -> Steps:
        drive = self._mode(game)
        leg = self._leg(game, source, drive)
        if leg is None:
            return ()
        a, b = self.path[:2]
        if leg.throw is not None:
            source.tell(f"{game.name_at(a)} to {game.name_at(b)} ({leg.kind}).", kind="books")
        technology, engineer = drives.engineering(game), drives.engineer(game)
        passage = fly_leg(leg, drive.rules.dice, technology, game.book, source, engineer)
        if leg.blind:
            drive.learn(a, b, passage, source)
        return self._arrive(game, source, drive, passage)

    def skip(self, game: Game, source: Source) -> Steps:
        drive = self._mode(game)
        flown = self._leg(game, source, drive)
        return self._arrive(game, source, drive, LegResult.SAVED) if flown else ()

    def _mode(self, game: Game) -> Drive:
        return drives.drive_of(game, self.drive).modes_along(self.path)[0]

    def _leg(self, game: Game, source: Source, drive: Drive) -> Leg | None:
        """The leg, unless something has ended the trip since it was planned."""
        if _stopped(game, source, self.path):
            return None
        leg = drive.leg(*self.path[:2])
        if leg is None:
            source.tell("The trip ends here: the chart has changed, and the next leg is gone.")
        return leg

    def _arrive(self, game: Game, source: Source, drive: Drive, passage: LegResult) -> Steps:
        position, rest = game.position, self.path[1:]
        due = pass_days(game, drives.days_to_charge(game) + drive.rules.days)
        day = game.clock.day
        game.change(
            position,
            spot=rest[0],
            orbit=None,
            in_space=False,
            charged_on=day + drive.recharge_days,
            track=(*position.track, rest[0]),
        )
        if passage is LegResult.MISHAP:
            return [*due, *triggered(game, "mishap"), Regroup(rest, self.drive)]
        return [*due, *_reached(game, source, rest, self.drive)]


def _stopped(game: Game, source: Source, path: Path) -> bool:
    if why := game.grounded:
        source.tell(f"The trip ends here. {game.ship.ref} cannot go on: {why}.")
    elif game.position.spot != path[0]:
        source.tell(f"The trip ends here, off course. Plan a new way to {game.name_at(path[-1])}.")
    return bool(why) or game.position.spot != path[0]


def _arrive_in_system() -> Step:
    # Imported here, or every command would load the pirates and both kinds of fight.
    from farlane.rules.pirates.orbits import ArriveInSystem

    return ArriveInSystem()


def _reached(game: Game, source: Source, path: Path, drive: str) -> Steps:
    last = len(path) == 1
    game.chart_rules.look_around(game, source)
    verb = "arrives at" if last else "reaches"
    day, name = game.clock.day, game.name_at(path[0])
    words = f"Day {day}: {game.ship.ref} {verb} {name}."
    source.tell(words, kind="landfall", about=f"{name} on day {day}")
    arrival = triggered(game, "arrival") if game.here else []
    follows = _follows_arrival(game, last)
    return [_arrive_in_system(), *follows, *(arrival if last else [FlyLeg(path, drive)])]


def _follows_arrival(game: Game, stopping: bool) -> Steps:
    position = game.position
    return arrive(
        game, Arrival(position.track[-2:][0] if position.track else position.spot, stopping)
    )


@register_step
class Regroup(_TripStep, frozen=True, tag="trip.regroup"):
    """After a mishap the crew takes stock: the risks may have changed."""

    def run(self, game: Game, source: Source) -> Steps:
        here = game.position.spot
        if here == self.path[-1] and (len(self.path) == 1 or here != self.path[0]):
            return _reached(game, source, (here,), self.drive)
        if _stopped(game, source, self.path):
            game.chart_rules.look_around(game, source)
            return [_arrive_in_system(), *(_follows_arrival(game, True) if game.here else ())]
        legs = count(len(self.path) - 1, "leg")
        options = [
            Option("on", f"Fly on to {game.name_at(self.path[-1])}", f"{legs} to go"),
            Option("stop", f"Stop at {game.name_at(here)}"),
        ]
        going_on = source.choose(GO_ON, options) == "on"
        return _reached(game, source, self.path if going_on else (here,), self.drive)

    def skip(self, game: Game, source: Source) -> Steps:
        return _reached(game, source, self.path, self.drive)


@register_step
class RollDestination(Step, frozen=True, tag="trip.roll-destination"):
    PROCEDURE: ClassVar[str] = "trip"

    def run(self, game: Game, source: Source) -> Steps:
        paths = [] if game.grounded else game.chart_rules.rolled_trips(game)
        if not paths:
            source.tell("There is nowhere that the ship can go from here.")
            return ()
        if ports := ports_reached(game, paths):
            port, path = source.pick(DESTINATION, ports, lambda each: game.name_of(each[0]))
            return set_out(game, path, place=port.id)
        return set_out(game, source.pick(DESTINATION, paths, lambda path: game.name_at(path[-1])))


def stray(game: Game, source: Source, far: int) -> None:
    """A chart too small for the full distance takes the ship as far as it can."""
    position = game.position
    spots = _spots_away(game, position.spot, min(far, _FARTHEST_STRAY))
    if not spots:
        return
    spot = source.pick(ASTRAY, spots, game.name_at)
    game.change(position, spot=spot, orbit=None, track=(*position.track[:-1], spot))
    game.chart_rules.look_around(game, source)
    source.tell(f"{game.ship.ref} is at {game.name_at(spot)}, not {game.name_at(position.spot)}.")


def _spots_away(game: Game, start: Spot, far: int) -> list[Spot]:
    if game.chart.hexed:
        box = game.chart.box
        spots = [spot for spot in within(start, far) if box.holds(spot)]
        farthest = max((distance(start, spot) for spot in spots), default=0)
        return [spot for spot in spots if distance(start, spot) == farthest]
    layers = list(paths_by_length(start, JumpDrive(game).onward, far))
    return [path[-1] for path in layers[-1]] if layers else []


register_effects(
    {
        "stray": lambda e: stray(e.game, e.source, e.amount("How far off course")),
        "chart": lambda e: e.game.chart_rules.learn_route(e.game, e.source),
    }
)
