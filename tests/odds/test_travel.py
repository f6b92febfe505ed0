import pytest

from farlane.odds.travel import distress_odds
from farlane.rulebook.standard_pack import standard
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
