"""Upkeep, the instalment and interest, by the day."""

import shutil

import pytest

import farlane
from farlane.campaign.file import open_campaign
from farlane.campaign.players_view import players_game
from farlane.rules.money.upkeep import cost_of_days


def totals(campaign):
    ledger = campaign.ledger()
    sums = ledger.credits, ledger.debt, ledger.ship_debt
    for key, total in zip(("credits", "debt", "ship_debt"), sums, strict=True):
        assert sum(getattr(entry, key) for entry in ledger.entries) == pytest.approx(total)
    return sums


def test_a_week_costs_the_same_by_waiting_or_by_a_turn(crew):
    crew.set("ledger", ship_debt=10)
    crew.wait(7)
    assert totals(crew) == (17, 0, 9)
    crew.turn()
    assert totals(crew) == (14, 0, 8)


def test_a_trip_within_a_turn_is_not_charged_again(crew):
    crew.set("step", "travel", mode="ask")
    crew.turn()
    after = crew.travel("Brine")
    assert (after.day, after.credits) == (7, 20 - 2 - 2)  # the jump, and a week


def test_the_sums_do_not_depend_on_how_the_days_are_split(crew, tmp_path):
    crew.set("step", "creditors", mode="off")
    crew.invest()
    crew.set("ledger", credits=9, debt=37, ship_debt=30)
    whole = farlane.open(shutil.copy(crew.path, tmp_path / "whole.farlane"))
    whole.wait(65)
    for days in (1, 1, 1, 2, 13, 1, 9, 1, 1, 28, 1, 6):
        assert round(credits := crew.wait(days).credits, 1) == credits
    assert totals(crew) == totals(whole)
    reasons = [entry.reason for entry in crew.ledger().entries if entry.since is not None]
    assert sorted(reasons) == ["Dividends", "Instalment on the ship", "Interest", "Upkeep"]


def test_interest_is_simple_and_stops_at_half_of_the_loan(crew):
    crew.set("step", "creditors", mode="off")
    crew.set("ledger", credits=10**7, debt=100)
    assert crew.wait(60).debt == 106
    after = crew.wait(6_999_940)
    assert (after.debt, after.credits) == (150, 10**7 - 2 * 10**6)


def test_the_clock_can_be_set_by_hand_for_nothing(crew):
    crew.wait(7)
    assert crew.set("clock", day=700).credits == 18
    crew.set("clock", day=3)
    assert crew.wait(7).credits == 16
    assert crew.undo().credits == totals(crew)[0] == 18


def test_the_step_turns_it_off_and_a_turn_of_no_days_is_charged_whole(crew):
    crew.rules.set({"turn.days": 0})
    assert (crew.wait(7).credits, crew.turn().credits) == (20, 18)
    crew.rules.set({"turn.days": 14})
    assert crew.wait(14).credits == 16
    crew.set("step", "upkeep", mode="off")
    assert (crew.wait(7).credits, crew.turn().credits) == (16, 16)


def test_one_answer_stands_for_a_week(crew):
    crew.set("step", "upkeep", mode="ask")
    crew.wait(1)
    crew.play(choose="no")
    assert (crew.wait(6).waiting, crew.wait(7).waiting.label) == (None, "Upkeep?")
    assert crew.play(choose="yes").credits == 18


def test_members_ashore_do_not_eat_aboard(crew):
    for member in crew.crew().members[1:]:
        crew.ashore(f"#{member.id}")
    assert crew.wait(7).credits == 19


def test_the_players_can_work_out_what_days_will_cost(crew):
    crew.set("ledger", credits=99, debt=70, ship_debt=50)

    def costs():
        with open_campaign(crew.path) as file, file.reading() as game:
            return {cost_of_days(each, 210) for each in (game, players_game(game))}

    crew.set("ledger", credits=999)
    assert costs() == {60_000 + 14_700}  # 30 weeks at 2, and 7 months at 3% of 70
    crew.set("step", "upkeep", mode="off")
    assert costs() == {0}


def upkeep_entries(campaign):
    return [entry for entry in campaign.ledger().entries if entry.reason == "Upkeep"]


def test_a_saved_campaign_is_charged_by_the_turn_and_is_never_back_charged(saved):
    old = farlane.open(saved.campaign("job-find"))
    before = upkeep_entries(old)
    assert before[-1].turn == old.status().turn  # the turn under way is paid for
    old.set("step", "daily-costs", mode="auto")
    old.play(stop=True)
    assert upkeep_entries(old) == before
    old.wait(7)
    assert len(upkeep_entries(old)) == len(before) + 1
    old.set("step", "daily-costs", mode="off")
    now = totals(old)
    old.wait(7)
    assert totals(old) == now
