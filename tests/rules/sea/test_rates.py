"""Hexes a day, worked by hand."""

from fractions import Fraction

import pytest

from farlane.rulebook.standard_pack import standard
from farlane.rules.sea.rates import Boat, HexCrossing, fraction_words, rate
from farlane.rules.sea.weather import Wind

RUNNING, ACROSS, INTO = 0, 1, 3


def made(vessel, heading=RUNNING, weather="Fresh", weakness="", rig="best", **way):
    return rate(
        Boat(vessel, weakness, rig), HexCrossing(heading, **way), Wind(weather, 0), standard().sea
    )


def hexes(*given, **named):
    return made(*given, **named).hexes


@pytest.mark.parametrize(
    ("vessel", "planetary", "interplanetary", "across", "into", "calm"),
    [
        ("Sailboat", 1, 3, 1.5, 0, 0),
        ("Raft", 1, 1, 1, 1, 1),
        ("Small galley", 2, 2, 2, 2, 2),
        ("Large galley", 3, 3, 3, 3, 3),
        ("Longship", 2, 2, 2, 2, 2),
        ("Small merchant", 3, 9, 4.5, 1.5, 1.5),
        ("Large merchant", 2, 6, 3, 1, 1),
        ("Warship", 1, 3, 1.5, 0.5, 0.5),
    ],
)
def test_each_vessel_makes_its_rate(vessel, planetary, interplanetary, across, into, calm):
    assert hexes(vessel, planetary=True) == planetary
    assert hexes(vessel) == interplanetary
    assert [hexes(vessel, heading) for heading in (1, 2, 4, 5)] == [across] * 4
    assert hexes(vessel, INTO) == into
    assert hexes(vessel, weather="Calm") == calm
    assert hexes(vessel, weather="Storm") == 0


def test_halvings_multiply_before_whole_hexes_are_added():
    found = made("Small merchant", ACROSS, "Moderate", terrain="nebula", current=1)
    assert found.hexes == Fraction(9, 8) + 1
    assert found.reason == (
        "9 a day, halved off the wind, halved for a moderate wind, halved for nebula, "
        "+1 for the current"
    )


def test_a_strong_wind_adds_a_hex_only_under_sail():
    assert hexes("Warship", ACROSS, "Strong", terrain="dust") == Fraction(3, 4) + 1
    assert hexes("Large galley", weather="Strong") == 3
    assert hexes("Longship", weather="Strong") == 3


def test_a_barred_or_becalmed_ship_gains_nothing_from_a_current():
    assert made("Sailboat", INTO, "Strong", current=1) == (
        0,
        "Sails cannot go straight into the wind",
    )
    assert made("Sailboat", weather="Calm", current=1) == (0, "Sails do not draw in a calm")


def test_a_current_can_be_too_strong_to_go_against():
    assert hexes("Sailboat", ACROSS, planetary=True, current=-1) == 0
    assert hexes("Large galley", current=-1) == 2


@pytest.mark.parametrize("weakness", ["poor", "short"])
def test_weak_rowers_make_half_and_sails_do_not_mind(weakness):
    assert hexes("Large galley", INTO, weakness=weakness) == 1.5
    assert hexes("Large merchant", weakness=weakness) == 6


def test_reserves_give_half_the_planetary_rate_anywhere():
    assert (
        hexes("Small merchant", rig="oars")
        == hexes("Small merchant", rig="oars", planetary=True)
        == 1.5
    )
    assert hexes("Large galley", rig="sails") == 1.5
    assert hexes("Large galley", ACROSS, rig="sails") == 0.75
    assert hexes("Longship", rig="sails") == 2


@pytest.mark.parametrize("vessel", ["Small galley", "Large galley", "Longship"])
def test_an_oared_vessel_leaves_planetary_space_only_in_a_calm(vessel):
    assert "keeps to planetary space" in made(vessel, straying="leaving").reason
    assert hexes(vessel, weather="Calm", straying="leaving") > 0


def test_a_storms_hex_does_not_slow_the_ship():
    assert [hexes("Warship", terrain=t) for t in ("storm", "asteroids")] == [3, 1.5]


def test_a_share_of_a_hex_is_a_plain_fraction_or_a_percentage():
    shares = (Fraction(3, 4), Fraction(9, 16), Fraction(999, 1000))
    assert [fraction_words(each) for each in shares] == ["¾", "56%", "99%"]
