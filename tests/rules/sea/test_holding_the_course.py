"""When a course stops to ask, and what it says is ahead."""

import re

import pytest

from support.commands import document, farlane
from support.pages import Pages

FAIR = "4,4,4"  # fresh, from the south
HOLDS = f"6,{FAIR}"  # the hull holds, and the next day is fair


def options(status):
    return {option["key"]: option["detail"] for option in status["waiting"]["options"]}


def stop_at_a_lair(sea, goal):
    """The ship sets out north, and its first hex brings the question."""
    farlane("add", sea, "place", "The Den", "at=0509", "kind=lair", "hidden=yes")
    return document("travel", sea, goal)


@pytest.mark.parametrize("storm", ["0508", "0506", "0504"])
def test_a_storm_painted_while_the_question_waits_can_be_steered_round(sea, storm):
    stop_at_a_lair(sea, "0503")
    farlane("paint", sea, "storm", storm)
    offered = options(document("status", sea))
    assert offered["on"] == f"6 hexes off, into a storm at {storm}"
    assert offered["round"].endswith("7 hexes off")
    status = document("play", sea, "--choose", "round", "--dice", FAIR)
    assert (status["hex"], status["sea"]["rest_due"], status["waiting"]) == ("0503", False, None)


def test_a_storm_painted_while_the_weather_waits_brings_the_offer(sea):
    farlane("vessel", sea, "warship")
    farlane("set", sea, "dice", "by-hand=world")
    assert document("travel", sea, "0504")["hex"] == "0507"
    farlane("paint", sea, "storm", "0505")
    status = document("play", sea, "--dice", FAIR)
    assert (status["hex"], list(options(status))) == ("0507", ["round", "on", "stop"])


@pytest.mark.parametrize("answer", [("--choose", "on"), ("--skip",)])
def test_a_storm_that_was_agreed_to_is_not_asked_about_again(sea, answer):
    stop_at_a_lair(sea, "0503")
    farlane("paint", sea, "storm", "0505")
    assert document("play", sea, *answer, "--dice", HOLDS)["hex"] == "0505"


def test_a_storm_that_was_plotted_through_brings_no_offer(sea):
    farlane("paint", sea, "storm", *(f"{x:02}{y:02}" for x in range(1, 10) for y in (6, 7)))
    status = document("travel", sea, "0504", "--prefer", "fastest", "--dice", HOLDS)
    assert (status["hex"], list(options(status))) == ("0507", ["on", "stop"])


def test_a_storm_painted_on_the_goal_is_asked_about_with_no_way_round(sea):
    farlane("vessel", sea, "warship")
    farlane("set", sea, "dice", "by-hand=world")
    farlane("travel", sea, "0504")
    farlane("paint", sea, "storm", "0504")
    offered = options(document("play", sea, "--dice", FAIR))
    assert (list(offered), offered["on"]) == (["on", "stop"], "3 hexes off, into a storm at 0504")


def test_a_storm_painted_ahead_of_a_ship_steered_by_hand_is_asked_about(sea):
    farlane("vessel", sea, "warship", "rig=oars")
    farlane("set", sea, "dice", "by-hand=world")
    farlane("sail", sea, "N")
    farlane("paint", sea, "storm", "0509")
    status = document("play", sea, "--dice", FAIR)
    assert (status["hex"], list(options(status))) == ("0510", ["on", "stop"])


def test_the_hexes_left_are_those_of_the_course(sea):
    farlane("add", sea, "place", "Near", "at=0508", "kind=wormhole")
    farlane("add", sea, "place", "Far", "at=0120", "kind=wormhole")
    farlane("add", sea, "route", "Near", "Far")
    assert options(stop_at_a_lair(sea, "Far"))["on"] == "1 hex off by wormhole"


def test_the_hexes_left_are_counted_from_where_a_storm_left_the_ship(sea):
    farlane("vessel", sea, "warship")
    # Three hexes north, and then a northerly storm drives it five back.
    status = document("travel", sea, "0501", "--dice", f"1,6,6,4,{HOLDS}")
    assert (status["hex"], options(status)["on"]) == ("0512", "11 hexes off")


def test_the_rest_of_the_course_is_drawn_while_the_question_waits(sea):
    stop_at_a_lair(sea, "0503")
    for address in ("window", "as-players/window"):
        svg = Pages(sea).get(address, view="0 0 900 2000 1").text
        (arrows,) = re.findall(r'<path[^>]*class="arrow"[^>]*>', svg)
        assert arrows.count("M") == 6
    farlane("play", sea, "--choose", "stop")
    assert 'class="arrow"' not in Pages(sea).get("window", view="0 0 900 2000 1").text
