"""Sailing to the next hex, or along a course until something happens."""

from fractions import Fraction
from itertools import pairwise
from typing import ClassVar

from msgspec import structs

from farlane.dice.source import Ask, Audience, Option, Source
from farlane.errors import Refusal
from farlane.rules.engine.arrivals import Arrival, arrive
from farlane.rules.engine.game import Game
from farlane.rules.engine.steps import Step, Steps, Trip, register_step
from farlane.rules.sea import status
from farlane.rules.sea.compass import compass
from farlane.rules.sea.days import Dawn, HeaveTo, RideOut, end_of_day, weather_storm
from farlane.rules.sea.hex_facts import hex_name, hex_words
from farlane.rules.sea.lookout import learn_of_wormhole, look_out
from farlane.rules.sea.navigation import CoursePlotter, hexes_sailed, is_wormhole_step
from farlane.rules.sea.rates import Rate, fraction_words, rate, sail_on
from farlane.rules.story.triggers import triggered
from farlane.wording import count
from farlane.world.hexes import Spot, neighbours
from farlane.world.paths import Path
from farlane.world.sea import HEADINGS, Sailing
from farlane.worldgen.sea import wormholes
from farlane.worldgen.sea.sea_map import SeaMap

_SAIL_ON = Ask("sea.sail-on", "Hold the course?", Audience.SHIP)

# In place of a drive's name: steer for one hex, and give up if the way is barred.
BY_HAND = "helm"


def set_out(game: Game, path: Path, drive: str | None) -> Steps:
    plotter = CoursePlotter(game)
    if drive == BY_HAND:
        _check_heading(game, path)
        return [Sail(path, plotted=False, storms=plotter.storms_on(path))]
    for a, b in pairwise(path):
        if not plotter.can_go(a, b):
            start, end = game.name_at(a), game.name_at(b)
            raise Refusal(f"No course goes from {start} to {end}. Plot another.")
    return [SetSail(path)]


def _check_heading(game: Game, path: Path) -> None:
    bearing = next((each for each in compass(game) if path[1:] == (each.spot,)), None)
    if bearing is None:
        raise Refusal("The helm steers for one of the six hexes next to the ship. Plot a course.")
    if not bearing.days and (status.todays_wind(game) or not game.chart.box.holds(bearing.spot)):
        raise Refusal(
            f"The way {bearing.name} is barred. {bearing.reason}. Take another heading, or wait."
        )


@register_step
class SetSail(Step, frozen=True, tag="sea.set-sail"):
    PROCEDURE: ClassVar[str] = "trip"
    path: Path

    def trip_ahead(self, game: Game) -> Trip | None:
        return Sail(self.path).trip_ahead(game)

    def run(self, game: Game, source: Source) -> Steps:
        hexes = hexes_sailed(self.path)
        start, goal = (hex_name(game, spot) for spot in (self.path[0], self.path[-1]))
        far = f"It is {count(hexes, 'hex', 'hexes')} away."
        words = f"{game.ship.ref} shapes a course for {goal}. {far}"
        source.tell(words, kind="trip", about=f"{start} to {goal}", aside=far)
        game.change(game.the(Sailing), eventful=False)
        storms = CoursePlotter(game).storms_on(self.path)
        return [*triggered(game, "trip"), Sail(self.path, storms=storms)]


