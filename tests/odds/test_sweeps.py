"""A sweep has one budget, and gives its results as they come."""

import pytest

import farlane
from farlane.odds import ship_fight
from support.pages import Pages


def test_a_longer_sweep_does_no_more_work(monkeypatch):
    monkeypatch.setattr(ship_fight, "_SIMULATED_MOVES", 4000)
    monkeypatch.setitem(ship_fight.fight_report.__kwdefaults__, "budget", 2000)
    short, long = (
        farlane.odds_of("fight", hull=60, enemy=[60, 60], sweep=f"hull={low}..60").sweep
        for low in (58, 40)
    )
    assert [run.value for run in long] == list(range(40, 61))
    assert not any(run.exact for run in short + long)
    assert sum(run.trials for run in long) < 1.5 * sum(run.trials for run in short)


def test_a_result_is_given_before_the_next_is_begun():
    seen = []
    with pytest.raises(farlane.Refusal, match="Piloting"):
        farlane.odds_of("fight", hull=20, enemy=20, sweep="piloting=0..20", each=seen.append)
    assert [run.value for run in seen[:3]] == [0, 1, 2]


def test_a_sweep_of_fortunes_past_the_budget_is_refused():
    with pytest.raises(farlane.Refusal, match="fewer crews, turns or values"):
        farlane.odds_of("fortunes", crews=50, turns=500, sweep="fuel.per_jump=1..9")


@pytest.mark.parametrize(("study", "answer"), [("", "Destroyed"), ("distress", "Still adrift")])
def test_the_odds_page_opens_with_its_answer(sector, study, answer):
    page = Pages(sector).get("odds", study=study).text
    assert answer in page
    assert "data-eager" not in page
