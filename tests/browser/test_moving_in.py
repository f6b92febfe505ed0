"""Someone with a campaign of their own brings it in, and plays on."""

from itertools import pairwise

from PIL import Image
from playwright.sync_api import expect

from farlane.dice.notation import dice
from support.commands import document

POINTS = {
    "Haven": (200, 500),
    "Brine": (450, 400),
    "Cinder": (700, 520),
    "Dusk": (950, 420),
    "Ember": (1200, 600),
    "Frost": (900, 850),
    "(Gap)": (600, 800),
    "Hearth": (300, 850),
}
CREW = "\n\n".join(
    f"{name}\nHuman{', Leader' * (name == 'Ada')}\n"
    'Combat: (+1) +2\nSpeed: 4"\nWeapons: Rifle, Blade\nEyes: grey'
    for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")
)


def chart_a_picture(table, tmp_path):
    Image.new("RGB", (800, 550), "midnightblue").save(tmp_path / "galaxy.png")
    page = table.page
    table.follow("New campaign")
    page.get_by_label("Name", exact=True).fill("Ours")
    page.get_by_label("Bring a picture").check()
    page.get_by_label("PNG, JPEG").set_input_files(tmp_path / "galaxy.png")
    page.get_by_role("button", name="Begin").click()
    expect(page.locator("#viewer image")).to_be_attached()
    table.press("Edit chart")
    for name, spot in POINTS.items():
        table.click_at(*spot)
        page.get_by_label("Name of the new place").fill(name)
        table.press("Add place")
    expect(page.locator("#viewer [data-spot]")).to_have_count(8)
    table.press("Link")
    for ends in pairwise(POINTS.values()):
        for end in ends:
            table.click_at(*end)
    table.press("Done editing")


def bring_the_rest(table):
    table.follow("Crew")
    fold = table.unfold("Paste a crew list")
    fold.locator("textarea").fill(CREW)
    table.press("Preview")
    expect(fold.locator(".member")).to_have_count(6)
    table.press("Make this the crew")
    table.follow("Ship")
    fold = table.unfold("Edit the ship")
    fold.get_by_label("Traits").fill("Fuel efficient")
    table.press("Save", fold)
    table.follow("Trade")
    table.follow("Ledger")
    table.unfold("Set the totals").get_by_label("Credits").fill("18")
    table.press("Set totals")
    table.follow("Story")
    table.follow("Factions and news")
    table.page.get_by_label("Blacklisted on").fill("haven")
    table.press("Blacklist")
    table.follow("Setup")
    for whose in ("The ship's", "The crew's", "The world's"):
        table.page.get_by_label(whose).check()
        table.rest()


def finish_by_hand(table):
    """Takes the first option of each choice, and throws 2s, or 60 on a d100. Returns the throws."""
    throws = 0
    for _ in range(60):
        if not table.question.count():
            return throws
        box = table.page.get_by_label("Your dice")
        if box.count():
            faces = len(dice(box.get_attribute("placeholder").removeprefix("Your ")).sides)
            face = "60" if table.question.locator(".wanted b").first.inner_text() == "d100" else "2"
            table.throw(" ".join([face] * faces))
            throws += 1
        elif table.page.get_by_role("button", name="Roll for it", exact=True).count():
            table.press("Roll for it")
        else:
            table.choose("")
    raise AssertionError(f"Still asking: {table.asked.inner_text()}")


def test_a_campaign_moves_in_pays_five_for_three_jumps_and_plays_three_turns(table, tmp_path):
    table = table()
    chart_a_picture(table, tmp_path)
    bring_the_rest(table)
    expect(table.vital("Credits")).to_have_text("18")

    table.click_at(*POINTS["Dusk"])
    expect(table.panel.locator(".route")).to_contain_text("5 credits")
    table.press("Fly", exact=False)
    expect(table.vital("Credits")).to_have_text("13")
    expect(table.asked).to_have_text("Travel event")
    finish_by_hand(table)
    expect(table.feed).to_contain_text("Turn 1 ends")
    for turn in (2, 3):
        table.press(f"Play turn {turn}")
        assert finish_by_hand(table) > 0
        expect(table.feed).to_contain_text(f"Turn {turn} ends")

    file = tmp_path / "home" / "Ours.farlane"
    places = {place["name"]: place for place in document("places", file)}
    assert len(places) == 8
    assert places["Haven"]["blacklisted"] and not places["Gap"]["civilised"]
    ada = document("crew", file)["members"][0]
    assert (ada["name"], ada["combat"], ada["fields"]) == ("Ada", 2, {"Eyes": "grey"})
    rolls = [line["roll"] for e in document("log", file) for line in e["lines"] if line["roll"]]
    assert {roll["how"] for roll in rolls} == {"thrown"}


def test_borders_are_painted_and_places_moved_by_clicking(table, sector):
    table = table(sector)
    table.press("Edit chart")
    table.press("Borders")
    table.page.get_by_label("Name of the new faction").fill("The Grove")
    table.press("Ship")
    table.click_hex("0101")
    table.click_hex("0102")
    table.press("Move")
    table.click_hex("0103")
    table.click_hex("0203")
    expect(table.panel.locator("h2")).to_have_text("Cedar")
    assert document("show", sector, "Birch")["faction"] == "The Grove"
    assert document("show", sector, "Cedar")["hex"] == "0203"


def test_prose_and_a_picture_go_between_entries_and_can_be_searched_for(table, network, tmp_path):
    Image.new("RGB", (40, 30), "teal").save(tmp_path / "us.png")
    table = table(network)
    table.find("Brine")
    table.press("Fly", exact=False)
    table.follow("Journal")
    fold = table.unfold("Write here")
    fold.get_by_label("Your prose").fill("We *almost* stayed in <b>bed</b>.")
    fold.get_by_label("A picture").set_input_files(tmp_path / "us.png")
    table.press("Add to the story", fold)
    first = table.page.locator(".entry").first
    expect(first.locator(".written")).to_contain_text("We almost stayed in <b>bed</b>.")
    expect(first.locator("img")).to_have_js_property("naturalWidth", 40)
    table.page.get_by_label("Search the journal").fill("ALMOST")
    table.press("Search")
    expect(table.page.locator(".entry")).to_have_count(1)
