"""A step that can do nothing says why."""

from msgspec import structs

import farlane
from farlane.campaign.file import open_campaign
from support.commands import document


def test_a_wrecked_sick_bay_and_an_unfit_crew_are_given_as_reasons(network):
    with open_campaign(network) as file, file.acting() as act:
        game = act.game
        for member in game.living:
            game.change(member, healing=3)
        wrecked = [structs.replace(p, working="ick" not in p.name) for p in game.ship.components]
        assert not all(part.working for part in wrecked)
        game.change(game.ship, components=tuple(wrecked))
        act.set_title("Wreck the sick bay")
    campaign = farlane.open(network)
    campaign.turn(auto=True)
    told = str(document("log", network))
    assert "cannot heal until the sick bay is rebuilt" in told
    assert "No one is fit to trade" in told
