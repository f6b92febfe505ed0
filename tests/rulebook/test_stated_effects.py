"""Effects that are read from a pasted row's words."""

import pytest

import farlane
from farlane.rulebook.effects import read_effect
from farlane.rulebook.stated_effects import guesses, says_nothing_happens, stated_effects
from support import commands

DOCK_TROUBLE = """d6 Dock trouble
1 Pay 3 credits or lose 1d3 Hull.
2 On a 1-3 you lose 2 credits; on a 4-6 you gain 4 credits.
3 You do not lose 1 credit.
4 Lose 1d3 days and 2 credits.
5 Receive 5 credits.
6 You are fined 2 credits.
"""


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("Lose 1d3 days and 2 credits.", ["days 1d3", "credits -2"]),
        ("Receive 5 credits.", ["credits 5"]),
        ("You are fined 2 credits.", ["credits -2"]),
        ("Meteor! Lose 1d6+1 credits and lose 2 days.", ["credits -(1d6+1)", "days 2"]),
        ("Fined! Lose 2 credits", ["credits -2"]),
        ("A tip: +5 credits, -1 Hull", ["credits 5", "hull -1"]),
        ("Harbour dues – pay two credits", ["credits -2"]),
        ("The ship takes 1d6 hull damage.", ["hull -1d6"]),
        ("GAIN Cr1,500 AND A STORY POINT", ["credits 1500", "story 1"]),
        ("Earn 1d6 x 10 credits", ["credits 1d6x10"]),
        ("Quarantine. You are delayed by a week.", ["days 7"]),
        ("Weevils: lose 3 days of provisions", ["provisions -3"]),
        ("Gain 3 credits. Lose 1 Hull.", ["credits 3", "hull -1"]),
    ],
)
def test_a_row_that_is_wholly_understood_has_its_effects(text, effects):
    assert list(stated_effects(text)) == effects
    assert all(map(read_effect, effects))


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Pay 3 credits or lose 1d3 Hull.", ["Lose 3 credits", "Lose 1d3 Hull"]),
        ("Lose 3 credits or 1 day", ["Lose 3 credits", "Lose 1 day"]),
        ("On a 1-3 lose 2 credits; on a 4-6 gain 4 credits.", ["Lose 2 credits", "Gain 4 credits"]),
        ("You do not lose 1 credit.", []),
        ("You don’t lose 1 credit or 2 Hull.", []),
        ("No luck, you lose 1 credit.", ["Lose 1 credit"]),
        ("If caught: lose 2 credits and 1 day", ["Lose 2 credits and lose 1 day"]),
        ("Failure: lose 2 Hull", ["Lose 2 Hull"]),
        ("Win: gain 3 credits", ["Gain 3 credits"]),
        ("Debt: gain 5 credits", ["Gain 5 credits"]),
        ("Pirates attack! Lose 1 Hull.", ["Lose 1 Hull"]),
        ("The pirates lose 5 Hull.", ["Lose 5 Hull"]),
        ("Lose 2 credits per member", ["Lose 2 credits"]),
        ("Lose 2 credits and a crew member", ["Lose 2 credits"]),
        ("Pay 2 credits?", ["Lose 2 credits"]),
        (
            "Lose 1 day in dock, and later earn 2 credits",
            ["Lose 1 day", "Gain 2 credits", "Lose 1 day and gain 2 credits"],
        ),
        ("Gain 2 credits and 1 day", ["Gain 2 credits"]),
        ("He offers 1d6 credits", []),
        ("Lose 1.5 credits", []),
        ("Lose 1-3 credits", []),
        ("Lose 1d6-3 credits", []),
        ("Short cut: -2 days", []),
        ("Take 5 credits", []),
    ],
)
def test_any_other_row_has_no_effects_and_each_way_it_could_go_is_a_guess(text, offered):
    assert stated_effects(text) == ()
    assert [guess.words for guess in guesses(text)] == offered


def test_amounts_are_those_that_the_ledger_shows():
    assert stated_effects("Pay 2,000 credits", small_credits=True) == ("credits -2",)
    assert stated_effects("Gain 1d6 x 1,000 credits", small_credits=True) == ("credits 1d6",)
    assert stated_effects("Pay 500 credits", small_credits=True) == ()


def test_only_a_row_that_says_no_more_is_just_text():
    assert says_nothing_happens("Nothing happens.")
    assert not says_nothing_happens("Nothing works, and the engines fail.")


@pytest.fixture
def docks(sector, tmp_path):
    (tmp_path / "docks.txt").write_text(DOCK_TROUBLE)
    commands.farlane("rules", sector, "table", tmp_path / "docks.txt")
    return sector


@pytest.mark.parametrize(("face", "change"), [(1, 0), (2, 0), (3, 0), (4, -2), (5, 5), (6, -2)])
def test_default_tactics_never_apply_a_doubtful_effect(docks, face, change):
    with farlane.open(docks) as campaign:
        campaign.set("step", "daily-costs", mode="off")
        before = campaign.status()
        rolled = campaign.roll("own.dock-trouble", apply=True, dice=[face])
        assert bool(rolled.waiting) == (face <= 3)
        after = campaign.play(auto=True) if face <= 3 else rolled
    assert after.credits - before.credits == change
    assert (after.day > before.day) == (face == 4)


def test_a_guess_is_applied_when_it_is_chosen_and_the_die_in_the_words_stands(docks):
    with farlane.open(docks) as campaign:
        hull = campaign.status().ship.hull
        question = campaign.roll("own.dock-trouble", apply=True, dice=[1]).waiting
        lost = int(question.detail.split()[-2])
        labels = [option.label for option in question.options]
        assert labels == ["Nothing to record", "Lose 3 credits", f"Lose {lost} Hull"]
        assert campaign.play(choose=labels[2]).ship.hull == hull - lost


@pytest.mark.parametrize("command", ["table", "tables"])
def test_a_pasted_fine_takes_what_it_says_from_a_ledger_in_the_small_unit(
    sector, tmp_path, command
):
    (tmp_path / "fines.txt").write_text("Fines\n1 Pay 2,000 credits\n2 Pay 500 credits\n")
    commands.farlane("rules", sector, "set", "money.small_unit=yes")
    commands.farlane("rules", sector, command, tmp_path / "fines.txt")
    with farlane.open(sector) as campaign:
        before = campaign.status().credits
        assert campaign.roll("own.fines", apply=True, dice=[1]).credits == before - 2000
        assert campaign.roll("own.fines", apply=True, dice=[2]).waiting


def test_the_ledger_names_the_table_and_not_a_row_with_dice_in_it(network, tmp_path):
    (tmp_path / "table.txt").write_text("Dockside (d2)\n1 Fine: pay 1d3 credits\n2 Pay 1 credit\n")
    commands.farlane("rules", network, "table", tmp_path / "table.txt", "--as", "own.dock")
    campaign = farlane.open(network)
    campaign.roll("own.dock", apply=True, dice=[1, 2])
    campaign.roll("own.dock", apply=True, dice=[2])
    entries = commands.document("ledger", network)["entries"][-2:]
    assert [(each["reason"], each["credits"]) for each in entries] == [
        ("Dockside", -2),
        ("Pay 1 credit", -1),
    ]
