import pytest
from msgspec.structs import replace

from farlane.rulebook.standard_pack import standard
from farlane.rules.melee.attacks import deck_profile, duel_profile, weapons_of
from farlane.world.crew import Member

ADA = Member(id=1, name="Ada", combat=3, weapons=("Blade",))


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
    (weapon,) = weapons_of(Member(name="Ada", weapons=(name,)), standard())
    assert (weapon.damage.text, weapon.ranged) == (damage, ranged)


def test_a_gun_is_only_a_club_at_close_quarters():
    profile = deck_profile(replace(ADA, weapons=("Rifle",)), True, standard())
    assert (profile.close.damage.text, profile.gun.damage.text) == ("1d4", "2d6")
