"""A sector is uploaded with its metadata, and its factions are named there and then."""

from pathlib import Path

from playwright.sync_api import expect

CHARTS = Path(__file__).parents[1] / "fixtures" / "charts"


def test_a_faction_with_only_a_code_is_named_after_the_upload(table):
    table = table()
    page = table.page
    table.follow("New campaign")
    page.get_by_label("Bring a sector").check()
    page.get_by_label("The file.").set_input_files(
        [CHARTS / "routes.msec", CHARTS / "legacy-bases.sec"]
    )
    page.get_by_label("Where the ship starts").fill("Quillon")
    page.get_by_role("button", name="Begin").click()
    box = page.get_by_label("Im, which holds Quillon, Harrowgate")
    expect(page.locator("#panel")).to_contain_text("Read 1 route")
    box.fill("The Mandate")
    box.press("Enter")
    expect(box).to_have_count(0)
    expect(page.locator("#panel header")).to_contain_text("The Mandate")
