from playwright.sync_api import expect

from support.commands import farlane


def blank_sea(folder):
    """The ship is at 0505, with a fresh wind from the south."""
    file = folder / "sea.farlane"
    farlane("new", file, "--chart", "aether", "--blank", "--size", "9x9", "--seed", 1)
    farlane("weather", file, "fresh", "--from", "S")
    farlane("set", file, "step", "sea-encounters", "mode=off")
    return file


def overrule(table, weather):
    fold = table.unfold("Overrule the weather")
    fold.locator("[name=weather]").select_option(weather)
    fold.locator("[name=quarter]").select_option("south")
    table.press("Make it so")


def test_a_crew_explores_to_a_hidden_starbase_weathers_a_storm_and_rests(table, tmp_path):
    table = table(blank_sea(tmp_path))
    page = table.page
    table.press("Edit chart")
    table.press("Terrain")
    page.get_by_label("Click or drag to paint", exact=False).last.select_option("space")
    for label in ("0504", "0503", "0502"):
        table.click_hex(label)
    table.press("Hidden")
    table.click_hex("0503")
    page.get_by_label("Name of the hidden feature").fill("Raven Keep")
    page.get_by_label("Kind of feature").select_option("starbase")
    table.press("Place it")
    table.press("Done editing")
    expect(table.panel).to_contain_text("Hidden: the crew finds it only by entering its hex")

    north = page.get_by_role("button", name="Sail north", exact=True)
    expect(north).to_contain_text("a day")
    table.press("Sail north")
    expect(north).to_contain_text("Open space 0503")
    expect(table.feed).not_to_contain_text("Raven Keep")
    table.press("Sail north")
    expect(table.feed).to_contain_text("The crew discovers Raven Keep, a starbase")

    overrule(table, "Fresh")
    table.press("Sail north")
    overrule(table, "Storm")
    expect(page.locator(".helm")).to_contain_text("There is no steering")
    table.press("Ride out the storm")
    expect(table.feed).to_contain_text("is driven 1 hex north")
    overrule(table, "Fresh")
    expect(page.locator(".helm")).to_contain_text("The crew must rest a full day")
    table.press("Rest today")
    expect(table.feed).to_contain_text("The crew rests")
    overrule(table, "Fresh")
    expect(page.get_by_role("button", name="Sail south", exact=True)).to_be_enabled()


def test_a_course_is_plotted_and_sailed_on_a_phone(table, tmp_path):
    file = blank_sea(tmp_path)
    farlane("paint", file, "space", "0504")
    farlane("add", file, "place", "Ostra", "at=0504", "kind=planet")
    table = table(file, phone=True)
    table.find("Ostra")
    expect(table.panel).to_contain_text("Best course")
    assert table.fits_its_width()
    table.press("Sail: Best course")
    expect(table.feed).to_contain_text("arrives at Ostra")


def test_a_course_warns_of_short_stores_and_secrets_and_shows_the_helm_at_a_halt(table, tmp_path):
    file = blank_sea(tmp_path)
    farlane("paint", file, "space", "0504", "0503", "0502")
    farlane("add", file, "place", "The Den", "at=0504", "kind=lair", "hidden=yes")
    farlane("vessel", file, "provisions=0")
    table = table(file)
    table.click_hex("0503")
    expect(table.panel).to_contain_text("Reveals The Den to the players")
    expect(table.panel).to_contain_text("The provisions may not last")
    table.press("Sail: Best course")
    expect(table.question).to_contain_text("Hold the course?")
    expect(table.page.locator(".helm")).to_contain_text("The stores are low")


def test_a_vessel_is_added_by_its_inches_and_a_hex_takes_a_second_feature(table, tmp_path):
    file = blank_sea(tmp_path)
    farlane("add", file, "place", "Ostra", "at=0505", "kind=planet")
    table = table(file)
    page = table.page
    fold = table.unfold("Add another feature to this hex")
    fold.get_by_label("Name").fill("Keep")
    fold.get_by_label("Kind").select_option("starbase")
    table.press("Add it")
    expect(page.get_by_role("heading", name="Keep", exact=True)).to_be_visible()
    table.follow("Ostra, planet")
    expect(page.get_by_role("heading", name="Ostra", exact=True)).to_be_visible()
    table.follow("Rules")
    table.follow("Catalogues")
    table.follow("Add a vessel")
    page.get_by_label("Name", exact=True).fill("Cog")
    page.get_by_label("Inches under sail").fill("15")
    table.press("Add the vessel")
    expect(page.locator(".catalogue li", has_text="Cog")).to_contain_text("2½ near planets and 7½")


def test_no_word_of_the_helm_or_a_course_is_broken_on_a_small_laptop(table, tmp_path):
    table = table(blank_sea(tmp_path))
    table.page.set_viewport_size({"width": 1200, "height": 800})
    table.find("0502")
    spills = "boxes => boxes.map(box => box.scrollWidth > box.clientWidth)"
    assert table.page.locator(".compass button").evaluate_all(spills) == [False] * 6
    label, box = (
        table.panel.locator(f".within {tag}").bounding_box() for tag in ("label", "input")
    )
    assert label["height"] == box["height"]
