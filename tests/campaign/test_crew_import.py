"""A crew list brings in the crew, the ship, the money and the stash."""

from pathlib import Path

import pytest

import farlane as library
from support.campaigns import records_in
from support.commands import document, farlane, refusal

ROSTER = Path(__file__).parents[1] / "fixtures/crews/crew-with-ship.txt"


def names(file):
    return [member["name"] for member in document("crew", file)["members"]]


@pytest.mark.parametrize("chart", ["void", "aether", "jump"])
def test_one_list_brings_in_everything_as_one_step(tmp_path, chart):
    file = tmp_path / "new.farlane"
    campaign = library.new(file, chart=chart, size="6x6", seed=3)
    rolled = names(file)
    farlane("add", file, "crew", "--from", ROSTER, "--replace")
    crew = document("crew", file)
    assert [(m["name"], m["species"], m["healing"]) for m in crew["members"]] == [
        ("Oda", "Human", 0),
        ("Teek", "Glass-Avian", 2),
    ]
    assert [crew["ship"][key] for key in ("name", "hull", "base_hull")] == ["Marigold", 25, 25]
    assert [(i["name"], i["quantity"], i["broken"]) for i in crew["stash"]] == [
        ("Stim pack", 2, False),
        ("Jammer", 1, True),
    ]
    assert (len(crew["rumours"]), crew["story_points"], campaign.status().credits) == (2, 3, 12)
    assert sum(entry["credits"] for entry in document("ledger", file)["entries"]) == 12
    assert document("check", file)["ok"]
    campaign.undo()
    assert names(file) == rolled


@pytest.mark.parametrize("replace", [False, True])
def test_a_second_paste_doubles_nothing(small_crew, replace):
    campaign = library.open(small_crew)
    text = "Di\nLuck: 1\nOwes Ada a drink.\nGear: Lamp\n\nRumours\n- Ada is rich.\n\n"
    text += ROSTER.read_text("utf-8") + "\nComponents: Turret, Turret, Shuttle\nDebt: 4"
    campaign.import_crew(text, replace=replace)
    before = records_in(small_crew)
    assert campaign.import_crew(text, replace=replace).nothing_changed
    assert records_in(small_crew) == before


def test_a_later_list_updates_those_of_the_same_name_and_says_so_first(small_crew):
    campaign = library.open(small_crew)
    campaign.add("crew", from_=ROSTER)
    text = "teek\nCombat: +2\n\nShip: Marigold\nHull: 18\n\nCredits: 7\nStash: Stim pack"
    changes = " ".join(campaign.import_crew(text, preview=True).changes)
    for words in ("Combat: 1 → 2", "Hull: 25 → 18", "Credits: 12 → 7", "stash: 2 → 1"):
        assert words in changes
    campaign.import_crew(text)
    crew = document("crew", small_crew)
    (teek,) = (member for member in crew["members"] if member["name"].lower() == "teek")
    assert (teek["combat"], teek["species"], crew["ship"]["base_hull"]) == (2, "Glass-Avian", 25)


def test_replacing_keeps_the_dead_those_ashore_and_those_with_seats(small_crew):
    campaign = library.open(small_crew)
    for name in ("Di", "Ed"):
        campaign.add("member", name)
    campaign.set("member", "Di", dead=True)
    campaign.set("member", "Ed", ashore=campaign.status().place)
    farlane("seats", small_crew, "--give", "Bo")
    shown = farlane("add", small_crew, "crew", "--from", ROSTER, "--replace", "--preview")
    assert "Removed, with what they carry: Ada and Cy." in shown
    assert "Ed is ashore, and stays" in shown
    farlane("add", small_crew, "crew", "--from", ROSTER, "--replace", "Ed.remove=yes")
    assert sorted(names(small_crew)) == ["Bo", "Di", "Oda", "Teek"]
    campaign.add("crew", roll=True)
    assert "Di" in names(small_crew)


def test_a_list_with_no_members_removes_no_one(small_crew):
    before = names(small_crew)
    library.open(small_crew).import_crew("Credits: 3", replace=True)
    assert names(small_crew) == before


def test_corrections_mend_a_list_without_a_change_to_its_file(small_crew, tmp_path):
    (tmp_path / "c.txt").write_text(ROSTER.read_text("utf-8").replace("Savvy: +1", "Savvy: lots"))
    add = ("add", small_crew, "crew", "--from", tmp_path / "c.txt")
    assert "Line 7 (Oda): Savvy must be a whole number" in refusal(*add)
    assert "Did you mean Teek" in refusal(*add, "Teak.luck=1")
    farlane(*add, "oda.savvy=2", "Oda.name=Odd", "Teek.use=no", "Jammer.use=no", "ship.use=no")
    crew = document("crew", small_crew)
    assert [(m["name"], m["savvy"]) for m in crew["members"]][-1] == ("Odd", 2)
    assert [item["name"] for item in crew["stash"]] == ["Stim pack"]
    assert crew["ship"]["name"] != "Marigold"
