"""Wormholes in storms, and wormholes that the players do not know of."""

import pytest

from farlane.campaign.players_view import players_game
from farlane.rules.sea.hex_facts import hex_facts
from farlane.world.hexes import Spot
from support.campaigns import game_in, players_see
from support.commands import document, farlane

HARMED = "--dice", "1,4,4,4,4"  # the hull loses 4, and the next wind is fresh from the south
SECRETS = [
    ("set", "place", "Near", "hidden=yes"),
    ("set", "place", "Near", "unexplored=yes"),
    ("hide", "place", "Near", "--fact", "wormhole"),
]


@pytest.fixture
def paired(sea):
    """A starbase with a wormhole just north of the ship, which leads to 0101."""
    farlane("add", sea, "place", "Near", "at=0509", "kind=starbase", "wormhole=yes")
    farlane("add", sea, "place", "Far", "at=0101", "kind=wormhole")
    farlane("add", sea, "route", "Near", "Far")
    return sea


def north(file):
    return document("sail", file)["sea"]["headings"][0]


def hexes(file, *words, start="0510"):
    return [leg["to_hex"] for leg in document("route", file, start, *words)["legs"]]


@pytest.mark.parametrize(("storm", "goal"), [("0509", "Near"), ("0101", "Far")])
def test_a_storm_at_either_mouth_is_a_storm_in_play_and_in_the_odds(paired, storm, goal):
    farlane("paint", paired, "storm", storm)
    assert document("route", paired, "0510", goal)["clean_chance"] == pytest.approx(0)
    assert document("odds", "voyage", paired, goal)["storm"] == pytest.approx(1)
    status = document("travel", paired, goal, *HARMED)
    assert (status["hex"], status["day"], status["ship"]["hull"]) == (storm, 1, 21)
    assert status["sea"]["rest_due"]


def test_a_wormhole_entered_by_hand_can_come_out_in_a_storm(paired):
    farlane("paint", paired, "storm", "0101")
    farlane("move", paired, "Near")
    assert document("wormhole", paired, *HARMED)["ship"]["hull"] == 21


@pytest.mark.parametrize("storm", ["0509", "0101"])
def test_the_safest_course_shuns_a_wormhole_in_a_storm(paired, storm):
    assert hexes(paired, "0102", "--prefer", "safest") == ["0509", "0101", "0102"]
    farlane("paint", paired, "storm", storm)
    assert storm not in hexes(paired, "0102", "--prefer", "safest")


@pytest.mark.parametrize("secret", SECRETS)
def test_an_unknown_wormhole_changes_no_rate_and_no_course(paired, secret):
    farlane("paint", paired, "nebula", "0509")
    assert north(paired)["hexes_a_day"] == 9
    farlane(secret[0], paired, *secret[1:])
    assert north(paired)["hexes_a_day"] == 4.5
    assert len(hexes(paired, "Far")) == len(hexes(paired, "0510", start="Far")) == 11
    assert "9 a day, halved for nebula" in farlane("sail", paired, "N")


def test_a_withheld_wormhole_is_not_spoken_of_until_the_ship_goes_through(paired):
    farlane("hide", paired, "place", "Near", "--fact", "wormhole")
    farlane("sail", paired, "N")
    told = players_see(paired)
    assert "Near, a starbase." in told and "with a wormhole" not in told
    with game_in(paired) as game:
        far_mouth = hex_facts(players_game(game), Spot(1, 1))
    assert far_mouth["Wormhole"] == "No one knows where it leads"
    farlane("wormhole", paired)
    assert hexes(paired, "Near", start="Far") == ["0509"]
