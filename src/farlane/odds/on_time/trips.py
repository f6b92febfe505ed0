"""The chance that a route is flown within so many days."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from threading import RLock
from typing import Any

from farlane.dice.distribution import PastBudget
from farlane.dice.exploring import OddsSource
from farlane.dice.source import Audience
from farlane.errors import Refusal
from farlane.odds.chain import WorkBudget, chances
from farlane.odds.on_time.chain import Chain, LegRisk, Start
from farlane.odds.on_time.events import NEGLIGIBLE, Stop
from farlane.odds.on_time.exact import ExactChain
from farlane.odds.on_time.hazards import Hazards, hazards_from, parts_of
from farlane.odds.on_time.sampling import SampledChain
from farlane.odds.on_time.setting import Setting, setting_of
from farlane.rulebook.conditions import read_condition
from farlane.rulebook.counts_as import gear_of
from farlane.rules.engine.game import Game
from farlane.rules.story.conditions import holds
from farlane.rules.travel.drives import Drive
from farlane.rules.travel.fuel import fuel_cost
from farlane.rules.travel.legs import Leg, meets_trouble
from farlane.world.hexes import Spot

BUDGET = 500_000
_DIGITS = 12  # so that a certainty is exactly 1, and equal chances tie
_CHAINS_KEPT = 8
_SHORTEST_HORIZON = 512

# Chains outlive a page or a call, as the next is nearly always about the same ship.
_CHAINS: dict[str, tuple[ExactChain, SampledChain]] = {}
_CHAINS_IN_USE = RLock()


def share_open_hazards(referees: Game, players: Game) -> None:
    """The players have no tables. This gives their routes the odds of the open ones."""
    found = partial(hazards_from, referees, referees.here, secrets=False)
    with suppress(Refusal):  # their routes then have no chances
        players.memo((Hazards, referees.position.spot), found)


class TripOdds:
    """For trips from one spot by one drive. ``wait`` is the days until that is charged."""

    def __init__(self, drive: Drive, start: Spot, technology: int | None, wait: int) -> None:
        game = self._game = drive.game
        self._drive, self._start, self._wait = drive, start, wait
        hazards = game.memo((Hazards, start), lambda: hazards_from(game, game.place_at(start)))
        self._setting = setting_of(game, hazards, technology)
        self._chains = cache(partial(_chains_for, drive, self._setting))
        self._usual = self._chains(_SHORTEST_HORIZON)[0]
        self._conditions = {
            trigger.condition: world
            for trigger in hazards.triggers.values()
            if (world := parts_of(trigger.condition)[1])
        }
        self._tows = any(effect.startswith("tow") for effect in self._setting.effects)
        # Where no rule that depends on the place applies.
        self._anywhere = Stop(frozenset(self._conditions), port=True)
        self._stop = cache(self._stop_at)
        self._start_for = cache(self._start_of)
        self.trouble = cache(self._chance_of_trouble)
        self.exact = True  # every answer so far

    @property
    def by_place(self) -> bool:
        """Whether a mishap can depend on where or when it happens."""
        triggers = self._setting.hazards.triggers.values()
        asked = (trigger.condition for trigger in triggers if trigger.when != "trip")
        return self._tows or any(condition in self._conditions for condition in asked)

    @property
    def order_matters(self) -> bool:
        return self.by_place or self._usual.recharge_varies

    def leg_risk(self, leg: Leg, to: Spot, number: int, sooner: int = 0) -> LegRisk:
        """For the leg that comes ``number``-th, from 1, and ends so many days ``sooner``."""
        if not (self.trouble(leg) and self.by_place):
            return self.leg_risk_anywhere(leg)
        day = self._game.clock.day + self._wait + self._drive.days(number) - sooner
        return LegRisk(self.trouble(leg), self._stop(to, day, True))

    def leg_risk_anywhere(self, leg: Leg) -> LegRisk:
        return LegRisk(self.trouble(leg), self._anywhere)

    def chance(self, legs: Sequence[LegRisk], within: int) -> float:
        if not legs:
            return float(within >= 0)
        if not self.order_matters:
            troubles = [leg.trouble for leg in legs]
            return self.at_best(troubles[:-1], troubles[-1], len(legs), within)
        if (spare := self._spare(len(legs), within)) < 0:
            return 0.0
        start, risky = self._start_for(len(legs)), sum(leg.trouble > 0 for leg in legs)
        return self._ask(
            lambda chain: _by_day(chain.in_order(start, (*legs,)), spare), risky, spare
        )

    def at_best(self, troubles: Sequence[float], last: float, legs: int, within: int) -> float:
        """The chance itself, unless order matters. Legs with no throw need not be listed."""
        if (spare := self._spare(legs, within)) < 0:
            return 0.0
        start, counts = self._start_for(legs), _counts(troubles)

        def weighed(chain: Chain[Any]) -> float:
            total = 0.0
            for count, share in enumerate(counts):
                arrivals = chain.after_troubles(start, self._anywhere, count)
                smooth, rough = (_by_day(each, spare) for each in arrivals)
                total += share * ((1 - last) * smooth + last * rough)
                if smooth * sum(counts[count + 1 :]) < NEGLIGIBLE:
                    break
            return total

        return self._ask(weighed, len(counts), spare)

    def _ask(self, question: Callable[[Chain[Any]], float], risky: int, spare: int) -> float:
        """Exactly if that can be done. ``risky`` is the number of legs with a throw."""
        exact, sampled = self._chains(max(_SHORTEST_HORIZON, 1 << spare.bit_length()))
        with _CHAINS_IN_USE:
            if risky < exact.too_many:
                exact.events.work = WorkBudget(BUDGET)
                try:
                    return round(question(exact), _DIGITS)
                except PastBudget:
                    exact.too_many = risky
            self.exact, sampled.events.work = False, WorkBudget()
            return round(question(sampled), _DIGITS)

    def _spare(self, legs: int, within: int) -> int:
        recharges = (legs - 1) * self._usual.recharge
        return within - self._wait - legs * self._drive.rules.days - recharges

    def _start_of(self, legs: int) -> Start:
        stop = self._stop(self._start, self._game.clock.day, False)
        fare = fuel_cost(self._game, legs) if self._setting.counts_money else 0
        return Start(stop, self._wait, fare)

    def _stop_at(self, spot: Spot, day: int, landed: bool) -> Stop:
        place = self._game.place_at(spot) if self._conditions or self._tows else None
        on_the_day = self._usual.events.game(self._setting.wear, day)

        def is_met(condition: str) -> bool:
            clauses = read_condition(condition)
            asked = ((str(c), on_the_day if c.subject == "day" else self._game) for c in clauses)
            return all(holds(c, game, place, OddsSource(), Audience.QUIET) for c, game in asked)

        unmet = frozenset(whole for whole, world in self._conditions.items() if not is_met(world))
        return Stop(unmet, landed and (not self._tows or bool(place and place.civilised)))

    def _chance_of_trouble(self, leg: Leg) -> float:
        throw = partial(meets_trouble, leg, self._drive.mode_for(leg).rules.dice)
        return chances(throw, WorkBudget()).get(True, 0.0)


def _chains_for(drive: Drive, setting: Setting, horizon: int) -> tuple[ExactChain, SampledChain]:
    book = drive.game.book
    parts = [book.part_of(part) for part in setting.wear.components]
    tools = [gear_of(item.name, item.counts_as, book) for item in setting.fixtures.tools]
    key = repr((setting, horizon, drive.name, drive.rules, book.skills, book.crew, parts, tools))
    with _CHAINS_IN_USE:
        given = setting, book, type(drive), horizon
        chains = _CHAINS.pop(key) if key in _CHAINS else (ExactChain(*given), SampledChain(*given))
        _CHAINS[key] = chains  # last, as the latest used
        if len(_CHAINS) > _CHAINS_KEPT:
            del _CHAINS[next(iter(_CHAINS))]
    return chains


def _counts(troubles: Sequence[float]) -> list[float]:
    """The chance of trouble on none of these legs, on one, and so on."""
    counts = [1.0]
    for chance in filter(None, troubles):
        pairs = zip([*counts, 0.0], [0.0, *counts], strict=True)
        counts = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
    return counts


def _by_day(arrivals: list[float], spare: int) -> float:
    return arrivals[min(spare, len(arrivals) - 1)]
