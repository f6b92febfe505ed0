import pytest

import farlane
from farlane.campaign.file import open_campaign
from farlane.campaign.json_export import restore, to_json
from support.commands import document, refusal
from support.commands import farlane as command


@pytest.fixture
def campaign(sector):
    return farlane.open(sector)


def found(campaign, words, **wishes):
    return [(each.kind, each.name) for each in campaign.find(words, **wishes)]


def passages(campaign, words, kind, **wishes):
    return [each.text for each in campaign.find(words, **wishes) if each.kind == kind]


def test_accents_and_letter_case_do_not_count(campaign):
    spellings = {
        "Tromsø": "TROMSO",
        "Große Straße": "strasse gross",
        "Łódź": "lodz",
        "Ærøskøbing": "aerosk",
        "Þórshöfn": "thorshofn",
        "İzmir": "izmir",
        "Ёлкино": "елкино",
        "新東京": "東京",
        "Zurich": "Zu\u0308rich",
    }
    for name in spellings:
        campaign.add("person", name)
    for name, typed in spellings.items():
        assert found(campaign, typed)[0] == ("person", name)


def test_every_kind_of_thing_is_found(campaign):
    for kind in ("person", "member", "item", "faction", "thread", "rumour", "news", "countdown"):
        campaign.add(kind, f"Quokka {kind}")
    campaign.note("Birch", "A quokka lives here.")
    campaign.write("We fed the quokka.")
    campaign.set("place", "Cedar", name="Quokka")
    kinds = [each["kind"] for each in document("find", campaign.path, "quokka")]
    assert kinds[0] == "place"
    assert set(kinds) >= {
        *("place", "person", "member", "item", "faction", "thread", "rumour", "news"),
        *("countdown", "note", "journal"),
    }
    assert ("table", "Transit mishap") in found(campaign, "mishap")
    good = campaign.market()[0].good
    assert ("good", good) in found(campaign, good)
    for words in ("pay", "pass time", "haggle", "back up"):
        assert found(campaign, words)[0][0] == "action"
    assert "We fed the quokka." in command("find", campaign.path, "fed", "quokka")


def test_hexes_and_worlds_are_found(sector):
    campaign = farlane.open(sector)
    place = campaign.places()[0]
    assert found(campaign, place.hex)[0] == ("place", place.name)
    campaign.system(place.name, orbit=1, name="Quokkaland")
    assert ("world", "Quokkaland") in found(campaign, "quokkaland")


def test_it_follows_a_rename_undo_and_deletion(campaign):
    campaign.add("faction", "League of Cedar")
    campaign.write("We met [[League of Cedar]] by night.")
    campaign.set("place", "Cedar", name="Quokka")
    assert ("faction", "League of Quokka") in found(campaign, "quokka")
    assert passages(campaign, "quokka night", "journal") == ["We met League of Quokka by night."]
    assert not found(campaign, "cedar night")
    campaign.undo()
    assert not found(campaign, "quokka")
    assert passages(campaign, "cedar night", "journal")
    campaign.remove("faction", "League of Cedar")
    assert [kind for kind, _ in found(campaign, "league cedar")] == ["journal"]
    campaign.earn(5, "Sold a zeppelin")
    assert found(campaign, "zeppelin") == [("journal", "Sold a zeppelin")]
    campaign.undo()
    assert not found(campaign, "zeppelin")
    campaign.redo()
    assert found(campaign, "zeppelin")


def test_the_newest_entries_come_first(campaign):
    for number in range(40):
        campaign.earn(1, f"Zeppelin {number}")
    assert found(campaign, "zeppelin", most=2) == [("journal", f"Zeppelin {n}") for n in (39, 38)]
    assert len(found(campaign, "zeppelin", most=99)) == 40


