"""Adding to the catalogues, on a phone."""

from playwright.sync_api import expect


def test_a_refused_weapon_keeps_what_was_typed_and_can_be_added_changed_and_deleted(table, sector):
    table = table(sector, phone=True)
    page = table.page
    table.follow("Rules")
    table.follow("Catalogues")
    table.follow("Add a weapon or gear")
    page.get_by_label("Name", exact=True).fill("Mk. II maul")
    page.get_by_label("Price").fill("4")
    table.press("Add to the catalogue")
    expect(page.locator("form .error")).to_contain_text("A weapon needs its damage")
    page.get_by_label("Damage").fill("2d6")
    table.press("Add to the catalogue")
    own = page.get_by_role("region", name="Your own")
    expect(own).to_contain_text("Melee weapon, 2d6 damage, 4 credits.")

    table.follow("Change Mk. II maul")
    assert table.fits_its_width()
    page.get_by_label("Price").fill("6")
    table.press("Save")
    expect(own).to_contain_text("2d6 damage, 6 credits.")
    table.follow("Change Mk. II maul")
    table.press("Delete")
    expect(own).to_have_count(0)


def test_a_link_opens_the_form_for_a_new_component_with_its_name(table, sector):
    table = table(sector)
    page = table.page
    table.follow("Rules")
    page.goto(f"{page.url.partition('?')[0]}?part=catalogues&name=Decoys&add=component")
    page.get_by_label("Price").fill("9")
    page.get_by_label("Added to the throw to get away").fill("+2")
    page.get_by_label("pirates on arrival").check()
    table.press("Add to the catalogue")
    own = page.get_by_role("region", name="Your own")
    expect(own).to_contain_text("Decoys")
    expect(own).to_contain_text("get away: 2. Shows a system’s pirates on arrival.")
