import pytest

from farlane.odds.pirates import pirate_odds
from farlane.rulebook.standard_pack import standard


@pytest.mark.parametrize(("base", "found"), [(False, 1 / 6), (True, 1 / 2)])
def test_odds_of_meeting_pirates(base, found):
    shares = {"attack": 1 / 3, "extortion": 1 / 3, "neutral": 1 / 6, "friendly": 1 / 6}
    expected = {"none": 1 - found, **{name: found * share for name, share in shares.items()}}
    assert pirate_odds(standard(), base).outcomes == pytest.approx(expected)
