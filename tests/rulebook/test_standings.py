"""Which rules are shown as published, in a new campaign and in one that 0.1.0 saved."""

import lzma
from fnmatch import filter as matching
from pathlib import Path

import pytest

from farlane.rulebook import standings
from farlane.rulebook.settings import settings
from farlane.rulebook.standard_pack import standard
from support.commands import document, farlane

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1" / "aether.farlane.xz"


@pytest.fixture
def released(tmp_path):
    file = tmp_path / "old.farlane"
    file.write_bytes(lzma.decompress(RELEASED.read_bytes()))
    return file


def test_a_saved_campaign_tells_rulings_from_what_is_published_and_plays_as_it_did(released):
    rules = {rule["name"]: rule for rule in document("rules", released, "list")}
    for name in ("sea.reserve_percent", "pirates.worth_factor", "shipyard.level_five_sells"):
        assert rules[name]["standing"] == "ruling"
    for name in ("fight.aim_bonus", "sea.planetary_reach", "aether.planet"):
        assert rules[name]["standing"] == "published" and rules[name]["note"].startswith("Ruling:")
    assert rules["shipyard.level_five_sells_components"]["value"] is False
    farlane("rules", released, "set", "sea.vessels.Sailboat.sailing_inches=12")
    rates = {v["name"]: (v["planetary"], v["interplanetary"]) for v in document("vessel", released)}
    assert (rates["Sailboat"], rates["Longship"]) == ((2, 6), (2, 2))


def test_every_note_is_about_a_rule_that_exists():
    numbers = [setting.name for setting in settings(standard())]
    for notes, names in ((standings._NOTES, numbers), (standings._TABLE_NOTES, standard().tables)):
        assert [pattern for pattern in notes if not matching(names, pattern)] == []
