"""Vessels by their inches, other drives, and going on with the main drive lost."""

import pytest

from support.commands import document, farlane, refusal


def rates(sea, name):
    (found,) = (each for each in document("vessel", sea) if each["name"] == name)
    return found["planetary"], found["interplanetary"]


def why(sea, heading="N"):
    ways = document("status", sea)["sea"]["headings"]
    return next(way["reason"] for way in ways if way["heading"] == heading)


def test_an_inch_is_a_star_mile_a_day_and_a_wider_hex_slows_every_ship(sea):
    farlane("rules", sea, "vessel", "Cog", 'sailing-inches=15"', "hull=30")
    farlane("rules", sea, "vessel", "Dromon", "oared-inches=18", "sailing-inches=9")
    farlane("rules", sea, "set", "sea.vessels.Warship.planetary=2")
    names = ("Cog", "Dromon", "Warship")
    assert [rates(sea, name) for name in names] == [(2.5, 7.5), (3, 3), (2, 3)]
    farlane("rules", sea, "set", "sea.star_miles=12")
    assert [rates(sea, name) for name in names] == [(1.25, 3.75), (1.5, 1.5), (1, 1.5)]
    farlane("vessel", sea, "cog")
    assert (why(sea), why(sea, "S")) == ("3¾ a day", "⅝ a day under reserve oars")
    assert "another vessel first" in refusal("rules", sea, "reset", "Cog")
    farlane("rules", sea, "reset", "sea.vessels.Warship.planetary")
    assert rates(sea, "Warship") == (0.5, 1.5)


def test_reserves_can_give_half_the_rate_where_the_ship_is(sea):
    farlane("rules", sea, "set", "sea.reserves_use_local_rate=yes")
    assert why(sea, "S") == "4½ a day under reserve oars"


@pytest.mark.parametrize(
    ("kind", "into_the_wind", "in_a_storm"),
    [
        ("labour", "4 a day under comet harness, halved for a poor crew", "There is no steering"),
        ("wind", "Comet harness cannot go straight into the wind", "There is no steering"),
        ("free", "4 a day under comet harness", "4 a day under comet harness"),
    ],
)
def test_another_drive_goes_by_its_kind_under_its_own_name(sea, kind, into_the_wind, in_a_storm):
    drive = ("drive=Comet harness", "drive-inches=24", f"drive-kind={kind}", "keeps-to-planets=no")
    farlane("rules", sea, "vessel", "Chariot", *drive)
    farlane("vessel", sea, "chariot", "hands=poor")
    assert why(sea, "S") == into_the_wind
    farlane("weather", sea, "storm")
    assert why(sea).startswith(in_a_storm)
    outcomes = document("odds", "voyage", sea, "0502")["outcomes"]
    assert (outcomes == {"2": pytest.approx(1)}) == (kind == "free")


def test_a_ship_that_has_lost_its_rigging_rows_if_it_has_oars(sea):
    farlane("set", sea, "component", "Rigging", "working=no")
    assert why(sea) == "1½ a day under reserve oars"
    assert "no need of a distress signal" in refusal("signal", sea)
    assert document("sail", sea, "N")["hex"] == "0509"
    farlane("adrift", sea)
    assert "lost its rigging" in why(sea)
    farlane("vessel", sea, "sailboat")
    farlane("set", sea, "component", "Rigging", "working=no")
    assert "lost its rigging" in why(sea)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("hull=9", "could not move"),
        ("sailing-inches=-6", "Sailing inches"),
        ("drive=Geese", "inches of the geese"),
        ("sailing=6", "has no “sailing”"),
    ],
)
def test_a_vessel_that_makes_no_sense_is_refused(sea, typed, cause):
    assert cause in refusal("rules", sea, "vessel", "Tub", typed)
