"""House rules without code, and their odds."""

from playwright.sync_api import expect

from support.commands import document

MESSY = """JUMP MISHAPS (d6)
1–2 The galley floods and the
crew loses 1d4 spoons.
3-4: Sparks everywhere, 5 Lost in the dark
6+ Nothing but a bad smell
"""


def paste(table, fold_title, text):
    fold = table.unfold(fold_title)
    fold.get_by_label("Paste it").fill(text)
    table.press("Preview")
    return fold


def test_a_pasted_table_and_a_new_rule_fire_in_play_and_the_lab_shows_a_changed_number(
    table, sector
):
    table = table(sector)
    page = table.page
    table.follow("Rules")
    table.follow("Tables")
    fold = paste(table, "Bring a table", MESSY)
    expect(fold.locator(".table-rows .table-row")).to_have_count(4)
    expect(fold.get_by_label("Dice", exact=True)).to_have_value("d6")
    fold.get_by_label("Add an effect").nth(1).select_option("Lose Hull")
    fold.get_by_label("Use it in place of").select_option("transit.mishap")
    table.press("Save the table")
    expect(page.locator(".title")).to_contain_text("transit.mishap")

    table.follow("All tables")
    fold = paste(
        table,
        "Bring a table",
        "Harbour dues\n1-3 The harbourmaster wants paying\n5-6 No one is looking",
    )
    expect(fold).to_contain_text("no row covers 4")
    fold.get_by_label("Roll", exact=True).nth(0).fill("1-4")
    fold.get_by_label("Effects").nth(0).fill("credits -3")
    table.press("Save the table")
    table.follow("When…")
    rule = page.get_by_role("region", name="A new rule")
    rule.get_by_label("Only if").select_option("Credits")
    rule.get_by_label("Test").first.select_option("is at least")
    rule.get_by_label("Value").first.fill("10")
    rule.get_by_label("Roll on this table").select_option("own.harbour-dues")
    table.press("Add the rule")
    expect(page.locator("main")).to_contain_text("When the ship arrives, if credits is at least 10")

    table.follow("Play")
    table.follow("Setup")
    for whose in ("The ship's", "The world's"):
        page.get_by_label(whose).check()
        table.rest()
    table.find("Cedar")
    table.press("Fly", table.panel.locator(".route", has_text="Fastest"), exact=False)
    for faces in ("6 6", "1 1", "4", "3", "2"):
        table.throw(faces)
    expect(table.feed).to_contain_text("Sparks everywhere")
    expect(table.feed).to_contain_text("The harbourmaster wants paying")
    after = document("status", sector)
    assert (after["place"], after["ship"]["hull"], after["credits"]) == ("Cedar", 22, 14)

    table.follow("Rules")
    table.follow("Fight")
    page.get_by_label("The crew's shot hits on").fill("4")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Back to 5")).to_be_visible()
    table.follow("Odds")
    expect(page.locator("tr", has_text="Won").locator(".chance").first).to_have_text("8.0%")
    before, now = page.locator("tr", has_text="Won").locator(".chance").all_inner_texts()
    assert float(now.rstrip("%")) > float(before.rstrip("%")) + 5


def test_what_is_typed_in_a_preview_outlasts_enter_and_another_preview(table, network):
    table = table(network)
    page = table.page
    page.goto(page.url.split("?")[0] + "rules?part=tables")
    fold = paste(table, "Bring a table", "Dues\n1-3 Pay up\n4-6 Walk on")
    effects = fold.get_by_label("Effects", exact=True)
    effects.first.fill("credits -3")
    effects.first.press("Enter")
    table.rest()
    expect(effects.first).to_have_value("credits -3")
    fold.get_by_label("Paste it").fill("Dues\n1 Run\n2-3 Pay up\n4-6 Walk on")
    table.press("Preview")
    assert [box.input_value() for box in effects.all()] == ["", "credits -3", ""]
    table.press("Save the table")
    expect(page.locator(".title")).to_contain_text("own.dues")


def test_the_preview_asks_how_columns_are_rolled_and_keeps_a_correction(table, sector):
    table = table(sector)
    table.follow("Rules")
    table.follow("Tables")
    fold = paste(table, "Bring a table", "d2\tColour\tBeast\n1\tRed\tDog\n2\tBlue\tCat")
    fold.get_by_label("Title").fill("Inn")
    for reading, rows in (("for each column", 4), ("read across", 2), ("for each column", 4)):
        fold.get_by_label(reading).check()
        expect(fold.locator(".table-rows .table-row")).to_have_count(rows)
        expect(fold.get_by_label(reading)).to_be_checked()
    fold.get_by_label("Result").nth(3).fill("Owl")
    table.press("Save the table")
    expect(table.page.locator(".title")).to_contain_text("own.inn")
    table.follow("All tables")
    table.follow("Inn: Beast")
    expect(table.page.get_by_label("Result").nth(1)).to_have_value("Owl")