def test_the_players_find_nothing_secret(campaign):
    campaign.add("person", "Xyzzy Vane", hidden=True)
    campaign.add("person", "Ada Open", hold="Xyzzy is a spy")
    campaign.note("Birch", "Xyzzy gold", secret=True)
    campaign.write("Xyzzy plots.", secret=True)
    campaign.write("We followed [[Xyzzy Vane]] home.")
    campaign.roll("2d6", secret=True)
    assert len(found(campaign, "xyzzy")) == 5
    for words in ("xyzzy", "xyzzy followed", "spy", "secret roll", "mishap"):
        assert document("find", campaign.path, words, "--players") == []
    assert passages(campaign, "followed", "journal", players=True) == ["We followed someone home."]
    campaign.reveal("person", "Xyzzy Vane")
    assert found(campaign, "xyzzy", players=True)[0] == ("person", "Xyzzy Vane")


def test_any_text_is_a_safe_query_and_changes_nothing(campaign):
    before = campaign.path.read_bytes()
    odd = [
        '"',
        "a* OR NOT",
        "NEAR(a b)",
        "name:x",
        "-",
        "%_\\",
        "'; --",
        "§place1",
        "",
        "½ ℃ \u0301",
    ]
    for words in (*odd, "\0\ud800", "word " * 5000, "9" * 30):
        campaign.find(words)
        campaign.find(words, players=True)
    assert campaign.path.read_bytes() == before


def test_an_import_and_an_old_file_are_searched(campaign, saved, tmp_path):
    campaign.write("A zeppelin over [[Cedar]].")
    with open_campaign(campaign.path) as file:
        restore(to_json(file), tmp_path / "again.farlane")
    assert passages(farlane.open(tmp_path / "again.farlane"), "cedar zep", "journal")

    old = farlane.open(saved.campaign("turn-chore"))
    before, name = old.path.read_bytes(), old.places()[0].name
    assert found(old, name)[0] == ("place", name)
    assert found(old, "Zzsecret")
    assert not found(old, "Zzsecret", players=True)
    assert old.path.read_bytes() == before
    old.set("place", name, name="Quokka")
    assert found(old, "quokka")[0] == ("place", "Quokka")


def test_a_thing_lists_what_mentions_it(campaign):
    campaign.add("person", "Ada Voss")
    campaign.note("Birch", "Ask for [[Ada Voss]].")
    campaign.add("rumour", "Ada Voss has the key.")
    campaign.write("[[Ada Voss]] waved.")
    campaign.write("Nobody else did.")
    campaign.set("person", "Ada Voss", name="Ida Noss")
    listed = document("mentions", campaign.path, "person", "Ida Noss")
    assert [(each["kind"], each["text"] or each["name"]) for each in listed] == [
        ("rumour", "Ida Noss has the key."),
        ("note", "Ask for Ida Noss."),
        ("journal", "Ida Noss waved."),
    ]
    assert "not a kind" in refusal("mentions", campaign.path, "walrus", "Ida")


def test_tables_that_suit_the_chart_come_first(campaign, tmp_path):
    assert not [each for each in campaign.tables() if each.name.startswith("aether.")]
    assert campaign.tables("name")[0].name == "people.name"
    assert campaign.tables("storm damage")[0].group == "elsewhere"
    sea = farlane.new(tmp_path / "sea.farlane", chart="aether", size="6x6", seed=1)
    names = [each.name for each in sea.tables()]
    assert "aether.people.name" in names
    assert not {"people.name", "transit.mishap"} & set(names)


def test_favourites_come_first_and_a_title_can_be_rolled(campaign):
    command("favourite", campaign.path, "Kind of faction")
    assert campaign.tables()[0].name == "faction.kind"
    campaign.favourite("faction.kind", remove=True)
    assert "faction.kind" not in [each.name for each in campaign.tables()]
    assert "no table" in refusal("favourite", campaign.path, "walrus.song")
    assert campaign.roll("transit MISHAP").entries[0].title == "Roll Transit mishap"


@pytest.mark.parametrize("table", ["people.name", "ship.name", "trouble.plot", "faction.aim"])
def test_a_row_made_of_parts_is_told_whole(campaign, table):
    for said in (
        command("roll", table, "--seed", 1),
        command("roll", table, "--into", campaign.path),
    ):
        assert not set("…{}") & set(said)
    assert len(campaign.roll(table).result) > 2
