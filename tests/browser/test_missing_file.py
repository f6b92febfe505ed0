"""The campaign's file vanishes in the middle of a game."""

from playwright.sync_api import expect

from support.commands import farlane


def test_an_open_page_offers_the_backups_while_its_file_is_gone(table, sector):
    farlane("backups", sector, "--make")
    table = table(sector)
    note = table.unfold("Add a note", table.panel).get_by_label("Note")
    note.fill("The mayor is a robot")
    offer = table.page.get_by_role("link", name="See this campaign’s backups")
    expect(offer).to_be_hidden()

    away = sector.rename(sector.with_name("away"))
    expect(offer).to_be_visible()
    away.rename(sector)
    expect(offer).to_be_hidden()
    expect(note).to_have_value("The mayor is a robot")

    sector.unlink()
    offer.click()
    expect(table.page.locator("main")).to_contain_text("file is gone")
    table.page.get_by_role("button", name="Restore").click()
    expect(table.page.locator("#viewer svg")).to_contain_text("Alder")
