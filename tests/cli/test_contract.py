"""The names, flags and JSON keys that outside scripts rely on."""

import os
import subprocess
import sys
from fractions import Fraction

import pytest
from pypdf import PdfReader

from support.commands import document, farlane, refusal


@pytest.mark.parametrize(
    ("flags", "technology", "mishap"),
    [
        ("--hexes 1", 0, 0),
        ("--hexes 2", 0, Fraction(7, 432)),
        ("--hexes 2", 2, Fraction(5, 648)),
        ("--hexes 3", 0, Fraction(35, 216)),
        ("--hexes 3", 2, Fraction(25, 324)),
        ("--hexes 1 --blind", 0, Fraction(91, 216)),
        ("--hexes 3 --blind", 2, Fraction(65, 324)),
        ("--hexes 1 --drive fold", 0, 0),
        ("--hexes 3 --drive fold --blind", 0, Fraction(7, 432)),
        ("--hexes 4 --drive fold", 0, Fraction(35, 216)),
        ("--hexes 10 --drive fold", 0, Fraction(91, 216)),
        ("--drive wormhole --blind", 0, Fraction(91, 216)),
    ],
)
def test_transit_odds_are_the_reference_values(flags, technology, mishap):
    odds = document("odds", "transit", *flags.split(), "--technology", technology)
    assert odds == {
        "outcomes": {"clean": float(1 - mishap), "mishap": float(mishap)},
        "exact": True,
    }


@pytest.mark.parametrize(
    ("words", "outcomes"),
    [
        ("dice 2d2", {"2": 1 / 4, "3": 1 / 2, "4": 1 / 4}),
        ("dice -d2", {"-2": 1 / 2, "-1": 1 / 2}),
        (
            "table pirates.reaction",
            {"attack": 1 / 3, "extortion": 1 / 3, "neutral": 1 / 6, "friendly": 1 / 6},
        ),
        (
            "pirates --base",
            {
                "none": 1 / 2,
                "attack": 1 / 6,
                "extortion": 1 / 6,
                "neutral": 1 / 12,
                "friendly": 1 / 12,
            },
        ),
        (
            "parry --attacker 1 --defender 3 --spend 2",
            {"missed": 5 / 12, "parried": 155 / 432, "hit": 97 / 432},
        ),
        (
            "fight --hull 25 --enemy 25 --intent board --reactions 2",
            {"won": 0.066984471, "destroyed": 0, "boarded": 0.933015529},
        ),
        (
            "fight --hull 40 --enemy 20 --enemy 40 --piloting 2 --gunnery 1 --turrets 2",
            {"won": 0.407282282, "destroyed": 0.592717718, "boarded": 0},
        ),
    ],
)
def test_odds_come_under_the_names_of_their_outcomes(words, outcomes):
    odds = document("odds", *words.split())
    assert odds["exact"]
    assert odds["outcomes"] == pytest.approx(outcomes, abs=1e-8)
    assert "%" in farlane("odds", *words.split())


def test_odds_past_the_budget_are_simulated_and_say_so():
    odds = document("odds", "dice", "100d1000")
    assert not odds["exact"] and 0 < odds["margin"] < 0.01
    assert sum(int(total) * chance for total, chance in odds["outcomes"].items()) == pytest.approx(
        50050, abs=100
    )


def test_a_sweep_and_the_standard_rules_stand_beside_a_house_rule():
    odds = document(
        "odds",
        "transit",
        "--hexes",
        2,
        "--try",
        "skills.target=7",
        "--compare",
        "--sweep",
        "technology=0..1",
    )
    assert [run["outcomes"]["mishap"] for run in odds["sweep"]] == pytest.approx(
        [15 / 36**2, 10 / 36**2]
    )
    assert odds["standard"]["outcomes"]["mishap"] == pytest.approx(7 / 432)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("odds transit --hexes 4", "covers 1 to 3 hexes"),
        ("odds fight --hull 25 --enemy 25 --piloting 4", "Piloting"),
        ("odds fight --hull 25", "--enemy"),
        ("odds table transit.misap", "Did you mean transit.mishap"),
        ("odds pirates --sweep speed=0..3", "not a number to sweep"),
        ("roll 2d6 --dice 7,1", "no face 7"),
        ("roll 1001d6", "1,000 dice at most"),
        ("status nowhere.farlane", "no campaign at"),
    ],
)
def test_what_is_impossible_is_refused_with_its_cause(words, cause):
    assert cause in refusal(*words.split())


