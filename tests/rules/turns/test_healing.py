"""Wounds heal once in a turn, and by the day between turns."""

import pytest

import farlane as library
from support.campaigns import game_in
from support.commands import document, farlane


@pytest.fixture
def hurt(small_crew):
    """Bo has three turns to heal, and a turn does nothing that could hurt anyone."""
    for step in ("town", "rivals", "people", "trade", "jobs", "freight", "factions"):
        farlane("set", small_crew, "step", step, "mode=off")
    farlane("set", small_crew, "member", "Bo", "healing=3")
    return small_crew


def healing(file, name="Bo"):
    with game_in(file) as game:
        return next(member.healing for member in game.living if member.name == name)


def test_seven_days_heal_a_turn_however_they_are_split(hurt):
    farlane("wait", hurt, 6)
    assert healing(hurt) == 3
    assert "Bo needs 2 more turns" in farlane("wait", hurt, 1)
    assert "Bo is fit again" in farlane("wait", hurt, 1000)


def test_a_new_wound_gains_nothing_from_the_days_before_it(hurt):
    farlane("wait", hurt, 27)
    farlane("set", hurt, "member", "Bo", "healing=1")
    farlane("wait", hurt, 6)
    assert healing(hurt) == 1


def test_a_trip_between_turns_heals_by_its_days(hurt):
    assert document("travel", hurt, "Birch", "--auto")["day"] == 7
    assert healing(hurt) == 2


def test_a_turn_heals_once_however_long_it_takes_and_however_it_ends(hurt):
    farlane("set", hurt, "play", "style=turns")
    assert document("travel", hurt, "Cedar", "--via", "Birch", "--auto")["day"] == 21
    assert healing(hurt) == 2
    farlane("turn", hurt)
    farlane("play", hurt, "--stop")
    assert healing(hurt) == 1
    farlane("wait", hurt, 7)
    assert healing(hurt) == 0


@pytest.mark.parametrize("step", ["healing", "daily-healing"])
def test_it_can_be_asked_about_or_turned_off(hurt, step):
    farlane("set", hurt, "step", step, "mode=ask")
    assert document("wait", hurt, 7)["waiting"]
    farlane("play", hurt, "--choose", "Yes")
    farlane("set", hurt, "step", step, "mode=off")
    farlane("wait", hurt, 7)
    assert healing(hurt) == 2


def test_a_saved_campaign_heals_only_by_turns_until_it_is_turned_on(saved):
    file = saved.campaign("job-find")
    old = library.open(file)
    old.play(stop=True)
    farlane("add", file, "member", "Bo", "healing=3")
    old.wait(14)
    assert healing(file) == 3
    old.set("step", "daily-healing", mode="auto")
    old.wait(7)
    assert healing(file) == 2
