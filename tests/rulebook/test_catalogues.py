"""Weapons, gear and components of the user's own."""

import html
import tomllib

import pytest

import farlane as library
from support.campaigns import records_in
from support.commands import document, farlane, refusal
from support.pages import Pages

ARC_PISTOL = ("gear", "Arc pistol", "kind=ranged", "price=5", "damage=1d4+6")


def pack_of(file):
    pack = tomllib.loads(farlane("rules", file, "export"))
    del pack["format"]
    return pack


def price_paid(file, *purchase):
    farlane("set", file, "ledger", "credits=100")
    return 100 - document(purchase[0], file, *purchase[1:])["credits"]


def fields(**typed):
    return {f"f.{key}": text for key, text in typed.items()}


def test_a_new_weapon_is_sold_and_does_its_damage_in_a_duel(network):
    farlane("rules", network, *ARC_PISTOL)
    assert price_paid(network, "stash", "buy", "arc pistol") == 5
    # Ann strikes first on a 6, hits on 6 and 6, and rolls 3 for damage: 3 + 6 off 20.
    ann, bob = "Ann: combat 0, arc pistol", "Bob: unarmed, stamina 20"
    story = farlane("duel", network, ann, bob, "--auto", "--dice", "6,6,6,3")
    assert "Bob: Stamina 11 of 20" in " ".join(story.split())


def test_a_new_component_is_sold_by_a_yard_and_gives_its_bonus(network):
    usual_fare = document("route", network, "Haven", "Dusk")["credits"]
    farlane("rules", network, "component", "Fuel", "scoop", "price=7", "fuel=2", "most=2")
    assert price_paid(network, "shipyard", "--buy", "fuel scoop") == 7
    assert document("route", network, "Haven", "Dusk")["credits"] == usual_fare - 2
    farlane("shipyard", network, "--buy", "fuel scoop")
    assert "can have 2" in refusal("shipyard", network, "--buy", "fuel scoop")


def test_a_component_of_a_later_age_is_not_sold(network):
    farlane("rules", network, "component", "Warp comb", "price=1", "age=late cosmic")
    assert "level 5" in refusal("shipyard", network, "--buy", "Warp comb")


def test_at_sea_new_entries_go_in_the_catalogues_of_the_sea(tmp_path):
    file = tmp_path / "sea.farlane"
    farlane("new", file, "--chart", "aether", "--seed", 1)
    farlane("rules", file, *ARC_PISTOL)
    farlane("rules", file, "component", "Ram", "price=3", "hits=1")
    farlane("rules", file, "gear", "cutlass", "price=9")
    pack = pack_of(file)
    assert (list(pack["sea"]["gear"]), list(pack["sea"]["fittings"])) == (["Arc pistol"], ["Ram"])
    assert price_paid(file, "stash", "buy", "Arc pistol") == 5
    assert price_paid(file, "stash", "buy", "Cutlass") == 9
    assert price_paid(file, "shipyard", "--buy", "Ram") == 3
    page = Pages(file).get("rules", part="catalogues").text
    assert "Ballista" in page
    assert "Hydroponics" not in page


def test_a_standard_entry_keeps_only_what_was_changed_and_can_be_put_back(network):
    farlane("rules", network, "gear", "knife", "price=3")
    farlane("rules", network, "component", "boosters", "flee=0", "hits=1")
    assert pack_of(network) == {
        "gear": {"catalogue": {"Knife": {"price": 3}}},
        "shipyard": {"catalogue": {"Boosters": {"bonuses": {"flee": 0, "hits": 1}}}},
    }
    farlane("rules", network, "reset", "KNIFE")
    farlane("rules", network, "component", "Boosters", "flee=1", "hits=")
    assert pack_of(network) == {}
    assert price_paid(network, "stash", "buy", "Knife") == 1


@pytest.mark.parametrize("name", ["Mk. II", 'The "Old" Man\'s .45', "<b>Æther & co", "gear"])
def test_an_oddly_named_entry_goes_through_a_pack_and_an_update(network, sector, tmp_path, name):
    farlane("rules", network, "gear", name, "kind=armour", "price=6", "protection=2")
    farlane("rules", network, "export", "-o", tmp_path / "ours.toml")
    farlane("rules", sector, "import", tmp_path / "ours.toml")
    farlane("rules", sector, "update")
    assert price_paid(sector, "stash", "buy", name) == 6
    page = Pages(sector).get("rules", part="catalogues").text
    assert f"<b>{name}</b>" in html.unescape(page)
    farlane("rules", sector, "reset", name)
    assert "The market has no" in refusal("stash", sector, "buy", name)


