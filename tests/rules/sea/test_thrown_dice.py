"""A die once thrown stands, whatever is done about the next question."""

import pytest

from farlane.campaign.actions import questions
from farlane.campaign.file import open_campaign
from support.commands import document, farlane


def throw(file, faces):
    """Answer one question, and say which waits next."""
    with open_campaign(file) as campaign, campaign.acting() as act:
        questions.throw(act, faces)
    return document("status", file)["waiting"]["key"]


def wind(status):
    return status["sea"]["weather"], status["sea"]["wind_from"]


@pytest.mark.parametrize(
    ("order", "weather"), [(("play", "--skip"), "Fresh"), (("weather", "strong"), "Strong")]
)
def test_the_winds_direction_stands_when_its_strength_is_not_thrown(sea, order, weather):
    farlane("set", sea, "dice", "by-hand=world")
    farlane("rest", sea)
    assert throw(sea, "2") == "sea.weather"
    assert wind(document(order[0], sea, *order[1:])) == (weather, "NE")


def test_the_winds_direction_stands_when_the_voyage_is_called_off(sea):
    farlane("set", sea, "dice", "by-hand=world")
    farlane("vessel", sea, "warship")
    farlane("travel", sea, "0501")
    throw(sea, "2")
    farlane("play", sea, "--stop")
    assert wind(document("weather", sea, "--dice", "1,1")) == ("Calm", "NE")
    assert wind(document("weather", sea, "--dice", "3,5,5")) == ("Strong", "SE")


def test_a_harmed_hull_is_not_thrown_for_again_when_the_rules_change(sea):
    farlane("set", sea, "dice", "by-hand=ship")
    farlane("paint", sea, "storm", "0509")
    farlane("sail", sea, "N")
    assert throw(sea, "1") == "sea.harm"
    farlane("rules", sea, "set", "sea.hull_holds_on=4")
    assert document("play", sea, "--dice", "5")["ship"]["hull"] == 20


def test_a_storm_still_strikes_when_its_drift_is_skipped(sea):
    farlane("set", sea, "dice", "by-hand=ship")
    farlane("weather", sea, "storm")
    assert document("rest", sea)["waiting"]["key"] == "sea.drift"
    status = document("play", sea, "--skip")
    assert (status["hex"], status["sea"]["rest_due"]) == ("0510", True)
    assert status["waiting"]["key"] == "sea.hull"
