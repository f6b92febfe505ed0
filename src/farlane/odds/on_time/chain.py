"""Follow a ship from leg to leg: the wear that it gathers, and how far behind time it is.

Every leg does the same thing, and differs only in its chance of trouble. So, unless a rule asks
where or when the trouble came, all routes share one table: the delay after 0, 1, 2… troubles.
"""

from collections import defaultdict
from functools import cache, lru_cache, partial
from typing import NamedTuple

from msgspec import structs

from farlane.dice.exploring import OddsSource
from farlane.odds.chain import chances
from farlane.odds.on_time import spreads
from farlane.odds.on_time.events import Events, Stop
from farlane.odds.on_time.sandbox import Wear, wear_of
from farlane.odds.on_time.spreads import CERTAIN, Horizon, Spread, by_each_day, later, spread
from farlane.rules.money import ledger
from farlane.rules.travel.drives import Drive, engineering
from farlane.rules.travel.legs import engineer_holds

_ROUTES_KEPT = 256

# The chance of each loss of Hull in one mishap.
Blow = tuple[tuple[int, float], ...]
# By the number of the ship's wear, and those of the blows that it has taken. Blows are not dealt
# one by one, as it is only their sum that can ground the ship.
Ships = dict[tuple[int, tuple[int, ...]], Spread]


class Start(NamedTuple):
    stop: Stop
    wait: int  # days until the drive is charged
    fare: int


class Passage(NamedTuple):
    """All that the odds ask about a leg."""

    trouble: float  # the chance that its mishap throw comes up
    stop: Stop


class _Move(NamedTuple):
    wear: int
    blow: tuple[int, ...]  # its number, or nothing
    delays: Spread


class TripChain:
    """Delays are counted from a trip with no mishap, at the shortest recharge that can be had."""

    def __init__(self, events: Events, drive: type[Drive], horizon: int) -> None:
        self.events, self._horizon = events, Horizon(horizon)
        self._wears: list[Wear] = []
        self._blows: list[Blow] = []
        self._wear_number = cache(self._number_wear)
        self._blow_number = cache(self._number_blow)
        self._usable = cache(self._number_if_usable)
        self._slips = cache(self._chance_of_a_slip)
        self._holds = cache(self._chance_to_hold)
        self._recharge = cache(lambda n: drive(events.game(self._wears[n])).recharge_days)
        self._grounded = cache(lambda n: events.game(self._wears[n]).grounded)
        self._mishap = cache(self._moves_of_a_mishap)
        self._last_mishap = cache(self._delays_of_a_last_mishap)
        self._losses = cache(self._losses_from)
        self._afloat = cache(self._chance_afloat)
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
        for working in [False] * breaks + [True] * ("mend" in setting.effects):
            parts = (structs.replace(part, working=working) for part in setting.wear.components)
            wears.append(setting.wear._replace(components=tuple(parts)))
        return {self._recharge(self._wear_number(wear)) for wear in wears}

    def _arrivals_in_order(self, start: Start, legs: tuple[Passage, ...]) -> list[float]:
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
        return self._land(ships, Passage(0, stop)), self._land(ships, Passage(1, stop))

    def _after_troubles(self, start: Start, stop: Stop, troubles: int) -> Ships:
        if not troubles:
            return self._set_out(start)
        return self._fly(self._troubled(start, stop, troubles - 1), Passage(1, stop))

    def _set_out(self, start: Start) -> Ships:
        game = self.events.game(self.events.setting.wear)
        if game.grounded:
            return {}
        ledger.bill(game, OddsSource(), "", start.fare)
        ships: Ships = defaultdict(int)
        for (wear, lost), chance in self.events.after("trip", wear_of(game), start.stop).items():
            delay = max(0, lost - start.wait)
            if delay <= self._horizon.days and (number := self._usable(wear)) is not None:
                ships[number, ()] += spread(chance, delay)
        return ships

    def _fly(self, ships: Ships, leg: Passage, recharging: bool = False) -> Ships:
        """A leg that is not the last, and the wait for the next."""
        products: Ships = defaultdict(int)
        settled, work = self._horizon.settled, self.events.work
        for (wear, blows), delays in ships.items():
            if recharging:
                delays = later(delays, self._recharge(wear) - self.recharge)
            mishap = spread(leg.trouble * self._slips(wear))
            products[wear, blows] += delays * (CERTAIN - mishap)
            if struck := settled(delays * mishap):
                moves = self._mishap(wear, leg.stop)
                work.spend(len(moves) * (1 + spreads.days_in(struck) // 32))
                for to, blow, more in moves:
                    products[to, tuple(sorted(blows + blow)) if blow else blows] += struck * more
        return {key: delays for key, each in products.items() if (delays := settled(each))}

    def _land(self, ships: Ships, leg: Passage) -> list[float]:
        """A ship that is wrecked on its last leg has still arrived."""
        by_wear: dict[int, int] = defaultdict(int)
        for (wear, blows), delays in ships.items():
            by_wear[wear] += delays * self._afloat(self._wears[wear].hull, blows)
        total, settled = 0, self._horizon.settled
        for wear, products in by_wear.items():
            delays, mishap = settled(products), spread(leg.trouble * self._slips(wear))
            total += delays * (CERTAIN - mishap)
            if struck := settled(delays * mishap):
                total += struck * self._last_mishap(wear, leg.stop)
        return by_each_day(settled(total))

    def _moves_of_a_mishap(self, number: int, stop: Stop) -> list[_Move]:
        """The drive recharges while days are lost, so only those beyond that are a delay."""
        before, recharge = self._wears[number], self._recharge(number)
        apart = self.events.setting.hull_only_falls
        losses: dict[tuple[int, int], dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for (wear, lost), chance in self.events.after("mishap", before, stop).items():
            loss, delay = before.hull - wear.hull if apart else 0, max(0, lost - recharge)
            after = self._usable(wear._replace(hull=before.hull) if loss else wear)
            if after is not None and delay <= self._horizon.days:
                losses[after, delay][loss] += chance
        moves: dict[tuple[int, tuple[int, ...]], Spread] = defaultdict(int)
        for (after, delay), found in losses.items():
            moves[after, ()] += spread(found.pop(0, 0), delay)
            if total := sum(found.values()):
                blow = tuple((loss, round(found[loss] / total, 14)) for loss in sorted(found))
                moves[after, (self._blow_number(blow),)] += spread(total, delay)
        return [_Move(after, blow, delays) for (after, blow), delays in moves.items() if delays]

    def _delays_of_a_last_mishap(self, number: int, stop: Stop) -> Spread:
        endings = self.events.after("mishap", self._wears[number], stop).items()
        return sum(spread(p, lost) for (_, lost), p in endings if lost <= self._horizon.days)

    def _chance_afloat(self, hull: int, blows: tuple[int, ...]) -> Spread:
        return spread(sum(self._losses(hull, blows).values()))

    def _losses_from(self, hull: int, blows: tuple[int, ...]) -> dict[int, float]:
        """The chance of each sum of these blows that leaves some Hull."""
        if not blows:
            return {0: 1.0}
        sums: dict[int, float] = defaultdict(float)
        for so_far, chance in self._losses(hull, blows[:-1]).items():
            for loss, share in self._blows[blows[-1]]:
                if so_far + loss < hull:
                    sums[so_far + loss] += chance * share
        self.events.work.spend(len(sums))
        return sums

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

    def _number_blow(self, blow: Blow) -> int:
        self._blows.append(blow)
        return len(self._blows) - 1
