"""Files that were once misread or refused, each brought in at the command line."""

import csv
import re
import shutil
from pathlib import Path

import pytest

import farlane as library
from support.commands import document, farlane, refusal

FIXTURES = Path(__file__).parents[1] / "fixtures"


def fixture(name):
    [path] = FIXTURES.glob(f"*/{name}")
    return path


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    path = tmp_path_factory.mktemp("inputs") / "blank.farlane"
    farlane("new", path, "--size", "2x2", "--seed", 1, "--no-crew")
    return path


@pytest.fixture
def campaign(blank, tmp_path):
    return shutil.copy(blank, tmp_path)


def exported(folder, source):
    farlane("new", folder / "a.farlane", "--from", source, "--seed", 1)
    farlane("export", folder / "a.farlane", "--format", "traveller", "-o", folder / "out.tab")
    lines = (line for line in (folder / "out.tab").read_text().splitlines() if line[:1] != "#")
    return list(csv.DictReader(lines, delimiter="\t"))


@pytest.mark.parametrize(
    ("name", "patterns"),
    [
        ("legacy-bases.sec", {"Bases": r"NS\|NW\|KM\|\|S", "Zone": r"\|{4}"}),
        (
            "legacy-braces.sec",
            {"Bases": r"N\|", "Nobility": r"\|?", "Remarks": r".*\|.*Old War.*Fuel Dump.*"},
        ),
        ("no-pbg.csv", {"PBG": r"[0-9?]{3}\|[0-9?]{3}"}),
        ("worlds.xlsx", {"Hex": r"0101\|0203"}),
    ],
)
def test_sectors(tmp_path, name, patterns):
    worlds = exported(tmp_path, fixture(name))
    for column, pattern in patterns.items():
        assert re.fullmatch(pattern, "|".join(world.get(column, "") for world in worlds))


def test_msec_beside_a_sector(tmp_path):
    exported(tmp_path, beside_routes(tmp_path))
    metadata = (tmp_path / "out.xml").read_text()
    assert (metadata.count("<Route "), metadata.count("<Border ")) == (1, 1)


def beside_routes(folder):
    shutil.copy(fixture("routes.msec"), folder)
    return shutil.copy(fixture("legacy-bases.sec"), folder / "routes.sec")


def test_a_hidden_tag(tmp_path):
    file = tmp_path / "a.farlane"
    farlane("new", file, "--from", fixture("swn-hidden-tag.json"), "--seed", 1)
    place = document("show", file, "Quillon")
    notes = re.findall(r"Note [0-9].*", farlane("show", file, "Quillon"))
    assert len(notes) == 1 and "(secret)" in notes[0] and "Puppet Senate" in notes[0]
    assert not place["notes"]


@pytest.mark.parametrize(
    ("name", "members"),
    [
        (
            "crew-with-ship.txt",
            {"Oda": {"leader": True}, "Teek": {"species": "Glass-Avian", "healing": 2}},
        ),
        ("crew-role-headings.txt", {"Ida Voss": {}, "K-9": {}}),
        ("crew-dashes.txt", {"Ida Voss": {}, "Jun Park": {"speed": 5}, "Oru": {"toughness": 2}}),
    ],
)
def test_crews(campaign, name, members):
    farlane("add", campaign, "crew", "--from", fixture(name), "--replace")
    crew = document("crew", campaign)
    found = {each["name"]: each for each in crew["members"]}
    assert list(found) == list(members)
    assert all(values.items() <= found[who].items() for who, values in members.items())
    if "Oru" in found:
        assert "Thin, and good with machines." in str(found["Oru"]["notes"])
    if "Teek" in found:
        assert (crew["ship"]["name"], len(crew["rumours"])) == ("Marigold", 2)
        stash = [(each["name"], each["quantity"], each["broken"]) for each in crew["stash"]]
        assert stash == [("Stim pack", 2, False), ("Jammer", 1, True)]
        assert (document("status", campaign)["credits"], crew["story_points"]) == (12, 3)


@pytest.mark.parametrize(
    ("name", "chances", "said"),
    [
        ("foundry-formula-past-rows.json", [1 / 3] * 3, "d4"),
        ("foundry-overlap.json", [1 / 2] * 2, "overlap"),
        ("roll20-export.txt", [3 / 4, 1 / 4], "Read 2 rows"),
        ("percent-weights.csv", [0.1, 0.6, 0.3], "weights"),
        ("two-headings.md", [1 / 2] * 2, "“Dock trouble”"),
        ("grid-d66.txt", [1 / 36] * 36, "d66"),
        ("page-headers.txt", [1 / 4] * 4, "“Quayside events”"),
    ],
)
def test_tables(campaign, name, chances, said):
    assert said in farlane("rules", campaign, "table", fixture(name), "--as", "own.it")
    outcomes = document("odds", "table", "own.it", "--rules", campaign)["outcomes"]
    assert list(outcomes.values()) == pytest.approx(chances)
    assert not re.search("Chapter|HARBOURS|D20|import", str(outcomes))


def test_each_column_takes_its_own_real_die(campaign):
    source = fixture("three-columns.txt")
    farlane("rules", campaign, "table", source, "--as", "own.inn", "--columns", "each")
    inn, roll = "First: Old; Second: Cat; Third: Inn", ("roll", "own.inn", "--dice", "4,2,1")
    assert document(*roll, "--rules", campaign)["result"] == inn
    assert farlane(*roll, "--into", campaign).count(inn) == 1
    assert farlane(*roll, "--into", campaign, "--apply").count(inn) == 1


@pytest.mark.parametrize(
    ("face", "credits", "days"),
    [(1, 0, 0), (2, 0, 0), (3, 0, 0), (4, -2, 3), (5, 5, 0), (6, -2, 0)],
)
def test_doubtful_effects(campaign, face, credits, days):
    with library.open(campaign) as opened:
        before = opened.earn(9, "Savings")
    farlane("rules", campaign, "table", fixture("doubtful-effects.txt"), "--as", "own.it")
    farlane("roll", "own.it", "--into", campaign, "--apply", "--dice", f"{face},3")
    after = document("status", campaign)
    assert (after["credits"] - before.credits, after["day"]) == (credits, days)
    assert bool(after["waiting"]) == (face <= 3)


def test_datasworn_yaml(campaign):
    assert "JSON" in refusal("rules", campaign, "table", fixture("datasworn.yaml"))
