"""A trading trip against the clock, from the quay to the ledger."""

import pytest
from playwright.sync_api import expect

import farlane
from support.commands import farlane as command


def test_rush_freight_and_advised_cargo_go_by_the_risky_route_past_pirates(table, tmp_path):
    campaign = farlane.new(tmp_path / "reach.farlane", seed=3)
    campaign.earn(80, "Savings")
    for step in ("threads", "borders", "landings", "pirates"):
        command("set", campaign.path, "step", step, "mode=off")
    command("set", campaign.path, "dice", "by-hand=ship")
    seat = table(campaign.path)
    seat.follow("Trade")
    seat.follow("Freight")
    seat.press("Take", seat.panel.locator("li", has_text="Rush"), exact=False)
    (thread,) = (each for each in campaign.threads() if each.deadline)
    seat.follow("See what to buy for the trip")
    seat.press(f"Buy the cargo for {thread.destination}", exact=False)
    bought = sum(each.quantity for each in campaign.cargo().lots if not each.thread)
    assert bought >= 3

    seat.panel.locator(".run").get_by_role("link", name=thread.destination).first.click()
    routes = seat.panel.locator(".route:not(.run)")
    expect(routes.first).to_contain_text("0% in time")
    expect(seat.panel.locator(".route.shown")).to_contain_text("Best chance")
    seat.press("Fly", routes.filter(has_text="Best chance"), exact=False)
    seat.throw("1 1")
    expect(seat.feed).to_contain_text(f"“{thread.title}” is done")
    campaign.encounter(attitude="extortion")
    seat.choose("Hand over")
    seat.choose("Declare it")

    left = [each for each in campaign.cargo().lots if not each.thread]
    assert 0 < sum(each.quantity for each in left) < bought
    seat.follow("Trade")
    for each in left:
        seat.press(f"Sell {each.good}")
    ledger = campaign.ledger()
    assert campaign.cargo().lots == []
    assert sum(entry.credits for entry in ledger.entries) == pytest.approx(ledger.credits)
    expect(seat.vital("Credits")).to_have_text(f"{ledger.credits:,}")
