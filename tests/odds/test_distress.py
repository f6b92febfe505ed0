import pytest

from farlane.errors import Refusal
from farlane.odds.distress import distress_odds
from farlane.rulebook.standard_pack import standard
from support.commands import document, farlane
from support.memory import house_rules


def test_odds_of_a_distress_signal_over_two_turns():
    odds = distress_odds(standard(), 2, credits=2000).outcomes
    expected = {"towed": 2 / 9, "towed, in debt": 4 / 9, "pirates": 2 / 9, "still adrift": 1 / 9}
    assert odds == pytest.approx(expected)


def test_pirates_whose_attitude_is_rolled_count_as_an_answer_to_a_distress_signal():
    rows = '[{result = "A hail", effects = ["pirates"]}, "Silence"]'
    book = house_rules(f'[tables."distress.answer"]\nrows = {rows}')
    expected = {"towed": 0, "pirates": 1 / 2, "still adrift": 1 / 2}
    assert distress_odds(book).outcomes == pytest.approx(expected)


def towed_if(condition):
    return f"""
[triggers.distress]
mode = "off"
[triggers.tug]
title = "The tug"
when = "adrift"
condition = "{condition}"
table = "own.tug"
[tables."own.tug"]
rows = [{{result = "A tug", effects = ["tow 1"]}}]
"""


@pytest.mark.parametrize(
    ("condition", "given", "towed"),
    [
        ("1d6 >= 5", "", 1 - (4 / 6) ** 3),
        ("credits < 5", "", 0),
        ("credits >= 5 and 1d2 = 1", "", 7 / 8),
        ("hull <= 10 and not core", "hull = 10 and not core", 1),
        ("hull <= 10", "hull = 11", 0),
        ("turn >= 4 and 1d2 = 1", "turn = 2", 1 / 2),
    ],
)
def test_a_distress_rule_fires_only_when_its_condition_holds(condition, given, towed):
    odds = distress_odds(house_rules(towed_if(condition)), 3, 20_000, given)
    assert odds.outcomes["towed"] == pytest.approx(towed)


def test_a_fact_that_is_not_given_comes_from_the_campaign_or_is_asked_for(sector, tmp_path):
    with pytest.raises(Refusal, match="“The tug” depends on “hull”"):
        distress_odds(house_rules(towed_if("hull <= 10")))
    (tmp_path / "tug.toml").write_text("format = 1\n" + towed_if("hull <= 10"))
    farlane("rules", sector, "import", tmp_path / "tug.toml")
    assert document("odds", "distress", "--rules", sector)["outcomes"]["towed"] == 0
    farlane("set", sector, "ship", "hull=10")
    assert document("odds", "distress", "--rules", sector)["outcomes"]["towed"] == 1
