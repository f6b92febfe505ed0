import re
from contextlib import nullcontext
from html import unescape

import farlane
from farlane.campaign.search.actions import ACTIONS
from farlane.web import addresses, name_links
from farlane.web.play import PANELS
from support.campaigns import refereed_freely
from support.pages import Pages

_NAME = re.compile(r'<(a|span) class="name" (?:data-)?href="([^"]*)"[^>]*>(.*?)</\1>')


def links_on(page):
    return {unescape(name): unescape(address) for _, address, name in _NAME.findall(page.text)}


def test_a_name_leads_to_its_thing_until_that_is_deleted(sector):
    campaign, pages = farlane.open(sector), Pages(sector)
    campaign.add("person", "Ada <b>& Co")
    campaign.write("*[[Ada <b>& Co]]* left for [[Cedar]].")
    for page in (pages.get(), pages.get("journal")):
        links = links_on(page)
        assert "tab=people" in links["Ada <b>& Co"]
        assert "<h2>Cedar</h2>" in pages.client.get(pages.base + links["Cedar"][2:]).text
        assert "Ada <b>" not in page.text
    campaign.remove("person", "Ada <b>& Co")
    assert "Ada <b>& Co" not in links_on(pages.get())


def test_typed_text_cannot_make_a_name_link(sector):
    campaign, pages = farlane.open(sector), Pages(sector)
    campaign.write("[[Cedar]]")
    before = links_on(pages.get())
    campaign.write('<a class="name" href="x">One</a> Two' + "\ufde1" * 8 + " Three&#xfde1;")
    pages.do("write", text="n\ufdd0place.1\ufdd1Four\ufdd2")
    assert links_on(pages.get()) == before


def test_the_players_links_are_only_to_what_they_know(sector):
    campaign, pages = farlane.open(sector), Pages(sector)
    campaign.add("person", "Xyzzy Vane", hidden=True)
    campaign.write("[[Xyzzy Vane]] was at [[Cedar]].")
    page = pages.get("as-players/")
    assert "Someone was at <a" in page.text
    assert "person." not in str(links_on(page))
    assert pages.get("as-players/names", words="xyz").json() == []
    assert pages.get("as-players/names", words="ced").json()[0]["name"] == "Cedar"
    assert pages.get("names", words="xyz").json()[0]["name"] == "Xyzzy Vane"


def test_links_change_nothing_else_on_a_page(tmp_path, monkeypatch):
    campaign = farlane.new(tmp_path / "a.farlane", size="6x6", seed=3)
    campaign.turn(auto=True)
    campaign.turn(auto=True)
    pages = Pages(campaign.path)

    def everything():
        yield from (pages.get(tab=tab) for tab in PANELS)
        yield from (pages.get("as-players/", tab=tab) for tab in ("place", "story", "trade"))
        yield from (pages.get("journal"), pages.get("tonight"))

    linked = [page.text for page in everything()]
    assert _NAME.search(linked[0])
    monkeypatch.setattr(name_links, "marking_names", lambda: nullcontext({}))
    for with_links, without in zip(linked, everything(), strict=True):
        bare = re.sub(r'(?s)<span class="linked">(.*?)</span>', r"\1", _NAME.sub(r"\3", with_links))
        assert unescape(bare) == unescape(without.text)


def test_results_are_highlighted_and_stay_text(sector):
    farlane.open(sector).note("Birch", "The <script> café is shut.")
    found = Pages(sector).get("find", words="CAFE").text
    assert "&lt;script&gt; <mark>café</mark> is shut." in found
    assert "Did you mean Cedar?" in Pages(sector).get("find", words="Cedra").text
    assert "Did you mean" not in Pages(sector).get("find", words="cellar").text


def test_a_referees_own_words_find_the_thing_to_do(sector):
    pages = Pages(sector)
    for words, title in {
        "bar brawl": "Start a brawl",
        "shootout": "Start a fight",
        "split the party": "Leave someone ashore",
        "insult": "Change someone’s attitude",
        "bribe": "Pay credits",
        "reputation": "Change the standing with a faction",
    }.items():
        assert title in re.sub("<[^>]*>", "", pages.get("find", words=words).text), words


def test_every_action_leads_to_a_page_that_has_its_control(sector):
    refereed_freely(sector)
    pages = Pages(sector)
    assert set(addresses.ACTIONS) == {action.key for action in ACTIONS}
    pages_seen = {}
    # These are offered only at sea, away from the ship, or where there is something to take.
    for key in set(addresses.ACTIONS) - {"weather", "move", "freight", "ships", "repair"}:
        address, _, marks = addresses.ACTIONS[key][2:].partition("#")
        if address not in pages_seen:
            pages_seen[address] = pages.client.get(pages.base + address)
        assert pages_seen[address].is_success
        if shown := re.match("show=([^&]*)", marks):
            assert re.search(
                f'(data-key="|id="|do/|data-){shown[1]}\\b', pages_seen[address].text
            ), key
