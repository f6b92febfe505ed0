"""Shares, goals and retirement."""

import pytest

from farlane import Refusal
from farlane.rulebook.standard_pack import standard
from support.campaigns import players_see
from support.commands import farlane


@pytest.fixture
def rich(crew):
    crew.set("step", "upkeep", mode="off")
    crew.set("ledger", credits=300)
    return crew


def test_shares_are_limited_pay_by_the_month_and_sell_at_a_loss(rich):
    assert rich.invest(3).credits == 240
    with pytest.raises(Refusal, match="no more than 3 shares"):
        rich.invest()
    assert (rich.wait(29).credits, rich.wait(31).credits) == (240, 243.6)
    assert rich.invest(2, sell="Haven").credits == 275.6
    with pytest.raises(Refusal, match="holds 1 share"):
        rich.invest(2, sell="Haven")


def test_a_port_that_is_deleted_pays_its_shares_back(rich):
    rich.invest(2)
    rich.remove("place", "Haven")
    assert (rich.status().credits, rich.savings().shares) == (300, [])


def test_a_blacklisting_stops_the_dividend_and_halves_the_price(rich):
    rich.invest()
    rich.set("place", "Haven", blacklisted=True)
    assert rich.wait(30).credits == 280
    assert rich.invest(sell="Haven").credits == 288
    with pytest.raises(Refusal, match="blacklisted"):
        rich.invest()


def test_paying_towards_a_goal_opens_it_and_can_be_done_three_times(rich):
    rich.set("step", "threads", mode="auto")
    rich.add("member", "Ada", motivation="Open a noodle bar")
    assert "stockpot" in rich.fund("Ada").entries[0].text
    assert [thread.kind for thread in rich.threads()] == ["goal"]
    rich.fund("Ada")
    assert rich.fund("Ada").credits == 300 - 10 - 20 - 30
    assert next(member for member in rich.crew().members if member.name == "Ada").luck == 1
    with pytest.raises(Refusal, match="done all that it can"):
        rich.fund("Ada")


def test_a_member_retires_to_the_port_and_is_remembered(rich):
    rich.add("member", "Bo", dead=True)
    rich.add("member", "Ada", motivation="Never be cold again", calling="Purser", tied_to="Bo")
    with pytest.raises(Refusal, match="at least 40"):
        rich.retire("Ada", on=39)
    after = rich.retire("Ada")
    assert after.credits == 260
    assert "one for Bo" in after.entries[0].text and "bakery at Haven" in after.entries[0].text
    ada = next(each for each in rich.people() if each.name == "Ada")
    assert (ada.role, ada.place, ada.attitude) == ("retired purser", "Haven", "loyal")
    assert "Ada" not in [member.name for member in rich.crew().members]


def test_the_whole_crew_retires_once_it_is_out_of_debt(rich):
    names = {member.name for member in rich.crew().members}
    rich.borrow(5, "A suit")
    with pytest.raises(Refusal, match="still owes 5"):
        rich.retire(all=True)
    rich.repay(5)
    assert rich.retire(all=True).credits == 0
    assert names <= {each.name for each in rich.people()}
    assert rich.anew().credits == 20


def test_savings_say_how_far_off_each_thing_is(crew):
    crew.set("step", "upkeep", mode="off")
    crew.wait(10)
    crew.earn(5, "Work")
    goals = {goal.kind: (goal.short, goal.days) for goal in crew.savings().goals}
    assert (goals["share"], goals["retirement"]) == ((0, None), (15, 30))


@pytest.mark.parametrize("table", ["goal.bought", "retirement.life"])
def test_every_motivation_has_its_own_line(table):
    book = standard()
    rolled = (book.table(name).rows for name in ("crew.motivation", "aether.crew.motivation"))
    written = {row.facts.get("motivation") for row in book.table(table).rows}
    assert {row.result for rows in rolled for row in rows} <= written


def test_a_hidden_name_in_a_class_stays_hidden_in_retirement(network):
    farlane("earn", network, 40, "Savings")
    farlane("add", network, "person", "Vexmoor")
    farlane("add", network, "member", "Zed", "class=Bodyguard to Vexmoor")
    farlane("retire", network, "Zed")
    assert "bodyguard to Vexmoor" in farlane("people", network)
    farlane("hide", network, "person", "Vexmoor")
    assert "vexmoor" not in players_see(network).lower()
