from playwright.sync_api import expect

import farlane


def test_find_leads_to_a_place_by_keyboard_and_uses_no_tool(table, sector):
    seat = table(sector)
    page, stamp = seat.page, farlane.open(sector).status().stamp
    seat.press("Edit chart")
    seat.press("Borders")
    page.locator("#viewer").focus()
    page.keyboard.press("/")
    page.keyboard.type("CÉD")
    expect(page.locator("#found mark").first).to_have_text("Cedar")
    page.keyboard.press("Enter")
    expect(seat.panel.locator("h2").first).to_have_text("Cedar")
    expect(page.locator(":focus")).to_have_text("Fly")
    assert farlane.open(sector).status().stamp == stamp
    seat.find("pay")
    expect(page.get_by_label("Amount")).to_be_focused()


def test_a_completed_name_is_a_link_and_its_thing_lists_the_mention(table, sector):
    farlane.open(sector).add("person", "Åsa Voss")
    seat = table(sector)
    page = seat.page
    seat.unfold("Write", page.locator("#now"))
    page.locator("#now textarea:visible").press_sequentially("We owe [[asa")
    expect(page.locator("#completions")).to_contain_text("Åsa Voss")
    page.keyboard.press("Enter")
    page.keyboard.type(" a zeppelin.")
    seat.press("Add to the story")
    seat.feed.get_by_role("link", name="Åsa Voss").click()
    seat.rest()
    seat.unfold("What mentions it", seat.panel.locator("details[open]", has_text="Åsa Voss"))
    seat.panel.get_by_role("link", name="Your writing").click()
    expect(page.locator("#book :focus")).to_have_text("We owe Åsa Voss a zeppelin.")
    expect(page.locator("#book :focus")).to_be_in_viewport()


def test_a_table_is_picked_by_its_title_and_kept_on_a_phone(table, sector):
    seat = table(sector, phone=True)
    page = seat.page
    seat.find("roll dice")
    expect(page.get_by_label("Dice or table")).to_be_focused()
    page.keyboard.type("nickn")
    seat.press("Add to the favourites: Nickname")
    page.locator(".roller .chips").get_by_role("button", name="Nickname").click()
    expect(page.locator(".entry").last).to_contain_text("Roll Nickname")
    assert seat.fits_its_width()
