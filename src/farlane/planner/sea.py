"""Courses over the Æther sea, with when each should arrive."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from math import inf
from typing import NamedTuple

from farlane.errors import Refusal
from farlane.odds.sea import BUDGET, ChartedArea, FirstDay, Forecast, VoyageLeg, forecast, legs_of
from farlane.planner.routes import RouteRequest, check_stops
from farlane.rules.engine.game import Game
from farlane.rules.sea.navigation import CoursePlotter
from farlane.rules.sea.status import day_spent, progress_to, todays_wind
from farlane.rules.sea.vessels import vessel_named
from farlane.world.hexes import Spot
from farlane.world.paths import Path
from farlane.world.sea import Sailing, terrain_words

# A page waits for its odds, so they get less work than at the command line.
PAGE_BUDGET = 150_000
_MOSTLY_BLOWN_OFF = 0.7
_CURRENTS = {1: ["with the current"], 0: [], -1: ["against the current"]}


class Course(NamedTuple):
    title: str
    path: Path
    legs: list[VoyageLeg]
    unknown: int  # hexes of it that the crew has not seen

    @property
    def hexes(self) -> int:
        return sum(leg.way is not None for leg in self.legs)

    @property
    def storms(self) -> int:
        return sum(leg.into_storm for leg in self.legs)

    @property
    def wormholes(self) -> int:
        return len(self.legs) - self.hexes


def chance_in_time(outlook: Forecast, within: int) -> float:
    """Rounded, so that a certainty is exactly 1, and equal chances tie."""
    return round(outlook.chance_within(within), 10)


def likeliest_of(outlooks: Sequence[Forecast], within: int) -> int:
    """Its place in the list. A tie goes to fewer storms or, with no chance, to the quicker."""

    def merit(number: int) -> tuple[float, float]:
        outlook = outlooks[number]
        chance = chance_in_time(outlook, within)
        return chance, -outlook.storm if chance else -(outlook.day_by(0.5) or inf)

    return max(range(len(outlooks)), key=merit)


class CoursePlanner:
    """Plans by the crew's own chart. A hex that it does not show counts as open space."""

    def __init__(self, game: Game, request: RouteRequest, vessel: str = "") -> None:
        if request.drive or request.technology is not None:
            raise Refusal(
                "Ships on the Æther sea go by sail and oar, with no drive or engineer to name."
            )
        check_stops(game, request)
        self._game, self._request = game, request
        vessel = vessel_named(vessel or game.the(Sailing).vessel, game.book.sea)
        self.plotter = CoursePlotter(game, vessel)
        self._outlooks: dict[tuple[Path, int], Forecast] = {}

    def best(self, safest: bool, wormholes: bool = True) -> Course:
        request, plotter = self._request, self.plotter
        avoid, charted_only = request.avoid, request.charted_only
        path: Path = (request.start,)
        for a, b in pairwise(request.stops):
            part = plotter.plot(
                a, b, safest=safest, avoid=avoid, charted_only=charted_only, wormholes=wormholes
            )
            if part is None:
                raise Refusal(f"No course leads to {self._game.name_at(b)}. {self._why_not()}")
            path += part[1:]
        return self.along(path)._replace(title="Safest" if safest else "Fastest")

    def along(self, path: Path) -> Course:
        """A course that is chosen already."""
        unknown = sum(not self.plotter.sea_map.is_known(spot) for spot in path[1:])
        return Course("", path, legs_of(self.plotter, path), unknown)

    def _why_not(self) -> str:
        request = self._request
        if request.charted_only and not all(map(self.plotter.sea_map.is_known, request.stops)):
            return "It lies in unknown waters, so allow those."
        if self.plotter.oared:
            return (
                "An oared vessel keeps to planetary space unless the weather is calm, and "
                "outside it must head back. In a calm, steer a hex at a time."
            )
        if request.avoid or request.charted_only:
            return "Avoid fewer hexes, or allow unknown waters."
        return "The ship cannot make headway there in any weather. Try its other drive."

    def worthwhile(self) -> list[Course]:
        """The safest course, any quicker one through storms, and one that needs no wormhole."""
        fastest = self.best(safest=False)
        safest = self.best(safest=True) if fastest.storms else fastest
        courses = [safest, fastest]
        if safest.storms == fastest.storms:
            courses = [fastest._replace(title="Best course")]
        if all(course.wormholes for course in courses):
            with suppress(Refusal):
                courses.append(self.best(True, wormholes=False)._replace(title="No wormholes"))
        return courses

    def likeliest(self, within: int) -> Course:
        """Of the courses worth weighing."""
        courses = self.worthwhile()
        if len(courses) == 1:
            return courses[0]
        return courses[likeliest_of([self.outlook(course) for course in courses], within)]

    def describe_leg(self, leg: VoyageLeg, to: Spot) -> str:
        if leg.way is None:
            return f"through the wormhole{', into a storm' if leg.into_storm else ''}"
        terrain = terrain_words(leg.way.terrain if self.plotter.sea_map.is_known(to) else None)
        space = "planetary" if leg.way.planetary else "interplanetary"
        return ", ".join([terrain, space, *_CURRENTS[leg.way.current]])

    def outlook(self, course: Course, budget: int = BUDGET) -> Forecast:
        """A voyage so long that it will seldom escape a storm is followed through its storms."""
        if (key := (course.path, budget)) not in self._outlooks:
            found = self.forecast(course, budget=budget)
            stormy = found.blown >= _MOSTLY_BLOWN_OFF
            self._outlooks[key] = self.forecast(course, True, budget) if stormy else found
        return self._outlooks[key]

    def forecast(
        self, course: Course, through_storms: bool = False, budget: int = BUDGET
    ) -> Forecast:
        """From the ship's own hex, it starts with today's weather and the state of the crew."""
        game, first_day = self._game, FirstDay()
        if course.legs and course.path[0] == game.position.spot:
            sailing, wind = game.the(Sailing), todays_wind(game)
            rested = sailing.day != game.clock.day
            tiredness = (0, False) if rested else (sailing.days_out, sailing.rest_due)
            progress = progress_to(game, course.path[1])
            first_day = FirstDay(wind, day_spent(game), progress, *tiredness)
        area = ChartedArea(self.plotter, course.path) if through_storms else None
        return forecast(course.legs, self.plotter.boat, game.book, first_day, area, budget)
