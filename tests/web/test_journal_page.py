"""The journal's page, and the editors' forms."""

import re
from io import BytesIO

from PIL import Image

import farlane
from farlane.campaign.journal import Prose
from support.campaigns import game_in
from support.pages import Pages


def png(colour):
    data = BytesIO()
    Image.new("RGB", (4, 4), colour).save(data, "PNG")
    return data.getvalue()


def test_a_picture_is_replaced_and_removed_and_undo_brings_it_back(network, tmp_path):
    pages = Pages(network)

    def shown():
        keys = re.findall(r'src="(picture/[^"]+)', pages.get("journal").text)
        return [Image.open(BytesIO(pages.get(key).content)).getpixel((0, 0)) for key in keys]

    pages.do("write", files={"picture": ("a.png", png("red"))}, text="The dock")
    with game_in(network) as game:
        (prose,) = game.records.all(Prose)
    pages.do("rewrite", files={"picture": ("b.png", png("blue"))}, id=prose.id)
    assert shown() == [(0, 0, 255)]
    pages.do("undo")
    assert shown() == [(255, 0, 0)]
    pages.do("rewrite", id=prose.id, no_picture="yes")
    assert shown() == []
    assert "<img" in pages.get("set-aside").text.split("<main")[1]  # the one that was undone
    (tmp_path / "c.png").write_bytes(png("white"))
    farlane.open(network).set("prose", prose.id, picture=str(tmp_path / "c.png"))
    assert shown() == [(255, 255, 255)]
    assert "The dock" in pages.get("journal").text


def test_an_entry_far_back_is_on_the_page_that_names_it(network, monkeypatch):
    monkeypatch.setattr("farlane.web.journal._PAGE", 4)
    campaign, pages = farlane.open(network), Pages(network)
    for _ in range(10):
        campaign.wait(1)
    assert 'id="entry-2"' not in pages.get("journal").text
    assert 'named" id="entry-2"' in pages.get("journal", entry=2).text


def test_an_editor_begins_with_the_name_and_ends_with_its_ticks(sector):
    page = Pages(sector).get(tab="place").text
    editor = page[page.index('data-key="edit-place"') :].split("</form>")[0]
    assert re.findall(r'name="f\.(\w+)"', editor)[:5] == [
        "name",
        "kind",
        "description",
        "zone",
        "civilised",
    ]


def test_a_search_of_the_journal_matches_the_starts_of_words_whatever_their_accents(network):
    pages = Pages(network)
    pages.do("write", text="A flagstone from Tromsø")
    assert "A flagstone" in pages.get("journal", search="tromso flag").text
    assert "A flagstone" not in pages.get("journal", search="stone").text