@register_step
class Sail(Step, frozen=True, tag="sea.sail"):
    """Into the next hex, or to the end of the day."""

    PROCEDURE: ClassVar[str] = "trip"
    path: Path  # from where the ship was
    plotted: bool = True
    storms: tuple[Spot, ...] = ()  # that the crew has agreed to sail through

    def run(self, game: Game, source: Source) -> Steps:
        sailing, here = game.the(Sailing), game.position.spot
        if why := game.grounded:
            source.tell(f"The voyage ends here. {game.ship.ref} cannot go on: {why}.")
            return ()
        if here != self.path[0] and (here == self.path[-1] or not self.plotted):
            return ()
        if not status.todays_wind(game):
            return [Dawn(), self]
        if status.is_storm(game):
            return [RideOut(), self] if self.plotted else [RideOut()]
        if sailing.eventful and self.plotted:
            return self._ask_to_sail_on(CoursePlotter(game), source)
        if sailing.rest_due:
            return [HeaveTo(), self]
        plotter = CoursePlotter(game)
        if not all(map(plotter.known, plotter.sea_map.beside(here))):
            look_out(game, source)
            return [self]
        if not self._is_on_course(plotter):
            return self._plot_again(plotter, source)
        if self._new_storms(plotter, self.path):
            return self._ask_to_sail_on(plotter, source)
        if is_wormhole_step(here, self.path[1]):
            return [EnterWormhole(self.path[1:], self.storms)]
        return self._make_way(plotter, source)

    def trip_ahead(self, game: Game) -> Trip | None:
        here = game.position.spot
        if len(self.path) < 2 or (here != self.path[0] and not self.plotted):
            return None
        course = self._course_ahead(CoursePlotter(game))
        return Trip(course) if course else None

    def _is_on_course(self, plotter: CoursePlotter) -> bool:
        here = plotter.game.position.spot
        return not self.plotted or (here == self.path[0] and plotter.can_go(here, self.path[1]))

    def _course_ahead(self, plotter: CoursePlotter) -> Path | None:
        """From where the ship is now. None if no course leads on."""
        if self._is_on_course(plotter):
            return self.path
        path = plotter.rejoin(plotter.game.position.spot, self.path)
        return path if path and len(path) > 1 else None

    def _new_storms(self, plotter: CoursePlotter, course: Path) -> set[Spot]:
        return set(plotter.storms_on(course)).difference(self.storms)

    def _ask_to_sail_on(self, plotter: CoursePlotter, source: Source) -> Steps:
        game, course = plotter.game, self._course_ahead(plotter)
        if course is None:
            return self._plot_again(plotter, source)
        goal = hex_words(game, course[-1])
        options = [
            Option("on", f"Sail on for {goal}", _way_left(plotter, course)),
            Option("stop", "Stop here, and take the helm"),
        ]
        detour = plotter.round_storms(course, self._new_storms(plotter, course))
        if detour != course and len(detour) > 1:
            detail = f"and on for {goal}, {_way_left(plotter, detour)}"
            options.insert(0, Option("round", "Steer round the storm", detail))
        order = source.choose(_SAIL_ON, options)
        if order == "on":
            return self._hold_course(plotter)
        game.change(game.the(Sailing), eventful=False)
        if order == "round":
            return [structs.replace(self, path=detour, storms=plotter.storms_on(detour))]
        return ()

    def _hold_course(self, plotter: CoursePlotter) -> Steps:
        plotter.game.change(plotter.game.the(Sailing), eventful=False)
        return [structs.replace(self, storms=plotter.storms_on(self._course_ahead(plotter) or ()))]

    def skip(self, game: Game, source: Source) -> Steps:
        return self._hold_course(CoursePlotter(game))

    def _plot_again(self, plotter: CoursePlotter, source: Source) -> Steps:
        path, goal = self._course_ahead(plotter), hex_words(plotter.game, self.path[-1])
        if path is None:
            source.tell(f"The voyage ends here: no course leads on to {goal}.")
            return ()
        source.tell(f"A new course is plotted for {goal}.")
        return [structs.replace(self, path=path)]

    def _make_way(self, plotter: CoursePlotter, source: Source) -> Steps:
        game, (here, ahead) = plotter.game, self.path[:2]
        way, wind = plotter.way(here, ahead), status.todays_wind(game)
        assert wind
        made = rate(plotter.boat, way, wind, plotter.rules)
        if not made.hexes:
            waits = " The ship waits for the wind to change." if self.plotted else ""
            source.tell(f"The way {HEADINGS[way.heading]} is barred. {made.reason}.{waits}")
            return [*end_of_day(game), self] if self.plotted else ()
        if _advance(game, source, ahead, made) < 1:
            return [*end_of_day(game), self]
        status.move_through(game, source, [ahead], here)
        return [EnterHex(self.path[1:], self.plotted, way.terrain == "storm", self.storms)]


