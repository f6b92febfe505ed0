import pytest

from farlane.dice.seeded import SeededSource
from farlane.errors import Refusal
from farlane.rulebook.standard_pack import standard
from farlane.rules.melee.foes import read_fighter, roll_foes
from farlane.world.crew import Member
from support.memory import house_rules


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


def test_rolled_foes_are_named_armed_from_the_catalogue_and_varied():
    foes = roll_foes(12, "dock enforcer", standard(), SeededSource(1))
    assert len({foe.name for foe in foes}) == 12
    assert len({foe.weapons for foe in foes}) > 5
    assert all(foe.weapons or foe.martial_artist for foe in foes)
    assert all(name in standard().gear.catalogue for foe in foes for name in foe.weapons + foe.gear)
    assert {(foe.id, foe.calling) for foe in foes} == {(0, "Dock enforcer")}


def test_a_house_table_of_foes_needs_no_facts():
    book = house_rules('[tables."deck.foe"]\nrows = ["Odd", { result = "Big", facts.combat = 99 }]')
    assert {foe.combat for foe in roll_foes(10, "thug", book, SeededSource(1))} == {0, 6}
