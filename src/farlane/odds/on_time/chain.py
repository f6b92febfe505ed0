"""Follow a ship from leg to leg: the wear that it gathers, and how far behind time it is.

Every leg does the same thing, and differs only in its chance of trouble. So, unless a rule asks
where or when the trouble came, all routes share one table: the delay after 0, 1, 2… troubles.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import Generic, NamedTuple, TypeVar

from msgspec import structs

from farlane.dice.exploring import OddsSource
from farlane.odds.chain import chances
from farlane.odds.on_time.events import Events, Stop
from farlane.odds.on_time.sandbox import Wear, wear_of
from farlane.odds.on_time.spreads import Horizon
from farlane.rules.money import ledger
from farlane.rules.travel.drives import Drive, engineering
from farlane.rules.travel.legs import engineer_holds

_ROUTES_KEPT = 256

Ships = TypeVar("Ships")  # all that the ship may have become


class Start(NamedTuple):
    stop: Stop
    wait: int  # days until the drive is charged
    fare: int


class LegRisk(NamedTuple):
    """All that the odds ask about a leg."""

    trouble: float  # the chance that its mishap throw comes up
    stop: Stop


class Chain(ABC, Generic[Ships]):
    """Delays are counted from a trip with no mishap, at the shortest recharge that can be had."""

    def __init__(self, events: Events, drive: type[Drive], horizon: int) -> None:
        self.events, self._horizon = events, Horizon(horizon)
        self._wears: list[Wear] = []
        self._wear_number = cache(self._number_wear)
        self._usable = cache(self._number_if_usable)
        self._slips = cache(self._chance_of_a_slip)
        self._holds = cache(self._chance_to_hold)
        self._recharge = cache(lambda n: drive(events.game(self._wears[n])).recharge_days)
        self._grounded = cache(lambda n: events.game(self._wears[n]).grounded)
        self._fuelled = cache(self._wear_after_paying)
        self._troubled = cache(self._after_troubles)
        self.after_troubles = cache(self._arrivals_after_troubles)
        self.in_order = lru_cache(_ROUTES_KEPT)(self._arrivals_in_order)
        setting = events.setting
        self._skill = setting.engineer - engineering(events.game(setting.wear))
        recharges = self._recharges()
        self.recharge, self.recharge_varies = min(recharges), len(recharges) > 1

    def _recharges(self) -> set[int]:
        """As the ship is, and with its components as broken or as mended as they can get."""
        setting = self.events.setting
        breaks = any(e.startswith("break") and setting.heeds(e) for e in setting.effects)
        wears = [setting.wear]
        if breaks:
            wears.append(_with_all_components(setting.wear, working=False))
        if "mend" in setting.effects:
            wears.append(_with_all_components(setting.wear, working=True))
        return {self._recharge(self._wear_number(wear)) for wear in wears}

    def _arrivals_in_order(self, start: Start, legs: tuple[LegRisk, ...]) -> list[float]:
        """The chance of arriving with each delay or less, taking the legs as they come."""
        ships = self._set_out(start)
        for leg in legs[:-1]:
            ships = self._fly(ships, leg, recharging=True)
        return self._land(ships, legs[-1])

    def _arrivals_after_troubles(
        self, start: Start, stop: Stop, troubles: int
    ) -> tuple[list[float], list[float]]:
        """The same after so many troubles: with a smooth last leg, and with trouble on it too."""
        ships = self._troubled(start, stop, troubles)
        return self._land(ships, LegRisk(0, stop)), self._land(ships, LegRisk(1, stop))

    def _after_troubles(self, start: Start, stop: Stop, troubles: int) -> Ships:
        if not troubles:
            return self._set_out(start)
        return self._fly(self._troubled(start, stop, troubles - 1), LegRisk(1, stop))

    @abstractmethod
    def _set_out(self, start: Start) -> Ships:
        """After any travel event."""

    @abstractmethod
    def _fly(self, ships: Ships, leg: LegRisk, recharging: bool = False) -> Ships:
        """A leg that is not the last. ``recharging`` adds any wait beyond the shortest."""

    @abstractmethod
    def _land(self, ships: Ships, leg: LegRisk) -> list[float]:
        """The last leg. A ship that is wrecked on it has still arrived."""

    def _departures(self, start: Start) -> Iterator[tuple[int, int, float]]:
        """Each wear, by number, with a delay and its chance."""
        if (wear := self._fuelled(start.fare)) is None:
            return
        for (after, lost), chance in self.events.after("trip", wear, start.stop).items():
            delay = max(0, lost - start.wait)
            if delay <= self._horizon.days and (number := self._usable(after)) is not None:
                yield number, delay, chance

    def _wear_after_paying(self, fare: int) -> Wear | None:
        """None if the ship cannot set out."""
        game = self.events.game(self.events.setting.wear)
        ledger.bill(game, OddsSource(), "", fare)
        return None if game.grounded else wear_of(game)

    def _chance_of_a_slip(self, number: int) -> float:
        """That the engineer fails to hold it."""
        return 1 - self._holds(self._skill + engineering(self.events.game(self._wears[number])))

    def _chance_to_hold(self, skill: int) -> float:
        throw = partial(engineer_holds, skill, self.events.book)
        return chances(throw, self.events.work).get(True, 0.0)

    def _number_if_usable(self, wear: Wear) -> int | None:
        """None if the ship cannot fly on."""
        number = self._wear_number(self.events.setting.merged(wear))
        return None if self._grounded(number) else number

    def _number_wear(self, wear: Wear) -> int:
        self._wears.append(wear)
        return len(self._wears) - 1


def _with_all_components(wear: Wear, working: bool) -> Wear:
    parts = (structs.replace(part, working=working) for part in wear.components)
    return wear._replace(components=tuple(parts))
