"""Selling the routes that the crew has charted, and buying others."""

import pytest

import farlane
from farlane import Refusal


def offers(campaign):
    return {offer.name: offer.price for offer in campaign.routes().for_sale}


@pytest.fixture
def crew(sector):
    with farlane.open(sector) as campaign:
        for step in ("upkeep", "factions", "borders"):
            campaign.set("step", step, mode="off")
        yield campaign


def test_a_port_pays_once_for_a_blind_leg(crew):
    crew.move("Birch")
    before = crew.travel("Dogwood", prefer="fastest", dice="1,1", auto=True).credits
    assert crew.routes("sell").credits == before + 6  # three hexes
    crew.move("Alder")
    with pytest.raises(Refusal, match="charted nothing"):
        crew.routes("sell")


def test_a_bought_route_is_charted_and_cannot_be_sold(crew):
    assert offers(crew) == offers(crew) == {"Alder to Cedar": 4}
    assert crew.routes("buy", "cedar").credits == 16
    assert "Cedar" in [route.to for route in crew.show("Alder").routes]
    assert (crew.routes().for_sale, crew.routes().wanted) == ([], [])


def test_no_route_is_sold_to_a_hidden_place(crew):
    crew.hide("place", "Cedar")
    assert offers(crew) == {}


def test_a_network_sells_a_short_cut_and_buying_it_brings_no_other(network):
    campaign = farlane.open(network)
    assert set(offers(campaign)) == {"Haven to Cinder", "Haven to Gap"}
    campaign.routes("buy", "Cinder")
    assert offers(campaign) == {"Haven to Gap": 10}
    assert campaign.travel("Cinder", auto=True).day == 3


def test_at_sea_a_port_sells_its_waters_and_buys_the_crews_soundings(tmp_path):
    rules = {"routes.sea_hexes_sold": 1}
    campaign = farlane.new(tmp_path / "sea.farlane", chart="aether", seed=3, as_explored=True)
    campaign.rules.set(rules)
    home = campaign.status().place
    assert campaign.routes().wanted == []
    campaign.set("step", "sea-encounters", mode="off")
    campaign.sail("N", auto=True)
    campaign.move(home)
    (soundings,) = campaign.routes().wanted
    before = campaign.status().credits
    assert campaign.routes("sell").credits == pytest.approx(before + soundings.hexes)
    campaign.routes("buy")
    assert (campaign.routes().for_sale, campaign.routes().wanted) == ([], [])
