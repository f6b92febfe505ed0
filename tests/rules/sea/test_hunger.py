"""Provisions and hunger, however the days go by."""

import pytest

from support.commands import document, farlane

HUNGER = "Hunger — "  # a roll on the table, as it is printed


def hunger_table(file, effect="xp 0"):
    """Every roll for hunger has this effect, and every day's wind is fresh."""
    pack = file.with_name("hunger.toml")
    rows = "".join(
        f'[[tables."aether.hunger".rows]]\nresult = "{result}"\neffects = ["{effect}"]\n'
        for result in ("Pangs", "Cramps")
    )
    pack.write_text(
        f'[sea]\nsteady_wind = true\n[tables."aether.hunger"]\ntitle = "Hunger"\n{rows}'
    )
    farlane("rules", file, "import", pack)


def stores(file):
    return document("status", file)["sea"]["provisions"]


@pytest.mark.parametrize(
    ("order", "days"),
    [
        (("wait", 30), 30),
        (("play", "--settle", "Aground", "--effect", "days 9"), 9),
        (("turn", "--auto"), 7),
    ],
)
def test_each_day_that_passes_with_no_provisions_brings_hunger(sea, order, days):
    hunger_table(sea)
    farlane("set", sea, "step", "travel", "mode=off")
    farlane("vessel", sea, "provisions=4")
    told = farlane(order[0], sea, *order[1:])
    assert (told.count(HUNGER), told.count("provisions are gone"), stores(sea)) == (days - 4, 1, 0)


def test_waiting_is_as_hungry_as_resting_day_by_day(sea):
    # A catch of 3 feeds the day it is made and two more, so days 3, 6 and 9 of 10 are hungry.
    hunger_table(sea, "provisions 3")
    farlane("vessel", sea, "provisions=2")
    assert (farlane("wait", sea, 10).count(HUNGER), stores(sea)) == (3, 1)
    farlane("undo", sea)
    assert (sum(farlane("rest", sea).count(HUNGER) for _ in range(10)), stores(sea)) == (3, 1)


def test_lost_days_are_eaten_at_once_and_only_once(sea):
    farlane("play", sea, "--settle", "Aground", "--effect", "days 5")
    assert stores(sea) == 35
    farlane("weather", sea, "fresh")
    assert stores(sea) == 35
    farlane("rest", sea)
    assert stores(sea) == 34


def test_the_stores_are_right_while_the_next_dawn_waits_for_its_dice(sea):
    farlane("set", sea, "dice", "by-hand=world")
    status = document("wait", sea, 6)
    assert (status["waiting"]["key"], status["sea"]["provisions"]) == ("sea.wind", 34)


@pytest.mark.parametrize(
    "spared",
    [
        ("add", "place", "Ostra", "at=0510", "kind=planet"),
        ("set", "step", "provisions", "mode=off"),
    ],
)
def test_nothing_is_eaten_in_port_or_with_provisions_off(sea, spared):
    farlane("vessel", sea, "provisions=2")
    farlane(spared[0], sea, *spared[1:])
    assert HUNGER not in farlane("wait", sea, 30)
    farlane("set", sea, "step", "provisions", "mode=auto")
    # In port they are topped up, in whole lots of ten days.
    assert stores(sea) == (2 if "mode=off" in spared else 32)


def test_a_very_long_wait_ends_when_no_one_is_fit(sea):
    assert document("wait", sea, 1_000_000)["day"] == 1_000_000
    assert all(member["healing"] for member in document("crew", sea)["members"])


def test_a_very_long_wait_ends_under_a_table_that_hurts_no_one(sea):
    hunger_table(sea, "provisions 2")
    assert (farlane("wait", sea, 1_000_000).count(HUNGER), stores(sea)) == (100, 0)
