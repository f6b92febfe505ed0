import pytest
from PIL import Image

from support.campaigns import records_in
from support.commands import document, farlane, refusal


def test_a_moved_place_takes_its_routes_and_the_ship(sector):
    farlane("move", sector, "Dogwood")
    assert document("set", sector, "place", "Dogwood", "at=0205", "name=Larch")["hex"] == "0205"
    assert {way["to"] for way in document("show", sector, "larch")["routes"]} == {"Cedar", "Elm"}


def test_a_deleted_point_takes_its_jumps_and_leaves_the_ship_next_door(network):
    assert document("remove", network, "place", "Haven")["place"] == "Brine"
    assert {way["to"] for way in document("show", network, "Brine")["routes"]} == {"Cinder", "Gap"}


def test_a_network_can_be_built_from_a_blank_chart(tmp_path):
    file = tmp_path / "blank.farlane"
    farlane("new", file, "--chart", "jump", "--blank", "--seed", 1)
    assert document("places", file) == []
    for name in ("Home", "(Drift)", "Away"):
        farlane("add", file, "place", name)
    farlane("add", file, "route", "home", "drift")
    assert "No chain of jumps" in refusal("route", file, "Home", "Away")
    farlane("add", file, "route", "(Drift)", "Away")
    assert document("travel", file, "Away", "--auto")["credits"] <= 20
    assert [(p["hex"], p["civilised"]) for p in document("places", file)][1] == (None, False)


def test_a_place_added_to_a_sector_is_rolled_in_full_and_can_change_kind(sector):
    farlane("add", sector, "place", "Yew", "at=0303")
    assert document("show", sector, "Yew")["orbits"]
    farlane("set", sector, "place", "Yew", "kind=nebula")
    assert "orbits" not in document("show", sector, "Yew")


def test_anything_carries_notes_and_custom_fields(sector):
    farlane("note", sector, "My ship", "Smells of *onions*", "--on", "ship", "--secret")
    farlane("set", sector, "ship", "field.Cat=Biscuit", "field.Paint=red")
    farlane("set", sector, "ship", "field.Paint=")
    ship = document("status", sector)["ship"]
    assert ship["notes"] == [{"text": "Smells of *onions*", "secret": True}]
    assert ship["fields"] == {"Cat": "Biscuit"}


def test_correcting_or_deleting_a_ledger_entry_moves_the_totals(network):
    farlane("pay", network, 3, "Docking")
    entry = document("ledger", network)["entries"][-1]["id"]
    assert document("set", network, "entry", entry, "credits=-4.5")["credits"] == 15.5
    assert document("remove", network, "entry", entry)["credits"] == 20


def test_a_crew_list_is_previewed_without_a_change_and_then_replaces_the_crew(network, tmp_path):
    (tmp_path / "crew.txt").write_text("Ada\nCombat: +1\n\nBo\nLuck:1\n")
    before = records_in(network)
    assert "Bo" in farlane("add", network, "crew", "--from", tmp_path / "crew.txt", "--preview")
    assert records_in(network) == before
    farlane("add", network, "crew", "--from", tmp_path / "crew.txt", "--replace")
    assert [m["name"] for m in document("crew", network)["members"]] == ["Ada", "Bo"]


def test_a_list_with_one_impossible_member_adds_no_one(network, tmp_path):
    (tmp_path / "crew.txt").write_text("Ada\nCombat: +1\n\nBo\nPiloting: +4\n")
    before = records_in(network)
    assert "Bo cannot have +4" in refusal("add", network, "crew", "--from", tmp_path / "crew.txt")
    assert records_in(network) == before


def test_a_backdrop_gives_the_drawing_its_shape_and_loses_no_point(network, tmp_path):
    Image.new("RGB", (100, 300)).save(tmp_path / "tall.png")
    farlane("set", network, "chart", f"backdrop={tmp_path / 'tall.png'}")
    farlane("map", network, "-o", tmp_path / "map.svg")
    assert "data:image/png" in (tmp_path / "map.svg").read_text("utf-8")
    assert document("check", network)["ok"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["set", "place", "Aldr", "name=x"], "Did you mean Alder"),
        (["set", "place", "Alder", "at=0102"], "Birch is already there"),
        (["set", "place", "Alder", "at=4141"], "off the chart"),
        (["set", "place", "Alder", "name="], "cannot be empty"),
        (["set", "ship", "hul=3"], "Did you mean hull"),
        (["set", "ship", "hull=26"], "above the base Hull"),
        (["set", "ship", "hull=lots"], "must be a whole number"),
        (["set", "chart", "size=301x10"], "300 × 300"),
        (["set", "chart", "size=2x2"], "need at least 8 × 8"),
        (["set", "ledger", "credits=-1"], "below 0"),
        (["add", "route", "Alder", "Birch"], "already share a route"),
        (["add", "planet", "X"], "Did you mean place"),
        (["remove", "ship"], "always has its ship"),
        (["remove", "component", "engines"], "always has engines"),
        (["pay", "21", "Too much"], "cannot pay 21"),
        (["repay", "5000"], "debt is only 0"),
        (["pay", "2"], "needs its reason"),
        (["wait", "-3"], "Undo takes time back"),
        (["note", "Alder", " "], "needs some text"),
        (["travel", "Cedar", "--prefer", "fastest", "--dice", "7,1"], "no face 7"),
        (["travel", "Alder"], "already at Alder"),
    ],
)
def test_a_bad_command_names_its_cause_and_changes_nothing(sector, words, cause):
    before = sector.read_bytes()
    assert cause in refusal(words[0], sector, *words[1:])
    assert sector.read_bytes() == before


def test_a_repeated_name_lists_its_matches(sector):
    farlane("set", sector, "place", "Elm", "name=ALDER")
    assert "Alder (0101) and ALDER (0108)" in refusal("show", sector, "alder")


def test_a_preview_with_no_list_adds_nothing(network):
    before = records_in(network)
    assert "--from" in refusal("add", network, "member", "Ada", "--preview")
    assert records_in(network) == before


def test_the_rules_are_not_reset_from_under_a_step_that_rolls_a_house_table(network, tmp_path):
    (tmp_path / "mail.txt").write_text("Mail\n1-6 A letter")
    farlane("rules", network, "table", tmp_path / "mail.txt", "--as", "own.mail")
    farlane("add", network, "step", "Check the mail", "table=own.mail")
    assert "Check the mail" in refusal("rules", network, "reset", "all")
    farlane("remove", network, "step", "Check the mail")
    farlane("rules", network, "reset", "all")
