import pytest
from msgspec.structs import replace

from farlane.errors import Refusal
from farlane.rulebook.standard_pack import standard
from farlane.rules.melee.attacks import deck_profile, duel_profile, weapon_named
from farlane.rules.melee.duel_steps import start_duel
from farlane.rules.melee.foes import read_fighter
from farlane.rules.melee.in_play import edit_duellist, tidy
from farlane.rules.melee.records import Duel
from farlane.world.crew import Member

ADA = Member(id=1, name="Ada", combat=3, weapons=("Blade",))
VEX = Member(name="Vex", combat=1, weapons=("Knife",))
VEX_FIRST, ADA_FIRST = "1", "6"


@pytest.fixture
def duel(sitting):
    def started(ada=ADA, vex=VEX, earnest=False, rules=""):
        table = sitting(ada, rules=rules)
        return table.start(start_duel(table.game, table.source, ada, vex, earnest))

    return started


def state(table):
    return [(f.stamina, f.parry_dice) for f in table.game.records.get(Duel).fighters]


@pytest.mark.parametrize(
    ("changes", "dice"),
    [
        ({}, 3),
        ({"shield": True}, 4),
        ({"gear": ("hatch lid",)}, 4),
        ({"shield": True, "gear": ("Hatch lid",)}, 4),
        ({"combat": -1, "shield": True}, 1),
        ({"weapons": ()}, 0),
        ({"weapons": (), "martial_artist": True}, 3),
        ({"weapons": (), "shield": True}, 4),
    ],
)
def test_parry_dice_are_combat_and_one_for_a_shield(changes, dice):
    assert duel_profile(replace(ADA, **changes), True, standard()).parry_dice == dice


def test_the_defender_sees_the_total_and_a_tie_parries(duel):
    table = duel().throw(VEX_FIRST, "4 4")
    assert table.question.ask.label == "Ada has 3 parry dice, and needs 9"
    assert table.options == ["0", "1", "2", "3"]
    table.choose("1").throw("6")
    assert table.question.ask.label == "Does Ada riposte?"
    table.choose("no")
    assert state(table) == [(10, 3), (10, 1)]


def test_three_dice_keep_the_best_two_and_leave_none_for_a_riposte(duel):
    table = duel().throw(VEX_FIRST, "6 6").choose("3").throw("1 5 5")
    assert table.question.ask.label == "Ada attacks Vex"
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
    assert duel().throw(VEX_FIRST, "3 3").question.ask.label == "Ada attacks Vex"


def test_a_riposte_is_answered_in_turn_and_is_on_top_of_the_fighters_own_turn(duel):
    table = duel(vex=replace(VEX, combat=3)).throw(VEX_FIRST, "2 3").choose("1").throw("6")
    table.choose("yes")
    assert table.question.ask.label == "Ada ripostes against Vex"
    table.throw("2 3", "6 6")
    assert table.question.ask.label == "Vex ripostes against Ada"
    assert state(table) == [(10, 1), (10, 0)]
    table.throw("1 1")
    assert table.question.ask.label == "Ada attacks Vex"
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
    with pytest.raises(Refusal, match="Ada has 2 parry dice"):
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
    assert table.question.ask.label == "Ada attacks Vex"
    assert table.skip().question.ask.label == "Vex attacks Ada"
    edit_duellist(table.game, 1, stamina=0)
    assert table.play_on("roll").question is None
    assert "Ada wins" in table.told


def test_a_duel_that_is_called_off_leaves_no_record(duel):
    table = duel()
    tidy(table.game, "deck")
    assert table.game.records.get(Duel)
    tidy(table.game)
    assert table.play_on("roll").question is None


@pytest.mark.parametrize(
    ("name", "damage", "ranged"),
    [
        ("shotgun", "2d6-1", True),
        ("Handgun", "1d6+1", True),
        ("Military Rifle", "1d6+1", True),
        ("Bowie knife", "1d6+1", False),
        ("Laser sword", "1d6+1", False),
        ("Tea tray", "1d6+1", False),
        ("Frying pan", "1d6+1", False),
        ("Crossbow (2d6+3)", "2d6+3", True),
        ("Maul (2)", "1d6+1", False),
    ],
)
def test_a_weapon_in_no_catalogue_is_judged_by_its_name(name, damage, ranged):
    weapon = weapon_named(name, standard())
    assert (weapon.damage.text, weapon.ranged) == (damage, ranged)


def test_a_gun_is_only_a_club_at_close_quarters():
    profile = deck_profile(replace(ADA, weapons=("Rifle",)), True, standard())
    assert (profile.close.damage.text, profile.gun.damage.text) == ("1d4", "2d6")


def test_a_foe_can_be_typed_in_one_line():
    foe = read_fighter("Red Jo: combat +2, Stamina=12, cutlass, flak vest, shield", "X", standard())
    assert foe == Member(
        name="Red Jo", combat=2, stamina=12, weapons=("Cutlass",), gear=("Flak vest",), shield=True
    )
    assert read_fighter("martial artist", "X", standard()).weapons == ()
    assert read_fighter("combat-1", "X", standard()).weapons == ("Weapon",)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("combt 2", "Did you mean combat"), ("combat", "whole number"), ("luck 1.5", "whole number")],
)
def test_a_mistyped_foe_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_fighter(text, "X", standard())
