"""For rules too tangled to follow exactly: fly many ships, each by its own dice."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from random import Random
from typing import NamedTuple, TypeVar

from farlane.odds.on_time.chain import Chain, LegRisk, Start
from farlane.odds.on_time.events import Endings, Events, Stop
from farlane.odds.on_time.sandbox import Wear
from farlane.odds.on_time.setting import Setting
from farlane.rulebook.book import Rulebook
from farlane.rules.engine.steps import Step
from farlane.rules.story.events import RollOnTable
from farlane.rules.travel.drives import Drive

TRIPS = 2000

T = TypeVar("T")


class _Ships(NamedTuple):
    under_way: list[tuple[int, int]]  # each one's wear, by number, and delay
    legs: int = 0


class _SampledEvents(Events):
    """Gives one ending, or none, where ``Events`` gives them all."""

    def __init__(self, setting: Setting, book: Rulebook) -> None:
        super().__init__(setting, book)
        self.random = Random()

    def _step(self, step: Step, wear: Wear, stop: Stop) -> Endings:
        if isinstance(step, RollOnTable):
            return self._roll(step, wear, stop)
        return dict(self._taken(super()._step(step, wear, stop).items()))

    def _taken(self, branches: Iterable[tuple[T, float]]) -> list[tuple[T, float]]:
        left = self.random.random()
        for branch, chance in branches:
            left -= chance
            if left < 0:
                return [(branch, 1.0)]
        return []  # the chances fall short of 1 where the trip can end


class SampledChain(Chain[_Ships]):
    """Its dice are seeded afresh for each leg, so the same question has the same answer."""

    def __init__(self, setting: Setting, book: Rulebook, drive: type[Drive], horizon: int) -> None:
        events = _SampledEvents(setting, book)
        super().__init__(events, drive, horizon)
        self._random = events.random

    def _set_out(self, start: Start) -> _Ships:
        self._random.seed("start")
        ends = (end for _ in range(TRIPS) for end in self._departures(start))
        return _Ships([(wear, delay) for wear, delay, _ in ends])

    def _fly(self, ships: _Ships, leg: LegRisk, recharging: bool = False) -> _Ships:
        self._random.seed(f"leg {ships.legs}")
        onward = []
        for number, delay in ships.under_way:
            recharge = self._recharge(number)
            delay += recharge - self.recharge if recharging else 0
            for wear, lost in self._endings(number, leg):
                if (after := self._usable(wear)) is not None:
                    onward.append((after, delay + max(0, lost - recharge)))
        return _Ships(onward, ships.legs + 1)

    def _land(self, ships: _Ships, leg: LegRisk) -> list[float]:
        self._random.seed(f"leg {ships.legs}")
        delays = Counter(
            delay + lost
            for number, delay in ships.under_way
            for _, lost in self._endings(number, leg)
        )
        days = range(min(max(delays, default=0), self._horizon.days) + 1)
        return [arrived / TRIPS for arrived in accumulate(delays[day] for day in days)]

    def _endings(self, number: int, leg: LegRisk) -> Iterable[tuple[Wear, int]]:
        if self._random.random() < leg.trouble * self._slips(number):
            return self.events.after("mishap", self._wears[number], leg.stop)
        return [(self._wears[number], 0)]
