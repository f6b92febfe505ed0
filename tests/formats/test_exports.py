import json
import posixpath
import re
from io import BytesIO
from math import sqrt
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from PIL import Image

from farlane.campaign.file import open_campaign
from farlane.dice.distribution import ways
from farlane.dice.notation import dice
from farlane.formats.foundry import foundry_folder
from farlane.formats.tables.reader import read_table_text
from farlane.formats.tables.writer import formula
from farlane.formats.traveller.writer import traveller_sector
from farlane.publish.vault.folder import markdown_vault
from farlane.world.chart import WormholePair
from farlane.world.hexes import Spot
from support.commands import farlane

PERILS = [("11-36", "Lose 1d6 <crates> | [[x]]"), ("41-66", "Calm. (Days 1.)")]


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


def test_awkward_names_stay_text_in_a_vault(played, exported, odd_names):
    vault = exported(markdown_vault, played)
    pages = pages_of(vault)
    assert set(odd_names) <= {page.h1.text for page in pages.values()}
    assert set(odd_names) <= {cell.text for cell in pages["Index.md"].select("td")}
    assert "=1+1 | <b>" in [cell.text for cell in pages["Ledger.md"].select("td")]
    assert not [page for page in pages.values() if page.select("b, script")]
    assert len({name.casefold() for name in vault.files}) == len(vault.files)
    assert not [name for name in vault.files if re.search(r'\.\.|[<>"|#\[]|/con\.', name.lower())]


@pytest.mark.parametrize("make", [markdown_vault, traveller_sector, foundry_folder])
def test_the_players_get_no_secrets_and_are_told_what_is_missing(played, exported, make):
    export = exported(make, played, players=True)
    assert b"SECRET" not in b"".join([*export.files.values(), " ".join(export.files).encode()])
    assert export.left_out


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


@pytest.mark.parametrize(
    ("make", "name"),
    [(markdown_vault, "Tables/Perils a b.md"), (foundry_folder, "tables/Perils a b.json")],
)
def test_a_table_reads_back(played, exported, make, name):
    table = read_table_text(exported(make, played).files[name].decode())
    assert (table.title, table.dice) == ("Perils: a|b", "d66")
    assert [(row.roll, row.text) for row in table.rows] == PERILS


@pytest.mark.parametrize("text", ["d66", "2*d66-d66", "2d6+1D", "10-(d4-d6)", "(d4+1)*d2", "-d6"])
def test_a_formula_for_other_tools_has_the_same_odds(text):
    written = formula(dice(text).term)
    assert "d66" not in written
    assert ways(dice(written)) == ways(dice(text))


def test_a_scene_fits_foundry_s_hexes(played, exported):
    files = exported(foundry_folder, played, players=True).files
    scene = json.loads(files["scene.json"])
    size = scene["grid"]["size"]
    picture = Image.open(BytesIO(files[unquote(posixpath.basename(scene["background"]["src"]))]))
    assert (scene["grid"]["type"], scene["padding"]) == (5, 0)
    assert picture.size == (scene["width"], scene["height"])
    assert picture.size == (round(7.75 * 2 * size / sqrt(3)), 10.5 * size)


def test_a_network_s_scene_has_no_grid(network, exported):
    files = exported(foundry_folder, network, players=True).files
    assert json.loads(files["scene.json"])["grid"]["type"] == 0
