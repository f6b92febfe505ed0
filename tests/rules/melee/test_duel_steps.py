import pytest
from msgspec.structs import replace

from farlane.errors import Refusal
from farlane.references import plain
from farlane.rulebook.phrases import fill_braces
from farlane.rules.engine.steps import clear_up
from farlane.rules.melee.duel_steps import start_duel
from farlane.rules.melee.in_play import edit_duellist
from farlane.rules.melee.records import Duel
from farlane.world.crew import Member
from support.fights import Sitting

ADA = Member(id=1, name="Ada", combat=3, weapons=("Blade",))
VEX = Member(name="Vex", combat=1, weapons=("Knife",))
VEX_FIRST, ADA_FIRST = "1", "6"


@pytest.fixture
def duel():
    def started(ada=ADA, vex=VEX, earnest=False, rules=""):
        table = Sitting(ada, rules=rules)
        return table.start(start_duel(table.game, table.source, ada, vex, earnest))

    return started


def state(table):
    return [(f.stamina, f.parry_dice) for f in table.game.records.get(Duel).fighters]


def attacker(table):
    """Who is about to roll an attack, and whether it is a riposte."""
    duel = table.game.records.get(Duel)
    assert table.question.ask.key == "duel.attack"
    return plain(duel.fighters[duel.acting].name), duel.riposte is not None


def test_the_defender_sees_the_total_and_a_tie_parries(duel):
    table = duel().throw(VEX_FIRST, "4 4")
    assert table.question.ask.label == "Ada has 3 parry dice, and needs 9"
    assert table.options == ["0", "1", "2", "3"]
    table.choose("1").throw("6")
    assert table.question.ask.key == "duel.riposte"
    table.choose("no")
    assert state(table) == [(10, 3), (10, 1)]


def test_three_dice_keep_the_best_two_and_leave_none_for_a_riposte(duel):
    table = duel().throw(VEX_FIRST, "6 6").choose("3").throw("1 5 5")
    assert attacker(table) == ("Ada", False)
    assert state(table)[0] == (10, 3)


def test_a_parry_one_short_lets_the_wound_through_less_armour_and_toughness(duel):
    tough = replace(ADA, toughness=4, gear=("Flak vest", "Mesh-lined coat"))
    table = duel(tough).throw(VEX_FIRST, "4 4").choose("2").throw("2 3", "5")
    assert state(table)[0][0] == 10 - (5 - 2 - 1)


def test_no_one_is_asked_about_a_parry_that_cannot_succeed(duel):
    table = duel(replace(ADA, combat=1)).throw(VEX_FIRST, "4 4")
    assert table.question.ask.label == "Damage: Knife"
    assert "Ada has too few parry dice to reach 9." in table.told


def test_a_miss_needs_no_parry(duel):
    assert attacker(duel().throw(VEX_FIRST, "3 3")) == ("Ada", False)


def test_a_riposte_is_answered_in_turn_and_is_on_top_of_the_fighters_own_turn(duel):
    table = duel(vex=replace(VEX, combat=3)).throw(VEX_FIRST, "2 3").choose("1").throw("6")
    table.choose("yes")
    assert attacker(table) == ("Ada", True)
    table.throw("2 3", "6 6")
    assert attacker(table) == ("Vex", True)
    assert state(table) == [(10, 1), (10, 0)]
    table.throw("1 1")
    assert attacker(table) == ("Ada", False)
    assert state(table) == [(10, 3), (10, 0)]


def test_a_martial_artist_parries_bare_handed_for_half_damage_rounded_down(duel):
    monk = replace(ADA, weapons=(), martial_artist=True)
    table = duel(monk).throw(VEX_FIRST, "4 4").choose("1").throw("6", "5").choose("no")
    assert state(table)[0][0] == 8


def test_a_shot_cannot_be_parried_even_with_a_shield(duel):
    table = duel(replace(ADA, shield=True), replace(VEX, weapons=("Pistol",)))
    assert table.throw(VEX_FIRST, "4 4").question.ask.label == "Damage: Pistol"


def test_more_parry_dice_than_a_fighter_has_are_refused(duel):
    table = duel(replace(ADA, combat=2)).throw(VEX_FIRST, "4 4")
    with pytest.raises(Refusal, match="has 2 parry dice"):
        table.choose("3")
    with pytest.raises(Refusal, match="0 to 2 parry dice, not 3"):
        edit_duellist(table.game, 0, parry_dice=3)


@pytest.mark.parametrize(("earnest", "waiting"), [(False, False), (True, True)])
def test_only_the_loser_of_a_duel_in_earnest_rolls_for_injury(duel, earnest, waiting):
    table = duel(replace(ADA, stamina=1), earnest=earnest)
    table.throw(VEX_FIRST, "4 4").choose("0").throw("1")
    assert "Vex wins" in table.told
    assert ("Injury: Ada" in table.told) is waiting
    assert table.game.records.get(Duel) is None


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (ADA, "cannot be both"),
        (replace(VEX, name="ada"), "Both fighters are called"),
        (replace(VEX, dead=True), "is dead"),
        (replace(VEX, healing=2), "still healing"),
        (replace(VEX, combat=7), "Combat must be from -3 to 6"),
        (replace(VEX, stamina=0), "Stamina must be from 1 to 99"),
        (replace(VEX, name=" "), "needs a name"),
    ],
)
def test_an_impossible_duel_is_refused_with_the_reason(duel, other, reason):
    with pytest.raises(Refusal, match=reason):
        duel(vex=other)


def test_a_duel_plays_a_round_at_a_time(duel):
    table = duel(replace(ADA, stamina=99), replace(VEX, stamina=99))
    for number in (2, 3, 4):
        assert table.play_on("round").game.records.get(Duel).round == number


def test_skipping_passes_the_turn_and_an_edit_can_end_the_duel(duel):
    table = duel().skip()
    assert attacker(table) == ("Ada", False)
    assert attacker(table.skip()) == ("Vex", False)
    edit_duellist(table.game, 1, stamina=0)
    assert table.play_on("roll").question is None
    assert "Ada wins" in table.told


def test_a_duel_that_is_called_off_leaves_no_record(duel):
    table = duel()
    clear_up(table.game, under_way=["duel"])
    assert table.game.records.get(Duel)
    clear_up(table.game, under_way=[])
    assert table.play_on("roll").question is None


def test_a_foe_called_the_stranger_has_no_capital_in_mid_sentence(duel):
    table = duel(vex=replace(VEX, name="The stranger"))
    table.throw(ADA_FIRST)
    assert plain(table.question.ask.label) == "Ada attacks the stranger"
    row = "{foe} slips. {foe} swears, and Ada trips {foe}."
    words = fill_braces(row, table.game.book, table.source, {"foe": "The stranger"})
    assert words == "The stranger slips. The stranger swears, and Ada trips the stranger."
