"""The quay, and what becomes of freight and passengers."""

import re

import pytest

import farlane
from farlane.dice.seeded import SeededSource
from farlane.rulebook.check import faults_in
from farlane.rulebook.phrases import fill_braces
from farlane.rulebook.standard_pack import standard
from support.campaigns import players_see, records_in
from support.commands import document, refusal
from support.commands import farlane as command

# Every offer is four lots, or one passenger, and a lot pays 1 credit whatever the way.
PLAIN = """
[freight]
per_offer = 0
per_lot = 1000
per_lot_day = 0
fuel_percent = 0
passenger_chance = {passengers}
rush_chance = 100
[tables."freight.cargo"]
rows = [{{ result = "Ice", facts = {{ load = "Ice", lots = 4, delivered = "It is cold." }} }}]
[tables."freight.passenger"]
rows = [{{ result = "A cook", text = "{{Patron}} is going home.", facts = {{ role = "cook" }} }}]
[tables."own.loss"]
rows = [{{ result = "A leak", effects = ["lose-cargo 1"] }}]
[triggers.leak]
title = "Leak"
when = "trip"
table = "own.loss"
mode = "off"
"""
STEPS = ("upkeep", "town", "rivals", "people", "trade", "jobs", "factions", "borders")


def plain(file, passengers=0):
    (file.parent / "plain.toml").write_text(PLAIN.format(passengers=passengers))
    command("rules", file, "import", file.parent / "plain.toml")
    campaign = farlane.open(file)
    for step in STEPS:
        campaign.set("step", step, mode="off")
    return campaign


@pytest.fixture
def campaign(network):
    return plain(network)


def take(campaign, number=1):
    offer = next(each for each in campaign.freight().offers if each.number == number)
    campaign.freight("take", number)
    return offer


def held(campaign):
    return [lot["quantity"] for lot in document("cargo", campaign.path)["lots"]]


def paid_for(campaign, title):
    entries = document("ledger", campaign.path)["entries"]
    return [entry["credits"] for entry in entries if entry["reason"] == title]


def state(campaign):
    [thread] = campaign.threads(all=True)
    return thread.state


@pytest.mark.parametrize("chart", ["void", "jump", "aether"])
def test_looking_changes_nothing_and_taking_one_leaves_the_rest(tmp_path, chart):
    campaign = farlane.new(tmp_path / "a.farlane", chart=chart, seed=1)
    before, board = records_in(campaign.path), campaign.freight().offers
    assert len(board) >= 4
    assert campaign.freight().offers == board
    assert records_in(campaign.path) == before
    campaign.freight("take", 2)
    left = [(each.number, each.about, each.fee) for each in campaign.freight().offers]
    assert left == [(each.number, each.about, each.fee) for each in board if each.number != 2]
    campaign.undo()
    assert campaign.freight().offers == board


def test_a_delivery_in_time_unloads_and_pays_once(campaign):
    offer = take(campaign)
    [thread] = campaign.threads()
    assert (thread.patron, thread.deadline) == (offer.patron, offer.days_allowed)
    assert held(campaign) == [4]
    assert "It is cold." in command("travel", campaign.path, offer.destination)
    assert (state(campaign), held(campaign)) == ("done", [])
    campaign.set("thread", "Ice", state="open", deadline=0)
    campaign.scene("Ice")
    assert paid_for(campaign, "Ice") == [4]


def test_freight_whose_destination_is_deleted_asks_for_another(campaign):
    campaign.remove("place", take(campaign).destination)
    assert "It needs a new destination" in command("threads", campaign.path)


@pytest.mark.parametrize("how", ["late", "failed", "dropped", "deleted", "anew"])
def test_a_thread_that_is_not_delivered_leaves_no_cargo_and_pays_nothing(campaign, how):
    offer = take(campaign)
    if how == "late":
        campaign.wait(offer.days_allowed + 1)
    elif how == "deleted":
        campaign.remove("thread", "Ice")
    elif how == "anew":
        campaign.anew()
    else:
        campaign.set("thread", "Ice", state=how)
        assert 1 not in [each.number for each in campaign.freight().offers]
        campaign.set("thread", "Ice", state="open")
    assert held(campaign) == []
    campaign.move(offer.destination)
    assert paid_for(campaign, "Ice") == []


def test_stolen_freight_fails_its_thread_makes_an_enemy_and_can_be_sold(campaign):
    offer = take(campaign)
    assert offer.patron in players_see(campaign.path)
    assert "must be stolen first" in refusal("cargo", campaign.path, "sell", "Ice", "1")
    assert "stolen whole" in refusal("cargo", campaign.path, "steal", "Ice", "2")
    assert f"{offer.patron} is now hostile." in command("cargo", campaign.path, "steal", "Ice")
    assert (state(campaign), held(campaign)) == ("failed", [4])
    assert "own already" in refusal("cargo", campaign.path, "steal", "Ice")
    before = campaign.status().credits
    campaign.cargo("sell", "Ice", 3, price=2)
    assert (campaign.status().credits, held(campaign)) == (before + 6, [1])
    campaign.undo()
    campaign.undo()
    campaign.travel(offer.destination)
    assert paid_for(campaign, "Ice") == [4]


