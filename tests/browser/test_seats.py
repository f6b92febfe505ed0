"""A referee, and players with a phone each."""

from playwright.sync_api import expect

import farlane
from support.commands import farlane as command


def share_with(referee, visit, *names):
    """Returns each player's phone."""
    referee.follow("Share")
    referee.page.get_by_role("combobox", name="With").select_option("127.0.0.1")
    referee.press("Share")
    phones = []
    for name in names:
        referee.press(f"Give a seat to {name}")
        seat = referee.page.locator(".seat", has_text=name)
        expect(seat.locator("svg")).to_be_in_viewport(ratio=1)
        expect(seat.locator("summary")).to_be_focused()
        expect(referee.page.locator(".seat svg:visible")).to_have_count(1)
        phones.append(visit(seat.locator(".seat-link").inner_text(), phone=True))
    referee.follow("Play")
    return phones


def test_a_referee_and_two_phones_play_a_fight_and_each_player_throws_their_own_dice(
    table, visit, small_crew
):
    command("set", small_crew, "member", "Bo", "stamina=4")
    referee = table(small_crew)
    ada, bo = share_with(referee, visit, "Ada", "Bo")
    bo.follow("Notebook")
    campaign = farlane.open(small_crew)
    campaign.duel("Ada", "Bo")

    def throws(player, asked, faces):
        expect(player.asked).to_contain_text(asked)
        expect(player.page.get_by_text("Your throw")).to_be_in_viewport()
        assert player.fits_its_width()
        player.throw(faces)

    expect(referee.question).to_contain_text("Waiting for Ada’s player")
    throws(ada, "Who strikes first?", "5")
    expect(referee.question).to_contain_text("Ada attacks Bo")
    expect(bo.page.locator("#call")).to_contain_text("Waiting for Ada")
    throws(ada, "Ada attacks Bo", "1 2")
    throws(bo, "Bo attacks Ada", "4 3")
    expect(ada.page.get_by_text("Your decision")).to_be_in_viewport()
    ada.choose("Take the hit")
    throws(bo, "Damage", "2")
    throws(ada, "Ada attacks Bo", "6 6")
    throws(ada, "Damage", "6")

    expect(referee.page.locator(".stage")).to_have_count(0)
    expect(referee.feed).to_contain_text("By Bo’s player")
    thrown = [
        (entry.facts.by, line.roll.faces, line.roll.how)
        for entry in campaign.log()
        for line in entry.lines
        if line.roll
    ]
    faces = [(5,), (1, 2), (4, 3), (2,), (6, 6), (6,)]
    players = ["Ada", "Ada", "Bo", "Bo", "Ada", "Ada"]
    assert thrown == [(*each, "thrown") for each in zip(players, faces, strict=True)]


def test_a_player_proposes_a_route_and_is_told_of_a_clashing_edit(table, visit, small_crew):
    referee = table(small_crew)
    (ada,) = share_with(referee, visit, "Ada")
    ada.find("Birch")
    ada.press("Propose", exact=False)
    expect(referee.page.locator(".proposal")).to_contain_text("A route to Birch")
    referee.press("Take the proposal of Ada’s player")
    expect(ada.feed).to_contain_text("arrives at Birch")

    ada.follow("Sheet")
    sheet = ada.unfold("Edit your sheet")
    sheet.get_by_label("Class").fill("Cook")
    command("set", small_crew, "member", "Ada", "class=Spy", "speed=6")
    expect(sheet.get_by_role("alert")).to_contain_text("changed Class to “Spy”")
    expect(sheet.get_by_label("Class")).to_have_value("Cook")
    ada.press("Save", sheet)
    saved = farlane.open(small_crew).crew().members[0]
    assert (saved.calling, saved.speed) == ("Cook", 6)


def test_a_television_follows_the_chart(visit, shared):
    television = visit(f"{shared.plain.link}tv")
    chart = television.page.locator("#viewer svg")
    expect(chart).to_contain_text("Birch")
    expect(chart).not_to_contain_text("Cedar")
    expect(television.page.get_by_role("button")).to_have_count(0)
    shared.campaign.move("Cedar")
    expect(chart).to_contain_text("Cedar")
    expect(television.page.locator("#caption")).to_contain_text("is at Cedar")
