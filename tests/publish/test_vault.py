import posixpath
import re
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from farlane.campaign.file import open_campaign
from farlane.publish.vault.folder import markdown_vault
from farlane.world.chart import WormholePair
from farlane.world.hexes import Spot
from support.campaigns import ODD_NAMES, with_odd_names
from support.commands import farlane


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    return with_odd_names(tmp_path_factory.mktemp("played"))


def pages_of(vault):
    """As a reader with raw HTML switched on shows them."""
    reader = MarkdownIt("commonmark").enable("table")
    return {
        name: BeautifulSoup(reader.render(data.decode().split("\n---\n", 1)[1]), "html.parser")
        for name, data in vault.files.items()
        if name.endswith(".md")
    }


@pytest.mark.parametrize("campaign", ["played", "network"])
@pytest.mark.parametrize("players", [False, True])
def test_every_link_in_a_vault_works_and_every_file_is_linked(request, exported, campaign, players):
    vault = exported(markdown_vault, request.getfixturevalue(campaign), players=players)
    linked = {
        posixpath.normpath(
            posixpath.join(posixpath.dirname(name), unquote(tag.get("href") or tag["src"]))
        )
        for name, page in pages_of(vault).items()
        for tag in page.select("a, img")
        if "x.invalid" not in tag.get("href", "")
    }
    assert linked | {"Index.md"} == set(vault.files)


def test_awkward_names_stay_text_in_a_vault(played, exported):
    vault = exported(markdown_vault, played)
    pages = pages_of(vault)
    assert set(ODD_NAMES) <= {page.h1.text for page in pages.values()}
    assert set(ODD_NAMES) <= {cell.text for cell in pages["Index.md"].select("td")}
    assert "=1+1 | <b>" in [cell.text for cell in pages["Ledger.md"].select("td")]
    assert not [page for page in pages.values() if page.select("b, script")]
    assert len({name.casefold() for name in vault.files}) == len(vault.files)
    assert not [name for name in vault.files if re.search(r'\.\.|[<>"|#\[]|/con\.', name.lower())]


def test_the_referee_s_vault_marks_its_secrets(played, exported):
    pages = pages_of(exported(markdown_vault, played)).values()
    marked = " ".join(quote.text for page in pages for quote in page.select("blockquote"))
    assert "SECRET note" in marked
    assert "SECRET prose" in marked


def test_a_vault_marks_a_secret_note_on_a_route(sector, exported):
    farlane("note", sector, "Cedar:Dogwood", "Tolls", "--on", "route")
    farlane("note", sector, "Cedar:Dogwood", "Mined", "--on", "route", "--secret")
    page = pages_of(exported(markdown_vault, sector))["Places/Cedar.md"]
    marked = " ".join(quote.extract().text for quote in page.select("blockquote"))
    assert "Dogwood: Mined" in marked
    assert "Dogwood: route of 2 hexes; Tolls" in page.text
    assert "Mined" not in page.text


def test_a_vault_lists_a_known_wormhole_among_the_ways_on(sector, exported):
    with open_campaign(sector) as campaign, campaign.acting() as act:
        act.game.records.add(WormholePair(a=Spot(1, 1), b=Spot(8, 8)))
    pages = pages_of(exported(markdown_vault, sector))
    assert "Far: by wormhole" in pages["Places/Alder.md"].text
    assert "Alder: by wormhole" in pages["Places/Far.md"].text


def test_the_dice_plug_in_finds_tables_that_share_a_title(sector, tmp_path):
    (tmp_path / "table.txt").write_text("Ledger (old)\n1 A\n2 B\n")
    for name in ("own.one", "own.two", "own.three"):
        farlane("rules", sector, "table", tmp_path / "table.txt", "--as", name)
    farlane("export", sector, "--format", "markdown", "-o", tmp_path / "vault")
    pages = list((tmp_path / "vault" / "Tables").iterdir())
    assert len(pages) == 3
    for page in pages:
        link = re.search(r"`dice: \[\[(.+)\^table\]\]`", page.read_text(encoding="utf-8"))[1]
        assert re.sub(r"[\[\]()]", "", link) == page.stem  # the plug-in drops these


def test_the_index_lists_each_place_of_a_hex_that_has_several(exported, tmp_path):
    sea = tmp_path / "sea.farlane"
    farlane("new", sea, "--chart", "aether", "--size", "10x10", "--blank")
    farlane("add", sea, "place", "Keep", "at=0509", "kind=starbase")
    farlane("add", sea, "place", "Ostra", "at=0509", "kind=planet")
    index = exported(markdown_vault, sea).files["Index.md"].decode()
    assert "| [Keep](Places/Keep.md) | 0509 | Starbase |" in index
    assert "| [Ostra](Places/Ostra.md) | 0509 | Planet |" in index
