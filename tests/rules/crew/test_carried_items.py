"""An item is one record, wherever it is."""

import pytest

from support.commands import document, farlane, refusal
from support.pages import Pages


def member(file, name):
    return next(each for each in document("crew", file)["members"] if each["name"] == name)


def duellist(file, name):
    fighter = document("duel", file, name, "Jo: stamina 9")["duel"]["fighters"][0]
    farlane("play", file, "--stop")
    return fighter


def test_a_weapon_in_no_catalogue_is_still_a_weapon_after_the_stash(network):
    farlane("add", network, "member", "Ada", "weapons=Widowmaker")
    farlane("stash", network, "stow", "Widowmaker", "Ada")
    assert member(network, "Ada")["weapons"] == []
    farlane("stash", network, "give", "Widowmaker", "Ada")
    assert member(network, "Ada")["weapons"] == ["Widowmaker"]
    assert duellist(network, "Ada")["weapon"] == "Widowmaker"


def test_an_item_keeps_its_notes_and_fields_through_any_hands(network):
    farlane("add", network, "member", "Ada")
    farlane("add", network, "member", "Bo")
    farlane("add", network, "item", "Locket", "field.Engraved=To E")
    farlane("note", network, "Locket", "It is warm", "--on", "item")
    before = document("crew", network)["stash"]
    farlane("stash", network, "give", "Locket", "Ada")
    farlane("stash", network, "give", "Locket", "Bo")
    assert (member(network, "Ada")["gear"], member(network, "Bo")["gear"]) == ([], ["Locket"])
    farlane("set", network, "member", "Bo", "gear=Locket, Rope")
    farlane("set", network, "member", "Bo", "gear=Rope")
    assert document("crew", network)["stash"] == before


def test_the_crew_keeps_the_very_items_of_the_dead(network):
    farlane("add", network, "member", "Ada", "weapons=Widowmaker")
    farlane("note", network, "Widowmaker", "Her father's", "--on", "item")
    farlane("set", network, "member", "Ada", "dead=yes")
    (kept,) = document("crew", network)["stash"]
    assert (kept["weapon"], kept["notes"][0]["text"]) == (True, "Her father's")


def test_a_comma_in_brackets_does_not_part_two_items(network):
    farlane("add", network, "member", "Ada", "gear=Lamp (brass, cracked), Rope")
    assert member(network, "Ada")["gear"] == ["Lamp (brass, cracked)", "Rope"]
    Pages(network).do("settle", items="Urn (blue; chipped), Key")
    assert [item["name"] for item in document("crew", network)["stash"]] == [
        "Urn (blue; chipped)",
        "Key",
    ]


def test_what_an_item_counts_as_is_suggested_shown_and_can_be_chosen(network):
    farlane("add", network, "member", "Ada", "combat=1", "weapons=Blade", "gear=Shield")
    assert duellist(network, "Ada")["parry_dice"] == 2
    assert "Shield [shield, 1 more parry die]" in " ".join(farlane("crew", network).split())
    farlane("set", network, "item", "Shield", "counts-as=nothing")
    assert duellist(network, "Ada")["parry_dice"] == 1
    farlane("set", network, "item", "Shield", "counts-as=duelling sword")
    assert duellist(network, "Ada")["weapon"] == "Shield"
    assert "Did you mean Rifle" in refusal("set", network, "item", "Shield", "counts-as=Rifel")


def test_a_renamed_item_or_component_does_what_it_did(network):
    farlane("stash", network, "buy", "Cutlass")
    farlane("set", network, "item", f"#{document('crew', network)['stash'][0]['id']}", "name=Biter")
    credits = document("status", network)["credits"]
    assert document("stash", network, "sell", "Biter")["credits"] == credits + 1
    farlane("add", network, "component", "Spare turret")
    farlane("set", network, "component", "Spare turret", "name=Old Faithful")
    part = document("status", network)["ship"]["components"][-1]
    assert (part["role"], part["counts_as"]) == ("turret", "Turret")


@pytest.mark.parametrize(
    ("trait", "thrifty"),
    [
        ("Fuel Efficiency", True),
        ("fuel efficient", True),
        ("Fuel hog", False),
        ("Fuel-inefficient", False),
    ],
)
def test_a_trait_counts_as_its_name_suggests_until_that_is_changed(network, trait, thrifty):
    def fare():
        return document("route", network, "Haven", "Dusk")["credits"]

    usual = fare()
    farlane("set", network, "ship", f"traits={trait}")
    assert (fare() < usual) == thrifty
    farlane(
        "set", network, "trait", trait, f"counts-as={'nothing' if thrifty else 'Fuel-efficient'}"
    )
    assert (fare() < usual) != thrifty


def test_some_of_a_stack_can_be_given_sold_or_lost(network):
    farlane("add", network, "member", "Ada")
    credits = document("status", network)["credits"]
    farlane("stash", network, "buy", "Pistol", "--quantity", 5)
    farlane("stash", network, "give", "Pistol", "Ada")
    farlane("stash", network, "sell", "Pistol", "--quantity", 2)
    farlane("play", network, "--effect", "lose-item")
    assert [item["quantity"] for item in document("crew", network)["stash"]] == [1]
    assert member(network, "Ada")["weapons"] == ["Pistol"]
    assert document("status", network)["credits"] == credits - 10 + 2
    assert "has 1 of" in refusal("stash", network, "sell", "Pistol", "--quantity", 2)


def test_an_item_takes_up_the_entry_that_is_made_for_it_and_follows_its_name(network):
    farlane("add", network, "item", "Boomstick")
    farlane("rules", network, "gear", "Boomstick", "kind=ranged", "price=6", "damage=3d6")
    farlane("rules", network, "gear", "Boomstick", "name=Thunderer")
    farlane("add", network, "member", "Ada")
    farlane("stash", network, "give", "Boomstick", "Ada")
    assert "Boomstick [as Thunderer: ranged weapon, 3d6]" in " ".join(
        farlane("crew", network).split()
    )


def test_an_item_keeps_what_it_counts_as_on_either_list_and_its_notes_outlast_its_holder(network):
    farlane("add", network, "member", "Ada", "weapons=Oldie")
    farlane("set", network, "item", "Oldie", "counts-as=Rifle", "field.Notches=9")
    farlane("set", network, "member", "Ada", "weapons=", "gear=Oldie")
    farlane("remove", network, "member", "Ada")
    (kept,) = document("crew", network)["stash"]
    assert (kept["counts_as"], kept["fields"]) == ("Rifle", {"Notches": "9"})
