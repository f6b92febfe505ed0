"""When a voyage will arrive, and the chance of a storm. Encounters and Hull are not counted."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple, Protocol

from farlane.dice.source import Source
from farlane.errors import Refusal
from farlane.odds.result import Odds, simulate
from farlane.rulebook.book import Rulebook
from farlane.rules.sea.navigation import CoursePlotter, is_wormhole_step
from farlane.rules.sea.rates import Boat, HexCrossing, is_storm_bound, nightfall, rate, sail_on
from farlane.rules.sea.vessels import no_such_drive, spaceworthy
from farlane.rules.sea.weather import Wind, drift, roll_wind, wind_chances
from farlane.wording import count
from farlane.world.hexes import Box, Spot, distance, neighbours
from farlane.world.paths import Path
from farlane.world.sea import Hands, Rig, Terrain

BLOWN, STUCK, LATER = "blown off course", "no way on", "later"
CURRENTS = {"none": 0, "with": 1, "against": -1}
MOST_HEXES = 300
BUDGET = 600_000  # a unit is one state followed for one day; past it, the answer is simulated

_NEGLIGIBLE = 1e-12
_LONGEST = 5000  # days
_LEAST_TRIALS, _MOST_TRIALS = 200, 4000


class Forecast(NamedTuple):
    arrival: Odds  # by the day of the voyage, counted from 1
    storm: float  # the chance of meeting one

    @property
    def days(self) -> dict[int, float]:
        return {int(day): p for day, p in self.arrival.outcomes.items() if day.isdecimal()}

    @property
    def blown(self) -> float:
        return self.arrival.outcomes.get(BLOWN, 0)

    def chance_within(self, days: int) -> float:
        return sum(chance for day, chance in self.days.items() if day <= days)

    def day_by(self, share: float) -> int | None:
        """The day by which this share of the voyages that arrive have done so."""
        left = share * sum(self.days.values())
        return next((day for day, p in self.days.items() if (left := left - p) <= 1e-9), None)

    @property
    def usually(self) -> str:
        """The days that eight voyages in ten take, of those that arrive."""
        soon, late = self.day_by(0.1), self.day_by(0.9)
        if soon is None or late is None:
            return "too many days to say"
        return count(late, "day") if soon == late else f"{soon} to {late} days"

    @property
    def likely_days(self) -> dict[int, float]:
        """Every day but the very unlikely first and last ones."""
        first, last = self.day_by(0.001), self.day_by(0.995)
        if first is None or last is None:
            return {}
        days = self.days
        return {day: days.get(day, 0) for day in range(first, last + 1)}

    @property
    def in_brief(self) -> Odds:
        """With the unlikely days gathered together."""
        likely, days = self.likely_days, self.days
        others = {k: p for k, p in self.arrival.outcomes.items() if not k.isdecimal()}
        listed = {str(day): chance for day, chance in likely.items()}
        if rest := sum(chance for day, chance in days.items() if day not in likely):
            listed["another day"] = rest
        return self.arrival.with_outcomes(listed | others)


Rates = Callable[[HexCrossing, Wind], Fraction]


class VoyageLeg(NamedTuple):
    start: Spot
    way: HexCrossing | None  # None through a wormhole
    from_port: bool = False
    into_storm: bool = False


class FirstDay(NamedTuple):
    """How things stand on the first day."""

    wind: Wind | None = None
    spent: Fraction = Fraction(0)
    progress: Fraction = Fraction(0)
    days_out: int = 0
    rest_due: bool = False


class _Mark(NamedTuple):
    """A point of the course."""

    leg: int
    progress: Fraction


class VoyageState(NamedTuple):
    mark: int  # its number among the course's marks, as fractions are slow to compare
    days_out: int = 0
    rest_due: bool = False
    stormed: bool = False


class VoyageDays:
    """Sails one course a day at a time, by the same rates as in play."""

    def __init__(self, legs: Sequence[VoyageLeg], boat: Boat, rates: Rates, book: Rulebook) -> None:
        self.legs, self.boat, self.rates, self.book = legs, boat, rates, book
        self.marks: list[_Mark] = []
        self.number = cache(self._number)
        self.sail = cache(self._sail)
        self._is_storm = cache(lambda wind: is_storm_bound(boat, wind, book.sea))

    def _number(self, leg: int, progress: Fraction) -> int:
        self.marks.append(_Mark(leg, progress))
        return len(self.marks) - 1

    def arrived(self, state: VoyageState) -> bool:
        return self.marks[state.mark].leg == len(self.legs)

    def in_port(self, mark: int) -> bool:
        leg, progress = self.marks[mark]
        return leg < len(self.legs) and self.legs[leg].from_port and not progress

    def _sail(self, mark: int, wind: Wind, spent: Fraction | int) -> tuple[int, bool]:
        """Where the day ends, and whether that is in a storm's hex, just entered."""
        (leg, progress), spent = self.marks[mark], Fraction(spent)
        while leg < len(self.legs) and spent < 1:
            if way := self.legs[leg].way:
                if not (hexes := self.rates(way, wind)):
                    break
                progress, spent = sail_on(progress, spent, hexes)
                if progress < 1:
                    break
            stormy = self.legs[leg].into_storm
            leg, progress = leg + 1, Fraction(0)
            if stormy:
                return self.number(leg, progress), True
        return self.number(leg, progress), False

    def day(self, state: VoyageState, wind: Wind, spent: Fraction | int = 0) -> VoyageState | None:
        """None if a storm drives the ship off its course."""
        storm = self._is_storm(wind)
        if storm and not self.in_port(state.mark):
            return None
        if storm or state.rest_due:
            return VoyageState(state.mark, stormed=state.stormed)
        mark, stormy = self.sail(state.mark, wind, spent)
        rest = nightfall(state.days_out, stormy, self.in_port(mark), self.book.sea)
        return VoyageState(mark, *rest, state.stormed or stormy)

    def first(self, first_day: FirstDay) -> VoyageState:
        mark = self.number(0, first_day.progress)
        return VoyageState(mark, first_day.days_out, first_day.rest_due)

    def distinct_winds(self) -> dict[Wind, float]:
        """Of winds that make no difference to this course, one stands for all."""
        ways = dict.fromkeys(leg.way for leg in self.legs if leg.way)
        firsts: dict[object, Wind] = {}
        merged: dict[Wind, float] = defaultdict(float)
        for wind, chance in wind_chances(self.book).items():
            effect = self._is_storm(wind), *(self.rates(way, wind) for way in ways)
            merged[firsts.setdefault(effect, wind)] += float(chance)
        return merged


