import pytest
from playwright.sync_api import expect

from support.commands import document, farlane


@pytest.mark.parametrize("phone", [False, True])
def test_a_rush_is_taken_once_and_only_the_risky_route_can_make_it(table, sector, phone):
    farlane("move", sector, "Birch")
    farlane("rules", sector, "set", "freight.rush_chance=100")
    offers = document("freight", sector)["offers"]
    [rush] = [each for each in offers if each["rush"] and each["destination"] == "Dogwood"]
    seat = table(sector, phone=phone)
    page = seat.page
    seat.follow("Trade")
    seat.follow("Freight")
    assert seat.fits_its_width()
    page.get_by_role("button", name=f"Take {rush['title']}").dblclick()
    expect(page.get_by_role("list", name="The hold")).to_contain_text(rush["title"])
    assert [each["title"] for each in document("threads", sector)] == [rush["title"]]
    seat.follow("Story")
    seat.follow("The way to Dogwood")
    expect(page.locator(".route", has_text="Safest")).to_contain_text("10 days late")
    expect(page.locator(".route", has_text="Fastest")).to_contain_text("4 days to spare")