def test_adding_renaming_and_deleting_are_each_one_step_of_undo(network):
    farlane("rules", network, *ARC_PISTOL)
    farlane("rules", network, "gear", "Arc pistol", "name=Arc Pistol")
    farlane("rules", network, "reset", "arc pistol")
    for names in ([], ["Arc Pistol"], ["Arc pistol"]):
        assert list(pack_of(network).get("gear", {}).get("catalogue", {})) == names
        farlane("undo", network)
    assert pack_of(network) == {}


def test_reset_asks_which_of_two_entries_with_one_name(network):
    farlane("rules", network, "gear", "Decoys", "kind=tool", "price=1")
    farlane("rules", network, "component", "Decoys", "price=9")
    assert "shipyard.catalogue.Decoys" in refusal("rules", network, "reset", "Decoys")
    farlane("rules", network, "reset", "shipyard.catalogue.Decoys")
    assert list(pack_of(network)) == ["gear"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("gear", "Maul", "damage=2d6"), "needs a kind and a price"),
        (("gear", "Maul", "kind=melee", "price=1"), "A weapon needs its damage"),
        (("gear", "Vest", "kind=armour", "price=1"), "Armour needs its protection"),
        (("gear", "Knife", "damage=lots"), "The damage must be dice"),
        (("gear", "Knife", "damage=1d4-9"), "never does any damage"),
        (("gear", "Knife", "damage=900d900"), "too much damage"),
        (("gear", "Knife", "kind=tool"), "Only a weapon does damage"),
        (("gear", "Knife", "helps=luck"), "cannot help a skill"),
        (("gear", "Knife", "price=-1"), "cannot be -1"),
        (("gear", "Knife", "prise=1"), "Did you mean price"),
        (("gear", "Knife", "name=Shiv"), "keeps its name"),
        (("gear", "Shiv", "name=Dirk"), "no “Shiv” to rename"),
        (("gear", " ", "kind=tool", "price=1"), "name cannot be empty"),
        (("gear", "x" * 121, "kind=tool", "price=1"), "120 characters"),
        (("gear", "Rope, long", "kind=tool", "price=1"), "commas"),
        (("component", "Turret", "most=0"), "How many a ship may have"),
        (("component", "Turret", "age=Bronze"), "not “Bronze”"),
        (("component", "Turret", "gunnery=much"), "must be a whole number"),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(network, words, cause):
    before = records_in(network)
    assert cause in " ".join(refusal("rules", network, *words).split())
    assert records_in(network) == before


def test_gear_with_no_name_still_lists_the_rules_that_mention_it(network):
    assert "gear.resale_percent" in farlane("rules", network, "gear")


def test_the_library_takes_numbers_and_switches(network):
    with library.open(network) as campaign:
        campaign.rules.component("Mast", price=4, survey=True, upkeep=-1)
        with pytest.raises(library.Refusal, match="whole number"):
            campaign.rules.gear("Knife", price=1.5)
    mast = pack_of(network)["shipyard"]["catalogue"]["Mast"]
    assert (mast["price"], mast["bonuses"]) == (4, {"survey": 1, "upkeep": -1})


def test_the_page_adds_changes_and_deletes_an_entry(network):
    pages = Pages(network)
    form = pages.get("rules", part="catalogues", add="gear", name="Maul").text
    assert 'name="f.name" value="Maul"' in form
    typed = fields(kind="melee", price="2", damage="2d6", protection="", helps="", text="")
    taken = pages.do("add-catalogue-entry", catalogue="gear", **typed, **fields(name="KNIFE"))
    assert "The catalogue has “Knife”" in taken.text
    pages.do("add-catalogue-entry", catalogue="gear", **typed, **fields(name="Maul"))
    pages.do("change-catalogue-entry", catalogue="gear", name="Maul", **fields(price="8"))
    assert "Melee weapon, 2d6 damage, 8 credits." in pages.get("rules", part="catalogues").text
    pages.do("reset-catalogue-entry", catalogue="gear", name="Maul")
    assert pack_of(network) == {}