class SailingArea(Protocol):
    """Where a voyage is sailed: a campaign's chart, or open water."""

    box: Box

    def legs_from(self, spot: Spot) -> Sequence[VoyageLeg] | None:
        """A new course to the goal, after a storm."""


def forecast(
    legs: Sequence[VoyageLeg],
    boat: Boat,
    book: Rulebook,
    first_day: FirstDay,
    area: SailingArea | None = None,
    budget: int = BUDGET,
) -> Forecast:
    """With an ``area``, the ship plots a new course after each storm, and that is simulated."""
    rates: Rates = cache(lambda way, wind: rate(boat, way, wind, book.sea).hexes)
    course = VoyageDays(legs, boat, rates, book)
    if not legs:
        return Forecast(Odds({"0": 1.0}), 0)
    winds = (*wind_chances(book), first_day.wind)
    drifts = any(is_storm_bound(boat, wind, book.sea) for wind in winds if wind)
    exact = None if area and drifts else _exactly(course, first_day, budget)
    return exact or _simulated(course, first_day, area, budget)


def _exactly(course: VoyageDays, first_day: FirstDay, budget: int) -> Forecast | None:
    winds = course.distinct_winds()

    def spread(
        state: VoyageState, winds: dict[Wind, float], spent: Fraction | int
    ) -> dict[VoyageState | None, float]:
        nonlocal budget
        budget -= len(winds) * 4
        after: dict[VoyageState | None, float] = defaultdict(float)
        for wind, chance in winds.items():
            after[course.day(state, wind, spent)] += chance
        return after

    usual = cache(lambda state: spread(state, winds, 0))
    afloat, storm = {course.first(first_day): 1.0}, 0.0
    outcomes: dict[str, float] = defaultdict(float)
    for day in range(1, _LONGEST):
        tomorrow: dict[VoyageState, float] = defaultdict(float)
        for state, chance in afloat.items():
            today = day == 1 and first_day.wind
            afters = spread(state, {today: 1.0}, first_day.spent) if today else usual(state)
            if (budget := budget - len(afters)) < 0:
                return None
            for after, share in afters.items():
                if after is None or course.arrived(after):
                    outcomes[str(day) if after else BLOWN] += chance * share
                    if after is None or after.stormed:
                        storm += chance * share
                else:
                    tomorrow[after] += chance * share
        afloat = tomorrow
        if sum(afloat.values()) < _NEGLIGIBLE:
            break
    else:
        outcomes[LATER] = sum(afloat.values())
    return Forecast(Odds(outcomes).in_order(), min(1, storm))


