"""A crew list is corrected in its preview."""

from pathlib import Path

from playwright.sync_api import expect

from support.commands import document

ROSTER = Path(__file__).parents[1] / "fixtures/crews/crew-with-ship.txt"


def test_corrections_outlast_a_refusal_and_a_second_preview(table, small_crew):
    table = table(small_crew)
    table.follow("Crew")
    fold = table.unfold("Paste a crew list")
    fold.locator("[type=file]").set_input_files(ROSTER)
    table.press("Preview")
    teek = fold.get_by_role("group", name="Teek")
    teek.get_by_label("Name").fill("Teak")
    teek.get_by_label("Combat").fill("lots")
    teek.get_by_label("Combat").press("Enter")
    fold.get_by_role("group", name="Jammer").get_by_label("For the stash").uncheck()
    fold.get_by_label("Remove Bo").uncheck()
    table.press("Make this the crew")
    expect(fold.get_by_role("alert")).to_contain_text("Combat must be a whole number")
    teek.get_by_label("Combat").fill("+3")
    table.press("Check my corrections")
    fold.get_by_label("Your roster").fill(ROSTER.read_text().replace("Marigold", "Heron"))
    expect(fold.get_by_role("button", name="Make this the crew")).to_have_count(0)
    table.press("Preview again")
    table.press("Make this the crew")
    expect(fold.locator(".listed")).to_have_count(0)
    crew = document("crew", small_crew)
    assert [member["name"] for member in crew["members"]] == ["Bo", "Oda", "Teak"]
    assert (crew["members"][2]["combat"], crew["ship"]["name"]) == (3, "Heron")
    assert [item["name"] for item in crew["stash"]] == ["Stim pack"]
