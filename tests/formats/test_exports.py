import json
import posixpath
from io import BytesIO
from math import sqrt
from urllib.parse import unquote

import pytest
from PIL import Image

from farlane.dice.distribution import ways
from farlane.dice.notation import dice
from farlane.formats.foundry import foundry_folder
from farlane.formats.tables.reader import read_table_text
from farlane.formats.tables.writer import formula
from farlane.formats.traveller.writer import traveller_sector
from farlane.publish.vault.folder import markdown_vault

PERILS = [("11-36", "Lose 1d6 <crates> | [[x]]"), ("41-66", "Calm. (Days 1.)")]


@pytest.mark.parametrize("make", [markdown_vault, traveller_sector, foundry_folder])
def test_the_players_get_no_secrets_and_are_told_what_is_missing(played, exported, make):
    export = exported(make, played, players=True)
    assert b"SECRET" not in b"".join([*export.files.values(), " ".join(export.files).encode()])
    assert export.left_out


@pytest.mark.parametrize(
    ("make", "name"),
    [(markdown_vault, "Tables/Perils a b.md"), (foundry_folder, "tables/Perils a b.json")],
)
def test_a_table_reads_back(played, exported, make, name):
    table = read_table_text(exported(make, played).files[name].decode())
    assert (table.title, table.dice) == ("Perils: a|b", "d66")
    assert [(row.roll, row.result) for row in table.rows] == PERILS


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
    assert scene["_stats"]["coreVersion"].startswith("12.")
    assert picture.size == (scene["width"], scene["height"])
    assert picture.size == (round(7.75 * 2 * size / sqrt(3)), 10.5 * size)


def test_a_network_s_scene_has_no_grid(network, exported):
    files = exported(foundry_folder, network, players=True).files
    assert json.loads(files["scene.json"])["grid"]["type"] == 0