def _simulated(
    first: VoyageDays, first_day: FirstDay, area: SailingArea | None, budget: int
) -> Forecast:
    book, storms = first.book, 0

    @cache
    def course_from(spot: Spot) -> VoyageDays | None:
        legs = area.legs_from(spot) if area else None
        return None if legs is None else VoyageDays(legs, first.boat, first.rates, book)

    def voyage(source: Source) -> tuple[str, bool]:
        course, state = first, first.first(first_day)
        for day in range(1, _LONGEST):
            today = day == 1 and first_day.wind
            wind = today or roll_wind(book, source)
            if after := course.day(state, wind, first_day.spent if today else 0):
                state = after
            elif area is None:
                return BLOWN, True
            else:
                here = course.legs[course.marks[state.mark].leg].start
                passed = drift(here, wind.downwind, area.box, book.sea, source)
                if (again := course_from([here, *passed][-1])) is None:
                    return STUCK, True
                course, state = again, VoyageState(again.number(0, Fraction(0)), 0, True, True)
            if course.arrived(state):
                return str(day), state.stormed
        return LATER, state.stormed

    def counted(source: Source) -> str:
        nonlocal storms
        outcome, stormed = voyage(source)
        storms += stormed
        return outcome

    trials = max(_LEAST_TRIALS, min(_MOST_TRIALS, budget // (24 * len(first.legs))))
    odds = simulate(counted, trials)
    return Forecast(odds.in_order(), storms / trials)


def legs_of(plotter: CoursePlotter, path: Sequence[Spot]) -> list[VoyageLeg]:
    return [_leg(plotter, a, b) for a, b in pairwise(path)]


def _leg(plotter: CoursePlotter, a: Spot, b: Spot) -> VoyageLeg:
    way = None if is_wormhole_step(a, b) else plotter.way(a, b)
    return VoyageLeg(a, way, plotter.is_port(a), plotter.is_storm(b))


class ChartedArea:
    """A campaign's chart, where a ship blown off ``path`` steers back to it."""

    def __init__(self, plotter: CoursePlotter, path: Path) -> None:
        self.box, self._plotter, self._path = plotter.sea_map.box, plotter, path
        self._leg = cache(partial(_leg, plotter))

    def legs_from(self, spot: Spot) -> list[VoyageLeg] | None:
        path = self._plotter.rejoin(spot, self._path)
        return None if path is None else [self._leg(a, b) for a, b in pairwise(path)]


class OpenWater:
    """One terrain all round, with no ports. The goal lies due north, along any current."""

    def __init__(self, hexes: int, terrain: Terrain, planetary: bool, current: int) -> None:
        if not 1 <= hexes <= MOST_HEXES:
            raise Refusal(f"A voyage can be from 1 to {MOST_HEXES} hexes long, not {hexes:,}.")
        self.box = Box(-(10**6), -(10**6), 10**6, 10**6)
        self.start, self._goal = Spot(0, hexes), Spot(0, 0)
        self._way, self._current = HexCrossing(0, terrain, planetary), current

    def legs_from(self, spot: Spot) -> list[VoyageLeg]:
        legs = []
        while spot != self._goal:
            near = neighbours(spot)
            heading = min(range(6), key=lambda heading: distance(near[heading], self._goal))
            current = {0: self._current, 3: -self._current}.get(heading, 0) if spot.x == 0 else 0
            way = self._way._replace(heading=heading, current=current)
            legs.append(VoyageLeg(spot, way, into_storm=way.terrain == "storm"))
            spot = near[heading]
        return legs


def open_water_forecast(
    book: Rulebook,
    *,
    hexes: int,
    vessel: str,
    terrain: Terrain,
    space: str,
    current: str,
    hands: Hands,
    rig: Rig,
    through_storms: bool,
    share: float = 1,
) -> Forecast:
    """``space`` is planetary, interplanetary, or "usual" for wherever the vessel belongs."""
    name = spaceworthy(vessel, book.sea)
    rates = book.sea.vessels[name]
    if rates.keeps_to_planets and space == "interplanetary":
        raise Refusal(f"A {name.lower()} keeps to planetary space unless the weather is calm.")
    if rig not in ("best", *rates.drives):
        raise no_such_drive(name, rig)
    planetary = rates.keeps_to_planets or space == "planetary"
    water = OpenWater(hexes, terrain, planetary, CURRENTS[current])
    boat = Boat(name, "" if hands == "trained" else hands, rig)
    area = water if through_storms else None
    return forecast(water.legs_from(water.start), boat, book, FirstDay(), area, int(BUDGET * share))
