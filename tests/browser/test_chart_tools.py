"""The tools that edit the chart."""

from playwright.sync_api import expect

from support.commands import document, farlane


def test_a_quick_stroke_paints_every_hex_for_a_faction_that_was_renamed(table, sector):
    table = table(sector)
    page = table.page
    table.press("Edit chart")
    table.press("Borders")
    table.press("Ship")
    tools, chart = (page.locator(each).bounding_box() for each in ("#tools", "#viewer"))
    assert tools["y"] + tools["height"] <= chart["y"] + 1
    page.get_by_label("Name of the new faction").fill("Grove")
    table.click_hex("0201")
    farlane("set", sector, "faction", "Grove", "name=Copse")
    expect(page.locator("#brush option:checked")).to_have_text("Copse")
    table.rest()
    page.mouse.move(*table.hex_on_screen("0101"))
    page.mouse.down()
    page.mouse.move(*table.hex_on_screen("0105"))
    page.mouse.up()
    expect(page.locator("#toast")).to_have_text("Give 5 hexes to Copse")
    assert [each["name"] for each in document("factions", sector)] == ["Copse"]
