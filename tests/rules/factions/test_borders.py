"""Borders, standing, and the house rules that reach them."""

import pytest

from support.commands import document, farlane, refusal


@pytest.fixture
def frontier(network):
    """The ship is at Haven. The Salt League holds Brine and Cinder, which come next."""
    farlane("add", network, "faction", "Salt League", "aim=To rule.", "steps=4")
    farlane("add", network, "border", "Salt League", "Brine", "Cinder")
    for step in ("factions", "threads", "landings"):
        farlane("set", network, "step", step, "mode=off")
    return network


def league(file):
    return document("factions", file)[0]


def own_table(file, name, *effects):
    (file.parent / "table.txt").write_text("1-6 Something")
    farlane("rules", file, "table", file.parent / "table.txt", "--as", name)
    farlane("rules", file, "effects", name, 1, *effects)


def test_the_ship_is_met_once_where_it_stops_and_not_at_every_leg(frontier):
    farlane("travel", frontier, "Cinder", "--auto")
    farlane("travel", frontier, "Brine", "--auto")
    assert farlane("log", frontier).count("Met by the Salt League") == 1


@pytest.mark.parametrize(
    ("standing", "met"),
    [(0, "Waved through"), (-1, "Customs"), (-3, "A warrant"), (2, "A welcome")],
)
def test_standing_decides_what_a_roll_of_seven_brings(frontier, standing, met):
    farlane("rules", frontier, "set", "factions.law_weight=0")
    farlane("set", frontier, "faction", "Salt League", f"standing={standing}")
    assert met in farlane("travel", frontier, "Brine", "--dice", "3,4")


def test_a_strict_law_takes_one_from_the_roll(sector):
    """Birch's profile gives it law level 7."""
    farlane("add", sector, "faction", "Wood League")
    farlane("add", sector, "border", "Wood League", "Birch")
    assert "Met by the Wood League — 2d6-1 " in farlane("travel", sector, "Birch")


def test_borders_can_be_turned_off_and_a_house_rule_still_fires_there(frontier):
    farlane("set", frontier, "step", "borders", "mode=off")
    own_table(frontier, "own.toll", "standing -2", "clock +1", "news {Faction} took a toll.")
    farlane("rules", frontier, "when", "border", "own.toll", "--if", "standing >= 0")
    assert "Met by" not in farlane("travel", frontier, "Cinder", "--auto")
    assert (league(frontier)["standing"], league(frontier)["progress"]) == (-2, 1)
    assert [n["text"] for n in document("news", frontier, "--players")] == [
        "The Salt League took a toll."
    ]
    farlane("move", frontier, "Haven")
    farlane("travel", frontier, "Brine", "--auto")
    assert league(frontier)["standing"] == -2


def test_the_effects_do_nothing_where_there_is_no_faction(frontier):
    own_table(frontier, "own.deed", "standing +1", "clock +1", "patrol")
    farlane("roll", "own.deed", "--into", frontier, "--apply")
    assert (league(frontier)["standing"], league(frontier)["progress"]) == (0, 0)
    assert not document("status", frontier)["waiting"]


def test_a_full_clock_is_a_moment_for_house_rules_about_that_faction(frontier):
    own_table(frontier, "own.triumph", "standing +3")
    farlane("rules", frontier, "when", "clock", "own.triumph")
    farlane("tick", frontier, "Salt League", "--by", 3)
    assert league(frontier)["standing"] == 0
    farlane("tick", frontier, "Salt League")
    assert league(frontier)["standing"] == 3


def test_fighting_a_faction_costs_standing_and_sinking_its_ship_costs_more(frontier):
    assert "no faction called" in refusal("fight", frontier, "--faction", "Pepper")
    farlane("fight", frontier, "--faction", "Salt League")
    assert league(frontier)["standing"] == -1
    farlane("set", frontier, "enemy", 1, "hits=0")
    farlane("play", frontier, "--auto")
    assert league(frontier)["standing"] == -2
    assert "destroyed a warship of the Salt League" in document("news", frontier)[-1]["text"]


@pytest.mark.parametrize(("whose", "feuds"), [((), 1), (("--faction", "Salt League"), 0)])
def test_surrender_starts_a_feud_with_pirates_and_none_with_a_patrol(frontier, whose, feuds):
    farlane("set", frontier, "step", "threads", "mode=auto")
    before = document("status", frontier)["credits"]
    farlane("fight", frontier, "--enemy", 20, *whose)
    farlane("play", frontier, "--choose", 1)  # the crew acts first
    farlane("play", frontier, "--choose", "surrender")
    assert document("status", frontier)["credits"] == before // 4
    assert len(document("threads", frontier)) == feuds
