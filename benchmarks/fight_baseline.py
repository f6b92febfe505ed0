"""A plain memoised solver for the ship fight alone, under the standard rules and default tactics.

It shares nothing with Farlane, so it is both the peer for speed and a check on the answers.
Run alone, it solves reference fight C.
"""

import sys
from functools import cache
from itertools import product
from math import prod

WON, DESTROYED, BOARDED = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)


def mixed(branches):
    won = destroyed = boarded = 0.0
    for chance, (a, b, c) in branches:
        won += chance * a
        destroyed += chance * b
        boarded += chance * c
    return won, destroyed, boarded


def on_d6(needed):
    return min(6, max(0, 7 - needed)) / 6


def added_up(branches):
    totals = {}
    for result, chance in branches:
        if chance:
            totals[result] = totals.get(result, 0.0) + chance
    return totals


class Fight:
    """A ship is (Hull, engines, turrets, other components), or None once it is destroyed."""

    def __init__(
        self,
        hull,
        enemies,
        intent="destroy",
        piloting=0,
        gunnery=0,
        reactions=1,
        turrets=1,
        other_components=4,
        enemy_damage=1,
    ):
        self.board = intent == "board"
        self.piloting, self.damage = piloting, enemy_damage
        self.toughness = 2 if hull <= 20 else 4 if hull >= 40 else 3
        self.first = min(6, reactions) / 6
        self.needs = [(4 if enemy >= 40 else 5) - gunnery for enemy in enemies]
        self.start = (hull, 1, turrets, other_components), tuple(-(-e // 10) for e in enemies)
        for name in ("volley", "shot", "salvo", "value"):
            setattr(self, name, cache(getattr(self, name)))

    def odds(self):
        sys.setrecursionlimit(100_000)
        return dict(zip(("won", "destroyed", "boarded"), self.value(*self.start), strict=True))

    def volley(self, hits, turrets):
        branches = []
        for sights in product((True, False), repeat=len(hits)):
            after = {hits: prod(4 / 6 if seen else 2 / 6 for seen in sights)}
            for _ in range(turrets):
                after = added_up(
                    (left, chance * p)
                    for now, chance in after.items()
                    for left, p in self.turret(now, sights)
                )
            branches += after.items()
        return added_up(branches)

    def turret(self, hits, sights, penalty=0):
        targets = [(left, self.needs[n], n) for n, left in enumerate(hits) if left and sights[n]]
        if not targets:
            return [(hits, 1.0)]
        left, needed, n = min(targets)
        chance = on_d6(needed + penalty)
        return [((*hits[:n], left - 1, *hits[n + 1 :]), chance), (hits, 1 - chance)]

    def broken(self, parts, number):
        if not number or not sum(parts):
            return [(parts, 1.0)]
        return [
            (left, count / sum(parts) * chance)
            for n, count in enumerate(parts)
            if count
            for left, chance in self.broken((*parts[:n], count - 1, *parts[n + 1 :]), number - 1)
        ]

    def shot(self, ship):
        if ship is None or (self.board and not ship[1]):
            return {ship: 1.0}
        hull, parts = ship[0], ship[1:]
        branches = []
        for attack, save in product(range(1, 7), repeat=2):
            if attack < (3 + self.piloting if parts[0] else 2):
                branches.append((ship, 1 / 36))
            elif hull == 0:
                branches.append((None, 1 / 36))
            else:
                total = save + self.damage
                lost = (total >= self.toughness) + (attack == 6)
                ways = [((0, *parts[1:]), 1.0)] if self.board and lost else self.broken(parts, lost)
                branches += [((max(0, hull - total), *left), p / 36) for left, p in ways]
        return added_up(branches)

    def salvo(self, ship, shots):
        if not shots:
            return {ship: 1.0}
        return added_up(
            (after, chance * p)
            for now, chance in self.salvo(ship, shots - 1).items()
            for after, p in self.shot(now).items()
        )

    def round(self, ship, hits, enemies_fire=True):
        def shots(hits):
            return enemies_fire * sum(left > 0 for left in hits)

        for left, chance in self.volley(hits, ship[2]).items():
            for after, p in self.salvo(ship, shots(left)).items():
                yield (after, left), self.first * chance * p
        for after, p in self.salvo(ship, shots(hits)).items():
            for left, chance in self.volley(hits, after[2] if after else 0).items():
                yield (after, left), (1 - self.first) * chance * p

    def coupling(self, ship, hits):
        coupler = next(n for n, left in enumerate(hits) if left)
        sights = [n == coupler for n in range(len(hits))]
        after = {hits: 1.0}
        for _ in range(ship[2]):
            after = added_up(
                (left, chance * p)
                for now, chance in after.items()
                for left, p in self.turret(now, sights, penalty=1)
            )
        return mixed(
            (chance, BOARDED if left[coupler] else self.value(ship, left))
            for left, chance in after.items()
        )

    def value(self, ship, hits):
        """From the start of a round. Boarders aim in one round, and fire in the next."""
        if ship is None:
            return DESTROYED
        if not any(hits):
            return WON
        if self.board and not ship[1]:
            return self.coupling(ship, hits)
        if self.board:
            aiming = added_up(self.round(ship, hits, enemies_fire=False))
            onward = added_up(
                (after, chance * p)
                for now, chance in aiming.items()
                for after, p in self.round(*now)
            )
        else:
            onward = added_up(self.round(ship, hits))
        leaving = 1 - onward.pop((ship, hits), 0.0)
        return mixed([(chance / leaving, self.value(*after)) for after, chance in onward.items()])


if __name__ == "__main__":
    print(Fight(40, (20, 40), piloting=2, gunnery=1, turrets=2).odds())
