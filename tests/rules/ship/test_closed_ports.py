"""A closed port sells only what the ship needs to leave."""

import pytest

from farlane.campaign.file import open_campaign
from farlane.world.factions import Disruption
from support.campaigns import game_in
from support.commands import document, farlane, refusal


@pytest.fixture
def closed(sector):
    """The crew is rich, and has a share in Alder and a spare ship there, when the port closes."""
    farlane("earn", sector, 5000, "An inheritance")
    farlane("invest", sector, 1)
    farlane("add", sector, "ship", "Spare", "at=Alder")
    farlane("shipyard", sector, "--buy", "Autodoc")
    with open_campaign(sector) as campaign, campaign.acting() as act:
        act.game.records.add(Disruption(name="Plague", kind="close", place=act.game.here.id))
        act.set_title("Plague")
    return sector


def test_it_deals_in_no_components_ships_shares_or_freight(closed):
    deals = [
        ("shipyard",),
        ("shipyard", "--buy", "Turret"),
        ("shipyard", "--sell", "Autodoc"),
        ("for-sale",),
        ("for-sale", "Alder"),
        ("buy-ship", "Anything"),
        ("sell-ship", "Spare"),
        ("invest", 1),
        ("invest", "--sell", "Alder"),
        ("freight", "take", 1),
    ]
    for command, *rest in deals:
        assert "is closed" in refusal(command, closed, *rest), command


def test_it_rebuilds_the_engines_and_leaves_a_dented_hull(closed):
    farlane("set", closed, "ship", "hull=3")
    assert "only what the ship needs to leave" in refusal("repair", closed)
    farlane("set", closed, "component", "Engines", "working=no")
    farlane("repair", closed)
    with game_in(closed) as game:
        assert (game.ship.hull, game.grounded) == (3, "")
    assert document("travel", closed, "Birch", "--auto")["place"] == "Birch"
