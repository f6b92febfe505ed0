import pytest

from farlane.dice.distribution import PastBudget
from farlane.dice.notation import dice
from farlane.dice.source import Ask
from farlane.odds.chain import NEVER_ENDS, solve

BET = Ask("bet", "Bet")


def gamble(purse, source):
    return purse + (1 if source.throw(BET, dice("d6"), 5) else -1)


def test_a_chain_with_cycles_gives_the_gamblers_ruin():
    odds = solve(7, gamble, {0: "ruined", 10: "rich"}.get)
    assert odds["rich"] == pytest.approx((2**7 - 1) / (2**10 - 1), abs=1e-12)
    assert sum(odds.values()) == pytest.approx(1, abs=1e-12)
    assert NEVER_ENDS not in odds


def test_a_loop_with_no_way_out_is_reported():
    def wander(place, source):
        ways = {"gate": ["home", "maze", "gate", "home"], "maze": ["hedge"], "hedge": ["maze"]}
        return source.pick(BET, ways[place])

    odds = solve("gate", wander, {"home": "home"}.get)
    assert odds == pytest.approx({"home": 2 / 3, NEVER_ENDS: 1 / 3})


def test_an_endless_supply_of_states_runs_past_the_budget_and_shows_progress():
    reports = []
    with pytest.raises(PastBudget):
        solve(0, gamble, lambda _: None, budget=25_000, progress=lambda *done: reports.append(done))
    assert reports == [(20_000, 25_000)]
