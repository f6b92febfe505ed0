"""The habits of other games and dice bots: rolled, typed in and given odds."""

from fractions import Fraction

import icepool
import pytest
from icepool import d

import farlane
from farlane.dice import questions
from farlane.dice.distribution import ways
from farlane.dice.notation import dice
from farlane.dice.questions import Question
from farlane.dice.source import Ask
from farlane.errors import Refusal
from farlane.rulebook.conditions import read_condition
from farlane.rulebook.effects import read_effect
from farlane.rulebook.table_drafts import rolling_dice_in
from support.commands import document, refusal
from support.pages import Pages
from support.seats import as_read


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2D+2", "3,4", 9),
        ("3D x 1,000", "1,2,3", 6000),
        ("1D-1D", "2,5", -3),
        ("2D+1D", "2,6,5", 13),
        ("2d6+1D", "2,6,5", 11),
        ("d666", "3,5,1", 351),
        ("d666", "351", 351),
        ("d0666", "7", 7),
        ("d66+d6", "35,4", 39),
        ("d00", "00", 100),
        ("2d10", "0,3", 13),
        ("2d6!", "6,3,6,1", 16),
        ("d4!+d8", "4,8,2", 14),
        ("3d6!kh1", "6,5,6,1,2", 8),
        ("4d6dl1", "1,4,5,6", 15),
        ("4d6-L+1", "1,4,5,6", 16),
        ("2d20dh1", "17,4", 4),
        ("2d6r1", "1,3,1,5", 8),
        ("2d6ro1", "1,3,1", 4),
        ("4dF+2", "+,-,0,+", 3),
        ("2d6+2dF", "3,4,-1,-", 5),
        ("6d10cs>=8", "8,7,0,1,9,2", 3),
        ("2d10!cs>=8", "10,3,9", 2),
    ],
)
def test_real_dice_come_to_their_total(text, faces, total):
    rolled = farlane.roll(text, dice=faces)
    assert (rolled.total, rolled.remarks) == (total, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1D-1D", d(6) - d(6)),
        ("d666", 100 * d(6) + 10 * d(6) + d(6)),
        ("2d66kl1", (10 * d(6) + d(6)).lowest(2, 1)),
        ("4d6dl1", d(6).highest(4, 3)),
        ("7d5dh3", d(5).lowest(7, 4)),
        ("2d6r1", 2 @ d(6).reroll([1], depth="inf")),
        ("3d6r3", 3 @ d(6).reroll([3], depth="inf")),
        ("2d6ro<3", 2 @ d(6).reroll([1, 2], depth=1)),
        ("4dF", 4 @ (d(3) - 2)),
        ("6d10cs>=8", 6 @ d(10).map(lambda face: int(face >= 8))),
        ("2d6!", 2 @ d(6).explode(depth=30)),
        ("2d6r1!", 2 @ icepool.Die([2, 3, 4, 5, 6]).explode(depth=30)),
        ("d6!-d4!", d(6).explode(depth=30) - d(4).explode(depth=40)),
        ("3d6!kh2", d(6).explode(depth=25).highest(3, 2)),
    ],
)
def test_the_odds_are_icepools(text, expected):
    totals = ways(dice(text))
    out_of = sum(totals.values())
    for total in {*totals, *expected}:
        difference = Fraction(totals.get(total, 0), out_of) - expected.probability(total)
        assert abs(difference) <= (1e-16 if "!" in text else 0)


def test_the_tail_of_exploding_dice_is_one_outcome_with_its_whole_chance():
    odds = document("odds", "dice", "d6!")
    *_, tail = odds["outcomes"]
    assert (odds["exact"], tail, "6" in odds["outcomes"]) == (True, "70 or more", False)
    assert odds["outcomes"][tail] == pytest.approx(6**-11 * 3 / 6, rel=1e-12)
    assert sum(odds["outcomes"].values()) == pytest.approx(1, abs=1e-14)
    many = farlane.odds_of("dice", "20d6!")
    assert (many.exact, many.mean) == (True, pytest.approx(20 * 4.2))
    assert farlane.odds_of("dice", "10d10!cs>=8").mean == pytest.approx(10 / 3)


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("2d6+1>=8", 21 / 36),
        ("/r 2D+1 vs 8+ # piloting", 21 / 36),
        ("[[2d6+1 8+]]", 21 / 36),
        ("2d6>8", 10 / 36),
        ("d100<=45", 0.45),
        ("d6!>=13", 1 / 36),
        ("2d10cs>=8>=2", 0.09),
    ],
)
def test_a_throw_has_a_chance_of_success(text, chance):
    outcomes = farlane.odds_of("dice", text).outcomes
    assert outcomes == pytest.approx({"success": chance, "failure": 1 - chance})


def test_a_throw_says_how_it_went_and_how_it_was_read():
    rolled = document("roll", "/r 2d6+1 vs 8 # Piloting", "--dice", "3,4")
    assert [rolled[key] for key in ("total", "success", "label")] == [8, True, "Piloting"]
    assert not rolled["remarks"]
    assert "6d10cs>=8" in document("roll", "6d10>=8")["remarks"][0]
    assert "read as the total" in document("odds", "dice", "6d10>=8")["note"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d1!", "never end"),
        ("1d6r<7", "never end"),
        ("d2r1!", "never end"),
        ("d1000r<1000", "one face in 20"),
        ("4d6dl4", "drops 4 of 4"),
        ("6d6cs>=8", "no face"),
        ("4dF!", "Fudge"),
        ("2D+d4", "sides written"),
        ("3d6 d2", "no sign between"),
        ("1d6x1,00", "makes no sense"),
        ("3>=2", "no dice"),
    ],
)
def test_what_cannot_be_rolled_is_refused_with_the_cause(text, cause):
    assert cause in refusal("roll", text)


