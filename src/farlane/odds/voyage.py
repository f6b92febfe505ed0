"""When a voyage will arrive, and the chance of a storm. Encounters and Hull are not counted."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Protocol

from farlane.dice.source import Source
from farlane.odds.forecasts import BLOWN, LATER, STUCK, Forecast
from farlane.odds.result import Odds, simulate
from farlane.odds.voyage_days import Course, Leg, Outset, Rates, State
from farlane.rulebook.book import Rulebook
from farlane.rules.sea.rates import Boat, rate
from farlane.rules.sea.weather import Wind, drift, roll_wind, wind_chances
from farlane.world.hexes import Box, Spot

__all__ = ["BUDGET", "Forecast", "Ground", "Leg", "Outset", "forecast"]

BUDGET = 600_000  # of states' days, past which the answer is simulated

_NEGLIGIBLE = 1e-12
_LONGEST = 5000  # days
_LEAST_TRIALS, _MOST_TRIALS = 200, 4000


class Ground(Protocol):
    """What a voyage is sailed over."""

    box: Box

    def legs_from(self, spot: Spot) -> Sequence[Leg] | None:
        """A new course to the goal, after a storm."""


def forecast(
    legs: Sequence[Leg],
    boat: Boat,
    book: Rulebook,
    outset: Outset,
    ground: Ground | None = None,
    budget: int = BUDGET,
) -> Forecast:
    """With a ``ground``, the ship plots a new course after each storm, and that is simulated."""
    rates: Rates = cache(lambda way, wind: rate(boat, way, wind, book.sea).hexes)
    course = Course(legs, rates, book)
    if not legs:
        return Forecast(Odds({"0": 1.0}), 0)
    drifts = any(
        wind.effects(book.sea).storm for wind in (*wind_chances(book), outset.wind) if wind
    )
    exact = None if ground and drifts else _exactly(course, book, outset, budget)
    return exact or _simulated(course, rates, book, outset, ground, budget)


def _exactly(course: Course, book: Rulebook, outset: Outset, budget: int) -> Forecast | None:
    winds = course.telling_winds(wind_chances(book))

    def spread(
        state: State, winds: dict[Wind, float], spent: Fraction | int
    ) -> dict[State | None, float]:
        nonlocal budget
        budget -= len(winds) * 4
        after: dict[State | None, float] = defaultdict(float)
        for wind, chance in winds.items():
            after[course.day(state, wind, spent)] += chance
        return after

    usual = cache(lambda state: spread(state, winds, 0))
    afloat, storm = {course.first(outset): 1.0}, 0.0
    outcomes: dict[str, float] = defaultdict(float)
    for day in range(1, _LONGEST):
        tomorrow: dict[State, float] = defaultdict(float)
        for state, chance in afloat.items():
            today = day == 1 and outset.wind
            afters = spread(state, {today: 1.0}, outset.spent) if today else usual(state)
            if (budget := budget - len(afters)) < 0:
                return None
            for after, share in afters.items():
                if after is None or course.arrived(after):
                    outcomes[str(day) if after else BLOWN] += chance * share
                    storm += chance * share * (after is None or after.stormed)
                else:
                    tomorrow[after] += chance * share
        afloat = tomorrow
        if sum(afloat.values()) < _NEGLIGIBLE:
            break
    else:
        outcomes[LATER] = sum(afloat.values())
    return Forecast(Odds(_in_order(outcomes)), min(1, storm))


def _in_order(outcomes: dict[str, float]) -> dict[str, float]:
    return dict(
        sorted(outcomes.items(), key=lambda it: int(it[0]) if it[0].isdecimal() else _LONGEST)
    )


def _simulated(
    first: Course, rates: Rates, book: Rulebook, outset: Outset, ground: Ground | None, budget: int
) -> Forecast:
    storms = 0

    @cache
    def course_from(spot: Spot) -> Course | None:
        legs = ground.legs_from(spot) if ground else None
        return None if legs is None else Course(legs, rates, book)

    def voyage(source: Source) -> tuple[str, bool]:
        course, state = first, first.first(outset)
        for day in range(1, _LONGEST):
            today = day == 1 and outset.wind
            wind = today or roll_wind(book, source)
            if after := course.day(state, wind, outset.spent if today else 0):
                state = after
            elif ground is None:
                return BLOWN, True
            else:
                here = course.legs[course.marks[state.mark].leg].start
                passed = drift(here, wind.downwind, ground.box, book.sea, source)
                if (again := course_from([here, *passed][-1])) is None:
                    return STUCK, True
                course, state = again, State(again.number(0, Fraction(0)), 0, True, True)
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
    return Forecast(Odds(_in_order(odds.outcomes), False, odds.margin, trials), storms / trials)
