"""Dice that release 0.1.0 saved mean what they meant. Its export has the pack's rules."""

import lzma
from pathlib import Path

import pytest

import farlane
from support.commands import document

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old-dice")
    (folder / "dice.json").write_bytes(lzma.decompress((FIXTURES / "dice.json.xz").read_bytes()))
    document("new", folder / "dice.farlane", "--from", folder / "dice.json")
    return folder / "dice.farlane"


@pytest.fixture(params=["pack", "campaign", "exported again"])
def rules(request, campaign, tmp_path):
    if request.param == "exported again":
        document("rules", campaign, "export", "-o", tmp_path / "again.toml")
        return tmp_path / "again.toml"
    return FIXTURES / "dice-pack.toml" if request.param == "pack" else campaign


def test_tables_keep_their_odds_and_their_words(rules):
    def odds(table):
        return list(farlane.odds_of("table", table, rules=rules).outcomes.values())

    assert odds("own.halves") == odds("own.shifted") == [0.5, 0.5]
    assert odds("own.list") == pytest.approx([6 / 666, 660 / 666])
    words = "A {3D} map, {2d6!}, {1,000}, {4dF}, {2d6>=8}, {'x}, {loot.item+1} and 1"
    assert farlane.roll("own.words", rules=rules).result == words
    purse = farlane.roll("own.purse", rules=rules)
    assert (purse.result, purse.effects) == (
        "A purse of 7",
        ("credits d0666", "equip Blaster [4D]"),
    )


def test_a_campaign_keeps_its_numbers_its_weapons_and_the_roll_that_waits(campaign, tmp_path):
    document("rules", campaign, "export", "-o", tmp_path / "pack.toml")
    pack = (tmp_path / "pack.toml").read_text()
    assert 'demand = "d0666"' in pack
    assert "day > 1 and d0666 <= 100" in pack
    vex = document("crew", campaign)["members"][-1]
    assert vex["weapons"] == ["Maul (d0666)", "Blaster [4D]", "Axe (2d6)"]
    document("play", campaign, "--dice", "7")
    assert farlane.open(campaign).log()[-1].lines[0].roll.total == 7


def test_a_plain_list_of_666_rows_gives_each_the_same_chance(tmp_path):
    (tmp_path / "pack.toml").write_text(f"[tables.long]\nrows = {[str(n) for n in range(666)]}")
    odds = farlane.odds_of("table", "long", rules=tmp_path / "pack.toml")
    assert set(odds.outcomes.values()) == {1 / 666}
