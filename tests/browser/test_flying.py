"""A newcomer's first evening, on a rolled sector."""

import re

from playwright.sync_api import expect

from support.commands import document, farlane
from support.serving import serving


def a_blind_neighbour(file):
    """A place to which the quickest way is one blind leg, and the safest is longer."""
    here = document("status", file)["hex"]
    for place in document("places", file):
        routes = document("route", file, here, place["hex"], "--compare")["options"]
        if len(routes) > 1 and [leg["blind"] for leg in routes[0]["legs"]] == [True]:
            return place
    raise AssertionError("This sector has none.")


def test_a_newcomer_rolls_a_sector_flies_undoes_a_mishap_and_comes_back(visit, tmp_path):
    home = tmp_path / "home"
    with serving(home=home) as (address,):
        table = visit(address)
        expect(table.page.locator(".cards svg").first).to_be_visible()
        table.follow("New campaign")
        table.page.get_by_label("Name", exact=True).fill("First evening")
        table.unfold("Seed").get_by_label("Seed").fill("11")
        table.page.get_by_role("button", name="Begin").click()
        expect(table.page.locator("#viewer svg")).to_be_visible()
        goal = a_blind_neighbour(home / "First evening.farlane")

        table.click_hex(goal["hex"])
        expect(table.panel.locator("h2")).to_have_text(goal["name"])
        expect(table.panel.locator(".route").first).to_contain_text("Safest")
        fastest = table.panel.locator(".route", has_text="Fastest")
        expect(fastest).to_contain_text("7 days · 57.9% clean")
        table.press("I’ll throw the dice")
        table.press("Fly", fastest, exact=False)

        table.throw("7 1")
        expect(table.question).to_contain_text("A d6 has no face 7")
        expect(table.page.get_by_label("Your dice")).to_have_value("7 1")
        table.throw("6 3")
        expect(table.asked).to_have_text("Engineer's throw")
        table.throw("5")
        table.unfold("Choose the result")
        table.choose("A hard arrival")
        table.throw("2")
        expect(table.feed).to_contain_text("2d6 = 9 against 6+")
        expect(table.vital("Hull")).to_have_text("23/25")

        for _ in range(3):
            table.page.keyboard.press("u")
            table.rest()
        expect(table.vital("Hull")).to_have_text("25/25")
        expect(table.asked).to_have_text("Engineer's throw")

    with serving(home=home) as (address,):
        table = visit(address)
        table.page.get_by_role("link", name=re.compile("First evening")).click()
        expect(table.asked).to_have_text("Engineer's throw")
        table.throw("4 4")
        expect(table.feed).to_contain_text(f"arrives at {goal['name']}")
        expect(table.vital("Day")).to_have_text("7")


def test_the_computer_flies_a_route_on_a_phone(table, sector):
    table = table(sector, phone=True)
    table.find("cedar")
    table.press("Fly", exact=False)
    expect(table.vital("Day")).to_have_text("21")
    for tab in ("Place", "Story", "People", "Trade", "Ledger", "Ship", "Crew", "Setup", "Chart"):
        table.follow(tab)
        assert table.fits_its_width(), tab


def test_a_trip_can_be_flown_by_keyboard_alone(table, sector):
    table = table(sector)
    table.page.locator("#viewer").focus()
    table.page.keyboard.press("ArrowDown")
    expect(table.panel.locator("h2")).to_have_text("Birch")
    for _ in range(60):
        table.page.keyboard.press("Tab")
        if table.page.evaluate("document.activeElement.textContent") == "Fly":
            break
    table.page.keyboard.press("Enter")
    expect(table.vital("Day")).to_have_text("7")


def test_waypoints_and_avoided_places_change_the_routes(table, sector):
    table = table(sector)
    table.find("Birch")
    table.follow("+ Avoid")
    table.find("Cedar")
    expect(table.panel.locator(".route")).to_have_count(1)
    expect(table.panel.locator(".route")).to_contain_text("1 blind")
    table.find("Far")
    expect(table.panel).to_contain_text("Add an empty hex as a waypoint")


def test_a_page_follows_the_command_line_and_keeps_what_is_being_typed(table, sector):
    table = table(sector)
    note = table.unfold("Add a note", table.panel).get_by_label("Note")
    note.fill("half a thought")
    farlane("note", sector, "Alder", "From the **other** window")
    expect(table.panel.locator(".note strong")).to_have_text("other")
    expect(note).to_have_value("half a thought")
    expect(note).to_be_focused()


def test_unsent_prose_outlasts_a_reload_and_is_forgotten_once_sent(table, sector):
    table = table(sector)
    box = table.unfold("Write").get_by_label("Note")
    box.fill("It was a dark night")
    table.page.reload()
    expect(box).to_have_value("It was a dark night")
    table.press("Add to the story")
    table.page.reload()
    expect(table.feed).to_contain_text("It was a dark night")
    expect(box).to_have_value("")


def test_an_action_from_a_stale_page_is_refused_and_its_text_is_kept(table, sector):
    table = table(sector)
    table.page.route("**/revision", lambda route: route.fulfill(body="1"))
    fold = table.unfold("Add a note", table.panel)
    fold.get_by_label("Note").fill("my note")
    farlane("wait", sector, 3)
    farlane("undo", sector)
    table.press("Add note", fold)
    expect(fold).to_contain_text("changed elsewhere")
    expect(fold.get_by_label("Note")).to_have_value("my note")
    assert document("show", sector, "Alder")["notes"] == []


def test_a_sector_is_uploaded_with_its_metadata(table, tmp_path):
    (tmp_path / "a.tab").write_text("Hex\tName\tUWP\n0101\tOne\tA867977-C\n0103\tTwo\tB543210-8\n")
    (tmp_path / "a.xml").write_text(
        '<Sector><Routes><Route Start="0101" End="0103"/></Routes></Sector>'
    )
    table = table()
    table.follow("New campaign")
    table.page.get_by_label("Bring a sector").check()
    table.page.get_by_label("Where the ship starts").fill("one")
    table.page.get_by_label("The file.").set_input_files(tmp_path / "a.xml")
    table.press("Begin")
    expect(table.page.get_by_role("alert")).to_contain_text("no worlds")
    table.page.get_by_label("The file.").set_input_files([tmp_path / "a.xml", tmp_path / "a.tab"])
    table.page.get_by_role("button", name="Begin").click()
    table.find("Two")
    expect(table.panel.locator(".route")).to_contain_text("98.4% clean")


def test_a_tick_that_saves_itself_stays_ticked_while_the_page_catches_up(table, sector):
    table = table(sector)
    table.follow("Setup")
    held = []
    table.page.route("**/?tab=turn*", lambda route: held.append(route))
    box = table.page.get_by_label("The world's")
    with table.page.expect_request("**/?tab=turn*"):
        box.click()
    assert box.is_checked()
    held[0].continue_()
    table.rest()
    assert box.is_checked()


def test_days_are_typed_and_the_likeliest_route_is_marked(table, sector):
    seat = table(sector, phone=True)
    seat.find("Cedar")
    seat.page.get_by_label("Within").fill("20")
    seat.press("Show the chances")
    routes = seat.page.locator(".routes .route")
    expect(routes.first).to_contain_text("Within 20 days: 1 day late")
    expect(routes.last).to_contain_text("in time Best chance")
    assert seat.fits_its_width()