def _way_left(plotter: CoursePlotter, course: Path) -> str:
    """``3 hexes off by wormhole, into a storm at 0508``."""
    hexes = hexes_sailed(course)
    words = f"{count(hexes, 'hex', 'hexes')} off" if hexes else "no sailing"
    if hexes < len(course) - 1:
        words += " by wormhole" if hexes else ", only a wormhole"
    if storms := plotter.storms_on(course):
        what = "a storm" if len(storms) == 1 else f"{len(storms)} hexes of storm, the first"
        words += f", into {what} at {plotter.game.chart.label(storms[0])}"
    return words


def _advance(game: Game, source: Source, ahead: Spot, made: Rate) -> Fraction:
    position = game.position
    if status.in_port(game):
        position = game.change(position, departed=position.spot)
    game.change(position, in_space=True, signalling=False)
    progress, spent = sail_on(status.progress_to(game, ahead), status.day_spent(game), made.hexes)
    game.change(game.the(Sailing), towards=ahead, progress=str(progress), spent=str(spent))
    heading = HEADINGS[neighbours(position.spot).index(ahead)].capitalize()
    far = "to" if progress == 1 else f"{fraction_words(progress)} of the way to"
    source.tell(f"{heading}, {far} {hex_words(game, ahead)}: {made.reason}.", kind="books")
    return progress


@register_step
class EnterHex(Step, frozen=True, tag="sea.reach"):
    """What follows on entering a hex. A course that ends at a port puts in for the night."""

    PROCEDURE: ClassVar[str] = "trip"
    path: Path
    plotted: bool
    stormy: bool = False
    storms: tuple[Spot, ...] = ()  # handed on to ``Sail``

    def trip_ahead(self, game: Game) -> Trip | None:
        return Sail(self.path, self.plotted).trip_ahead(game)

    def run(self, game: Game, source: Source) -> Steps:
        arrived = self.plotted and len(self.path) == 1
        if arrived:
            spot = game.position.spot
            source.tell(
                f"{game.ship.ref} arrives at {hex_words(game, spot)}.",
                kind="landfall",
                about=f"{hex_name(game, spot)} on day {game.clock.day}",
                place=hex_name(game, spot),
            )
            _tell_of_a_goal_nearby(game, source)
        steps = weather_storm(game, source) if self.stormy else []
        spent = status.day_spent(game)
        if self.stormy or spent == 1 or (arrived and spent and status.in_port(game)):
            steps += end_of_day(game)
        came_from = game.position.departed or game.position.spot
        if len(self.path) > 1:
            passing = arrive(game, Arrival(came_from, stopping=False), ("deliveries", "threads"))
            return [*steps, *passing, Sail(self.path, self.plotted, self.storms)]
        if not (arrived or game.here):
            return steps
        follows = arrive(game, Arrival(came_from, stopping=True))
        return [*steps, *follows, *(triggered(game, "arrival") if arrived else ())]


def _tell_of_a_goal_nearby(game: Game, source: Source) -> None:
    """A ship that was bound for a lair or a wreck puts in at any port in the same hex."""
    position = game.position
    for place in game.places_at(position.spot):
        if place.id == position.bound_for and place != game.here:
            source.tell(f"{place.ref} is close by, in the same hex.")


@register_step
class EnterWormhole(Step, frozen=True, tag="sea.wormhole"):
    """It takes no time, and crosses nothing between. The far mouth may lie in a storm."""

    path: Path = ()  # the rest of a course, from the far mouth
    storms: tuple[Spot, ...] = ()  # handed on to ``Sail``

    def trip_ahead(self, game: Game) -> Trip | None:
        return Trip((game.position.spot, *self.path))

    def run(self, game: Game, source: Source) -> Steps:
        here, sea_map = game.position.spot, SeaMap(game)
        learn_of_wormhole(sea_map, here)
        pair = wormholes.partnered(sea_map, here, source)
        if pair is None:
            source.tell("The wormhole has no other end, and gives the ship back where it was.")
            return ()
        game.change(pair, hidden=False)
        far = pair.other_end(here)
        learn_of_wormhole(sea_map, far)
        out = f"It comes out in hex {game.chart.label(far)}."
        down = f"{game.ship.ref} goes down the wormhole at {game.name_at(here)}."
        source.tell(f"{down} {out}", aside=out)
        status.move_through(game, source, [far])
        stormy = CoursePlotter(game).is_storm(far)
        return [EnterHex(self.path or (far,), bool(self.path), stormy, self.storms)]
