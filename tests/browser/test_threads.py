import pytest
from playwright.sync_api import expect

from support.commands import document


@pytest.mark.parametrize("phone", [False, True])
def test_a_thread_is_written_pinned_flown_to_and_paid(table, network, phone):
    seat = table(network, phone=phone)
    page = seat.page
    seat.follow("Story")
    seat.unfold("Write a thread")
    page.get_by_label("What the crew has promised").fill("Ice <b>")
    for label, text in (("Where", "cinder"), ("By day", "10"), ("Pays", "9")):
        page.get_by_label(label, exact=True).fill(text)
    seat.press("Add thread")
    expect(page.locator("#panel")).to_contain_text("At Cinder, by day 10 (10 days left)")
    expect(page.locator(".sky .chart .pennant.timed").first).to_be_attached()
    assert seat.fits_its_width()
    seat.follow("The way to Cinder")
    expect(page.locator(".route")).to_contain_text("Ice <b>: 4 days to spare")
    seat.press("Fly:", exact=False)
    expect(page.locator("#feed")).to_contain_text("“Ice <b>” is done.")
    assert document("status", network)["credits"] == 22.5  # 20, less fuel and six days, and 9


def test_someone_here_is_made_edited_and_hired(table, network):
    seat = table(network)
    page = seat.page
    before = {each["name"] for each in document("people", network)}
    page.locator("summary", has_text="People (").click()
    seat.press("Someone here")
    (name,) = {each["name"] for each in document("people", network)} - before
    fold = page.locator("details[data-key^=person-]", has=page.locator("summary", has_text=name))
    fold.locator("summary").first.click()
    seat.unfold("Edit", fold)
    fold.get_by_label("At", exact=True).fill("Nowhere")
    seat.press("Save", fold)
    expect(page.get_by_text("There is no place called “Nowhere”")).to_be_visible()
    seat.press("Hire", fold)
    assert document("crew", network)["members"][-1]["name"] == name
