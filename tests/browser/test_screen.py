"""The play screen as a newcomer meets it, by mouse, keyboard and phone."""

from playwright.sync_api import expect

from support.campaigns import with_style
from support.commands import document


def test_a_newcomer_is_shown_round_and_asked_how_to_play_and_flying_is_then_a_turn(table, sector):
    with_style(sector, None)
    seat = table(sector, newcomer=True)
    tour = seat.page.locator("#tour")
    for _ in range(4):
        seat.press("Next", tour)
    assert len(tour.text_content().split()) < 150  # a minute's reading
    seat.press("Start playing", tour)
    expect(tour).to_be_hidden()
    expect(seat.page.get_by_role("heading", name="How do you want to play?")).to_be_visible()
    seat.press("Turn by turn", exact=False)
    seat.page.reload()
    expect(seat.page.locator("button.primary", has_text="Play turn 1")).to_be_visible()
    expect(tour).to_be_hidden()
    seat.click_hex("0105")
    seat.press("clean")
    expect(seat.page.locator("#toast")).to_contain_text("no mishap")
    seat.click_hex("0102")
    seat.press("Fly", exact=False)
    status = document("status", sector)
    assert (status["place"], status["turn"]) == ("Birch", 1)
    expect(seat.page.locator(".die").first).to_be_hidden()
    seat.feed.locator(".dice > summary").first.click()
    expect(seat.page.locator(".die").first).to_be_visible()
    seat.follow("Help")
    expect(seat.page.locator("main")).to_contain_text("Two ways to play")


def test_enter_on_the_chart_leads_to_fly_and_back_stays_in_the_campaign(table, sector):
    seat = table(sector)
    title = seat.panel.locator("h2").first
    seat.click_hex("0102")
    seat.click_hex("0103")
    expect(title).to_have_text("Cedar")
    seat.page.go_back()
    expect(title).to_have_text("Birch")
    seat.page.locator("#viewer").focus()
    seat.page.keyboard.press("ArrowDown")
    expect(title).to_have_text("Cedar")
    for _ in range(2):
        seat.rest()
        seat.page.keyboard.press("Enter")
    expect(seat.feed).to_contain_text("arrives at Cedar")


def test_a_phone_keeps_the_chart_beside_a_place_and_opens_a_tab_at_the_top(table, sector):
    seat = table(sector, phone=True)
    seat.click_hex("0102")
    expect(seat.panel.locator("h2").first).to_have_text("Birch")
    expect(seat.panel.locator("h2").first).to_be_in_viewport()
    expect(seat.page.locator("#viewer")).to_be_in_viewport(ratio=1)
    seat.press("Fly", exact=False)
    expect(seat.feed).to_be_in_viewport()
    seat.follow("Crew")
    assert seat.panel.locator(".member").first.bounding_box()["y"] < 160
    assert seat.fits_its_width()
