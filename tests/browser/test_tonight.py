"""The page for tonight, on the screen and on paper."""

from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from farlane.campaign.file import open_campaign
from farlane.world.factions import Change, Proposal
from farlane.world.threads import Thread
from support.commands import document, farlane


def add(file, make):
    with open_campaign(file) as campaign, campaign.acting() as act:
        for record in make(act.game.find_place("Brine").id):
            act.game.records.add(record)
        act.set_title("Add")


def test_a_large_campaign_prints_on_two_sides_and_says_what_is_left_out(table, network):
    about = "Word after word. " * 200
    add(network, lambda id: (Thread(name=f"Errand {n}.", about=about) for n in range(60)))
    table = table(network)
    table.follow("Tonight")
    expect(table.page.locator(".left-out")).to_contain_text("Left out")
    for paper in ("A4", "Letter"):
        pages = PdfReader(BytesIO(table.page.pdf(format=paper))).pages
        text = " ".join(" ".join(page.extract_text() for page in pages).split())
        assert len(pages) == 2
        assert f"room: {60 - text.count('Errand ')} threads" in text
        assert "Long passages are cut short" in text
    spills = "all => all.some(column => column.scrollHeight > column.clientHeight + 1)"
    assert not table.page.locator("#paper .column").evaluate_all(spills)


def test_a_change_is_approved_there_and_the_bar_fits(table, network):
    def closure(id):
        change = Change(kind="close", place=id, days=30, news="Brine shuts its gates.")
        return [Proposal(change=change, day=0, why="You wrote it.")]

    add(network, closure)
    farlane("add", network, "news", "A moon is missing.", "unheard=yes")
    table = table(network, phone=True)
    table.follow("Tonight")
    assert table.fits_its_width()
    table.press("Let the crew hear it")
    assert [each["heard"] for each in document("news", network)] == [True]
    table.press("Yes: ", exact=False)
    expect(table.page.get_by_role("region", name="Latest news")).to_contain_text("shuts its gates")
    assert document("tray", network) == []
    table.page.set_viewport_size({"width": 1024, "height": 768})
    assert table.page.locator("#bar").bounding_box()["height"] < 60
    table.page.locator(".worlds h3").get_by_role("link", name="Brine").click()
    expect(table.panel.locator("h2").first).to_have_text("Brine")