@pytest.mark.parametrize(
    ("text", "typed", "total"),
    [
        ("d100", "00 2", 2),
        ("d100", "00 0", 100),
        ("d%+5", "30 0", 35),
        ("d100", "7 90", 97),
        ("d10", "0", 10),
        ("d66", "35", 35),
        ("2d66", "35 11", 46),
        ("2D+2", "7", 9),
        ("4dF", "++-0", 1),
        ("4dF+1", "-2", -1),
        ("d6!+1", "9", 10),
        ("6d10cs>=8", "0", 0),
        ("2d6", "6+3", 9),
    ],
)
def test_dice_are_typed_as_they_lie(text, typed, total):
    question = Question(ask=Ask("any", "Any"), kind="roll", dice=text)
    assert questions.thrown(question, typed).value == total


@pytest.mark.parametrize(
    ("text", "typed"), [("d66", "37"), ("d6!", "12"), ("2d6!", "3 4 5"), ("d100", "35 2")]
)
def test_dice_that_cannot_be_are_refused(text, typed):
    with pytest.raises(Refusal):
        questions.thrown(Question(ask=Ask("any", "Any"), kind="roll", dice=text), typed)


def test_each_further_die_is_asked_for_and_the_roll_is_told_once(network):
    campaign, pages = farlane.open(network), Pages(network)
    pages.do("by-hand", whose="crew")
    pages.do("free-roll", what="/r 2d6!+1 vs 15 # Piloting")
    for faces in ("6 3", "6"):
        assert pages.do("throw", faces=faces).is_success
        assert campaign.status().waiting.label == "Piloting: one more d6"
    assert "has shown 6, 3, 6 so far" in as_read(pages.get().text)
    pages.do("throw", faces="2")
    (roll,) = (line.roll for entry in campaign.log() for line in entry.lines if line.roll)
    assert (roll.faces, roll.total, roll.meaning) == ((6, 3, 6, 2), 18, "Success")
    campaign.undo()
    assert campaign.status().waiting.label == "Piloting: one more d6"


_PACK = """
[tables."own.d-2"]
title = "Steps"
dice = "1D!"
rows = [
    {roll = "1-5", result = "Low", effects = ["credits 1"]},
    {roll = "7-11", result = "Middle", effects = ["credits 2"]},
    {roll = "13+", result = "High", effects = ["credits 1D x 1,000"]},
]
[tables."own.d"]
rows = [{result = "{own.d-2-99} {'2D} {1d1>=1}", effects = ["roll own.d-2+12"]}]
[tables."own.digits"]
dice = "d666"
rows = [{roll = "111-166", result = "Low"}, {roll = "211-666", result = "High"}]
"""


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "pack.toml").write_text(_PACK)
    return tmp_path / "pack.toml"


@pytest.mark.parametrize(
    ("table", "chances"),
    [
        ("own.d-2", {"Low": 5 / 6, "Middle": 5 / 36, "High": 1 / 36}),
        ("own.d-2+2", {"Low": 1 / 2, "Middle": 2 / 6 + 3 / 36, "High": 3 / 36}),
        ("own.d-2 + 50", {"Low": 0, "Middle": 0, "High": 1}),
        ("own.digits", {"Low": 1 / 6, "High": 5 / 6}),
    ],
)
def test_a_tables_odds_follow_its_dice_and_its_modifier(pack, table, chances):
    assert farlane.odds_of("table", table, rules=pack).outcomes == pytest.approx(chances)


def test_a_modifier_works_in_braces_in_an_effect_and_after_a_title(network, pack):
    campaign = farlane.open(network)
    document("rules", network, "import", pack)
    before = campaign.status().credits
    campaign.roll("own.d", apply=True, dice="1,1,4")
    assert "Low {2D} 1 (success)" in [line.text for line in campaign.log()[-1].lines]
    assert campaign.status().credits == before + 4000
    assert campaign.roll("Steps+3", dice="4").result == "Middle"
    document("rules", network, "export", "-o", pack)
    assert 'roll = "13+"' in pack.read_text()


def test_conditions_take_throws_and_counted_dice():
    clauses = read_condition("2D+1 vs 8 and 6d10cs>=8 >= 2 and 2d6!>=8 and 2d6!=8 and d6r<3 > 4")
    expected = ["2d+1 >= 8", "6d10cs>=8 >= 2", "2d6! >= 8", "2d6 != 8", "d6r<3 > 4"]
    assert list(map(str, clauses)) == expected
    assert read_condition(" and ".join(expected)) == clauses
    with pytest.raises(Refusal, match="needs a number to compare with"):
        read_condition("6d10cs>=8")


def test_a_throw_is_refused_where_a_number_is_needed():
    with pytest.raises(Refusal, match="throw against a target"):
        read_effect("credits 2d6>=8")


def test_dice_in_a_typed_row_are_marked_to_be_rolled():
    marked = rolling_dice_in("A 3D map, 3D x 1,000 marks, 2D+2 guards and 4d6-L dogs")
    assert marked == "A 3D map, {3D x 1000} marks, {2D+2} guards and {4d6-L} dogs"


def test_a_sector_is_rolled_from_a_table_on_exploding_dice(tmp_path):
    rows = '[{roll = "2-7", result = "Calm"}, {roll = "8+", result = "Wild"}]'
    (tmp_path / "pack.toml").write_text(f'[tables."world.sight"]\ndice = "2d6!"\nrows = {rows}')
    file = tmp_path / "new.farlane"
    farlane.new(file, size="5x5", seed=1, rules=tmp_path / "pack.toml")
    told = str([document("show", file, place["hex"]) for place in document("places", file)])
    assert "Calm" in told and "Wild" in told
