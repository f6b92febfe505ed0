"""A referee, and a player with a phone."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from support.campaigns import SECTOR
from support.commands import farlane


def test_an_unsent_secret_is_still_secret_after_a_reload(table, sector):
    table = table(sector)
    fold = table.unfold("Add a note", table.panel)
    fold.get_by_label("Note").fill("The mayor is a robot")
    fold.get_by_label("Secret").check()
    table.page.reload()
    expect(fold.get_by_label("Note")).to_have_value("The mayor is a robot")
    expect(fold.get_by_label("Secret")).to_be_checked()


def test_unsent_prose_that_was_made_secret_is_still_secret_after_a_reload(table, sector):
    farlane("write", sector, "The mayor waves")
    table = table(sector)
    table.follow("Journal")
    fold = table.unfold("Edit", table.page.locator("#book .entry"))
    fold.get_by_label("Text").fill("The mayor is a robot")
    fold.get_by_label("Secret").check()
    table.page.reload()
    expect(fold.get_by_label("Text")).to_have_value("The mayor is a robot")
    expect(fold.get_by_label("Secret")).to_be_checked()


def test_a_move_a_reveal_and_a_fight_reach_a_players_phone_live(table, visit, sector):
    farlane("hide", sector, "place", "Cedar")
    farlane("note", sector, "Birch", "The mayor is a robot", "--secret")
    referee = table(sector)
    referee.follow("Share")
    referee.page.get_by_role("combobox", name="With").select_option("127.0.0.1")
    referee.press("Share")
    expect(referee.page.locator(".beacon svg")).to_be_visible()
    player = visit(referee.page.locator("#players-link").inner_text(), phone=True)
    chart = player.page.locator("#viewer svg")
    expect(chart).to_contain_text("Birch")
    expect(chart).not_to_contain_text("Cedar")
    player.find("Birch")
    expect(player.panel.locator(".route")).to_contain_text("7 days")
    assert player.page.locator("form[method=post]").count() == 0

    referee.follow("Play")
    referee.find("Birch")
    referee.press("Fly", exact=False)
    expect(player.feed).to_contain_text("arrives at Birch")
    expect(player.panel).not_to_contain_text("robot.")
    referee.unfold("A secret note")
    referee.press("Reveal this note")
    expect(player.panel).to_contain_text("The mayor is a robot")
    referee.find("Cedar")
    referee.press("Reveal")
    expect(chart).to_contain_text("Cedar")

    farlane("fight", sector, "--enemy", 30)
    expect(player.page.locator(".stage")).to_contain_text("3 hits left")
    assert player.fits_its_width()


def test_a_handout_is_downloaded_and_a_deleted_campaign_is_put_back(table, network, tmp_path):
    table = table()
    table.page.get_by_label("Open a campaign").set_input_files(network)
    table.follow("Share")
    with table.page.expect_download() as download:
        table.press("Handout")
    assert download.value.suggested_filename.endswith(".pdf")
    table.page.locator(".brand").click()
    table.press("Delete", exact=False)
    expect(table.page.locator(".cards > li")).to_have_count(0)
    table.press("Put back", exact=False)
    expect(table.page.locator(".cards > li")).to_have_count(1)


def test_a_region_is_printed_after_a_mistyped_place_is_put_right(table, sector):
    table = table(sector, phone=True)
    table.page.goto(urljoin(table.page.url, "share"))
    fold = table.unfold("Print only a region")
    fold.get_by_label("Near").fill("Ceder")
    fold.get_by_label("Within (hexes)").fill("1")
    table.press("Map as SVG")
    expect(table.page.get_by_text("no place called “Ceder”")).to_be_visible()
    fold.get_by_label("Near").fill("Cedar")
    with table.page.expect_download() as download:
        table.press("Map as SVG")
    assert "within 1 hex of Cedar (players)" in download.value.suggested_filename
    drawn = download.value.path().read_text(encoding="utf-8")
    assert [name for name in SECTOR if f">{name}<" in drawn] == ["Birch", "Cedar"]
    assert table.fits_its_width()