def test_a_passenger_cannot_be_stolen(network):
    campaign = plain(network, passengers=100)
    assert "Passengers cannot" in refusal("cargo", network, "steal", take(campaign).patron)


def test_a_lot_that_is_lost_on_the_way_is_not_paid_for(campaign):
    campaign.set("step", "leak", mode="auto")
    campaign.travel(take(campaign).destination)
    assert paid_for(campaign, "Ice") == [3]


def test_lots_that_were_edited_away_are_not_paid_for(campaign):
    offer = take(campaign)
    campaign.set("cargo", "Ice", quantity=2)
    campaign.travel(offer.destination)
    assert paid_for(campaign, "Ice") == [2]


def test_arriving_without_the_freight_fails(campaign):
    offer = take(campaign)
    campaign.remove("cargo", "Ice")
    campaign.travel(offer.destination)
    assert (state(campaign), paid_for(campaign, "Ice")) == ("failed", [])


def test_a_passenger_is_remembered_where_they_were_set_down(network):
    campaign = plain(network, passengers=100)
    offer = take(campaign)
    assert offer.patron in players_see(network)
    campaign.travel(offer.destination)
    [cook] = [person for person in campaign.people() if person.name == offer.patron]
    assert (cook.role, cook.place, cook.attitude) == ("cook", offer.destination, "friendly")
    assert paid_for(campaign, "A cook") == [2]


def test_a_refusal_names_its_cause(campaign):
    def why(*words):
        return refusal("freight", campaign.path, *words)

    take(campaign, 1), take(campaign, 2)
    assert "room for 4 lots, and the hold has room for 2" in why("take", 3)
    assert "numbered 3 and 4" in why("take", 1)
    assert "“take” and its number" in why("take")
    campaign.set("component", "Cargo hold", working="no")
    assert "holed" in why("take", 3)
    campaign.set("place", "Haven", blacklisted="yes")
    assert "blacklisted" in why("take", 3)
    assert campaign.freight().offers == []


def test_a_hidden_port_is_no_destination(campaign):
    campaign.set("place", "Cinder", hidden="yes")
    assert {offer.destination for offer in campaign.freight().offers} == {"Brine"}


def test_a_rush_is_too_soon_for_the_safest_route_but_not_for_the_fastest(sector):
    campaign = plain(sector)
    campaign.move("Birch")
    rushes = [offer for offer in campaign.freight().offers if offer.rush]
    # Birch to Dogwood is one blind leg, or two by Cedar. Elm is a further leg either way.
    wanted = {"Dogwood": (21, 7, 11), "Elm": (35, 21, 25)}
    assert {o.destination: (o.safe_days, o.quick_days, o.days_allowed) for o in rushes} == wanted
    assert all(offer.fee > 2 * offer.lots for offer in rushes)


def test_the_turn_offers_the_short_cut_for_a_rush(sector):
    campaign = plain(sector)
    campaign.move("Birch")
    offers = campaign.freight().offers
    take(campaign, next(o.number for o in offers if o.rush and o.destination == "Dogwood"))
    labels = [option.label for option in campaign.turn().waiting.options]
    assert labels[2:] == ["Take the short cut to Dogwood", "Make for Dogwood"]


def test_default_tactics_load_only_for_where_the_crew_is_going(campaign):
    goal = campaign.freight().offers[0].destination
    campaign.set("step", "threads", mode="auto")
    campaign.set("step", "travel", mode="off")
    campaign.add("thread", "Errand", destination=goal)
    campaign.turn(auto=True)
    assert {thread.destination for thread in campaign.threads()} == {goal}
    assert held(campaign)


def test_default_tactics_take_no_rush(sector):
    campaign = plain(sector)
    campaign.move("Birch")
    campaign.set("step", "threads", mode="auto")
    campaign.set("step", "travel", mode="off")
    campaign.rules.set({"freight.offers": 0})
    assert campaign.freight().offers
    campaign.turn(auto=True)
    assert held(campaign) == []


def test_every_story_is_whole():
    book, source = standard(), SeededSource("quay")
    names = [name for name in book.tables if "freight." in name]
    assert faults_in(book, names) == []
    slots = dict.fromkeys(("patron", "origin", "destination", "ship", "goods"), "Someone")
    for row in (row for name in names for row in book.tables[name].rows if row.text):
        assert "load" in row.facts or "role" in row.facts
        words = f"{row.result} {row.text} {row.facts.get('load')} {row.facts['delivered']}"
        assert not re.search("[{}]", fill_braces(words, book, source, slots)), words
