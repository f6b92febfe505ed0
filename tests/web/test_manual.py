"""The manual in the app. Its links and pictures are the same as in the docs folder."""

from urllib.parse import unquote, urldefrag, urljoin

import pytest
from bs4 import BeautifulSoup

from farlane.web import manual
from farlane.web.terms import TERMS
from support.pages import ROOT, Pages


@pytest.fixture
def pages(network):
    return Pages(network)


def read(pages, address, **query):
    response = pages.get(address, **query)
    assert response.is_success, address
    return BeautifulSoup(response.text, "html.parser").main


def test_every_page_and_picture_is_reached_from_help_and_no_link_is_broken(pages):
    start = (link["href"].removeprefix(ROOT[:-1]) for link in read(pages, "help")("a"))
    waiting = [("help", link) for link in start if link.startswith("/manual/")]
    anchors, broken = {}, []
    while waiting:
        origin, link = waiting.pop()
        address, anchor = urldefrag(link)
        name = address.removeprefix("/manual/") or manual.CONTENTS
        if name not in anchors and name in manual.files():
            page = (
                read(pages, address) if name.endswith(".md") else BeautifulSoup("", "html.parser")
            )
            anchors[name] = {"", *(heading["id"] for heading in page.select("[id]"))}
            links = (tag.get("href") or tag["src"] for tag in page.select("a, img"))
            waiting += [(name, urljoin(address, to)) for to in links if "://" not in to]
        if unquote(anchor) not in anchors.get(name, ()):
            broken.append((origin, link))
    assert broken == []
    assert set(anchors) == set(manual.files())


def test_pictures_are_served_and_nothing_outside_the_manual_is(pages):
    picture = next(name for name in manual.files() if name.endswith(".png"))
    assert pages.get(f"/manual/{picture}").content.startswith(b"\x89PNG")
    assert pages.get("/manual/%2e%2e/README.md").status_code == 404


def test_a_search_leads_to_the_section_and_shows_what_was_typed_as_text(pages):
    found = read(pages, "/manual/", q="BACKUPS deleting")
    assert found.h2.a["href"] == "safety.md#backups-and-deleting"
    assert read(pages, "/manual/", q="ackups").h1.text == "Nothing has “ackups”"
    assert read(pages, "/manual/", q="<b>zzyzx").h1.text == "Nothing has “<b>zzyzx”"


def test_the_glossary_has_every_word_that_the_app_explains(pages):
    words = {term.text.lower().rstrip(".") for term in read(pages, "/manual/glossary.md")("strong")}
    assert {term.lower() for term in TERMS} <= words