def test_roll_takes_real_dice_and_says_when_they_run_out():
    assert document("roll", "d66", "--dice", "3,5")["total"] == 35
    assert document("roll", "pirates.reaction", "--dice", "5")["result"] == "neutral"
    assert "computer rolled the rest" in farlane("roll", "3d6", "--dice", "3,5")
    assert document("roll", "d1000000", "--seed", 4) == document("roll", "d1000000", "--seed", 4)


def test_status_places_and_show_have_their_keys(sector, network):
    assert (
        document("status", sector).items()
        >= {"place": "Alder", "hex": "0101", "day": 0, "credits": 20, "revision": 1}.items()
    )
    assert (
        document("places", sector)[0].items()
        >= {"name": "Alder", "hex": "0101", "kind": "system"}.items()
    )
    assert document("status", network)["hex"] is None
    shown = document("show", sector, "0102")
    assert shown["name"] == "Birch" and shown["orbits"]
    assert set(shown["pirates"]) >= {"present", "bases"}


def test_past_99_columns_both_halves_of_a_label_have_three_digits(tmp_path):
    file = tmp_path / "wide.farlane"
    farlane("new", file, "--size", "100x2", "--blank")
    assert document("move", file, "100002")["hex"] == "100002"
    assert document("move", file, "0101")["hex"] == "001001"


def test_nothing_overwrites_a_campaign(sector, tmp_path):
    disguised = sector.rename(tmp_path / "campaign.svg")
    before = disguised.read_bytes()
    assert "never overwritten" in refusal("new", disguised)
    assert "never overwritten" in refusal("map", disguised, "-o", disguised)
    assert "never overwritten" in refusal("rules", disguised, "export", "-o", disguised)
    assert disguised.read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--size 301x2", "300 × 300"),
        ("--size big", "not a size"),
        ("--size 2x2 --start Nowhere", "no place called"),
    ],
)
def test_a_new_campaign_that_is_refused_leaves_nothing_behind(tmp_path, flags, cause):
    assert cause in refusal("new", tmp_path / "new.farlane", *flags.split())
    assert list(tmp_path.iterdir()) == []


def test_the_map_comes_in_three_formats(network, tmp_path):
    for ending in ("svg", "png", "pdf"):
        farlane("map", network, "-o", tmp_path / f"map.{ending}")
    assert "Cinder" in (tmp_path / "map.svg").read_text("utf-8")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    assert "Cinder" in PdfReader(tmp_path / "map.pdf").pages[0].extract_text()


def test_users_text_cannot_steer_the_terminal_and_prints_on_an_ascii_console(sector):
    farlane("set", sector, "place", "Alder", "name=[bold]Łódź\x1b[2J")
    environment = {**os.environ, "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    command = [sys.executable, "-m", "farlane", "places", sector]
    printed = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    assert b"[bold]" in printed and b"\x1b" not in printed


def test_a_book_is_not_written_under_a_pictures_name(network, tmp_path):
    out = tmp_path / "book.png"
    assert "written as .pdf" in refusal("export", network, "--format", "book", "-o", out)
    assert not out.exists()


def test_an_empty_file_is_no_rule_pack(tmp_path):
    (tmp_path / "pack.toml").write_text("\n")
    assert "is empty" in refusal("check", tmp_path / "pack.toml")
