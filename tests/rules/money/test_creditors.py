"""Creditors, and what they do when they are not paid."""

import pytest

from farlane import Refusal
from support.audiences import all_the_players_get


@pytest.fixture
def owing(crew):
    crew.set("step", "upkeep", mode="off")
    crew.borrow(40, from_="Ida Thrale")
    crew.pay(60, "A party")
    return crew


def owed(campaign):
    return {debt.creditor: debt.amount for debt in campaign.debts().debts}


def ignore(campaign):
    """For as long as a creditor's patience lasts."""
    if campaign.wait(60).waiting:
        campaign.play(auto=True)


def person(campaign, name):
    return next(each for each in campaign.people() if each.name == name)


def test_every_debt_is_owed_to_a_person(crew):
    crew.set("ledger", credits=0, ship_debt=30)
    crew.wait(7)
    assert sorted(owed(crew).values()) == [2, 30]
    assert set(owed(crew)) <= {each.name for each in crew.people()}


def test_the_oldest_is_repaid_first_unless_another_is_named(owing):
    owing.borrow(50, from_="Otto")
    owing.repay(5)
    owing.repay(7, to="otto")
    assert owed(owing) == {"Ida Thrale": 35, "Otto": 43}
    with pytest.raises(Refusal, match="owed only 35"):
        owing.repay(36, to="Ida")


def test_an_unpaid_debt_becomes_a_thread_that_paying_ends(owing):
    owing.wait(59)
    assert owing.threads() == []
    owing.wait(1)
    assert [thread.patron for thread in owing.threads()] == ["Ida Thrale"]
    owing.earn(40, "Luck")
    owing.repay(40)
    assert [thread.state for thread in owing.threads(all=True)] == ["done"]


def test_a_quarter_repaid_keeps_the_peace_and_a_token_does_not(owing):
    owing.earn(11, "Luck")
    owing.repay(10)
    owing.wait(60)
    assert owing.threads() == []
    owing.repay(1)
    owing.wait(60)
    assert len(owing.threads()) == 1


def test_an_ignored_debt_escalates_through_two_threads_and_no_more(owing):
    for _ in range(7):
        ignore(owing)
    assert [thread.state for thread in owing.threads(all=True)].count("open") == 0
    assert len(owing.threads(all=True)) == 2
    assert person(owing, "Ida Thrale").attitude == "hostile"


def test_bailiffs_seize_credits_and_a_paid_creditor_drops_the_grudge(owing):
    for _ in range(3):
        ignore(owing)
    assert person(owing, "Ida Thrale").attitude == "hostile"
    owing.earn(500, "Luck")
    ignore(owing)
    assert any(entry.reason == "Seized for Ida Thrale" for entry in owing.ledger().entries)
    assert "Ida Thrale" not in owed(owing)
    assert person(owing, "Ida Thrale").attitude != "hostile"


@pytest.mark.parametrize("fate", ["dead", "deleted", "renamed"])
def test_a_debt_and_its_thread_outlive_the_creditor(owing, fate):
    owing.wait(60)
    if fate == "deleted":
        owing.remove("person", "Ida")
    else:
        owing.set("person", "Ida", **({"dead": True} if fate == "dead" else {"name": "Ida Roe"}))
    owing.wait(1)
    ((name, amount),) = owed(owing).items()
    assert (amount, owing.threads()[0].patron) == (40, name) and name != "Ida Thrale"


def test_a_hidden_creditor_stays_hidden(owing):
    owing.add("person", "Xyzzy", hidden=True)
    owing.creditor("crew", "Xyzzy")
    owing.borrow(5, from_="Xyzzy")
    for _ in range(4):
        ignore(owing)
    assert "Xyzzy" not in all_the_players_get(owing.path)


def test_a_turn_offers_to_repay_what_the_crew_can_spare(owing):
    owing.earn(16, "Luck")
    assert owing.turn().waiting.label == "Repay 10 of the crew’s debt of 40 credits?"
    assert owing.play(choose="no").debt == 40
    owing.earn(200, "Luck")
    after = owing.turn(auto=True)
    assert (after.credits, after.debt) == (176, 0)
