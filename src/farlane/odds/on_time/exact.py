"""The exact chance of each wear and each delay, after each leg."""

from collections import defaultdict
from functools import cache
from math import inf
from typing import NamedTuple

from farlane.odds.on_time import spreads
from farlane.odds.on_time.chain import Chain, LegRisk, Start
from farlane.odds.on_time.events import Events, Stop
from farlane.odds.on_time.setting import Setting
from farlane.odds.on_time.spreads import CERTAIN, Spread, by_each_day, later, spread
from farlane.rulebook.book import Rulebook
from farlane.rules.travel.drives import Drive

# The chance of each loss of Hull in one mishap.
Blow = tuple[tuple[int, float], ...]
# By the number of the ship's wear, and those of the blows that it has taken. Blows are not dealt
# one by one, as it is only their sum that can ground the ship.
Ships = dict[tuple[int, tuple[int, ...]], Spread]


class _Move(NamedTuple):
    wear: int
    blow: tuple[int, ...]  # its number, or nothing
    delays: Spread


class ExactChain(Chain[Ships]):
    def __init__(self, setting: Setting, book: Rulebook, drive: type[Drive], horizon: int) -> None:
        super().__init__(Events(setting, book), drive, horizon)
        self.too_many = inf  # legs with a throw, once so many have proved too much work
        self._blows: list[Blow] = []
        self._blow_number = cache(self._number_blow)
        self._mishap = cache(self._moves_of_a_mishap)
        self._last_mishap = cache(self._delays_of_a_last_mishap)
        self._losses = cache(self._losses_from)
        self._afloat = cache(self._chance_afloat)

    def _set_out(self, start: Start) -> Ships:
        ships: Ships = defaultdict(int)
        for wear, delay, chance in self._departures(start):
            ships[wear, ()] += spread(chance, delay)
        return ships

    def _fly(self, ships: Ships, leg: LegRisk, recharging: bool = False) -> Ships:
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

    def _land(self, ships: Ships, leg: LegRisk) -> list[float]:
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
        by_delay: dict[int, float] = defaultdict(float)
        for (_, lost), chance in self.events.after("mishap", self._wears[number], stop).items():
            by_delay[lost] += chance
        return sum(spread(p, lost) for lost, p in by_delay.items() if lost <= self._horizon.days)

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

    def _number_blow(self, blow: Blow) -> int:
        self._blows.append(blow)
        return len(self._blows) - 1
