"""The referee's page for tonight, through the library and the command."""

import pytest

import farlane as library
from support.commands import document, farlane


def test_deadlines_have_their_chances_and_looking_changes_nothing(network):
    campaign = library.open(network)
    days = campaign.route("Haven", "Cinder").days
    campaign.add("thread", "Just in time", destination="Cinder", deadline=days)
    campaign.add("thread", "Too late", destination="Ember", deadline=1)
    campaign.add("thread", "Some day", destination="Dusk")
    before = network.read_bytes()
    page = document("tonight", network)
    chances = [(each["title"], each["on_time_chance"]) for each in page["deadlines"]]
    assert chances == [("Too late", 0), ("Just in time", 1)]
    assert [each["title"] for each in page["threads"]] == ["Some day"]
    # Here, then a deadline that can be met, other threads, and the rest. No one lives at Gap.
    worlds = [each["place"] for each in page["worlds"]]
    assert worlds == ["Haven", "Cinder", "Dusk", "Ember", "Brine"]
    assert page["worlds"][1]["brief"] == document("brief", network, "Cinder")
    assert "100% in time" in " ".join(farlane("tonight", network).split())
    assert network.read_bytes() == before


def test_a_risky_deadline_has_the_planners_chance_and_one_out_of_reach_says_why(sector):
    campaign = library.open(sector)
    campaign.add("thread", "Dash", destination="Dogwood", deadline=21)
    campaign.add("thread", "Hopeless", destination="Far", deadline=500)
    page = campaign.tonight()
    dash, hopeless = page.deadlines
    planned = campaign.route("Alder", "Dogwood", within=21, prefer="on-time").on_time_chance
    assert 0 < dash.on_time_chance == pytest.approx(planned)
    assert (hopeless.on_time_chance, "no route" in hopeless.outlook) == (None, True)
    assert "Far" not in [world.place for world in page.worlds]


def test_the_end_of_a_trip_under_way_is_the_likeliest_world(network):
    farlane("set", network, "step", "travel-event", "mode=ask")
    farlane("travel", network, "Ember")
    assert library.open(network).tonight().worlds[0].place == "Ember"


def test_only_clocks_that_are_nearly_full_are_listed_and_debts_fall_due(network):
    campaign = library.open(network)
    for name, progress, steps in [("Half", 4, 8), ("Near", 6, 8), ("Full", 4, 4), ("New", 0, 1)]:
        campaign.add("countdown", name, steps=steps, progress=progress)
    campaign.borrow(40, "A loan")
    page = campaign.tonight()
    assert [clock.name for clock in page.clocks] == ["Full", "Near"]
    assert 40 in [debt.amount for debt in page.debts if debt.expected and debt.by_day]


def test_a_long_list_keeps_the_most_pressing_and_counts_the_rest(network):
    campaign = library.open(network)
    for day in range(15, 0, -1):
        campaign.add("thread", f"Errand {day}", deadline=day)
    page = campaign.tonight()
    assert [each.deadline for each in page.deadlines] == list(range(1, 13))
    assert page.left_out == {"deadlines": 3}
