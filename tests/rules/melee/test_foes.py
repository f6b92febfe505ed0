import pytest

from farlane.dice.seeded import SeededSource
from farlane.errors import Refusal
from farlane.rulebook.standard_pack import standard
from farlane.rules.melee.foe_details import read_details
from farlane.rules.melee.foes import roll_foes
from farlane.world.crew import Member
from support.commands import document, farlane, refusal
from support.memory import house_rules
from support.pages import Pages


def read_fighter(text, name, book):
    return read_details(text, book).fighter(name)


def test_a_foe_can_be_typed_in_one_line():
    foe = read_fighter("Red Jo: combat +2, Stamina=12, cutlass, flak vest, shield", "X", standard())
    assert foe == Member(
        name="Red Jo", combat=2, stamina=12, weapons=("Cutlass",), gear=("Flak vest",), shield=True
    )
    assert read_fighter("martial artist", "X", standard()).weapons == ()
    assert read_fighter("combat-1", "X", standard()).weapons == ("Weapon",)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("combt 2", "Did you mean combat"),
        ("combat", "whole number"),
        ("luck 1.5", "whole number"),
        ("Jo: +2", "between each pair of commas"),
        ("Jo: combat +2 stamina 12", "between each pair of commas"),
        ("Jo: cutlass and shield", "between each pair of commas"),
        ("Jo: no shield", "not a score, a weapon or gear"),
        ("Jo: Maul 2d6", "in brackets"),
        ("Jo: Maul (2x6)", "not a weapon's damage"),
        ("Jo: very tough", "weapon=very tough"),
        ("Red Jo, combat +2", "“Red Jo:” first"),
        ("Jo: combat 1, +2 combat", "twice"),
        ("Jo: unarmed, cutlass", "unarmed"),
    ],
)
def test_a_mistyped_foe_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_fighter(text, "X", standard())


@pytest.mark.parametrize(
    "text",
    [
        "Red Jo: +2 combat, 12 stamina",
        "Red Jo: Combat: +2; stamina 12.",
        "Red Jo:combat2,12stamina",
    ],
)
def test_a_score_is_read_on_either_side_of_its_number(text):
    foe = Member(name="Red Jo", combat=2, stamina=12, weapons=("Weapon",))
    assert read_fighter(text, "X", standard()) == foe


def test_a_weapon_in_no_catalogue_says_what_it_is():
    foe = read_fighter("Jo: Maul (2d6), old handgun, weapon=chair leg", "X", standard())
    assert foe.weapons == ("Maul (2d6)", "Old handgun", "Chair leg")


def foes_on_deck(file):
    status = document("status", file)
    status = status if status["deck_fight"] else document("play", file, "--choose", 1)
    return [each["sheet"] for each in status["deck_fight"]["fighters"] if not each.get("crew")]


def test_one_of_several_foes_is_named_in_the_singular(network):
    kinds = ("thieves", "mercenaries", "witches", "gunmen", "zombies", "bosses", "walrus")
    farlane("deck", network, *(f"2 {kind}: combat 0" for kind in kinds))
    assert [foe["name"] for foe in foes_on_deck(network)[::2]] == [
        *("Thief 1", "Mercenary 1", "Witch 1", "Gunman 1", "Zombie 1", "Boss 1", "Walrus 1")
    ]


def test_a_line_can_give_several_foes_or_start_from_someone(network):
    farlane("add", network, "person", "Ida Voss", "combat=3")
    assert "after a colon" in refusal("deck", network, "3 guards with rifles")
    assert "only one Ida Voss" in refusal("deck", network, "2 spies: like Ida Voss")
    lines = [
        "like Ida Voss, 15 stamina",
        "2 guards: +1 combat",
        "Jo: like dockside brawler",
        "7 stamina",
    ]
    farlane("deck", network, *lines)
    found = [(f["name"], f.get("combat", 0), f.get("stamina", 10)) for f in foes_on_deck(network)]
    assert found == [
        *[("Ida Voss", 3, 15), ("Guard 1", 1, 10), ("Guard 2", 1, 10)],
        *[("Jo", 2, 9), ("Foe 5", 0, 7)],
    ]


def test_the_form_gives_foes_without_a_phrase(network):
    form = {"foe1.name": "Jo: 2, +1", "foe1.combat": "2", "foe1.weapon": "Spike", "foe2.like": ""}
    form |= {"foe1.damage": "2d6", "foe1.reach": "ranged weapon", "foe1.shield": "yes"}
    form |= {"foe3.like": "A dockside brawler", "foe3.number": "2", "foe3.stamina": "5"}
    assert "from -3 to 6" in Pages(network).do("deck-fight", **form | {"foe1.combat": "7"}).text
    assert Pages(network).do("deck-fight", **form).is_success
    jo, *brawlers = foes_on_deck(network)
    assert (jo["name"], jo["combat"], jo["shield"]) == ("Jo: 2, +1", 2, True)
    assert jo["counts_as"] == {"Spike (2d6)": "ranged weapon"}
    assert [(each["combat"], each["stamina"]) for each in brawlers] == [(2, 5)] * 2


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
