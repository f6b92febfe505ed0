"""Trips that fold on some legs and take wormholes on others."""

from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from farlane.world.chart import WormholePair
from farlane.world.hexes import Spot, distance
from support.commands import document, farlane, refusal
from support.trips import flying_game, mishap_table, planner_to, share_delivered

# The chance of a clean leg at Technology +0, by its mishap throw.
SAFE, ON_12, ON_9, ON_6 = (1 - Fraction(n, 36) * Fraction(21, 36) for n in (0, 1, 10, 26))
FOLDS = dict(enumerate([SAFE, ON_12, ON_12, ON_9, ON_9, *[ON_6] * 5], 1))


def game_with_mouths(spots, mouths, pairs=(), rules=""):
    game = flying_game(spots, drive="both", rules=rules)
    for spot in mouths:
        game.change(game.place_at(spot), wormhole=True)
    for a, b in pairs:
        game.records.add(WormholePair(a=a, b=b))
    return game


def every_trip(spots, mouths, pair):
    """The days and clean chance of each way from the first spot to the last, by brute force."""
    between = (way for n in range(len(spots) - 1) for way in permutations(spots[1:-1], n))
    for way in between:
        trips, here = {(-1, SAFE)}, spots[0]
        for there in (*way, spots[-1]):
            legs = [(2, FOLDS[hexes])] if (hexes := distance(here, there)) <= 10 else []
            if {here, there} <= set(mouths):
                legs.append((1, SAFE if {here, there} == set(pair) else ON_6))
            trips, here = {(d + more, p * q) for d, p in trips for more, q in legs}, there
        yield from trips


@pytest.mark.parametrize("seed", range(20))
def test_the_routes_on_offer_are_those_that_no_other_beats(seed):
    random = Random(seed)
    spots = random.sample([Spot(x, y) for x in range(1, 3) for y in range(1, 12)], 6)
    mouths = random.sample(spots, 3)
    best = []
    for days, clean in sorted(every_trip(spots, mouths, mouths[:2]), key=lambda t: (t[0], -t[1])):
        if not best or clean > best[-1][1]:
            best.append((days, clean))
    planner = planner_to(game_with_mouths(spots, mouths, [mouths[:2]]), spots[-1])
    assert [(plan.days, plan.clean) for plan in planner.worthwhile()] == best


def test_the_chance_of_being_in_time_counts_each_legs_own_days():
    spots = [Spot(1, 1), Spot(1, 5), Spot(30, 30), Spot(30, 31)]
    game = game_with_mouths(spots, spots[1:3], rules=mishap_table('effects = ["days 9"]'))
    planner = planner_to(game, spots[-1])
    route = planner.best("on-time", 4)
    assert (route.drive, route.days) == ("fold wormhole fold", 4)
    assert planner.on_time_chance(route, 3) == 0
    assert planner.on_time_chance(route, 4) == pytest.approx(ON_9 * ON_6)
    assert share_delivered(game, route, 4, 150) == pytest.approx(ON_9 * ON_6, abs=0.12)


def test_the_cheapest_has_the_fewest_legs_where_fuel_is_charged():
    spots = [Spot(1, 1), Spot(20, 20), Spot(1, 2)]
    rules = "fuel.on_hex_charts = true\nfold.days = 9"
    game = game_with_mouths(spots, spots, [spots[:2], spots[1:]], rules)
    planner = planner_to(game, spots[-1], charted_only=True)
    assert [planner.best(by).drive for by in ("fastest", "cheapest")] == ["wormhole", "fold"]


def test_a_mixed_trip_is_flown_as_it_was_planned(sector):
    for place in ("Birch", "Far"):
        farlane("set", sector, "place", place, "wormhole=yes")
    farlane("rules", sector, "set", "fold.reach=3")
    farlane("set", sector, "ship", "drive=fold")
    assert "no wormhole drive" in refusal("travel", sector, "Far", "--drive", "both")
    farlane("set", sector, "ship", "drive=both")
    assert "no route" in refusal("route", sector, "Alder", "Far", "--drive", "fold")
    arrived = document("travel", sector, "Far", "--dice", "1,1")
    assert (arrived["place"], arrived["day"]) == ("Far", 2)
    assert document("route", sector, "Far", "Alder")["clean_chance"] == 1
